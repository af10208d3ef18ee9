//! Codeforces 168A. A case is the scalars n, x and y.

pub mod editorial;

use super::case::{line, Case};
use super::{samples, solver, Comparison, Dice, Duration, Problem, Reader, Result, Shape};

const LIMIT: i64 = 10_000;

pub const PROBLEM: Problem = Problem {
    name: "cf168a",
    aliases: &["a", "168a"],
    title: "Codeforces 168A, Wizards and Demonstration",
    limits: "1 <= n, x, y <= 10^4; x <= n",
    time_limit: Duration::from_secs(2),
    memory_limit_mb: 256,
    comparison: Comparison::Tokens,
    solver: solver!("cf168a"),
    samples: samples!("cf168a": "statement-1", "statement-2", "statement-3"),
    shapes: &[
        Shape { name: "largest", attacks: "narrow types, and counting up", make: largest },
        Shape { name: "enough-wizards", attacks: "a negative result", make: enough_wizards },
        Shape { name: "exact-percent", attacks: "rounding up a whole number", make: exact_percent },
        Shape { name: "just-over", attacks: "losing one hundredth of a person", make: just_over },
        Shape { name: "random", attacks: "boundary values", make: random },
    ],
    symbols: b"",
    read,
    write: |case| line(&case.scalars),
    answer,
};

fn read(reader: &mut Reader) -> Result<Case> {
    let n = reader.int("number of people n", 1..=LIMIT)?;
    let x = reader.int("number of wizards x", 1..=n)?;
    let y = reader.int("percentage y", 1..=LIMIT)?;
    reader.end_line()?;
    Ok(city(n, x, y))
}

fn answer(case: &Case) -> Vec<u8> {
    line(&[editorial::clones(case.scalars[0], case.scalars[1], case.scalars[2])]).into()
}

fn city(n: i64, x: i64, y: i64) -> Case {
    Case { scalars: vec![n, x, y], ..Case::default() }
}

fn largest(dice: &mut Dice) -> Case {
    city(dice.length(LIMIT as usize) as i64, 1, dice.length(LIMIT as usize) as i64)
}

fn enough_wizards(dice: &mut Dice) -> Case {
    let n = dice.length(LIMIT as usize) as i64;
    city(n, dice.uniform((n + 1) / 2..=n), dice.uniform(1..=50))
}

/// A city in which n * y leaves this remainder by 100.
fn with_remainder(dice: &mut Dice, remainder: i64) -> Case {
    let most = dice.scaled(LIMIT).max(101);
    loop {
        let (n, y) = (dice.uniform(1..=most), dice.uniform(1..=most));
        if n * y % 100 == remainder {
            return city(n, dice.any_magnitude(1..=n), y);
        }
    }
}

fn exact_percent(dice: &mut Dice) -> Case {
    with_remainder(dice, 0)
}

fn just_over(dice: &mut Dice) -> Case {
    with_remainder(dice, 1)
}

fn random(dice: &mut Dice) -> Case {
    let n = dice.value(1..=LIMIT);
    city(n, dice.value(1..=n), dice.value(1..=LIMIT))
}
