//! A program as the user names it.

use super::languages::{words, Family, Language, LANGUAGES};
use super::sources;
use crate::bundle::parts_of;
use crate::cli::{quoted, Failure, Fallible};
use crate::process;
use std::ffi::{OsStr, OsString};
use std::fs;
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
            Self::Source(path, language) if language.family == Family::C => {
                sources::with_headers(path)
            }
            Self::Source(path, language) if language.family == Family::Rust => {
                let parts = parts_of(path, &fs::read_to_string(path).unwrap_or_default());
                parts.map_or_else(|_| vec![path.clone()], |(files, _)| files)
            }
            Self::Source(path, _) | Self::Ours(path, _) => vec![path.clone()],
            Self::Command(words) => words.iter().map(PathBuf::from).collect(),
        }
    }
}

/// A command that the user gave, with its paths made to lead to the same files from any folder. The
/// `private` names stand for files in the folder where it will run.
pub fn from_anywhere(command: &[OsString], private: &[&OsString]) -> Vec<OsString> {
    let Some((program, arguments)) = command.split_first() else { return Vec::new() };
    let is_looked_up = is_bare(program);
    let program = absolute(program).filter(|_| !is_looked_up).unwrap_or(program.clone());
    [vec![program], arguments_from_anywhere(arguments, private)].concat()
}

/// The same for arguments alone, where a path may also follow the `=` of an option.
pub fn arguments_from_anywhere(arguments: &[OsString], private: &[&OsString]) -> Vec<OsString> {
    let mut is_after_an_option = false;
    let moved = |word: &OsString| {
        let text = word.to_string_lossy();
        // A word such as `5`, `tree` or `Main` may be the name of something here by chance.
        let is_a_folder_s_name = is_bare(word) && Path::new(word).is_dir() && !is_after_an_option;
        let is_no_path =
            is_a_folder_s_name || text.parse::<i64>().is_ok() || private.contains(&word);
        is_after_an_option = text.starts_with('-');
        let after_the_sign = || {
            let (option, value) = text.split_once('=').filter(|_| is_after_an_option)?;
            let mut moved = OsString::from(format!("{option}="));
            moved.push(absolute(value.as_ref())?);
            Some(moved)
        };
        absolute(word).or_else(after_the_sign).filter(|_| !is_no_path).unwrap_or(word.clone())
    };
    arguments.iter().map(moved).collect()
}

/// Whether a word is one plain name, unlike `./a` and `..`.
fn is_bare(word: &OsStr) -> bool {
    Path::new(word).file_name() == Some(word)
}

/// `None` unless the word is a path that exists, or a list of paths whose first does.
fn absolute(word: &OsStr) -> Option<OsString> {
    if Path::new(word).exists() {
        return std::path::absolute(word).ok().map(OsString::from);
    }
    std::env::split_paths(word).next()?.exists().then(|| process::from_anywhere(word))?
}
