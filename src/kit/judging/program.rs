//! Something that can be run: an attempt, a reference, a checker or a generator.

use super::build::{Builder, TOO_LARGE_TO_LINK};
use super::languages::{Family, Language, LANGUAGES, RUST};
use super::{complaints, sources, static_data};
use crate::bundle::Bundle;
use crate::cli::terminal::Progress;
use crate::cli::{Failure, Outcome};
use crate::process::{self, Limits, Run, Scratch};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// What the Java machine itself may take, beyond the heap that the limit is for.
const JVM_BYTES: u64 = 192 << 20;

/// A program as the user gave it.
pub enum Given {
    Source(PathBuf, &'static Language),
    /// A solver of this crate: a path, and the text of its bundle.
    Ours(PathBuf, String),
    Command(Vec<OsString>),
}

impl Given {
    pub fn source(path: PathBuf) -> Outcome<Self> {
        if let Some(language) = Language::of(&path) {
            return Ok(Self::Source(path, language));
        }
        let endings = LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ");
        let advice = "put -- before any other program";
        Err(Failure::Usage(format!("{} ends in none of {endings}; {advice}", path.display())))
    }

    /// A source file, or else a program. A file that is here is not looked for elsewhere.
    pub fn source_or_program(path: PathBuf) -> Self {
        match Language::of(&path) {
            Some(language) => Self::Source(path, language),
            None if path.is_file() => Self::Command(vec![Path::new(".").join(path).into()]),
            None => Self::Command(vec![path.into()]),
        }
    }

    /// The user's files that building and running it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Source(path, language) if language.family == Family::C => {
                sources::with_headers(path)
            }
            Self::Source(path, language) if language.family == Family::Rust => {
                let bundle = Bundle::of(path, &fs::read_to_string(path).unwrap_or_default());
                bundle.map_or_else(|_| vec![path.clone()], |bundle| bundle.sources)
            }
            Self::Source(path, _) | Self::Ours(path, _) => vec![path.clone()],
            Self::Command(words) => words.iter().map(PathBuf::from).collect(),
        }
    }
}

pub struct Program {
    command: Vec<OsString>,
    pub limits: Limits,
    pub source: Option<Source>,
    /// `u64::MAX` if there is too much for the linker.
    pub static_bytes: u64,
    scratch: Scratch,
}

pub struct Source {
    pub path: PathBuf,
    pub language: &'static Language,
    pub dialect: usize,
    text: Vec<u8>,
}

impl Program {
    pub fn build(given: &Given, limits: Limits) -> Outcome<Self> {
        let mut program = Self {
            command: Vec::new(),
            limits,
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
        let _progress = Progress::of(&format!("building {}", path.display()));
        let text = fs::read(&path).map_err(Failure::cannot("read", &path))?;
        let mut source = Source { path, language, dialect: 0, text };
        let command = match program.builder(&source).build() {
            Ok((command, dialect)) => {
                source.dialect = dialect;
                command
            }
            Err(Failure::Usage(message))
                if message.contains(TOO_LARGE_TO_LINK) && limits.memory_bytes <= 2 << 30 =>
            {
                return Ok(Self { static_bytes: u64::MAX, ..program });
            }
            Err(failure) => return Err(failure),
        };
        program.source = Some(source);
        Ok(program.with_command(command))
    }

    fn with_command(self, command: Vec<OsString>) -> Self {
        Self { static_bytes: static_data::bytes(command[0].as_ref()).unwrap_or(0), command, ..self }
    }

    fn builder<'a>(&'a self, Source { path, language, text, .. }: &'a Source) -> Builder<'a> {
        Builder {
            language,
            path,
            text,
            memory_bytes: self.limits.memory_bytes,
            scratch: &self.scratch,
        }
    }

    /// Which dialect it took, if the first would not do.
    pub fn dialect_note(&self) -> Option<String> {
        let Source { path, language, dialect, .. } =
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

    pub fn opens_a_file(&self) -> bool {
        let Some(source) = &self.source else { return false };
        sources::opens_a_file(&String::from_utf8_lossy(&source.text))
    }

    /// Writes a file that can be given to it as an argument.
    pub fn file(&self, name: &str, bytes: &[u8]) -> Outcome<OsString> {
        self.scratch.write(name, bytes).map(OsString::from)
    }

    pub fn run(&self, arguments: &[OsString], input: &[u8]) -> Outcome<Run> {
        let limits = Limits { memory_bytes: self.most_resident_bytes(), ..self.limits };
        process::run(&[&self.command, arguments].concat(), input, limits, &self.scratch)
    }

    /// The first thing that the compiler's own checks find wrong on `input`, if they can be built.
    pub fn complaint(&self, input: &[u8]) -> Option<String> {
        let source = self.source.as_ref().filter(|source| !source.language.checks.is_empty())?;
        let _progress = Progress::of("building it again, with checks");
        let checked = self.builder(source).build_in(source.dialect, source.language.checks).ok()?;
        // Checks take several times the time, the memory and the stack.
        let Limits { time, memory_bytes, stack_bytes } = self.limits;
        let limits = Limits {
            time: 5 * time,
            memory_bytes: 8 * memory_bytes,
            stack_bytes: stack_bytes.map(|bytes| 4 * bytes),
        };
        let run = process::run(&checked, input, limits, &self.scratch).ok()?;
        complaints::first(&String::from_utf8_lossy(&run.stderr), &source.path)
    }
}
