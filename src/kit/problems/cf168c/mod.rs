//! Codeforces 168C, Wizards and Trolleybuses.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, first_number, Duration, Leniency, Problem, Strictness};

pub const PROBLEM: Problem = Problem {
    name: "cf168c",
    aliases: &["c", "168c", "167a", "cf167a"],
    title: "Codeforces 168C, Wizards and Trolleybuses",
    time_limit: Duration::from_secs(1),
    has_crlf: true,
    strictness: Strictness::Tolerance(1e-4),
    untidy: Leniency::Tokens,
    files: files!("cf168c": "statement-1" "statement-2" "carry" "overflow" "threshold"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "bus",
    count_cases: first_number,
};
