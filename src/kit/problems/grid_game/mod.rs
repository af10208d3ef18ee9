//! Nowcoder 2022 Multi-University Training 6, M, Z-Game on grid.

#[allow(dead_code, reason = "it is a whole program, with its own main")]
pub mod editorial;
pub mod explain;
pub mod shapes;

use super::{ascii, files, first_number, Leniency, Problem};

pub const PROBLEM: Problem = Problem {
    name: "grid_game",
    aliases: &["m", "grid", "nowcoder"],
    title: "Nowcoder 2022 Multi-University Training 6, M, Z-Game on grid",
    has_crlf: false,
    untidy: Leniency::TokensInAnyCase,
    files: files!("grid_game":
        "statement-1" "corridor" "one-cell" "one-move-at-the-edge" "word-edges"),
    shapes: shapes::SHAPES,
    answer: |input| editorial::solve(ascii(input)).into(),
    explain: explain::draw,
    case_noun: "grid",
    count_cases: first_number,
};
