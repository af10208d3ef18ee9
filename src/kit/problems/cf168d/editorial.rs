//! Codeforces 168D by the editorial's method: three tables, for prizes, bags and their capacity.
//!
//! Each tour is won with a chance of p percent, and gives a prize (a = -1) or a bag for a prizes.
//! You start with room for k. What is the chance to win at least l tours, and fit every prize?

use std::io::Read;

/// There are at most 200 prizes, so a greater capacity is never too small.
pub const MOST_PRIZES: usize = 200;

/// A tour's p and a.
pub type Tour = (i64, i64);

pub struct Tables {
    /// `of_prizes[j]`: the chance to win exactly j prizes.
    pub of_prizes: Vec<f64>,
    /// `of_capacities[j][c]`: the chance to win exactly j bags, which hold exactly c.
    pub of_capacities: Vec<Vec<f64>>,
    /// `of_bags[j]`: the chance to win exactly j bags. Row j of `of_capacities` adds up to less, as
    /// it stops at `MOST_PRIZES`. So "enough room" is found as `of_bags` less "too little room".
    pub of_bags: Vec<f64>,
}

/// Entry j is the chance to win exactly j of the tours.
fn win_chances(tours: &[Tour]) -> Vec<f64> {
    let mut chances = vec![1.0];
    for &(p, _) in tours {
        let p = p as f64 / 100.0;
        let mut next = vec![0.0; chances.len() + 1];
        for j in 0..chances.len() {
            next[j] += chances[j] * (1.0 - p);
            next[j + 1] += chances[j] * p;
        }
        chances = next;
    }
    chances
}

pub fn tables(tours: &[Tour]) -> Tables {
    let (prizes, bags): (Vec<Tour>, Vec<Tour>) = tours.iter().partition(|&&(_, a)| a == -1);
    let mut of_capacities = vec![vec![0.0; MOST_PRIZES + 1]];
    of_capacities[0][0] = 1.0;
    for &(p, a) in &bags {
        let (p, a) = (p as f64 / 100.0, a as usize);
        let mut next = vec![vec![0.0; MOST_PRIZES + 1]; of_capacities.len() + 1];
        for j in 0..of_capacities.len() {
            for c in 0..=MOST_PRIZES {
                next[j][c] += of_capacities[j][c] * (1.0 - p);
                if c + a <= MOST_PRIZES {
                    next[j + 1][c + a] += of_capacities[j][c] * p;
                }
            }
        }
        of_capacities = next;
    }
    Tables { of_prizes: win_chances(&prizes), of_capacities, of_bags: win_chances(&bags) }
}

pub fn chance(l: usize, k: usize, tables: &Tables) -> f64 {
    let mut total = 0.0;
    for prizes in 0..tables.of_prizes.len() {
        for bags in l.saturating_sub(prizes)..tables.of_bags.len() {
            // The prizes do not fit when k + c < prizes.
            let too_small: f64 =
                tables.of_capacities[bags][..prizes.saturating_sub(k)].iter().sum();
            total += tables.of_prizes[prizes] * (tables.of_bags[bags] - too_small);
        }
    }
    // Rounding can leave a difference just below zero, which would print as -0.
    if total > 0.0 {
        total
    } else {
        0.0
    }
}

/// l, k and the tours.
pub fn read(input: &str) -> (usize, usize, Vec<Tour>) {
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0] as usize;
    let tours = (0..n).map(|i| (numbers[3 + i], numbers[3 + n + i])).collect();
    (numbers[1] as usize, numbers[2] as usize, tours)
}

pub fn solve(input: &str) -> String {
    let (l, k, tours) = read(input);
    format!("{:.12}\n", chance(l, k, &tables(&tours)))
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    print!("{}", solve(&input));
}
