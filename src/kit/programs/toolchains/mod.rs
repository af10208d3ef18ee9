//! The languages that a program may be in. All that is particular to one is in its own file or
//! folder, and a new one needs only that and a place in `LANGUAGES`.

pub mod c_family;
mod go;
mod jvm;
pub mod native;
mod python;
pub mod rust;

use super::compile::{Preset, Tool, Words, Workshop};
use super::diagnose::Signs;
use super::run::warm::Warm;
use super::{Duty, Purpose};
use crate::cli::{Failure, Fallible};
use std::path::{Path, PathBuf};

pub const LANGUAGES: [&Language; 7] =
    [&rust::RUST, &c_family::CPP, &c_family::C, &python::PYTHON, &jvm::JAVA, &jvm::KOTLIN, &go::GO];

pub struct Language {
    pub extensions: &'static [&'static str],
    pub tool: Tool,
    pub options: &'static [Preset],
    /// Each dialect that Codeforces offers, with its option. They are tried in turn.
    pub dialects: &'static [(&'static str, Preset)],
    /// Builds a job. It is given the compiler and our options, which the user's flags are to follow.
    build: fn(&mut Job, Words) -> Fallible<Built>,
    /// What is left to do once every dialect has failed, the first with this message.
    last_resort: fn(&mut Job, String) -> Fallible<Built>,
    /// The user's files that building a source reads.
    pub files: fn(&Path) -> Vec<PathBuf>,
    /// Whether a program sees the CR of a CRLF on the judge, which runs Windows.
    pub sees_cr: bool,
    /// The memory that its runtime may take beyond the limit.
    pub overhead_bytes: u64,
    pub signs: Signs,
}

impl Language {
    const PLAIN: Self = Self {
        extensions: &[],
        tool: Tool::named("", ""),
        options: &[],
        dialects: &[("", ("", ""))],
        build: |_, command| Ok(Built::of(command)),
        last_resort: |_, message| Err(Failure::Usage(message)),
        files: |path| vec![path.to_owned()],
        sees_cr: true,
        overhead_bytes: 0,
        signs: Signs::NONE,
    };

    pub fn of(path: &Path) -> Option<&'static Self> {
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension(path)))
    }
}

/// A program that is being built.
pub struct Job<'a> {
    pub language: &'static Language,
    pub text: &'a [u8],
    pub duty: Duty,
    pub purpose: Purpose,
    pub memory_bytes: u64,
    /// A place in its language's list of dialects.
    pub dialect: usize,
    pub shop: Workshop<'a>,
}

pub struct Built {
    pub command: Words,
    pub warm: Option<Warm>,
}

impl Built {
    pub fn of(command: Words) -> Self {
        Self { command, warm: None }
    }
}

impl Job<'_> {
    /// Tries each dialect. If none will do, the failure is the first one's.
    pub fn build(&mut self) -> Fallible<Built> {
        let Language { tool, options, dialects, build, last_resort, .. } = self.language;
        let mut first_failure = None;
        for (dialect, (_, option)) in dialects.iter().enumerate() {
            self.dialect = dialect;
            let options = [tool.command(), tool.options(options), tool.options(&[*option])];
            match build(self, options.concat()) {
                Err(Failure::Usage(message)) => _ = first_failure.get_or_insert(message),
                outcome => return outcome,
            }
        }
        let mut message = first_failure.unwrap_or_default();
        if let Some(word) =
            tool.user_s_words().iter().find(|word| word.to_string_lossy().contains("~/"))
        {
            let advice = "is not expanded, as no shell reads it: write $HOME, inside double quotes";
            message += &format!("\nThe ~ in {} {advice}.", word.display());
        }
        self.dialect = 0;
        last_resort(self, message)
    }

    /// A name that starts with a dot cannot be taken for an option.
    fn source(&self) -> PathBuf {
        Path::new(".").join(self.shop.path)
    }

    /// The path of something in the program's own folder.
    fn place_for(&self, name: &str) -> PathBuf {
        self.shop.scratch.folder().join(name)
    }

    fn run(&mut self, command: Words) -> Fallible<Vec<u8>> {
        self.shop.run(&self.language.tool, command, None)
    }
}

fn extension(path: &Path) -> String {
    match &*path.extension().unwrap_or_default().to_string_lossy() {
        // Only here does the case matter.
        "C" => "cpp".to_owned(),
        other => other.to_lowercase(),
    }
}

/// Whether a file's name says that somebody wrote it.
pub fn is_source(path: &Path) -> bool {
    let others = [
        "h", "hpp", "hh", "format", "cs", "js", "ts", "rb", "hs", "pas", "ml", "scala", "sh",
        "swift", "d",
    ];
    Language::of(path).is_some() || others.contains(&&*extension(path))
}
