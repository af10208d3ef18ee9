//! The editorials, which are timed in memory.

#![allow(dead_code, reason = "each is a whole program, with its own main")]

#[path = "../../src/kit/problems/cf168a/editorial.rs"]
mod cf168a;
#[path = "../../src/kit/problems/cf168b/editorial.rs"]
mod cf168b;
#[path = "../../src/kit/problems/cf168c/editorial.rs"]
mod cf168c;
#[path = "../../src/kit/problems/cf168d/editorial.rs"]
mod cf168d;
#[path = "../../src/kit/problems/cf168e/editorial.rs"]
mod cf168e;
#[path = "../../src/kit/problems/grid_game/editorial.rs"]
mod grid_game;

pub fn of(problem: &str) -> fn(&str) -> Vec<u8> {
    match problem {
        "cf168a" => |input| cf168a::solve(input).into(),
        "cf168b" => |input| cf168b::solve(input.as_bytes()),
        "cf168c" => |input| cf168c::solve(input).into(),
        "cf168d" => |input| cf168d::solve(input).into(),
        "cf168e" => |input| cf168e::solve(input).into(),
        "grid_game" => |input| grid_game::solve(input).into(),
        _ => panic!("add the editorial of {problem} to this file"),
    }
}
