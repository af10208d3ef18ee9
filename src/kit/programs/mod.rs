//! Turns a source file into something that runs: an attempt, a reference, a checker or a generator.
//!
//! | Room | Its job |
//! | --- | --- |
//! | `source` | Says what the user gave |
//! | `toolchains` | Has all that is particular to each language |
//! | `compile` | Runs compilers, and has the cache |
//! | `diagnose` | Reads what compilers and sanitizers say |
//! | `run` | Starts what was built |

mod checked;
mod compile;
mod diagnose;
mod run;
mod source;
mod toolchains;

pub use checked::{Checked, Findings, UNFINISHED};
pub use diagnose::{complaints::Complaint, Cause};
pub use run::{cause_of, Bench, Start};
pub use source::{paths::arguments_from_anywhere, Given};
pub use toolchains::c_family::precompiled::{precompile_if_asked, start_precompiling};
pub use toolchains::rust::soundness::{soundness_of, Soundness};
pub use toolchains::{is_source, Language};

use crate::cli::{Failure, Fallible};
use crate::process::{self, FileNames, Limits, Runner, Scratch, Ticket};
use compile::Workshop;
use run::{static_data, warm::Warm, StartTime};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use toolchains::native::TOO_LARGE_TO_LINK;
use toolchains::{rust::RUST, Built, Job};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To be run a few times.
    Judging,
    /// To be run very often, by a warm runner where there is one.
    Hunting,
    /// To check itself as it runs.
    Checking,
}

/// What a program is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    Attempt,
    /// A reference, a checker, an interactor or a generator.
    Helper,
}

/// What is to be built, and how it is to run.
#[derive(Clone)]
pub struct Order {
    pub given: Given,
    pub duty: Duty,
    pub limits: Limits,
    pub files: FileNames,
    /// It can call the build off, or pause it.
    pub ticket: Ticket,
}

impl Order {
    /// For an attempt that has stdin and stdout.
    pub fn of(given: Given, limits: Limits) -> Self {
        let (files, ticket) = Default::default();
        Self { given, duty: Duty::Attempt, limits, files, ticket }
    }
}

pub struct Program {
    /// What a report calls it.
    pub name: String,
    command: Vec<OsString>,
    warm: Option<Warm>,
    has_checks: bool,
    fresh_start: StartTime,
    warm_start: StartTime,
    pub limits: Limits,
    pub files: FileNames,
    duty: Duty,
    pub source: Option<SourceFile>,
    /// `u64::MAX` if there is too much for the linker.
    pub static_bytes: u64,
    scratch: Scratch,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub language: &'static Language,
    dialect: usize,
    text: String,
    warnings: Vec<String>,
}

impl Program {
    pub fn build(order: &Order, purpose: Purpose) -> Fallible<Self> {
        let &Order { ref given, duty, limits, ref files, ref ticket } = order;
        let mut program = Self {
            name: given.name(),
            command: Vec::new(),
            warm: None,
            fresh_start: StartTime::default(),
            warm_start: StartTime::default(),
            has_checks: purpose == Purpose::Checking,
            limits,
            files: files.clone(),
            duty,
            source: None,
            static_bytes: 0,
            scratch: Scratch::new()?,
        };
        let (path, language) = match given {
            Given::Source(path, language) => (path.clone(), *language),
            Given::Ours(path, bundle) => {
                let name = path.file_name().unwrap_or_default();
                (program.scratch.write(name, bundle.as_bytes())?, &RUST)
            }
            Given::Command(command) => {
                let private = Vec::from_iter(files.input.iter().chain(&files.output));
                return Ok(program.with_command(source::paths::from_anywhere(command, &private)));
            }
        };
        let text = fs::read(&path).map_err(Failure::cannot("read", &path))?;
        let (mut runner, scratch, memory_bytes) =
            (Runner::for_tools()?, &program.scratch, limits.memory_bytes);
        runner.ticket = ticket.clone();
        let shop = Workshop { path: &path, scratch, runner, messages: String::new() };
        let mut job = Job { language, text: &text, duty, purpose, memory_bytes, dialect: 0, shop };
        let Built { command, warm } = match job.build() {
            Err(Failure::Usage(message))
                if message.contains(TOO_LARGE_TO_LINK) && memory_bytes <= 2 << 30 =>
            {
                return Ok(Self { static_bytes: u64::MAX, ..program });
            }
            built => built?,
        };
        let is_built_here = Path::new(&command[0]).starts_with(scratch.folder());
        if is_built_here && !process::may_run(command[0].as_ref()) {
            let folder = std::env::temp_dir();
            let advice = "allows no program to run: name another in TMPDIR";
            return Err(Failure::Usage(format!(
                "the temporary folder {} {advice}",
                folder.display()
            )));
        }
        let text = String::from_utf8_lossy(&text).into_owned();
        let is_a_bug = |warning: &str| language.signs.is_a_bug(warning, &text);
        let own_files = Vec::from_iter(given.files().iter().flat_map(|file| file.canonicalize()));
        let is_own = |file: &Path| file.canonicalize().is_ok_and(|file| own_files.contains(&file));
        let warnings = diagnose::warnings::of_bugs(&job.shop.messages, is_a_bug, is_own);
        let dialect = job.dialect;
        (program.warm, program.source) =
            (warm, Some(SourceFile { path, language, dialect, text, warnings }));
        Ok(program.with_command(command))
    }

    fn with_command(self, command: Vec<OsString>) -> Self {
        Self { static_bytes: static_data::bytes(command[0].as_ref()).unwrap_or(0), command, ..self }
    }

    /// Which dialect it took, if the first would not do, and the warnings that point at bugs.
    pub fn notes(&self) -> Vec<String> {
        let Some(SourceFile { path, language, dialect, warnings, .. }) = &self.source else {
            return Vec::new();
        };
        let (name, _) = language.dialects[*dialect];
        let note = format!("{} built as {name}, so submit it as that", path.display());
        (*dialect > 0).then_some(note).into_iter().chain(warnings.clone()).collect()
    }

    /// The resident memory at which it is stopped.
    pub fn most_resident_bytes(&self) -> u64 {
        self.limits.memory_bytes + self.source.as_ref().map_or(0, |it| it.language.overhead_bytes)
    }

    /// Whether its source has these words.
    pub fn mentions(&self, words: &str) -> bool {
        self.source.as_ref().is_some_and(|source| source.text.contains(words))
    }

    /// Whether it has an `assert` that works here, and would not on a judge.
    pub fn runs_assertions(&self) -> bool {
        self.command.iter().any(|word| word == "-ea") && self.mentions("assert")
    }

    pub fn opens_a_file(&self) -> bool {
        let Some(SourceFile { text, language, .. }) = &self.source else { return false };
        let mut code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
        code.any(|line| language.signs.openings.iter().any(|opening| line.contains(opening)))
    }
}
