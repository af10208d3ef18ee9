//! A second build of an attempt, with the compiler's own checks, which can name a bug's line.

use super::compiler::Stamp;
use super::complaints::Complaint;
use super::{complaints, Duty, Given, Program, Purpose};
use crate::cli::{Failure, Fallible};
use crate::process::{FileNames, Limits, Run, Ticket};
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Checked {
    attempt: Given,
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
        attempt: &Given,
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
            attempt: attempt.clone(),
            limits,
            files,
            ticket,
            stamps: attempt
                .files()
                .into_iter()
                .map(|file| (file.clone(), Stamp::of(&file)))
                .collect(),
            program: OnceLock::new(),
        }
    }

    /// Whether the attempt's language has such a build.
    pub fn exists(&self) -> bool {
        matches!(self.attempt, Given::Source(_, language) if !language.checks.is_empty())
    }

    /// Builds it, or waits for the thread that is doing so. `None` if it cannot be built.
    pub fn build(&self) -> Option<&Program> {
        let Self { attempt, limits, files, ticket, stamps, .. } = self;
        let build = || {
            let (duty, purpose) = (Duty::Attempt, Purpose::Checking);
            let program = Program::build(attempt, *limits, files, duty, purpose, ticket.clone());
            // After an edit, it would be another program than the one that is being judged.
            program.ok().filter(|_| stamps.iter().all(|(file, stamp)| Stamp::of(file) == *stamp))
        };
        self.program.get_or_init(|| self.exists().then(build).flatten()).as_ref()
    }

    /// What the checks find wrong when `run` runs this build.
    pub fn complaints(
        &self,
        run: impl FnOnce(&Program) -> Fallible<Run>,
    ) -> Fallible<Vec<Complaint>> {
        let Some(program @ Program { source: Some(source), .. }) = self.build() else {
            return Ok(Vec::new());
        };
        match run(program) {
            Ok(run) => Ok(complaints::all(&String::from_utf8_lossy(&run.stderr), &source.path)),
            // The checks are an extra, so it is no failure if they cannot run here.
            Err(Failure::Usage(_)) => Ok(Vec::new()),
            Err(failure) => Err(failure),
        }
    }
}
