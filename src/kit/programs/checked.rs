//! A second build of a program, with the compiler's own checks, which can name a bug's line.

use super::compiler::Stamp;
use super::complaints::Complaint;
use super::{complaints, Duty, Given, Program, Purpose};
use crate::cli::{Failure, Fallible};
use crate::process::{FileNames, Limits, Run, Ticket};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Checked {
    given: Given,
    duty: Duty,
    limits: Limits,
    files: FileNames,
    ticket: Ticket,
    /// Its source files, each as it was at the start.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    program: OnceLock<Option<Program>>,
}

impl Checked {
    /// The `ticket` can call the build off.
    pub fn new(
        given: &Given,
        duty: Duty,
        Limits { time, memory_bytes, stack_bytes }: Limits,
        files: FileNames,
        ticket: Ticket,
    ) -> Self {
        // Checks take several times the time, the memory and the stack.
        let limits = Limits {
            time: 5 * time,
            memory_bytes: 8 * memory_bytes,
            stack_bytes: stack_bytes.map(|bytes| 4 * bytes),
        };
        Self {
            given: given.clone(),
            duty,
            limits,
            files,
            ticket,
            stamps: given
                .files()
                .into_iter()
                .map(|file| (file.clone(), Stamp::of(&file)))
                .collect(),
            program: OnceLock::new(),
        }
    }

    /// Whether its language has such a build.
    pub fn exists(&self) -> bool {
        matches!(self.given, Given::Source(_, language) if !language.checks.is_empty())
    }

    /// Builds it, or waits for the thread that is doing so. `None` if it cannot be built.
    pub fn build(&self) -> Option<&Program> {
        let Self { given, limits, files, ticket, stamps, .. } = self;
        let build = || {
            let (duty, purpose) = (self.duty, Purpose::Checking);
            let program = Program::build(given, *limits, files, duty, purpose, ticket.clone());
            // After an edit, it would be another program than the one that is being judged.
            program.ok().filter(|_| stamps.iter().all(|(file, stamp)| Stamp::of(file) == *stamp))
        };
        self.program.get_or_init(|| self.exists().then(build).flatten()).as_ref()
    }

    /// What the checks find wrong when `run` runs this build.
    pub fn findings(&self, run: impl FnOnce(&Program) -> Fallible<Run>) -> Fallible<Findings> {
        let unfinished = Findings { complaints: Vec::new(), is_unfinished: true };
        let Some(program @ Program { source: Some(source), .. }) = self.build() else {
            return Ok(unfinished);
        };
        match run(program) {
            Ok(run) => Ok(Findings {
                complaints: complaints::all(&String::from_utf8_lossy(&run.stderr), &source.path),
                is_unfinished: run.has_timed_out,
            }),
            // The checks are an extra, so it is no failure if they cannot run here.
            Err(Failure::Usage(_)) => Ok(unfinished),
            Err(failure) => Err(failure),
        }
    }
}

pub struct Findings {
    pub complaints: Vec<Complaint>,
    /// Whether the build could not be made, or ran out of time.
    pub is_unfinished: bool,
}
