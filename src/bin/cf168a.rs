//! Codeforces 168A, Wizards and Demonstration: <https://codeforces.com/problemset/problem/168/A>
//!
//! A city has n people. Its x wizards all attend a demonstration, and may bring clones, who do
//! not count toward n. How few clones make the attendance at least y percent of n?
//!
//! **Editorial** (`src/kit/problems/cf168a/editorial.rs`). The attendance is a whole number, so
//! it must reach n * y / 100 rounded up. Clones make up what the wizards leave missing.
//!
//! **Example.** For n = 1000, x = 352, y = 146, it takes 1460 to attend, so 1108 clones.
//!
//! **This solver** uses that formula, in O(1). Two things matter. The wizards may be enough
//! already, and then the answer is 0, not negative. And the rounding must be done in integers:
//! in floating point, 25 * (28 / 100.0) is a little over 7, and rounds up to 8.

use wizards::modular::ceil_div;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168A, Wizards and Demonstration
Input:  n x y: the people, the wizards and the percentage, each from 0 to 10^9.
Output: the fewest clones that bring the attendance to y percent of n.";

const LIMIT: u64 = 1_000_000_000;

fn clones_needed(people: u64, wizards: u64, percent: u64) -> u64 {
    ceil_div(people * percent, 100).saturating_sub(wizards)
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let people = input.int_in("number of people n", 0..=LIMIT)?;
    let wizards = input.int_in("number of wizards x", 0..=LIMIT)?;
    let percent = input.int_in("percentage y", 0..=LIMIT)?;
    output.line(clones_needed(people, wizards, percent))
}

fn main() {
    wizards::run("cf168a", FORMAT, solve)
}
