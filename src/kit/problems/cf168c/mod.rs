//! Codeforces 168C, Wizards and Trolleybuses.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, first_number, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "cf168c",
    aliases: &["c", "168c", "167a", "cf167a"],
    title: "Codeforces 168C, Wizards and Trolleybuses",
    has_crlf: true,
    untidy: Leniency::Tokens,
    files: files!("cf168c": "statement-1" "statement-2" "carry" "overflow" "threshold"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "bus",
    count_cases: first_number,
};
