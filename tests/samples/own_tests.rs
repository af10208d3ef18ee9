//! The tests of this program itself.

use crate::pairs::tests_in;
use std::fs;
use std::path::Path;
use std::process::Command;

pub fn an_option_that_is_not_known_is_refused() {
    for arguments in [&["--shuffle-seed", "5"][..], &["--exat", "cf168a"], &["--skip"]] {
        let run = Command::new(std::env::current_exe().unwrap()).args(arguments).output().unwrap();
        let is_named = String::from_utf8_lossy(&run.stderr).contains(arguments[0]);
        assert!(!run.status.success() && run.stdout.is_empty() && is_named, "{run:?}");
    }
}

pub fn a_broken_folder_fails_and_says_why() {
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
    let reports = Vec::from_iter(tests_in(&samples).iter().filter_map(|test| (test.run)().err()));
    let reports =
        Vec::from_iter(reports.iter().map(|it| it.split_once("broken-samples/").unwrap().1));
    assert!(reports[2]
        .ends_with("--- input\n   1  10 1 14\n--- answer\n   1  2\n--- output\n   1  1\n"));
    assert_eq!(
        Vec::from_iter(reports.iter().map(|report| report.lines().next().unwrap())),
        [
            "cf168a/alone.in: it has no .out file",
            "cf168a/orphan.out: it has no .in file",
            "cf168a/wrong.in: as it is: line 1, token 1: expected \"2\", found \"1\"",
            "cf168b: it has no .in file",
            "cf168d/loose.in: as it is: line 1: expected \"0.500000000100\", found \"0.500000000000\"",
            "nowhere: there is no program of that name in src/bin",
        ]
    );
}

pub fn a_filter_chooses_the_pairs_and_a_failure_is_an_exit_code() {
    let samples = Path::new(env!("CARGO_TARGET_TMPDIR")).join("filtered-samples");
    fs::create_dir_all(samples.join("cf168a")).unwrap();
    for (name, answer) in [("right", "1"), ("wrong", "2")] {
        fs::write(samples.join(format!("cf168a/{name}.in")), "10 1 14").unwrap();
        fs::write(samples.join(format!("cf168a/{name}.out")), answer).unwrap();
    }
    for (arguments, result) in [
        ("168A", "FAILED. 1 passed; 1 failed"),
        ("--exact cf168a::right", "ok. 1 passed; 0 failed"),
        ("cf168a --skip wrong --test-threads 2", "ok. 1 passed; 0 failed"),
        ("cf168a --ignored", "ok. 0 passed; 0 failed"),
    ] {
        let mut this_program = Command::new(std::env::current_exe().unwrap());
        this_program.args(arguments.split(' ')).env("WIZARDS_SAMPLES", &samples);
        let run = this_program.output().unwrap();
        assert!(String::from_utf8_lossy(&run.stdout).contains(result), "{arguments}: {run:?}");
        assert_eq!(run.status.success(), result.starts_with("ok"));
    }
}
