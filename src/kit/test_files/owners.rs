//! Whose a test is, by its name and its folder. Letter case never matters.

use crate::checkout::paths_in;
use crate::programs::Language;
use std::ffi::OsStr;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// It is named for the attempt.
    Attempt,
    /// It lies in the attempt's own folder.
    OwnFolder,
    /// It is named for another source file that exists.
    OtherSource,
    /// It lies in another problem's folder.
    OtherFolder,
    Anyone,
}

pub struct Owners {
    /// The attempt's stem, the name of its folder, and that of its problem.
    own: Vec<String>,
    /// The stems of the source files nearby.
    sources: Vec<String>,
}

fn lower(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

impl Owners {
    /// For the attempt with this `source`, if it has one, at this `problem`.
    pub fn around(source: Option<&Path>, problem: Option<&OsStr>) -> Self {
        let beside = source.and_then(Path::parent).unwrap_or(Path::new(""));
        let folders = [beside, "".as_ref(), "src/bin".as_ref()];
        let files = folders.into_iter().flat_map(paths_in).filter(|it| Language::of(it).is_some());
        Self {
            own: source
                .and_then(Path::file_stem)
                .into_iter()
                .chain(beside.file_name())
                .chain(problem)
                .map(lower)
                .collect(),
            sources: files.filter_map(|file| file.file_stem().map(lower)).collect(),
        }
    }

    /// `test` is a path from a folder of tests.
    pub fn of(&self, test: &Path) -> Owner {
        let name = lower(test.file_name().unwrap_or_default());
        let folder = test.parent().and_then(|folders| folders.iter().next()).map(lower);
        let stems = self.own.iter().chain(&self.sources).filter(|stem| is_named_for(&name, stem));
        match (folder, stems.max_by_key(|stem| stem.len())) {
            (Some(folder), _) if self.is_own(&folder) => Owner::OwnFolder,
            (Some(folder), _) if self.is_a_problem(&folder) => Owner::OtherFolder,
            (_, Some(stem)) if self.is_own(stem) => Owner::Attempt,
            (_, Some(_)) => Owner::OtherSource,
            (_, None) => Owner::Anyone,
        }
    }

    /// The tests of `a` are those of `a_slow` too, but `a2` is another problem.
    fn is_own(&self, problem: &str) -> bool {
        let mut rests = self.own.iter().filter_map(|own| own.strip_prefix(problem));
        rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
    }

    /// Whether a folder is named for a source, or as `b`, `c2` and `abc300_b` beside `abc300_a` are.
    fn is_a_problem(&self, folder: &str) -> bool {
        self.sources.iter().any(|stem| stem == folder)
            || contest_of(folder).is_some_and(|contest| {
                contest.is_empty() || self.own.iter().any(|own| contest_of(own) == Some(contest))
            })
    }
}

/// What goes before the letter of a problem, if a `name` ends in one.
fn contest_of(name: &str) -> Option<&str> {
    let lettered = match name.as_bytes() {
        [.., b'a'..=b'h', b'1'..=b'3'] => &name[..name.len() - 1],
        _ => name,
    };
    let contest = lettered.strip_suffix(|c: char| c.is_ascii_lowercase())?;
    (!contest.ends_with(char::is_alphabetic)).then_some(contest)
}

/// As `c_1.in`, `c2.in` and `c.in1` are for `c`. The stem ends where the letters do, or the digits.
fn is_named_for(name: &str, stem: &str) -> bool {
    let ends_in_a_digit = stem.ends_with(|c: char| c.is_ascii_digit());
    let goes_on = |c: char| c.is_alphabetic() || (ends_in_a_digit && c.is_ascii_digit());
    name.strip_prefix(stem).is_some_and(|rest| !rest.starts_with(goes_on))
}
