//! Codeforces 168E, Wizards and Numbers.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, first_number, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "cf168e",
    aliases: &["e", "168e", "167c", "cf167c"],
    title: "Codeforces 168E, Wizards and Numbers",
    has_crlf: true,
    untidy: Leniency::Tokens,
    files: files!("cf168e": "statement-1" "largest" "period" "zeros-ones-equal"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "game",
    count_cases: first_number,
};
