//! 168A against a search for the number of clones.

#[allow(dead_code)]
#[path = "../../src/kit/problems/cf168a/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/cf168a.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use editorial::solve as editorial;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("cf168a"));

shared_tests!(for tokens);

fn brute_force(n: u64, x: u64, y: u64) -> u64 {
    (0..).find(|clones| 100 * (x + clones) >= n * y).unwrap()
}

fn check(n: u64, x: u64, y: u64) {
    let (input, want) = (format!("{n} {x} {y}\n"), format!("{}\n", brute_force(n, x, y)));
    assert_eq!(answer(solve, &input), want, "{input}");
    assert_eq!(editorial(&input), want, "{input}");
}

#[test]
fn every_tiny_input() {
    for n in 1..=25 {
        (1..=n).for_each(|x| (1..=120).for_each(|y| check(n, x, y)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn any_legal_input(n in 1..=10_000_u64, x in 1..=10_000_u64, y in 1..=10_000_u64) {
        check(n, x.min(n), y);
    }
}

#[test]
fn wider_limits() {
    assert_eq!(answer(solve, "0 0 0"), "0\n");
    assert_eq!(answer(solve, "5 9 200"), "1\n");
    assert_eq!(answer(solve, "1000000000 0 1000000000"), "10000000000000000\n");
    assert_eq!(answer(solve, "999999999 1000000000 999999999"), "9999998980000001\n");
}

#[test]
fn values_out_of_range() {
    let range = "(0 to 1000000000)";
    for (input, message) in [
        ("-1 1 1", format!("line 1: expected number of people n {range}, found \"-1\"")),
        (
            "1\n1000000001 1",
            format!("line 2: expected number of wizards x {range}, found \"1000000001\""),
        ),
        ("1 1", format!("line 1: expected percentage y {range}, found the end of the input")),
    ] {
        assert_eq!(refusal(solve, input), message);
    }
}
