//! Finds the tests in a folder, under the names that judges and tools give them.

use super::pairing::{is_bare, meaning_of, names_in, Meaning, Pairing};
use crate::programs::is_source;
use crate::text::has_byte_order_mark;
use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const DEEPEST: usize = 8;
/// These folders of Kattis and Polygon hold no tests for an attempt.
const NO_TESTS: [&str; 10] = [
    "stresses",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "invalid_answer",
    "invalid_answers",
    "valid_output",
    "validator-tests",
    "checker-tests",
];

pub struct TestFiles {
    /// The input's path from the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl TestFiles {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.answer)
    }
}

#[derive(Default)]
pub struct Contents {
    pub tests: Vec<TestFiles>,
    /// The files that look like inputs or answers, and belong to no test.
    pub strays: Vec<PathBuf>,
}

/// The tests in a folder, or the one whose input is this file.
pub fn tests_in(place: &Path) -> io::Result<Contents> {
    let whole = place.canonicalize()?;
    if !whole.is_dir() {
        let (name, answer) =
            (place.display().to_string(), Pairing::default().answers_to(place).into_iter().next());
        let tests = vec![TestFiles { name, input: place.to_owned(), answer }];
        return Ok(Contents { tests, strays: Vec::new() });
    }
    Ok(paired(files_in(place, &whole)?, place, whole.file_name().unwrap_or_default().as_ref()))
}

/// The tests that lie in a folder of sources. Only a name can mark one there, and a bare `input.txt`
/// is taken for what an earlier run has left.
pub fn tests_among_other_files(folder: &Path) -> Contents {
    let is_marked =
        |name: &String| !name.starts_with('.') && meaning_of(name).is_some() && !is_bare(name);
    let marked = names_in(folder).filter(is_marked);
    let files = marked.map(|name| folder.join(name)).filter(|file| file.is_file());
    Contents { strays: Vec::new(), ..paired(files.collect(), folder, "".as_ref()) }
}

/// Pairs the `files` at a `place`. Its own `name` may say that they are inputs.
fn paired(mut files: Vec<PathBuf>, place: &Path, name: &Path) -> Contents {
    let mut pairing = Pairing::default();
    files.retain(|file| !is_source(file) && !is_a_backup(file));
    files.sort_by_cached_key(|file| natural_order(&file.to_string_lossy()));
    let answers = Vec::from_iter(files.iter().map(|file| pairing.answers_to(file)));
    let real = |file: &PathBuf| std::path::absolute(file).ok();
    let are_answers = HashSet::<_>::from_iter(answers.iter().flatten().map(real));

    let mut contents = Contents::default();
    for (input, answers) in files.into_iter().zip(&answers) {
        let inside = input.strip_prefix(place).unwrap_or(&input);
        let from_the_folder = name.join(inside);
        let answer = answers.iter().find(|answer| !is_binary(answer)).cloned();
        let name = inside.display().to_string();
        if are_answers.contains(&real(&input)) {
            continue;
        } else if answer.is_some() || is_surely_an_input(&from_the_folder) {
            contents.tests.push(TestFiles { name, input, answer });
        } else if meaning_of(&from_the_folder.to_string_lossy()).is_some() {
            contents.strays.push(input);
        }
    }
    contents
}

/// Whether an editor or a tool has left it beside the real file.
fn is_a_backup(file: &Path) -> bool {
    const ENDINGS: [&str; 6] = ["~", ".bak", ".orig", ".old", ".save", ".swp"];
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_an_autosave = name.starts_with('#') && name.ends_with('#');
    is_an_autosave || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file is run although it has no answer. An `input.txt` is not.
fn is_surely_an_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    let is_an_input = |words: &str| meaning_of(words) == Some(Meaning::Input);
    let is_a_number = name.bytes().all(|byte| byte.is_ascii_digit() || b"_-".contains(&byte));
    let has_a_number = name.contains(|c: char| c.is_ascii_digit());
    match (name.rsplit_once('.'), meaning_of(name), meaning_of(&path.to_string_lossy())) {
        (Some((_, ending)), ..) => is_an_input(ending),
        (None, Some(meaning), _) => meaning == Meaning::Input && has_a_number,
        (None, None, Some(of_the_folder)) => of_the_folder == Meaning::Input && name != "readme",
        (None, None, None) => is_a_number && path.extension().is_none(),
    }
}

/// Looks in each folder once, however many links lead to it, and never follows one back up.
fn files_in(root: &Path, whole: &Path) -> io::Result<Vec<PathBuf>> {
    let mut seen = HashSet::<PathBuf>::from_iter(whole.ancestors().skip(1).map(Path::to_owned));
    let (mut waiting, mut files) = (VecDeque::from([(root.to_owned(), 0)]), Vec::new());
    while let Some((folder, depth)) = waiting.pop_front() {
        if depth > DEEPEST || !seen.insert(folder.canonicalize()?) {
            continue;
        }
        for entry in fs::read_dir(folder)? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            match name.to_string_lossy() {
                name if name.starts_with('.') || NO_TESTS.contains(&&*name) => {}
                _ if !path.is_dir() => files.push(path),
                // Links go last, so that a test keeps its own name where it has one.
                _ if path.is_symlink() => waiting.push_back((path, depth + 1)),
                _ => waiting.push_front((path, depth + 1)),
            }
        }
    }
    Ok(files)
}

/// Numbers sort by value, so that 2.in comes before 10.in.
fn natural_order(name: &str) -> Vec<(Option<u128>, Vec<u8>)> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    parts.map(|part| (String::from_utf8_lossy(part).parse().ok(), part.to_vec())).collect()
}

/// The answer to `a.in` goes in `a.out`, which may be a program that was built here.
pub fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 10).read_to_end(&mut start));
    read.is_ok() && start.contains(&0) && !has_byte_order_mark(&start)
}
