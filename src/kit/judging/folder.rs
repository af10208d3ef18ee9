//! Finds the tests in a folder, under the names that judges and tools give them.

use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 8;
const INPUT_FOLDERS: &[&str] = &["in", "input", "inputs"];
const ANSWER_FOLDERS: &[&str] = &["out", "output", "outputs", "ans", "answer", "answers"];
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

pub fn tests_in(folder: &Path) -> io::Result<Vec<TestFiles>> {
    // The folder that was named may itself be the one for inputs.
    let whole = folder.canonicalize()?;
    let files = files_in(folder, &whole)?;
    let test = |input: &PathBuf| {
        let inside = input.strip_prefix(folder).ok()?;
        let (answers, needs_one) = answer_names(input.file_name()?.to_str()?);
        let beside =
            answers.iter().map(|name| input.with_file_name(name)).find(|path| path.is_file());
        let twins = twins(&whole, inside, INPUT_FOLDERS, ANSWER_FOLDERS);
        let names = || answers.iter().map(OsStr::new).chain(input.file_name());
        let apart = twins
            .iter()
            .flat_map(|twin| names().map(|name| twin.with_file_name(name)))
            .find(|path| path.is_file());
        let is_an_input =
            !needs_one || (!twins.is_empty() && input.extension().is_some_and(|end| end == "txt"));
        let (name, answer) = (inside.display().to_string(), beside.or(apart));
        (answer.is_some() || is_an_input).then(|| TestFiles { name, input: input.clone(), answer })
    };
    // An answer may have a name that an input could have, as `out/01` has.
    let is_an_answer = |test: &TestFiles| {
        test.answer.is_none()
            && !twins(&whole, test.name.as_ref(), ANSWER_FOLDERS, INPUT_FOLDERS).is_empty()
    };
    let mut tests: Vec<_> =
        files.iter().filter_map(test).filter(|test| !is_an_answer(test)).collect();
    tests.sort_by_cached_key(|test| natural_order(&test.name));
    Ok(tests)
}

/// If a file is in a folder that has one of the names `own`: the path that it would have in each
/// neighbour of that folder that has one of the names `other`.
fn twins(root: &Path, inside: &Path, own: &[&str], other: &[&str]) -> Vec<PathBuf> {
    let is_among = |path: &Path, names: &[&str]| {
        path.file_name()
            .is_some_and(|name| names.iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    let path = root.join(inside);
    let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    let Some(folder) = folders.find(|folder| is_among(folder, own)) else { return Vec::new() };
    let neighbours = folder
        .parent()
        .and_then(|parent| fs::read_dir(parent).ok())
        .into_iter()
        .flatten()
        .flatten();
    let mut neighbours = Vec::from_iter(
        neighbours.map(|entry| entry.path()).filter(|path| is_among(path, other) && path.is_dir()),
    );
    neighbours.sort();
    neighbours
        .into_iter()
        .filter_map(|neighbour| Some(neighbour.join(path.strip_prefix(folder).ok()?)))
        .collect()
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

/// What the answer to a file would be called, and whether the file is a test only if that exists.
fn answer_names(name: &str) -> (Vec<String>, bool) {
    let is_number =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"_-".contains(&byte));
    if let Some(stem) = name.strip_suffix(".in") {
        // Where both are there, the one named for output is what some attempt once printed.
        return (["ans", "out", "a", "sol"].map(|end| format!("{stem}.{end}")).into(), false);
    }
    for (front, answers) in [("input", ["answer", "output"]), ("in", ["ans", "out"])] {
        if let Some(rest) =
            name.strip_prefix(front).filter(|rest| is_number(rest.trim_end_matches(".txt")))
        {
            let is_numbered = rest.contains(|c: char| c.is_ascii_digit());
            return (answers.map(|front| format!("{front}{rest}")).into(), !is_numbered);
        }
    }
    (vec![format!("{name}.a")], !is_number(name))
}

/// Numbers sort by value, so that 2.in comes before 10.in.
fn natural_order(name: &str) -> Vec<(Option<u128>, Vec<u8>)> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    parts.map(|part| (String::from_utf8_lossy(part).parse().ok(), part.to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_naming_has_its_answer() {
        for (input, answer, needs_it) in [
            ("a.in", "a.ans", false),
            ("01", "01.a", false),
            ("in1.txt", "ans1.txt", false),
            ("input_2.txt", "answer_2.txt", false),
            ("input.txt", "answer.txt", true),
            ("index.txt", "index.txt.a", true),
        ] {
            let (names, needs_one) = answer_names(input);
            assert_eq!((&*names[0], needs_one), (answer, needs_it));
        }
    }
}
