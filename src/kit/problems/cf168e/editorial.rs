//! Codeforces 168E by the editorial's method: recursion along Euclid's algorithm.
//!
//! Two numbers a >= b are on a board. A move replaces a with a mod b, or subtracts from it one of
//! b, b^2, b^3, ... that is not larger. Whoever faces a zero loses. Who wins?

use std::io::Read;

/// Whether the player to move wins with a >= b on the board.
pub fn mover_wins(a: u64, b: u64) -> bool {
    if b == 0 {
        return false;
    }
    // Write a = k * b + r. Every game passes through (b, r).
    let (k, r) = (a / b, a % b);
    // Taking the remainder wins at once if it leaves a lost position.
    if !mover_wins(b, r) {
        return true;
    }
    // Otherwise (b, r) must be avoided. The players take 1, b, b^2, ... from k, and whoever
    // brings it to 0 loses. An even residue can be made odd, but an odd one always becomes even.
    residue(k, b) % 2 == 0
}

/// k modulo b + 1. There b is -1, so every power of b is 1 or -1, and each move changes it by one.
pub fn residue(k: u64, b: u64) -> u64 {
    if k <= b {
        k
    } else {
        k % (b + 1)
    }
}

/// Each game, with its larger number first.
pub fn read(input: &str) -> Vec<(u64, u64)> {
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers[1..].chunks(2).map(|game| (game[0].max(game[1]), game[0].min(game[1]))).collect()
}

pub fn solve(input: &str) -> String {
    let mut answer = String::new();
    for (a, b) in read(input) {
        answer += if mover_wins(a, b) { "First\n" } else { "Second\n" };
    }
    answer
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    print!("{}", solve(&input));
}
