//! Codeforces 168D. A case is the scalars l and k, and a pair (p, a) for each tour.

pub mod editorial;

use super::case::{line, Case};
use super::{samples, solver, Comparison, Dice, Duration, Problem, Reader, Result, Shape};

const LIMIT: i64 = 200;
const PRIZE: i64 = -1;

pub const PROBLEM: Problem = Problem {
    name: "cf168d",
    aliases: &["d", "168d", "167b", "cf167b"],
    title: "Codeforces 168D, Wizards and Huge Prize",
    limits: "1 <= n <= 200; 0 <= l, k <= 200; 0 <= p <= 100; a is -1 or 1 to 200",
    time_limit: Duration::from_secs(2),
    memory_limit_mb: 256,
    comparison: Comparison::Tolerance(1e-6),
    solver: solver!("cf168d"),
    samples: samples!("cf168d": "statement-1", "statement-2"),
    shapes: &[
        Shape { name: "small-bags", attacks: "many states that fall short", make: small_bags },
        Shape { name: "subnormal", attacks: "chances too small for a double", make: subnormal },
        Shape { name: "full-rows", attacks: "skipping empty states", make: full_rows },
        Shape { name: "last-unit", attacks: "off by one in sure wins", make: last_unit },
        Shape { name: "one-big-bag", attacks: "a capacity cap set too low", make: one_big_bag },
        Shape { name: "huge-bags", attacks: "capacity with no cap at all", make: huge_bags },
        Shape { name: "hopeless", attacks: "l > n, and printing -0", make: hopeless },
        Shape { name: "random", attacks: "boundary values", make: random },
    ],
    symbols: b"",
    read,
    write: |case| case.header() + &line(&case.columns[0]) + &line(&case.columns[1]),
    answer,
};

fn read(reader: &mut Reader) -> Result<Case> {
    let n = reader.int("number of tours n", 1..=LIMIT)?;
    let l = reader.int("wins needed l", 0..=LIMIT)?;
    let k = reader.int("starting room k", 0..=LIMIT)?;
    reader.end_line()?;
    let p = (0..n).map(|_| reader.int("percentage p", 0..=100)).collect::<Result<Vec<_>>>()?;
    reader.end_line()?;
    let is_reward = |a| a == PRIZE || (1..=LIMIT).contains(&a);
    let a = (0..n).map(|_| reader.int_where("reward a (-1, or 1 to 200)", is_reward));
    let a = a.collect::<Result<Vec<_>>>()?;
    reader.end_line()?;
    Ok(Case::of_pairs(&[l, k], p.into_iter().zip(a)))
}

fn answer(case: &Case) -> Vec<u8> {
    let (l, k) = (case.scalars[0] as usize, case.scalars[1] as usize);
    format!("{:.12}\n", editorial::chance(l, k, &case.pairs().collect::<Vec<_>>())).into()
}

fn tour_count(dice: &mut Dice) -> i64 {
    dice.length(LIMIT as usize) as i64
}

/// `n` tours in random order: one for each of `bags`, and prizes for the rest.
fn contest(
    dice: &mut Dice,
    [n, l, k]: [i64; 3],
    mut bags: Vec<i64>,
    p: fn(&mut Dice) -> i64,
) -> Case {
    bags.resize(n as usize, PRIZE);
    dice.shuffle(&mut bags);
    Case::of_pairs(&[l, k].map(|x| x.clamp(0, LIMIT)), bags.into_iter().map(|a| (p(dice), a)))
}

fn bags(dice: &mut Dice, count: i64, size: impl Fn(&mut Dice) -> i64) -> Vec<i64> {
    (0..count).map(|_| size(dice)).collect()
}

fn uncertain(dice: &mut Dice) -> i64 {
    dice.uniform(1..=99)
}

fn small_bags(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let bags = bags(dice, n * 19 / 40, |dice| dice.uniform(1..=2));
    contest(dice, [n, n * 19 / 40, 0], bags, uncertain)
}

fn subnormal(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let bags = bags(dice, n / 2, |dice| dice.uniform(1..=3));
    contest(dice, [n, 2, 0], bags, |_| 1)
}

/// Two large bags spread the capacities out, and the rest fill them in.
fn full_rows(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let bags = (0..n * 9 / 20).map(|bag| if bag < 2 { 1 + n / 4 } else { 1 }).collect();
    contest(dice, [n, n / 2, 0], bags, uncertain)
}

/// All is won, and the room or the wins are just enough, or one short.
fn last_unit(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let count = dice.any_magnitude(0..=n / 2);
    let bags = bags(dice, count, |dice| dice.uniform(1..=(n - count) / count));
    let k = n - count - bags.iter().sum::<i64>();
    let (more_wins, less_room) = dice.pick(&[(0, 0), (0, 0), (0, 1), (1, 0)]);
    contest(dice, [n, n + more_wins, k - less_room], bags, |_| 100)
}

/// Nearly all is won, so the bag must hold nearly n prizes. It comes first, before any use up room.
fn one_big_bag(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let (size, l) = ((n - dice.uniform(1..=3)).max(1), dice.uniform(0..=n / 2));
    let rewards = (0..n).map(|tour| if tour == 0 { size } else { PRIZE });
    Case::of_pairs(&[l, 0], rewards.map(|a| (dice.uniform(98..=100), a)))
}

fn huge_bags(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let (count, k) = (dice.uniform(n / 2..=n), dice.value(0..=LIMIT));
    let bags = bags(dice, count, |dice| LIMIT - dice.any_magnitude(0..=LIMIT - 1));
    contest(dice, [n, n / 2, k], bags, uncertain)
}

/// Either the wins or the room cannot be enough.
fn hopeless(dice: &mut Dice) -> Case {
    let n = tour_count(dice).min(LIMIT - 1);
    let (l, bags) = (n + dice.uniform(0..=1), vec![1; (n as usize - 1) / 2]);
    contest(dice, [n, l, 0], bags, |dice| dice.uniform(90..=100))
}

fn random(dice: &mut Dice) -> Case {
    let n = tour_count(dice);
    let (count, largest) = (dice.uniform(0..=n), dice.value(1..=LIMIT));
    let bags = bags(dice, count, |dice| dice.uniform(1..=largest));
    let [l, k] = [n, LIMIT].map(|most| dice.value(0..=most));
    contest(dice, [n, l, k], bags, |dice| {
        let any = dice.uniform(0..=100);
        dice.pick(&[any, any, any, 0, 50, 100])
    })
}
