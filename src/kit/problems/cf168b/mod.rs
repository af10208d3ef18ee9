//! Codeforces 168B, Wizards and Minimal Spell.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{files, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "cf168b",
    aliases: &["b", "168b"],
    title: "Codeforces 168B, Wizards and Minimal Spell",
    has_crlf: true,
    untidy: Leniency::AnyText { most_bytes: shapes::MOST_BYTES },
    files: files!("cf168b":
        "statement-2" "blank-runs" "byte-127" "crlf" "editorial-flag" "joined-between"),
    shapes: shapes::SHAPES,
    answer: editorial::solve,
    explain: explain::draw,
    case_noun: "line",
    count_cases: |spell| editorial::lines(spell).len(),
};
