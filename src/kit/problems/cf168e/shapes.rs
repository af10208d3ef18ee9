//! Inputs for 168E, each named for what it attacks.

use super::super::{with_pairs, Dice, OwnShape};

const MOST_GAMES: usize = 10_000;
const LIMIT: i64 = 1_000_000_000_000_000_000;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "fibonacci", attacks: "the longest chains", make: fibonacci },
    OwnShape { name: "odd-quotients", attacks: "subtracting, not dividing", make: odd_quotients },
    OwnShape { name: "mixed-quotients", attacks: "several steps at once", make: mixed_quotients },
    OwnShape { name: "short-leaps", attacks: "tables of quotients", make: short_leaps },
    OwnShape { name: "period", attacks: "quotients near multiples of b + 1", make: period },
    OwnShape { name: "near-multiples", attacks: "floating-point division", make: near_multiples },
    OwnShape { name: "edges", attacks: "zeros, ones and a = b", make: edges },
    OwnShape { name: "mixed-lengths", attacks: "boundary values", make: mixed_lengths },
    OwnShape { name: "random", attacks: "reading long numbers", make: random },
];

/// Games that `pair` makes from the greatest value of this size, each in either order.
fn games(dice: &mut Dice, pair: impl Fn(&mut Dice, i64) -> (i64, i64)) -> String {
    let pairs = (0..dice.length(MOST_GAMES)).map(|_| {
        let (a, b) = pair(dice, dice.scaled(LIMIT));
        dice.pick(&[(a, b), (b, a)])
    });
    with_pairs(&[], pairs)
}

/// Runs Euclid's algorithm backwards, up to `most`, with the quotients chosen for each b.
fn chain(
    dice: &mut Dice,
    most: i64,
    mut quotient: impl FnMut(&mut Dice, i64) -> i64,
) -> (i64, i64) {
    let (mut a, mut b) = (dice.uniform(2..=9), 1_i64);
    loop {
        match quotient(dice, a).saturating_mul(a).saturating_add(b) {
            grown if grown <= most => (a, b) = (grown, a),
            _ => return (a, b),
        }
    }
}

fn fibonacci(dice: &mut Dice) -> String {
    games(dice, |dice, most| chain(dice, most, |_, _| 1))
}

fn odd_quotients(dice: &mut Dice) -> String {
    games(dice, |dice, most| chain(dice, most, |dice, _| dice.pick(&[1, 1, 3])))
}

fn mixed_quotients(dice: &mut Dice) -> String {
    games(dice, |dice, most| chain(dice, most, |dice, _| dice.any_magnitude(0..=63) | 1))
}

/// Every second quotient is just too large for a table to see past it.
fn short_leaps(dice: &mut Dice) -> String {
    games(dice, |dice, most| {
        let (large, mut is_large) = (dice.pick(&[15, 19, 21]), true);
        chain(dice, most, |_, _| {
            is_large = !is_large;
            if is_large {
                large
            } else {
                1
            }
        })
    })
}

fn period(dice: &mut Dice) -> String {
    games(dice, |dice, most| {
        chain(dice, most, |dice, b| match dice.index(8) {
            0 => (b + 1).saturating_mul(dice.any_magnitude(1..=most)) - dice.uniform(0..=2),
            1 => b + dice.uniform(0..=3),
            _ => 1,
        })
    })
}

fn near_multiples(dice: &mut Dice) -> String {
    games(dice, |dice, most| {
        let b = dice.any_magnitude(1..=most);
        let multiple = b * dice.uniform(1..=most / b);
        ((multiple + dice.uniform(-1..=1)).min(LIMIT), b)
    })
}

fn edges(dice: &mut Dice) -> String {
    games(dice, |dice, _| {
        let a = dice.value(0..=LIMIT);
        (a, dice.pick(&[0, 1, 2, a, (a - 1).max(0)]))
    })
}

fn mixed_lengths(dice: &mut Dice) -> String {
    games(dice, |dice, _| (dice.value(0..=LIMIT), dice.value(0..=LIMIT)))
}

fn random(dice: &mut Dice) -> String {
    games(dice, |dice, most| (dice.uniform(0..=most), dice.uniform(0..=most)))
}
