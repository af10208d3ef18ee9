//! Codeforces 168A by the editorial's method: a formula.
//!
//! A city has n people, and x of them are wizards. How few clones must join the wizards, so that
//! together they are at least y percent of n?

use std::io::Read;

/// The fewest who are at least y percent of n.
pub fn attendance(n: i64, y: i64) -> i64 {
    // Adding 99 first makes the division round up.
    (n * y + 99) / 100
}

pub fn clones(n: i64, x: i64, y: i64) -> i64 {
    // The wizards alone may be more than enough.
    (attendance(n, y) - x).max(0)
}

/// n, x and y.
pub fn read(input: &str) -> (i64, i64, i64) {
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    (numbers[0], numbers[1], numbers[2])
}

pub fn solve(input: &str) -> String {
    let (n, x, y) = read(input);
    format!("{}\n", clones(n, x, y))
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    print!("{}", solve(&input));
}
