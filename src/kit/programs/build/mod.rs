//! Builds what the user gave.

mod start_time;
mod static_data;

use super::compile::BuildContext;
use super::diagnose::warnings;
use super::roles::{BuildMode, Role};
use super::source::Given;
use super::toolchains::{Built, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::process::{self, CancellationToken, FileNames, Limits, Runner, Scratch};
use start_time::StartTime;
use std::fs;
use std::path::{Path, PathBuf};

/// What is to be built, and how it is to run.
#[derive(Clone)]
pub struct BuildRequest {
    pub given: Given,
    pub role: Role,
    pub limits: Limits,
    pub files: FileNames,
    /// It can call the build off, or pause it.
    pub token: CancellationToken,
}

impl BuildRequest {
    /// For an attempt that has stdin and stdout.
    pub fn of(given: Given, limits: Limits) -> Self {
        let (files, token) = Default::default();
        Self { given, role: Role::Attempt, limits, files, token }
    }
}

pub struct Program {
    /// What a report calls it.
    pub name: String,
    pub(super) built: Built,
    pub(super) fresh_start: StartTime,
    pub(super) warm_start: StartTime,
    pub limits: Limits,
    pub files: FileNames,
    pub(super) role: Role,
    pub source: Option<SourceFile>,
    /// `u64::MAX` if there is too much for the linker.
    pub static_bytes: u64,
    pub(super) scratch: Scratch,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub language: &'static Language,
    /// `None` for the usual one.
    dialect: Option<String>,
    text: String,
    warnings: Vec<String>,
}

impl Program {
    pub fn build(request: &BuildRequest, mode: BuildMode) -> Fallible<Self> {
        let &BuildRequest { ref given, role, limits, ref files, ref token } = request;
        let mut program = Self {
            name: given.name(),
            built: Built::default(),
            fresh_start: StartTime::default(),
            warm_start: StartTime::default(),
            limits,
            files: files.clone(),
            role,
            source: None,
            static_bytes: 0,
            scratch: Scratch::new()?,
        };
        let (path, language) = match given {
            Given::Source(path, language) => (path.clone(), *language),
            Given::Ours(path, bundle) => {
                let copy = program
                    .scratch
                    .write(path.file_name().unwrap_or_default(), bundle.as_bytes())?;
                (copy, Language::of(path).expect("a solver is in a known language"))
            }
            Given::Command(command) => {
                let private = Vec::from_iter(files.input.iter().chain(&files.output));
                return Ok(
                    program.with(Built::of(process::command_from_anywhere(command, &private)))
                );
            }
        };
        let text = fs::read(&path).map_err(Failure::cannot("read", &path))?;
        let (mut runner, scratch, memory_bytes) =
            (Runner::for_tools()?, &program.scratch, limits.memory_bytes);
        runner.token = token.clone();
        let context = BuildContext { path: &path, scratch, runner, messages: String::new() };
        let mut job = Job {
            language,
            text: &text,
            role,
            mode,
            memory_bytes,
            dialect: Default::default(),
            context,
        };
        let built = job.build()?;
        let Some(file) = built.command.first().map(Path::new) else {
            return Ok(Self { static_bytes: u64::MAX, ..program });
        };
        if file.starts_with(scratch.folder()) && !process::may_run(file) {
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
        let warnings = warnings::of_bugs(&job.context.messages, is_a_bug, is_own);
        let dialect = job.dialect.name;
        program.source = Some(SourceFile { path, language, dialect, text, warnings });
        Ok(program.with(built))
    }

    fn with(self, built: Built) -> Self {
        Self {
            static_bytes: static_data::bytes(built.command[0].as_ref()).unwrap_or(0),
            built,
            ..self
        }
    }

    /// Which dialect it took, if not the usual one, and the warnings that point at bugs.
    pub fn notes(&self) -> Vec<String> {
        let Some(SourceFile { path, dialect, warnings, .. }) = &self.source else {
            return Vec::new();
        };
        let note = |name| format!("{} built as {name}, so submit it as that", path.display());
        dialect.iter().map(note).chain(warnings.clone()).collect()
    }

    /// The resident memory at which it is stopped.
    pub fn most_resident_bytes(&self) -> u64 {
        self.limits.memory_bytes + self.source.as_ref().map_or(0, |it| it.language.overhead_bytes)
    }

    /// Whether its source has these words.
    pub fn mentions(&self, words: &str) -> bool {
        self.source.as_ref().is_some_and(|source| source.text.contains(words))
    }

    /// Words to follow its failure, if the way that it is run here may be the cause.
    pub fn hint(&self) -> &str {
        self.built.hint
    }

    pub fn opens_a_file(&self) -> bool {
        let Some(SourceFile { text, language, .. }) = &self.source else { return false };
        let mut code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
        code.any(|line| language.signs.openings.iter().any(|opening| line.contains(opening)))
    }
}
