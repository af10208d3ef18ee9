//! Codeforces 168C. A case is the scalars a and d, and a pair (t, v) for each bus.

pub mod editorial;

use super::case::Case;
use super::{samples, solver, Comparison, Dice, Duration, Problem, Reader, Result, Shape};
use std::io::Write;

const MOST_BUSES: usize = 100_000;
const LIMIT: i64 = 1_000_000;

pub const PROBLEM: Problem = Problem {
    name: "cf168c",
    aliases: &["c", "168c", "167a", "cf167a"],
    title: "Codeforces 168C, Wizards and Trolleybuses",
    limits: "1 <= n <= 10^5; 1 <= a, d, v <= 10^6; 0 <= t_1 < ... < t_n <= 10^6",
    time_limit: Duration::from_secs(1),
    memory_limit_mb: 256,
    comparison: Comparison::Tolerance(1e-4),
    solver: solver!("cf168c"),
    samples: samples!("cf168c": "statement-1", "statement-2"),
    shapes: &[
        Shape { name: "distinct", attacks: "a new time on every line", make: distinct },
        Shape { name: "both-regimes", attacks: "the branch between the cases", make: both_regimes },
        Shape { name: "threshold", attacks: "speeds near sqrt(2ad)", make: threshold },
        Shape { name: "overflow", attacks: "v^2 and 2ad in 32 bits", make: overflow },
        Shape { name: "convoy", attacks: "overtaking, with short lines", make: convoy },
        Shape { name: "rounding", attacks: "a carry into the integer part", make: rounding },
        Shape { name: "random", attacks: "numbers of mixed lengths", make: random },
    ],
    symbols: b"",
    read,
    write: Case::header_and_pairs,
    answer,
};

fn read(reader: &mut Reader) -> Result<Case> {
    let n = reader.int("number of buses n", 1..=MOST_BUSES as i64)?;
    let a = reader.int("acceleration a", 1..=LIMIT)?;
    let d = reader.int("distance d", 1..=LIMIT)?;
    reader.end_line()?;
    let (mut buses, mut earliest) = (Vec::new(), 0);
    for _ in 0..n {
        let t = reader.int("departure time t, after the previous one", earliest..=LIMIT)?;
        buses.push((t, reader.int("top speed v", 1..=LIMIT)?));
        reader.end_line()?;
        earliest = t + 1;
    }
    Ok(Case::of_pairs(&[a, d], buses))
}

fn answer(case: &Case) -> Vec<u8> {
    let (a, d) = (case.scalars[0] as f64, case.scalars[1] as f64);
    let arrivals = editorial::arrivals(a, d, case.pairs().map(|(t, v)| (t as f64, v as f64)));
    arrivals.iter().fold(Vec::new(), |mut text, arrival| {
        let _ = writeln!(text, "{arrival:.6}");
        text
    })
}

/// Buses that leave at most `gap` apart.
fn road(dice: &mut Dice, [a, d]: [i64; 2], gap: i64, speed: impl Fn(&mut Dice) -> i64) -> Case {
    let (count, mut t) = (dice.length(MOST_BUSES) as i64, -1);
    let buses = (0..count).rev().map(|still_to_leave| {
        t = (t + dice.uniform(1..=gap)).min(LIMIT - still_to_leave);
        (t, speed(dice).clamp(1, LIMIT))
    });
    Case::of_pairs(&[a, d], buses)
}

fn distinct(dice: &mut Dice) -> Case {
    road(dice, [LIMIT, LIMIT], 19, |dice| dice.uniform(900_000..=LIMIT))
}

fn both_regimes(dice: &mut Dice) -> Case {
    let most = dice.scaled(LIMIT);
    road(dice, [(most / 8).max(1), most], 19, |dice| dice.uniform(1..=most))
}

fn threshold(dice: &mut Dice) -> Case {
    let (a, d) = (dice.value(1..=LIMIT), dice.value(1..=LIMIT));
    let final_speed = (2 * a * d).isqrt();
    road(dice, [a, d], 19, |dice| final_speed + dice.uniform(-2..=2))
}

fn overflow(dice: &mut Dice) -> Case {
    let [a, d] = [(); 2].map(|()| dice.uniform(30_000..=LIMIT));
    road(dice, [a, d], 3, |dice| dice.uniform(30_000..=LIMIT))
}

fn convoy(dice: &mut Dice) -> Case {
    road(dice, [1, dice.scaled(LIMIT)], 1, |dice| dice.uniform(1..=9))
}

/// The trips take from 0.999998 to 1.000002.
fn rounding(dice: &mut Dice) -> Case {
    road(dice, [500_000, 249_999], 19, |dice| dice.uniform(498_600..=500_000))
}

fn random(dice: &mut Dice) -> Case {
    let [a, d] = [(); 2].map(|()| dice.value(1..=LIMIT));
    let gap = dice.value(1..=2 * LIMIT / dice.scaled(MOST_BUSES as i64));
    road(dice, [a, d], gap, |dice| dice.value(1..=LIMIT))
}
