//! Makes a test of each pair in `samples/<program>/`, which is piped through that program.

use crate::common::{piped, program, root, text};
use crate::compare::Strictness;
use crate::differences::{difference, first_difference};
use crate::harness::Test;
use crate::problems::PROBLEMS;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How many lines of a text are shown, and how much of each.
const MOST_LINES: usize = 12;
const MOST_CHARACTERS: usize = 160;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end == extension)
}

fn failing(name: String, path: &Path, fault: &str) -> Test {
    let report = format!("{}: {fault}", shown(path));
    Test::new(name, move || Err(report.clone()))
}

fn shown(path: &Path) -> String {
    path.strip_prefix(root()).unwrap_or(path).display().to_string().replace('\\', "/")
}

/// The tests in a folder that is laid out like `samples/`. What is amiss there is a test that fails.
pub fn tests_in(samples: &Path) -> Vec<Test> {
    let folders = Vec::from_iter(entries(samples).into_iter().filter(|path| path.is_dir()));
    if folders.is_empty() {
        return vec![failing("samples".to_owned(), samples, "it has no folder")];
    }
    folders.iter().flat_map(|folder| tests_of(folder)).collect()
}

fn tests_of(folder: &Path) -> Vec<Test> {
    let (name, files) = (stem(folder), entries(folder));
    if !files.iter().any(|path| ends_in(path, "in")) {
        return vec![failing(name, folder, "it has no .in file")];
    } else if !root()
        .join("src/bin")
        .read_dir()
        .unwrap()
        .any(|it| stem(&it.unwrap().path()) == name)
    {
        return vec![failing(name, folder, "there is no program of that name in src/bin")];
    }
    let test = |path: PathBuf| {
        let (program, test) = (name.clone(), format!("{name}::{}", stem(&path)));
        if ends_in(&path, "in") {
            return Some(Test::new(test, move || check(&program, &path)));
        }
        let is_an_orphan = ends_in(&path, "out") && !path.with_extension("in").exists();
        is_an_orphan.then(|| failing(test, &path, "it has no .in file"))
    };
    files.into_iter().filter_map(test).collect()
}

/// A solver that has no samples must not seem to pass when it is asked for by name.
pub fn tests_of_solvers_without_samples() -> Vec<Test> {
    let names = entries(&root().join("src/bin")).into_iter().map(|path| stem(&path));
    let folders = names.map(|name| root().join("samples").join(name));
    let test = |folder: PathBuf| Test {
        runs_only_by_name: true,
        ..failing(stem(&folder), &folder, "there is no such folder, so nothing was tested")
    };
    folders.filter(|folder| !folder.is_dir()).map(test).collect()
}

/// Runs one pair: as it is, with CRLF, and on the portable routines.
fn check(name: &str, path: &Path) -> Result<(), String> {
    let want = fs::read(path.with_extension("out"))
        .map_err(|_| format!("{}: it has no .out file", shown(path)))?;
    let input = fs::read(path).unwrap();
    let crlf = String::from_utf8(input.clone())
        .map(|text| text.replace("\r\n", "\n").replace('\n', "\r\n"));
    let crlf = crlf.map_or(input.clone(), String::into_bytes);
    for (how, input) in [("as it is", &input), ("with CRLF", &crlf), ("portable", &input)] {
        let mut command = Command::new(program(name));
        command.envs((how == "portable").then_some(("WIZARDS_PORTABLE", "1")));
        let run = piped(&mut command, input);
        let fault = match PROBLEMS.iter().find(|problem| problem.name == name) {
            _ if !run.status.success() => Some(format!("{}: {}", run.status, text(&run.stderr))),
            // A tolerance hides mistakes, so an answer with enough digits is held to them.
            Some(problem) if is_precise(&want) => difference(problem, &run.stdout, &want),
            Some(problem) => first_difference(problem.strictness, &run.stdout, &want),
            None => first_difference(suited_to(&want), &run.stdout, &want),
        };
        if let Some(fault) = fault {
            let line = line_named_by(&fault).unwrap_or(1);
            let sections =
                [("input", input, 1), ("answer", &want, line), ("output", &run.stdout, line)];
            let sections =
                sections.map(|(title, text, line)| format!("--- {title}\n{}", around(text, line)));
            return Err(format!(
                "{}: {how}: {}\n{}",
                shown(path),
                fault.trim_end(),
                sections.concat()
            ));
        }
    }
    Ok(())
}

fn line_named_by(difference: &str) -> Option<usize> {
    difference.strip_prefix("line ")?.split([',', ':']).next()?.parse().ok()
}

/// Some numbered lines of a text, among which is this `line`.
fn around(bytes: &[u8], line: usize) -> String {
    let (whole, skipped) = (text(bytes), line.saturating_sub(MOST_LINES / 2));
    let lines = whole.lines().zip(1..).skip(skipped).take(MOST_LINES);
    let numbered = lines.map(|(line, number): (_, usize)| {
        let more = if line.chars().count() > MOST_CHARACTERS { "..." } else { "" };
        format!("{number:4}  {line:.MOST_CHARACTERS$}{more}\n")
    });
    let more = if whole.lines().count() > skipped + MOST_LINES { "      ...\n" } else { "" };
    numbered.collect::<String>() + more
}

/// For a program that the kit does not know. Real numbers may differ by 10^-6, or in their last
/// decimal if they have from three to five.
pub fn suited_to(answer: &[u8]) -> Strictness {
    let answer = text(answer);
    let reals = answer.split_whitespace().filter(|token| token.parse::<f64>().is_ok());
    match reals.filter_map(|token| Some(token.split_once('.')?.1.len())).max() {
        None => Strictness::Tokens,
        Some(decimals @ 3..=5) => Strictness::Tolerance(0.1_f64.powi(decimals as i32)),
        Some(_) => Strictness::Tolerance(1e-6),
    }
}

/// Whether an answer is all numbers with six decimals or more, one to a line.
fn is_precise(answer: &[u8]) -> bool {
    let is_long = |line: &str| {
        line.parse::<f64>().is_ok() && line.split_once('.').is_some_and(|(_, d)| d.len() >= 6)
    };
    !answer.is_empty() && text(answer).lines().all(is_long)
}
