//! A second build of a program, with the compiler's own checks, which can name a bug's line.

use super::compile::Stamp;
use super::diagnose::complaints::{self, Complaint};
use super::diagnose::Signs;
use super::{Duty, Given, Language, Program, Purpose};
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
    program: OnceLock<Result<Program, String>>,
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
        matches!(self.given, Given::Source(_, language) if language.signs.complaint.is_some())
    }

    /// Builds it, or waits for the thread that is doing so. An error says why there is none.
    pub fn build(&self) -> Result<&Program, &String> {
        let Self { given, limits, files, ticket, stamps, duty, .. } = self;
        let build = || match Program::build(
            given,
            *limits,
            files,
            *duty,
            Purpose::Checking,
            ticket.clone(),
        ) {
            // It would be another program than the one that is being judged.
            _ if stamps.iter().any(|(file, stamp)| Stamp::of(file) != *stamp) => {
                Err("could not be made, as the source was edited".to_owned())
            }
            Ok(program) => Ok(program),
            Err(Failure::Usage(why)) => Err(format!("could not be made: {}", gist(&why))),
            Err(_) => Err("was stopped".to_owned()),
        };
        self.program.get_or_init(build).as_ref()
    }

    /// What the checks find wrong when `run` runs this build.
    pub fn findings(&self, run: impl FnOnce(&Program) -> Fallible<Run>) -> Fallible<Findings> {
        let lapsed = |why: String| Ok(Findings { complaints: Vec::new(), lapse: Some(why) });
        let Given::Source(path, Language { signs: Signs { complaint: Some(reader), .. }, .. }) =
            &self.given
        else {
            return Ok(Findings::default());
        };
        let run = match self.build().map(run) {
            Err(why) => return lapsed(why.clone()),
            Ok(Err(Failure::Usage(why))) => {
                return lapsed(format!("could not be started: {}", gist(&why)))
            }
            Ok(run) => run?,
        };
        let said = String::from_utf8_lossy(&run.stderr);
        let complaints = complaints::all(&said, path, *reader);
        let own_failure = said.lines().find(|line| line.starts_with("==") && line.contains("San"));
        let lapse = match own_failure.filter(|_| complaints.is_empty() && !run.has_succeeded()) {
            Some(line) => {
                Some(format!("could not run: {}", line.rsplit("==").next().unwrap_or(line)))
            }
            None => run.has_timed_out.then(|| UNFINISHED.to_owned()),
        };
        Ok(Findings { complaints, lapse })
    }
}

/// The line of a failure that tells the most.
fn gist(message: &str) -> &str {
    let mut lines = message.lines().skip(1);
    let error = lines.clone().find(|line| line.contains("error") || line.contains("cannot"));
    error.or(lines.next()).unwrap_or(message)
}

pub const UNFINISHED: &str = "did not finish on every input";

#[derive(Default)]
pub struct Findings {
    pub complaints: Vec<Complaint>,
    /// What kept the build from checking all of the run.
    pub lapse: Option<String>,
}
