//! Turns a source file into something that runs: an attempt, a reference, a checker or a generator.

mod build;
mod c_family;
mod cache;
mod cargo;
mod checked;
mod compiler;
mod complaints;
mod given;
mod jvm;
mod languages;
pub mod pool;
mod precompiled;
mod sources;
mod start_time;
mod static_data;
mod warm;

pub use build::Purpose;
pub use checked::Checked;
pub use complaints::Complaint;
pub use given::Given;
pub use languages::is_source;
pub use precompiled::precompile_headers;

use crate::cli::{Failure, Fallible};
use crate::process::{FileNames, Launch, Limits, Run, Runner, Scratch, Server, Ticket, Wiring};
use crate::text::find;
use build::{Builder, Built, TOO_LARGE_TO_LINK};
use languages::{Family, Language, RUST};
use start_time::StartTime;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;
use warm::Warm;

/// What the Java machine itself may take, beyond the heap that the limit is for.
const JVM_BYTES: u64 = 192 << 20;
/// Under a lower limit, the few pages that a quick start is charged for could matter.
const ROOMY_BYTES: u64 = 32 << 20;

/// What a JVM or the system's loader says when it cannot get as far as the program's first line.
const NEVER_STARTED: [&str; 7] = [
    "Error occurred during initialization of",
    "Could not create the Java Virtual Machine",
    "Could not find or load main class",
    "LinkageError occurred while loading main class",
    "A JNI error has occurred",
    "Main method not found",
    "error while loading shared libraries",
];

/// A program that was built with checks is to name its callers.
const FOR_CHECKS: &[[&str; 2]] =
    &[["UBSAN_OPTIONS", "print_stacktrace=1"], ["RUST_BACKTRACE", "1"]];

/// One thread's means to run programs.
pub struct Bench {
    /// The warm runner of each program, by the program's folder.
    servers: HashMap<PathBuf, Option<Server>>,
    pub runner: Runner,
}

impl Bench {
    pub fn new() -> Fallible<Self> {
        Ok(Self { servers: HashMap::new(), runner: Runner::new()? })
    }
}

/// What a program is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    Attempt,
    /// A reference, a checker or a generator.
    Helper,
}

/// How a program is started.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// As a process of its own, which is measured exactly.
    Fresh,
    /// In the quickest way, which may be a warm runner.
    Quick,
}

pub struct Program {
    command: Vec<OsString>,
    warm: Option<Warm>,
    has_checks: bool,
    fresh_start: StartTime,
    warm_start: StartTime,
    pub limits: Limits,
    /// The files that it is given in a private folder, if the problem names some.
    pub files: Option<FileNames>,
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
    pub opens_a_file: bool,
}

impl Program {
    /// The `ticket` can call the build off.
    pub fn build(
        given: &Given,
        limits: Limits,
        duty: Duty,
        purpose: Purpose,
        ticket: Ticket,
    ) -> Fallible<Self> {
        let mut program = Self {
            command: Vec::new(),
            warm: None,
            fresh_start: StartTime::default(),
            warm_start: StartTime::default(),
            has_checks: purpose == Purpose::Checking,
            limits,
            files: None,
            duty,
            source: None,
            static_bytes: 0,
            scratch: Scratch::new()?,
        };
        let (path, language) = match given {
            Given::Source(path, language) => (path.clone(), *language),
            Given::Ours(path, bundle) => {
                let name = path.file_name().unwrap_or_default();
                (program.scratch.write(name, bundle.as_bytes())?, RUST)
            }
            Given::Command(command) => return Ok(program.with_command(command.clone())),
        };
        let text = fs::read(&path).map_err(Failure::cannot("read", &path))?;
        let (mut runner, scratch, memory_bytes) =
            (Runner::for_tools()?, &program.scratch, limits.memory_bytes);
        runner.ticket = ticket;
        let mut builder = Builder {
            language,
            path: &path,
            text: &text,
            duty,
            purpose,
            memory_bytes,
            scratch,
            runner,
        };
        let Built { command, warm, dialect } = match builder.build() {
            Err(Failure::Usage(message))
                if message.contains(TOO_LARGE_TO_LINK) && memory_bytes <= 2 << 30 =>
            {
                return Ok(Self { static_bytes: u64::MAX, ..program });
            }
            built => built?,
        };
        let opens_a_file = sources::opens_a_file(&String::from_utf8_lossy(&text));
        (program.warm, program.source) =
            (warm, Some(SourceFile { path, language, dialect, opens_a_file }));
        Ok(program.with_command(command))
    }

    fn with_command(self, command: Vec<OsString>) -> Self {
        Self { static_bytes: static_data::bytes(command[0].as_ref()).unwrap_or(0), command, ..self }
    }

    pub fn with_files(self, files: &Option<FileNames>) -> Self {
        Self { files: files.clone(), ..self }
    }

    /// Which dialect it took, if the first would not do.
    pub fn dialect_note(&self) -> Option<String> {
        let SourceFile { path, language, dialect, .. } =
            self.source.as_ref().filter(|source| source.dialect > 0)?;
        let (dialect, _) = language.dialects[*dialect];
        Some(format!("{} built as {dialect}, so submit it as that", path.display()))
    }

    /// The resident memory at which it is stopped.
    pub fn most_resident_bytes(&self) -> u64 {
        let family = self.source.as_ref().map(|source| source.language.family);
        let is_on_jvm = matches!(family, Some(Family::Java | Family::Kotlin));
        self.limits.memory_bytes + if is_on_jvm { JVM_BYTES } else { 0 }
    }

    /// Whether two runs at once could disturb each other, through a file in the user's folder.
    pub fn may_share_files(&self) -> bool {
        self.files.is_none() && self.source.as_ref().is_none_or(|source| source.opens_a_file)
    }

    /// From now on every run is a fresh process.
    pub fn stop_warm_runs(&self) {
        self.warm.iter().for_each(Warm::give_up);
    }

    pub fn run(
        &self,
        bench: &mut Bench,
        start: Start,
        arguments: &[OsString],
        input: &[u8],
    ) -> Fallible<Run> {
        self.run_within(self.limits.time, bench, start, arguments, input)
    }

    /// A run that gets only so much `patience` for its work, if that is less than its limit.
    pub fn run_within(
        &self,
        patience: Duration,
        bench: &mut Bench,
        start: Start,
        arguments: &[OsString],
        input: &[u8],
    ) -> Fallible<Run> {
        let fresh = |runner: &mut Runner| {
            self.run_fresh(patience, runner, start, arguments, self.wiring(input))
        };
        let may_be_warm =
            start == Start::Quick && self.files.is_none() && input.len() <= warm::MOST_INPUT;
        let Some(warm) = self.warm.as_ref().filter(|_| may_be_warm) else {
            return fresh(&mut bench.runner);
        };
        let server = bench.servers.entry(self.scratch.folder().to_owned()).or_default();
        if !warm.is_in_use() {
            *server = None;
            return fresh(&mut bench.runner);
        }
        bench.runner.set_stdin(input)?;
        let limits = self.limits_within(self.warm_start.added_to(patience));
        let run = warm.run(server, &bench.runner, arguments, limits);
        match run.inspect(|run| self.warm_start.note(run)) {
            Some(run) if !warm.needs_an_audit(&run) => Ok(run),
            doubtful => {
                fresh(&mut bench.runner).inspect(|fresh| warm.compare(doubtful.as_ref(), fresh))
            }
        }
    }

    pub fn limits_within(&self, time: Duration) -> Limits {
        Limits {
            time: time.min(self.limits.time),
            memory_bytes: self.most_resident_bytes(),
            ..self.limits
        }
    }

    fn wiring<'a>(&'a self, input: &'a [u8]) -> Wiring<'a> {
        let Some(names) = &self.files else { return Wiring::Streams(input) };
        // A reference may read either, and an attempt must read what the problem names.
        let is_in_the_file_alone = self.duty == Duty::Attempt && names.input.is_some();
        Wiring::Files { stdin: if is_in_the_file_alone { b"" } else { input }, input, names }
    }

    /// Its command, with these `arguments`.
    pub fn words(&self, arguments: &[OsString]) -> Fallible<Vec<OsString>> {
        match self.command.is_empty() {
            true => {
                Err(Failure::Usage("a program has too much static data to be linked".to_owned()))
            }
            false => Ok([&self.command, arguments].concat()),
        }
    }

    pub fn run_fresh(
        &self,
        patience: Duration,
        runner: &mut Runner,
        start: Start,
        arguments: &[OsString],
        wiring: Wiring,
    ) -> Fallible<Run> {
        let command = self.words(arguments)?;
        let limits = self.limits_within(self.fresh_start.added_to(patience));
        let launch = Launch {
            is_measured: start == Start::Fresh || limits.memory_bytes < ROOMY_BYTES,
            variables: if self.has_checks { FOR_CHECKS } else { &[] },
            ..Launch::new(&command, limits)
        };
        let run = runner.run(launch, wiring)?;
        self.fresh_start.note(&run);
        self.must_have_started(&run)?;
        Ok(Run { has_timed_out: run.usage.time > limits.time, ..run })
    }

    /// A program that never began says nothing of its author.
    pub fn must_have_started(&self, run: &Run) -> Fallible {
        let starts = [&run.stdout, &run.stderr].map(|text| &text[..text.len().min(1 << 10)]);
        let says = |sign: &&str| starts.iter().any(|start| find(start, sign).is_some());
        if run.usage.status.success() || !NEVER_STARTED.iter().any(says) {
            return Ok(());
        }
        let name = self.source.as_ref().map_or(self.command[0].as_ref(), |source| &*source.path);
        let said = String::from_utf8_lossy(&starts.concat()).into_owned();
        Err(Failure::Usage(format!("cannot start {}\n{}", name.display(), said.trim())))
    }
}
