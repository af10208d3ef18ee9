//! Turns a source file into something that runs: an attempt, a reference, a checker or a generator.

mod build;
mod builder;
mod c_family;
mod cache;
mod cargo;
mod checked;
mod compiler;
mod complaints;
mod ending;
mod given;
mod jvm;
mod languages;
mod link;
mod precompiled;
mod python;
mod running;
mod rust;
mod sources;
mod start_time;
mod static_data;
mod warm;
mod warnings;

pub use builder::Purpose;
pub use checked::{Checked, Findings, UNFINISHED};
pub use complaints::Complaint;
pub use ending::Cause;
pub use given::{arguments_from_anywhere, Given};
pub use languages::{is_program, is_source};
pub use precompiled::precompile_headers;
pub use running::{Bench, Start};
pub use rust::{soundness_of, Soundness};

use crate::cli::{Failure, Fallible};
use crate::process::{FileNames, Limits, Runner, Scratch, Ticket};
use builder::{Builder, Built};
use languages::{Family, Language, RUST};
use link::TOO_LARGE_TO_LINK;
use start_time::StartTime;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use warm::Warm;

/// What the Java machine itself may take, beyond the heap that the limit is for.
const JVM_BYTES: u64 = 192 << 20;
/// What a program is there for.
#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    Attempt,
    /// A reference, a checker, an interactor or a generator.
    Helper,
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
    /// The `ticket` can call the build off.
    pub fn build(
        given: &Given,
        limits: Limits,
        files: &FileNames,
        duty: Duty,
        purpose: Purpose,
        ticket: Ticket,
    ) -> Fallible<Self> {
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
                (program.scratch.write(name, bundle.as_bytes())?, RUST)
            }
            Given::Command(command) => {
                let private = Vec::from_iter(files.input.iter().chain(&files.output));
                return Ok(program.with_command(given::from_anywhere(command, &private)));
            }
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
            messages: String::new(),
        };
        let Built { command, warm, dialect } = match builder.build() {
            Err(Failure::Usage(message))
                if message.contains(TOO_LARGE_TO_LINK) && memory_bytes <= 2 << 30 =>
            {
                return Ok(Self { static_bytes: u64::MAX, ..program });
            }
            built => built?,
        };
        let own_files = Vec::from_iter(given.files().iter().flat_map(|file| file.canonicalize()));
        let is_own = |file: &Path| file.canonicalize().is_ok_and(|file| own_files.contains(&file));
        let warnings = warnings::of_bugs(&builder.messages, is_own);
        let text = String::from_utf8_lossy(&text).into_owned();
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
        let family = self.source.as_ref().map(|source| source.language.family);
        let is_on_jvm = matches!(family, Some(Family::Java | Family::Kotlin));
        self.limits.memory_bytes + if is_on_jvm { JVM_BYTES } else { 0 }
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
        self.source.as_ref().is_some_and(|source| sources::opens_a_file(&source.text))
    }
}
