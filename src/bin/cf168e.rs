//! Codeforces 168E, Wizards and Numbers: <https://codeforces.com/problemset/problem/168/E>
//!
//! Two numbers a >= b are on a board. A move replaces a with a mod b, or subtracts from it a
//! power b^p, p >= 1, that is not larger. Whoever faces a zero loses. Who wins?
//!
//! **Editorial** (`src/kit/problems/cf168e/editorial.rs`). Write a = kb + r. Every game passes
//! through (b, r). If that is lost, the mover goes there at once and wins. Otherwise neither
//! player wants to: they take 1, b, b^2, ... from k, and whoever takes the last loses.
//!
//! Look at k modulo b + 1. There b is -1, so each of its powers is 1 or -1, and each move changes
//! the residue by one. From an odd residue, every move leaves an even one. From an even residue
//! some move leaves an odd one, and so not k = 0: take 1, or take b if the residue is 0. So the
//! mover wins just when k mod (b + 1) is even.
//!
//! **Example.** (21, 10) has k = 2, which is even: First. (30, 10) has r = 0: First. (31, 10) has
//! k = 3, so the mover goes to (10, 1), where r = 0 lets the other player win: Second.
//!
//! **This solver.** So a step of Euclid's algorithm with r = 0 or an even k mod (b + 1) is won,
//! whatever lies below it. Any other step has the opposite result to the next. Walk down the
//! chain with the players alternating: whoever moves at the first such *decisive* step wins.
//!
//! A chain may have 90 steps, and dividing integers is slow. So the games are played in batches,
//! and `glide` takes a whole batch past steps that decide nothing, several games to an instruction.
//! It may stop early, so the answers rest on the true divisions here. The time is O(log a) a game.

use wizards::kernels::euclid_glide::{glide, Game};
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168E, Wizards and Numbers
Input:  t, the number of games (1 to 10^8). Then t lines a b, each from 0 to 2^64 - 1.
Output: the winner of each game on a line: First or Second.";

/// By the parity of the steps before the decisive one. A branch would be guessed wrongly.
const WINNERS: [&str; 2] = ["First", "Second"];
/// How many games are read before they are played. A byte can tell them apart.
const BATCH: usize = 256;

/// Whether the mover wins at this step, whatever lies below it.
fn is_decisive(b: u64, k: u64, r: u64) -> bool {
    let residue = if k <= b { k } else { k % (b + 1) };
    (r == 0) | (residue % 2 == 0)
}

/// Plays every game out, and notes how many steps came before its decisive one.
fn play(games: &mut Vec<Game>, steps_before: &mut [u8; BATCH]) {
    while !games.is_empty() {
        glide(games);
        // The undecided games are kept at the front, without a branch: write, then count if needed.
        let (mut undecided, list) = (0, games.as_mut_slice());
        for at in 0..list.len() {
            let Game { a, b, steps, index } = list[at];
            let (k, r) = (a / b, a % b);
            // The last of these to be written is that of the decisive step.
            steps_before[usize::from(index)] = steps;
            list[undecided] = Game { a: b, b: r, steps: steps + 1, index };
            undecided += usize::from(!is_decisive(b, k, r));
        }
        games.truncate(undecided);
    }
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of games t", 1..=100_000_000)?;
    let mut games = Vec::new();
    for done in (0..count).step_by(BATCH) {
        let (mut steps_before, mut read) = ([0; BATCH], 0);
        let reading = (0..BATCH.min(count - done)).try_for_each(|index| {
            let x = input.int_in("number a", 0..=u64::MAX)?;
            let y = input.int_in("number b", 0..=u64::MAX)?;
            match (x.max(y), x.min(y)) {
                // A zero loses, like a game whose decisive step is the second. Equals win at once.
                (_, 0) => steps_before[index] = 1,
                (a, b) if a == b => steps_before[index] = 0,
                (a, b) => games.push(Game { a, b, steps: 0, index: index as u8 }),
            }
            read += 1;
            Result::Ok(())
        });
        // The games before a fault in the input still get their answers.
        play(&mut games, &mut steps_before);
        for steps in &steps_before[..read] {
            output.line(WINNERS[usize::from(steps % 2)])?;
        }
        reading?;
    }
    Ok(())
}

fn main() {
    wizards::run("cf168e", FORMAT, solve)
}
