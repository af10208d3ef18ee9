//! A program as the user names it.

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

    pub fn name(&self) -> String {
        match self {
            Self::Source(path, _) | Self::Ours(path, _) => quoted(path),
            Self::Command(words) => quoted(PathBuf::from_iter(Path::new(&words[0]).components())),
        }
    }

    /// The one file that it is, if it is one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Source(path, _) | Self::Ours(path, _) => Some(path),
            Self::Command(words) => (words.len() == 1).then(|| Path::new(&words[0])),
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
