//! Inputs for 168D, each named for what it attacks.

use super::super::{line, Dice, OwnShape};

const LIMIT: i64 = 200;
const PRIZE: i64 = -1;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "small-bags", attacks: "many states that fall short", make: small_bags },
    OwnShape { name: "subnormal", attacks: "chances too small for a double", make: subnormal },
    OwnShape { name: "full-rows", attacks: "skipping empty states", make: full_rows },
    OwnShape { name: "last-unit", attacks: "off by one in sure wins", make: last_unit },
    OwnShape { name: "one-big-bag", attacks: "a capacity cap set too low", make: one_big_bag },
    OwnShape { name: "huge-bags", attacks: "capacity with no cap at all", make: huge_bags },
    OwnShape { name: "hopeless", attacks: "l > n, and printing -0", make: hopeless },
    OwnShape { name: "random", attacks: "boundary values", make: random },
];

fn written([l, k]: [i64; 2], tours: impl Iterator<Item = (i64, i64)>) -> String {
    let (percents, rewards): (Vec<_>, Vec<_>) = tours.unzip();
    line([percents.len() as i64, l, k]) + &line(percents) + &line(rewards)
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
) -> String {
    bags.resize(n as usize, PRIZE);
    dice.shuffle(&mut bags);
    written([l, k].map(|x| x.clamp(0, LIMIT)), bags.into_iter().map(|a| (p(dice), a)))
}

fn bags(dice: &mut Dice, count: i64, size: impl Fn(&mut Dice) -> i64) -> Vec<i64> {
    (0..count).map(|_| size(dice)).collect()
}

fn uncertain(dice: &mut Dice) -> i64 {
    dice.uniform(1..=99)
}

fn small_bags(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let bags = bags(dice, n * 19 / 40, |dice| dice.uniform(1..=2));
    contest(dice, [n, n * 19 / 40, 0], bags, uncertain)
}

fn subnormal(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let bags = bags(dice, n / 2, |dice| dice.uniform(1..=3));
    contest(dice, [n, 2, 0], bags, |_| 1)
}

/// Two large bags spread the capacities out, and the rest fill them in.
fn full_rows(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let bags = (0..n * 9 / 20).map(|bag| if bag < 2 { 1 + n / 4 } else { 1 }).collect();
    contest(dice, [n, n / 2, 0], bags, uncertain)
}

/// All is won, and the room or the wins are just enough, or one short.
fn last_unit(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let count = dice.any_magnitude(0..=n / 2);
    let bags = bags(dice, count, |dice| dice.uniform(1..=(n - count) / count));
    let k = n - count - bags.iter().sum::<i64>();
    let (more_wins, less_room) = dice.pick(&[(0, 0), (0, 0), (0, 1), (1, 0)]);
    contest(dice, [n, n + more_wins, k - less_room], bags, |_| 100)
}

/// Nearly all is won, so the bag must hold nearly n prizes. It comes first, before any use up room.
fn one_big_bag(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let (size, l) = ((n - dice.uniform(1..=3)).max(1), dice.uniform(0..=n / 2));
    let rewards = (0..n).map(|tour| if tour == 0 { size } else { PRIZE });
    written([l, 0], rewards.map(|a| (dice.uniform(98..=100), a)))
}

fn huge_bags(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let (count, k) = (dice.uniform(n / 2..=n), dice.value(0..=LIMIT));
    let bags = bags(dice, count, |dice| LIMIT - dice.any_magnitude(0..=LIMIT - 1));
    contest(dice, [n, n / 2, k], bags, uncertain)
}

/// Either the wins or the room cannot be enough.
fn hopeless(dice: &mut Dice) -> String {
    let n = tour_count(dice).min(LIMIT - 1);
    let (l, bags) = (n + dice.uniform(0..=1), vec![1; (n as usize - 1) / 2]);
    contest(dice, [n, l, 0], bags, |dice| dice.uniform(90..=100))
}

fn random(dice: &mut Dice) -> String {
    let n = tour_count(dice);
    let (count, largest) = (dice.uniform(0..=n), dice.value(1..=LIMIT));
    let bags = bags(dice, count, |dice| dice.uniform(1..=largest));
    let [l, k] = [n, LIMIT].map(|most| dice.value(0..=most));
    contest(dice, [n, l, k], bags, |dice| {
        let any = dice.uniform(0..=100);
        dice.pick(&[any, any, any, 0, 50, 100])
    })
}
