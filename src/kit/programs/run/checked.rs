//! A second build of a program, with the compiler's own checks, which can name a bug's line.

use crate::cli::{Failure, Fallible};
use crate::process::{Limits, Run};
use crate::programs::build::{BuildRequest, Program};
use crate::programs::compile::Stamp;
use crate::programs::diagnose::complaints::{self, Complaint};
use crate::programs::diagnose::Signs;
use crate::programs::roles::BuildMode;
use crate::programs::source::Given;
use crate::programs::toolchains::Language;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

pub struct Checked {
    request: BuildRequest,
    /// Its source files, each as it was at the start.
    stamps: Vec<(PathBuf, Option<Stamp>)>,
    program: OnceLock<Result<Program, String>>,
}

impl Checked {
    pub fn new(request: BuildRequest) -> Self {
        // Checks take several times the time, the memory and the stack.
        let limits = Limits {
            time: 5 * request.limits.time,
            memory_bytes: 8 * request.limits.memory_bytes,
            stack_bytes: request.limits.stack_bytes.map(|bytes| 4 * bytes),
        };
        let stamped = |file: PathBuf| (file.clone(), Stamp::of(&file));
        let stamps = request.given.files().into_iter().map(stamped).collect();
        Self { request: BuildRequest { limits, ..request }, stamps, program: OnceLock::new() }
    }

    /// Whether its language has such a build.
    pub fn exists(&self) -> bool {
        matches!(self.request.given, Given::Source(_, language) if language.signs.complaint.is_some())
    }

    /// Builds it beside some `work`, and calls the build off if that ends first.
    pub fn build_beside<T>(&self, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            scope.spawn(|| self.exists() && self.build().is_ok());
            let result = work();
            self.request.token.clone().cancel();
            result
        })
    }

    /// Keeps the compiler from disturbing a run whose time counts.
    pub fn paused_for<T>(&self, run: impl FnOnce() -> T) -> T {
        self.request.token.paused_for(run)
    }

    /// Builds it, or waits for the thread that is doing so. An error says why there is none.
    pub fn build(&self) -> Result<&Program, &String> {
        let build = || match Program::build(&self.request, BuildMode::Checking) {
            // It would be another program than the one that is being judged.
            _ if self.stamps.iter().any(|(file, stamp)| Stamp::of(file) != *stamp) => {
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
            &self.request.given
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
