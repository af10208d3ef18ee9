//! Finds the tests in a folder, under the names that judges and tools give them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const DEEPEST: usize = 8;

pub struct TestFiles {
    /// The input's path from the folder.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub fn tests_in(folder: &Path) -> io::Result<Vec<TestFiles>> {
    let mut files = Vec::new();
    list(folder, DEEPEST, &mut files)?;
    let test = |input: &PathBuf| {
        let (answers, needs_one) = answer_names(input.file_name()?.to_str()?);
        let answer =
            answers.into_iter().map(|name| input.with_file_name(name)).find(|path| path.is_file());
        let name = input.strip_prefix(folder).ok()?.display().to_string();
        (answer.is_some() || !needs_one).then(|| TestFiles { name, input: input.clone(), answer })
    };
    let mut tests: Vec<_> = files.iter().filter_map(test).collect();
    tests.sort_by_cached_key(|test| natural_order(&test.name));
    Ok(tests)
}

fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        match entry.path() {
            _ if is_hidden => {}
            path if !path.is_dir() => files.push(path),
            // A link may lead back up.
            path if depth > 0 && entry.file_type()?.is_dir() => list(&path, depth - 1, files)?,
            _ => {}
        }
    }
    Ok(())
}

/// What the answer to a file would be called, and whether the file is a test only if that exists.
fn answer_names(name: &str) -> (Vec<String>, bool) {
    let is_number =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"_-".contains(&byte));
    if let Some(stem) = name.strip_suffix(".in") {
        return (["out", "ans", "a"].map(|end| format!("{stem}.{end}")).into(), false);
    }
    for (front, answers) in [("input", ["output", "answer"]), ("in", ["out", "ans"])] {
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
            ("a.in", "a.out", false),
            ("01", "01.a", false),
            ("in1.txt", "out1.txt", false),
            ("input_2.txt", "output_2.txt", false),
            ("input.txt", "output.txt", true),
            ("index.txt", "index.txt.a", true),
        ] {
            let (names, needs_one) = answer_names(input);
            assert_eq!((&*names[0], needs_one), (answer, needs_it));
        }
    }
}
