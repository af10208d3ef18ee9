//! Codeforces 168A, Wizards and Demonstration.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "cf168a",
    aliases: &["a", "168a"],
    title: "Codeforces 168A, Wizards and Demonstration",
    has_crlf: true,
    untidy: Leniency::Tokens,
    files: files!("cf168a":
        "statement-1" "statement-2" "statement-3" "double-rounds-up" "enough-wizards"
        "float-loses-digits" "largest"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "case",
    count_cases: |_| 1,
};
