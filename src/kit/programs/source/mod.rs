//! A program as the user names it.

pub mod paths;

use super::compile::words;
use super::toolchains::{Language, LANGUAGES};
use crate::cli::{quoted, Failure, Fallible};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub enum Given {
    Source(PathBuf, &'static Language),
    /// A solver of this crate: a path, and the text of its bundle.
    Ours(PathBuf, String),
    Command(Vec<OsString>),
}

impl Given {
    pub fn source(path: PathBuf) -> Fallible<Self> {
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

    /// The same with its arguments, as in `gen.cpp 5 -n 10`, unless a file has that whole name.
    pub fn with_arguments(whole: PathBuf) -> (Self, Vec<OsString>) {
        match words(&whole.to_string_lossy()).split_first() {
            Some((first, rest)) if !whole.is_file() => {
                (Self::source_or_program(first.into()), rest.to_vec())
            }
            _ => (Self::source_or_program(whole), Vec::new()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Source(path, _) | Self::Ours(path, _) => quoted(path),
            Self::Command(words) => quoted(PathBuf::from_iter(Path::new(&words[0]).components())),
        }
    }

    /// The user's files that building and running it reads.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Source(path, language) => (language.files)(path),
            Self::Ours(path, _) => vec![path.clone()],
            Self::Command(words) => words.iter().map(PathBuf::from).collect(),
        }
    }
}
