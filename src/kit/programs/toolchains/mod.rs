//! The languages that a program may be in. All that is particular to one is in its own file or
//! folder, and a new one needs only that and a place in `LANGUAGES`.

pub mod c_family;
mod go;
mod jvm;
mod native;
mod python;
pub mod rust;

use super::compile::{BuildContext, Tool, Words};
use super::diagnose::Signs;
use super::roles::{BuildMode, Role};
use super::warm::Warm;
use crate::cli::{Failure, Fallible};
use std::path::{Path, PathBuf};

pub const LANGUAGES: [&Language; 7] =
    [&rust::RUST, &c_family::CPP, &c_family::C, &python::PYTHON, &jvm::JAVA, &jvm::KOTLIN, &go::GO];

pub struct Language {
    pub extensions: &'static [&'static str],
    pub tool: Tool,
    /// Ours. The user's come after them.
    options: fn(&Tool) -> String,
    /// They are tried in turn.
    dialects: fn(&mut Job) -> Vec<Dialect>,
    /// Builds a job. It is given the compiler with our options, which the user's flags are to follow.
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
        options: |_| String::new(),
        dialects: |_| vec![Dialect::default()],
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

#[derive(Default)]
pub struct Dialect {
    /// `None` for the usual one, which goes without saying.
    pub name: Option<String>,
    options: String,
}

impl Dialect {
    /// From each one's name and options. The first is the usual one.
    fn list(all: &[(&str, &str)]) -> Vec<Self> {
        let dialect = |(place, &(name, options)): (usize, &(&str, &str))| Self {
            name: (place > 0).then(|| name.to_owned()),
            options: options.to_owned(),
        };
        all.iter().enumerate().map(dialect).collect()
    }
}

/// A program that is being built.
pub struct Job<'a> {
    pub language: &'static Language,
    pub text: &'a [u8],
    pub role: Role,
    pub mode: BuildMode,
    pub memory_bytes: u64,
    pub dialect: Dialect,
    pub context: BuildContext<'a>,
}

#[derive(Default)]
pub struct Built {
    /// It is empty if the program has too much static data to be linked.
    pub command: Words,
    pub warm: Option<Warm>,
    /// The names and values of variables that it needs.
    pub variables: &'static [[&'static str; 2]],
    /// Words to follow its failure.
    pub hint: &'static str,
}

impl Built {
    pub fn of(command: Words) -> Self {
        Self { command, ..Self::default() }
    }
}

impl Job<'_> {
    /// Tries each dialect. If none will do, the failure is the first one's.
    pub fn build(&mut self) -> Fallible<Built> {
        let Language { tool, options, dialects, build, last_resort, .. } = self.language;
        let mut first_failure = None;
        for dialect in dialects(self) {
            let start = tool.with(&format!("{} {}", options(tool), dialect.options));
            self.dialect = dialect;
            match build(self, start) {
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
        self.dialect = Dialect::default();
        last_resort(self, message)
    }

    /// A name that starts with a dot cannot be taken for an option.
    fn source(&self) -> PathBuf {
        Path::new(".").join(self.context.path)
    }

    /// The path of something in the program's own folder.
    fn place_for(&self, name: &str) -> PathBuf {
        self.context.scratch.folder().join(name)
    }

    fn run(&mut self, command: Words) -> Fallible<Vec<u8>> {
        self.context.run(&self.language.tool, command, None)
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
