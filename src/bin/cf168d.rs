//! Codeforces 168D, Wizards and Huge Prize: <https://codeforces.com/problemset/problem/168/D>
//!
//! Each of n tours is won with its own probability, and gives either a prize or a bag that holds
//! some prizes. You start with room for k. What is the chance that you win at least l tours, and
//! that all your prizes fit in the end?
//!
//! **Editorial.** `src/kit/problems/cf168d/editorial.rs` has the plain method, with three tables,
//! and `wizards explain 168D` draws them.
//!
//! **Example.** Take l = 1, k = 0, prize tours at 10% and 20%, and a bag for 2 at 30%. Without
//! the bag, any prize is too many and no prize is too few wins. With it, all is well. So 0.3.
//!
//! **Count prizes and bags apart.** The order of the tours does not matter. So one table has the
//! chance to win exactly i prizes, another has the chance to win exactly j bags, and the two
//! multiply. Only the pairs with i + j >= l count. What is left is to know whether the prizes fit.
//!
//! **Tabulate only the failures.** The chance of j bags with enough room is the chance of j bags,
//! less the chance of j bags with too little. With P prize tours, only a capacity below P - k can
//! be too little, however large the bags are. `small_capacities` has the chances of just those.
//!
//! **Store the excess.** Every bag holds at least 1, so j bags hold j + e for some *excess* e >= 0.
//! The table has a row for each j and a column for each e. As j + e < P - k, it is a triangle.
//!
//! **Add equal bags together.** Among the bags of one size s, it matters only how many are won.
//! Winning m of them adds m to j and m(s - 1) to e.
//!
//! **Add the largest first.** When the bags of size s go in, each earlier bag holds more than s. So
//! in row j every excess below j * s still has the chance 0, and is skipped. The row ends at what
//! the j largest bags hold.
//!
//! **Join the tables.** For a fixed j, each further prize makes one more capacity too little. So a
//! running sum along row j gives the chance of enough room for each number of prizes.
//!
//! **Cost.** The time is O(n^3) and the memory O(n^2). For n = 200 that is under a million updates.
//!
//! **The table, worked.** Take bags for 3, 2 and 2, each won half the time, and P - k = 6. The
//! bag for 3 goes in first, and moves half of the chance by (1, 2). Then the two bags for 2 go in
//! together: winning m = 0, 1 or 2 of them has the chance 1/4, 1/2 or 1/4, and moves by (m, m).
//!
//! ```text
//!           after the bag for 3          after all three
//!           e = 0    1    2    3         e = 0    1    2    3
//!   j = 0     1/2                          1/8
//!   j = 1       0    0  1/2                  0  1/4  1/8
//!   j = 2       0    0    0    0             0    0  1/8  1/4
//!   j = 3       0    0    0                  0    0    0
//! ```
//!
//! The cell (2, 3) is two bags that hold 2 + 3 = 5. All three bags hold 7, which is never too
//! little, so the table has no cell for them.

use std::cmp::Reverse;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168D, Wizards and Huge Prize
Input:  n l k: the tours (1 to 2000), the wins needed and the room at the start (0 to 10^9).
        Then n percentages p, each the chance to win a tour (0 to 100).
        Then n rewards a: -1 for a prize, or the size of a bag (1 to 10^9).
Output: the chance of at least l wins with room for every prize, with 12 decimals.";

const LIMIT: usize = 1_000_000_000;

/// Added to every chance, to keep it clear of subnormal numbers, which some processors
/// multiply very slowly. All of them together stay far below the last printed decimal.
const NEGLIGIBLE: f64 = 1e-100;

struct Bag {
    chance: f64,
    size: usize,
}

/// Entry j is the chance of winning exactly j of the tours.
fn win_chances(chances: impl Iterator<Item = f64>) -> Vec<f64> {
    let (mut counts, mut before) = (vec![1.0], Vec::new());
    for chance in chances {
        before.clear();
        before.push(0.0);
        before.extend_from_slice(&counts);
        counts.push(0.0);
        for (count, one_fewer) in counts.iter_mut().zip(&before) {
            *count = *count * (1.0 - chance) + one_fewer * chance + NEGLIGIBLE;
        }
    }
    counts
}

/// Entry `[j][e]` is the chance of winning exactly j bags, which hold j + e in all, wherever
/// that is less than `enough`. The bags come largest first.
fn small_capacities(bags: &[Bag], enough: usize) -> Vec<Vec<f64>> {
    if enough == 0 {
        return Vec::new();
    }
    // Row j reaches as far as the j largest bags can.
    let (mut table, mut length) = (vec![vec![1.0]], 1);
    for (j, bag) in (1..enough).zip(bags) {
        length = (enough - j).min(length + bag.size - 1);
        table.push(vec![0.0; length]);
    }
    // How many bags are in the table. All are larger than the next.
    let mut larger_bags = 0;
    while let Some(&Bag { size, .. }) = bags.get(larger_bags) {
        let equal_bags = bags[larger_bags..].iter().take_while(|bag| bag.size == size);
        // Entry m is the chance of winning m of these.
        let of_equal_bags = win_chances(equal_bags.map(|bag| bag.chance));
        // Each larger bag holds at least size + 1, so more of them than this are enough.
        let last_row = larger_bags.min((enough - 1) / (size + 1));
        // From the last row up, so that no cell gets these bags twice.
        for j in (0..=last_row).rev() {
            let (row, later_rows) = table[j..].split_first_mut().unwrap();
            let least_excess = j * size;
            let cells = &mut row[least_excess..];
            // Winning m of them moves each chance to row j + m, and adds to its excess.
            for (m, later_row) in (1..of_equal_bags.len()).zip(later_rows) {
                let added_excess = m * (size - 1);
                match later_row.get_mut(least_excess + added_excess..) {
                    Some(moved_cells) => add_scaled(moved_cells, cells, of_equal_bags[m]),
                    None => break,
                }
            }
            // What stays is the chance of winning none of them.
            cells.iter_mut().for_each(|cell| *cell = *cell * of_equal_bags[0] + NEGLIGIBLE);
        }
        larger_bags += of_equal_bags.len() - 1;
    }
    table
}

fn add_scaled(sums: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor + NEGLIGIBLE;
    }
}

fn success_chance(prizes: &[f64], bags: &mut [Bag], wins_needed: usize, room: usize) -> f64 {
    bags.sort_unstable_by_key(|bag| Reverse(bag.size));
    let of_prizes = win_chances(prizes.iter().copied());
    let of_bags = win_chances(bags.iter().map(|bag| bag.chance));
    let too_small = small_capacities(bags, prizes.len().saturating_sub(room));

    let mut total = 0.0;
    for (bags_won, &chance_of_bags) in of_bags.iter().enumerate() {
        let capacities = too_small.get(bags_won).map_or(&[][..], |row| row);
        // The chance of this many bags with room for `prizes_won`. Each further prize rules out
        // one more capacity: the one that leaves room for just one prize fewer.
        let mut roomy = chance_of_bags;
        for (prizes_won, chance_of_prizes) in of_prizes.iter().enumerate() {
            if let Some(one_short) = prizes_won.checked_sub(room + bags_won + 1) {
                roomy -= capacities.get(one_short).unwrap_or(&0.0);
            }
            if bags_won + prizes_won >= wins_needed {
                total += roomy * chance_of_prizes;
            }
        }
    }
    total
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let tours = input.int_in("number of tours n", 1..=2000)?;
    let wins_needed = input.int_in("wins needed l", 0..=LIMIT)?;
    let room = input.int_in("starting room k", 0..=LIMIT)?;
    let percents = (0..tours).map(|_| input.int_in("percentage p", 0..=100_u8));
    let percents = percents.collect::<Result<Vec<_>>>()?;

    let (mut prizes, mut bags) = (Vec::new(), Vec::new());
    for percent in percents {
        let chance = f64::from(percent) / 100.0;
        let is_reward = |a| a == -1 || (1..=LIMIT as isize).contains(&a);
        match input.int_where("reward a (-1, or 1 to 1000000000)", is_reward)? {
            -1 => prizes.push(chance),
            size => bags.push(Bag { chance, size: size.unsigned_abs() }),
        }
    }
    output.fixed(success_chance(&prizes, &mut bags, wins_needed, room), 12)?;
    output.text("\n")
}

fn main() {
    wizards::run("cf168d", FORMAT, solve)
}
