//! Pipes every pair in `samples/<program>/` through that program. The variable `WIZARDS_SAMPLES`
//! may name another folder of the same layout.

use crate::checks::*;
use crate::common::*;
use crate::first_difference;
use crate::judging::compare::Strictness;
use crate::problems::PROBLEMS;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    entries(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|e| e == extension))
        .collect()
}

/// What is wrong with one pair, if anything: as it is, with CRLF, and on the portable routines.
fn fault(name: &str, path: &Path) -> Option<String> {
    let Ok(want) = fs::read(path.with_extension("out")) else {
        return Some("it has no .out file".to_owned());
    };
    let input = fs::read(path).unwrap();
    let crlf = String::from_utf8(input.clone())
        .map(|text| text.replace("\r\n", "\n").replace('\n', "\r\n"));
    let crlf = crlf.map_or(input.clone(), String::into_bytes);
    let runs = [("as it is", &input), ("with CRLF", &crlf), ("portable", &input)];
    runs.iter().find_map(|&(how, input)| {
        let mut command = Command::new(program(name));
        let run =
            piped(command.envs((how == "portable").then_some(("WIZARDS_PORTABLE", "1"))), input);
        let fault = match PROBLEMS.iter().find(|problem| problem.name == name) {
            _ if !run.status.success() => Some(format!("{}: {}", run.status, text(&run.stderr))),
            // A tolerance hides mistakes, so an answer with enough digits is held to them.
            Some(problem) if is_precise(&want) => difference(problem, &run.stdout, &want),
            Some(problem) => first_difference(problem.strictness, &run.stdout, &want),
            None => first_difference(suited_to(&want), &run.stdout, &want),
        };
        fault.map(|fault| format!("{how}: {fault}"))
    })
}

/// For a program that the kit does not know. Real numbers may differ by 10^-6, or in their last
/// decimal if they have from three to five.
fn suited_to(answer: &[u8]) -> Strictness {
    let answer = text(answer);
    let reals = answer.split_whitespace().filter(|token| token.parse::<f64>().is_ok());
    match reals.filter_map(|token| Some(token.split_once('.')?.1.len())).max() {
        None => Strictness::Tokens,
        Some(decimals @ 3..=5) => Strictness::Tolerance(0.1_f64.powi(decimals as i32)),
        Some(_) => Strictness::Tolerance(1e-6),
    }
}

#[test]
fn a_new_problem_s_real_numbers_are_compared_as_numbers() {
    let agrees = |got: &str, want: &str| {
        first_difference(suited_to(want.as_bytes()), got.as_bytes(), want.as_bytes()).is_none()
    };
    assert!(
        agrees("YES 0.500000", "YES 0.5")
            && agrees("0.333333", "0.333")
            && agrees("2.0000001", "2.00000000")
    );
    assert!(!agrees("0.51", "0.5") && !agrees("NO 0.5", "YES 0.5") && !agrees("110", "0110"));
}

/// Whether an answer is all numbers with six decimals or more, one to a line.
fn is_precise(answer: &[u8]) -> bool {
    let is_long = |line: &str| {
        line.parse::<f64>().is_ok() && line.split_once('.').is_some_and(|(_, d)| d.len() >= 6)
    };
    !answer.is_empty() && text(answer).lines().all(is_long)
}

fn faults(samples: &Path) -> Vec<String> {
    let mut faults = Vec::new();
    for folder in entries(samples).into_iter().filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_string_lossy();
        let inputs = with_extension(&folder, "in");
        let mut note = |path: &Path, fault: &str| {
            faults.push(
                format!("{}: {fault}", path.strip_prefix(samples).unwrap().display())
                    .replace('\\', "/"),
            );
        };
        if inputs.is_empty() {
            note(&folder, "it has no .in file");
        } else if !program(&name).exists() {
            note(&folder, "there is no program of that name in src/bin");
            continue;
        }
        for path in
            with_extension(&folder, "out").iter().filter(|path| !path.with_extension("in").exists())
        {
            note(path, "it has no .in file");
        }
        inputs
            .iter()
            .for_each(|path| fault(&name, path).iter().for_each(|fault| note(path, fault)));
    }
    faults
}

#[test]
fn every_pair_passes() {
    let samples = std::env::var_os("WIZARDS_SAMPLES").map_or(root().join("samples"), PathBuf::from);
    assert!(
        entries(&samples).iter().any(|path| path.is_dir()),
        "{} has no folder",
        samples.display()
    );
    let faults = faults(&samples);
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_problem_has_legal_pairs_that_its_editorial_passes() {
    for problem in PROBLEMS {
        let inputs = with_extension(&root().join("samples").join(problem.name), "in");
        let format = problem.format();
        for path in inputs {
            // A pair that a user dropped in may be untidy, or wider than the judge's limits.
            let input = fs::read(&path).unwrap();
            if let (Ok(_), Ok(want)) = (format.read(&input), fs::read(path.with_extension("out"))) {
                assert_eq!(
                    first_difference(problem.strictness, &(problem.answer)(&input), &want),
                    None,
                    "{path:?}"
                );
            }
        }
        for sample in problem.files.samples {
            assert_eq!(
                format.read(sample.input.as_bytes()).err(),
                None,
                "{} {}",
                problem.name,
                sample.name
            );
        }
    }
}

#[test]
#[ignore = "CI runs it; a pair that is dropped into a checkout needs no other edit"]
fn the_command_carries_every_pair() {
    for problem in PROBLEMS {
        for path in with_extension(&root().join("samples").join(problem.name), "in") {
            assert!(
                problem.files.samples.iter().any(|sample| path.file_stem().unwrap() == sample.name),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_broken_folder_fails_and_says_why() {
    let samples = Path::new(env!("CARGO_TARGET_TMPDIR")).join("broken-samples");
    let _ = fs::remove_dir_all(&samples);
    for (path, content) in [
        ("cf168a/alone.in", "1 1 1"),
        ("cf168a/orphan.out", "1"),
        ("cf168a/wrong.in", "10 1 14"),
        ("cf168a/wrong.out", "2\n"),
        ("cf168b/notes.txt", ""),
        ("cf168d/loose.in", "1 1 1 50 1"),
        ("cf168d/loose.out", "0.500000000100\n"),
        ("nowhere/1.in", ""),
    ] {
        fs::create_dir_all(samples.join(path).parent().unwrap()).unwrap();
        fs::write(samples.join(path), content).unwrap();
    }
    assert_eq!(
        faults(&samples),
        [
            "cf168a/orphan.out: it has no .in file",
            "cf168a/alone.in: it has no .out file",
            "cf168a/wrong.in: as it is: line 1, token 1: expected \"2\", found \"1\"",
            "cf168b: it has no .in file",
            "cf168d/loose.in: as it is: line 1: expected \"0.500000000100\", found \"0.500000000000\"",
            "nowhere: there is no program of that name in src/bin",
        ]
    );
}
