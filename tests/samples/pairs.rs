//! Makes a test of each pair in `samples/<program>/`, and of a short hunt if the folder allows one.

use crate::common::{piped, program, root, shared_cache, text};
use crate::harness::Test;
use crate::problems::text::decoded;
use crate::problems::{command, difference, solvers, Problem, Sample};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

/// A test is not held to the problem's time limit, as its build has checks and is hardly optimised.
/// This only ends one that hangs.
const NO_TIME_LIMIT: [&str; 2] = ["--time-limit", "60"];
const SHORT_HUNT: [&str; 4] = ["--seed", "1", "--seconds", "1.5"];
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
    let name = stem(folder);
    if !solvers().contains(&name) {
        return vec![failing(name, folder, "there is no program of that name in src/bin")];
    }
    let problem = match Problem::with_samples(&name, folder) {
        Ok(problem) if !problem.samples.is_empty() => Rc::new(problem),
        Ok(_) => return vec![failing(name, folder, "it has no .in file")],
        Err(why) => return vec![failing(name, folder, &why)],
    };
    let name_of = |path: &Path| {
        let inside = path.strip_prefix(folder).unwrap_or(path).with_extension("");
        format!("{name}::{}", shown(&inside))
    };
    let pair = |sample: &Sample| {
        let (problem, own) = (Rc::clone(&problem), sample.clone());
        Test::new(name_of(&sample.input), move || check(&problem, &own))
    };
    let stray = |path: &PathBuf| {
        let is_an_output = path.extension().is_some_and(|end| end == "out");
        is_an_output.then(|| failing(name_of(path), path, "it has no .in file"))
    };
    let mut tests = Vec::from_iter(
        problem.samples.iter().map(pair).chain(problem.strays.iter().filter_map(stray)),
    );
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    if problem.can_be_hunted {
        let (name, folder) = (name.clone(), folder.to_owned());
        let hunt = move || by_the_command("stress", &name, &folder, &SHORT_HUNT).map(drop);
        tests.push(Test::new(format!("{}::stress", problem.name), hunt));
    }
    tests
}

/// A solver that has no samples must not seem to pass when it is asked for by name.
pub fn tests_of_solvers_without_samples() -> Vec<Test> {
    let folders = solvers().into_iter().map(|name| root().join("samples").join(name));
    let test = |folder: PathBuf| Test {
        runs_only_by_name: true,
        ..failing(stem(&folder), &folder, "there is no such folder, so nothing was tested")
    };
    folders.filter(|folder| !folder.is_dir()).map(test).collect()
}

/// The six are piped through directly, so that their tests need nothing of the system that is untried.
fn check(problem: &Problem, Sample { input, answer }: &Sample) -> Result<(), String> {
    let has_files = problem.input_file.is_some() || problem.output_file.is_some();
    let unanswered = || format!("{}: it has no .out file", shown(input));
    if problem.has_an_editorial && !problem.has_helpers && !has_files {
        return pipe_through(problem, input, answer.as_ref().ok_or_else(unanswered)?);
    }
    let report = by_the_command("judge", &problem.name, input, &[])?;
    match report.lines().any(|line| line.starts_with("AC ")) {
        true => Ok(()),
        false => Err(format!("{}\n{report}", unanswered())),
    }
}

/// The report of a subcommand on the solver that Cargo has built, which checks for overflows.
fn by_the_command(
    subcommand: &str,
    name: &str,
    tests: &Path,
    options: &[&str],
) -> Result<String, String> {
    let mut command = command();
    command.args([subcommand, name, "--tests", &shown(tests)]).args(NO_TIME_LIMIT).args(options);
    command.arg("--").arg(program(name)).env("XDG_CACHE_HOME", shared_cache());
    let run = piped(&mut command, b"");
    let report = text(&[run.stdout, run.stderr].concat());
    match run.status.success() {
        true => Ok(report),
        false => Err(format!("{}: wizards {subcommand} fails\n{report}", shown(tests))),
    }
}

/// Runs one pair: as it is, with CRLF, and on the portable routines.
fn pipe_through(problem: &Problem, path: &Path, answer: &Path) -> Result<(), String> {
    let read = |path| fs::read(path).map_err(|error| format!("{}: {error}", shown(path)));
    let (input, want) = (read(path)?, decoded(read(answer)?));
    let crlf = String::from_utf8(input.clone())
        .map(|text| text.replace("\r\n", "\n").replace('\n', "\r\n"));
    let crlf = crlf.map_or(input.clone(), String::into_bytes);
    for (how, input) in [("as it is", &input), ("with CRLF", &crlf), ("portable", &input)] {
        let mut command = Command::new(program(&problem.name));
        command.envs((how == "portable").then_some(("WIZARDS_PORTABLE", "1")));
        let run = piped(&mut command, input);
        let as_judged = problem.strictness.difference(&run.stdout, &want, problem.ignores_case);
        let fault = match as_judged {
            _ if !run.status.success() => Some(format!("{}: {}", run.status, text(&run.stderr))),
            // A tolerance hides mistakes, so an answer with enough digits is held to them.
            None if is_precise(&want) => difference(problem.strictness, &run.stdout, &want),
            _ => as_judged.map(|difference| difference.words),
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

/// Whether an answer is all numbers with six decimals or more, one to a line.
fn is_precise(answer: &[u8]) -> bool {
    let is_long = |line: &str| {
        line.parse::<f64>().is_ok() && line.split_once('.').is_some_and(|(_, d)| d.len() >= 6)
    };
    !answer.is_empty() && text(answer).lines().all(is_long)
}
