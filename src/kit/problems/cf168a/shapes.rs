//! Inputs for 168A, each named for what it attacks.

use super::super::{line, Dice, OwnShape};

const LIMIT: i64 = 10_000;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "largest", attacks: "narrow types, and counting up", make: largest },
    OwnShape { name: "enough-wizards", attacks: "a negative result", make: enough_wizards },
    OwnShape { name: "exact-percent", attacks: "rounding up a whole number", make: exact_percent },
    OwnShape { name: "just-over", attacks: "losing one hundredth of a person", make: just_over },
    OwnShape { name: "random", attacks: "boundary values", make: random },
];

fn city(n: i64, x: i64, y: i64) -> String {
    line([n, x, y])
}

fn largest(dice: &mut Dice) -> String {
    city(dice.length(LIMIT as usize) as i64, 1, dice.length(LIMIT as usize) as i64)
}

fn enough_wizards(dice: &mut Dice) -> String {
    let n = dice.length(LIMIT as usize) as i64;
    city(n, dice.uniform((n + 1) / 2..=n), dice.uniform(1..=50))
}

/// A city in which n * y leaves this remainder by 100.
fn with_remainder(dice: &mut Dice, remainder: i64) -> String {
    let most = dice.scaled(LIMIT).max(101);
    loop {
        let (n, y) = (dice.uniform(1..=most), dice.uniform(1..=most));
        if n * y % 100 == remainder {
            return city(n, dice.any_magnitude(1..=n), y);
        }
    }
}

fn exact_percent(dice: &mut Dice) -> String {
    with_remainder(dice, 0)
}

fn just_over(dice: &mut Dice) -> String {
    with_remainder(dice, 1)
}

fn random(dice: &mut Dice) -> String {
    let n = dice.value(1..=LIMIT);
    city(n, dice.value(1..=n), dice.value(1..=LIMIT))
}
