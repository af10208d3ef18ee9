//! Inputs for 168C, each named for what it attacks.

use super::super::{with_pairs, Dice, OwnShape};

const MOST_BUSES: usize = 100_000;
const LIMIT: i64 = 1_000_000;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "distinct", attacks: "a new time on every line", make: distinct },
    OwnShape { name: "both-regimes", attacks: "the branch between the cases", make: both_regimes },
    OwnShape { name: "threshold", attacks: "speeds near sqrt(2ad)", make: threshold },
    OwnShape { name: "overflow", attacks: "v^2 and 2ad in 32 bits", make: overflow },
    OwnShape { name: "convoy", attacks: "overtaking, with short lines", make: convoy },
    OwnShape { name: "rounding", attacks: "a carry into the integer part", make: rounding },
    OwnShape { name: "random", attacks: "numbers of mixed lengths", make: random },
];

/// Buses that leave at most `gap` apart.
fn road(dice: &mut Dice, [a, d]: [i64; 2], gap: i64, speed: impl Fn(&mut Dice) -> i64) -> String {
    let (count, mut t) = (dice.length(MOST_BUSES) as i64, -1);
    let buses = (0..count).rev().map(|still_to_leave| {
        t = (t + dice.uniform(1..=gap)).min(LIMIT - still_to_leave);
        (t, speed(dice).clamp(1, LIMIT))
    });
    with_pairs(&[a, d], buses)
}

fn distinct(dice: &mut Dice) -> String {
    road(dice, [LIMIT, LIMIT], 19, |dice| dice.uniform(900_000..=LIMIT))
}

fn both_regimes(dice: &mut Dice) -> String {
    let most = dice.scaled(LIMIT);
    road(dice, [(most / 8).max(1), most], 19, |dice| dice.uniform(1..=most))
}

fn threshold(dice: &mut Dice) -> String {
    let (a, d) = (dice.value(1..=LIMIT), dice.value(1..=LIMIT));
    let final_speed = (2 * a * d).isqrt();
    road(dice, [a, d], 19, |dice| final_speed + dice.uniform(-2..=2))
}

fn overflow(dice: &mut Dice) -> String {
    let [a, d] = [(); 2].map(|()| dice.uniform(30_000..=LIMIT));
    road(dice, [a, d], 3, |dice| dice.uniform(30_000..=LIMIT))
}

fn convoy(dice: &mut Dice) -> String {
    road(dice, [1, dice.scaled(LIMIT)], 1, |dice| dice.uniform(1..=9))
}

/// The trips take from 0.999998 to 1.000002.
fn rounding(dice: &mut Dice) -> String {
    road(dice, [500_000, 249_999], 19, |dice| dice.uniform(498_600..=500_000))
}

fn random(dice: &mut Dice) -> String {
    let [a, d] = [(); 2].map(|()| dice.value(1..=LIMIT));
    let gap = dice.value(1..=2 * LIMIT / dice.scaled(MOST_BUSES as i64));
    road(dice, [a, d], gap, |dice| dice.value(1..=LIMIT))
}
