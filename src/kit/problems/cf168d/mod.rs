//! Codeforces 168D, Wizards and Huge Prize.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "cf168d",
    aliases: &["d", "168d", "167b", "cf167b"],
    title: "Codeforces 168D, Wizards and Huge Prize",
    has_crlf: true,
    untidy: Leniency::Tokens,
    files: files!("cf168d":
        "statement-1" "statement-2" "bag-comes-last" "last-unit-fits" "last-unit-short"
        "more-wins-than-tours" "nothing-fits"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "case",
    count_cases: |_| 1,
};
