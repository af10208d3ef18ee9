//! Each pair in `samples/` is a test, named `PROGRAM::PAIR`, so a new problem needs no edit here.
//! The variable `WIZARDS_SAMPLES` may name another folder of the same layout.

#[path = "../common/mod.rs"]
mod common;
mod harness;
mod own_tests;
mod pairs;
#[path = "../common/problems.rs"]
mod problems;

use harness::Test;
use std::panic::catch_unwind;
use std::path::PathBuf;
use std::process::ExitCode;

const OWN_TESTS: [(&str, fn()); 3] = [
    ("options", own_tests::an_option_that_is_not_known_is_refused),
    ("broken_folder", own_tests::a_broken_folder_fails_and_says_why),
    ("filters", own_tests::a_filter_chooses_the_pairs_and_a_failure_is_an_exit_code),
];

fn main() -> ExitCode {
    let named = std::env::var_os("WIZARDS_SAMPLES").map(PathBuf::from);
    let mut tests = pairs::tests_in(&common::root().join(named.unwrap_or("samples".into())));
    tests.extend(pairs::tests_of_solvers_without_samples());
    tests.extend(OWN_TESTS.map(|(name, test)| {
        let run = move || catch_unwind(test).map_err(|_| format!("{name} has panicked"));
        Test::new(format!("harness::{name}"), run)
    }));
    harness::run(&tests)
}
