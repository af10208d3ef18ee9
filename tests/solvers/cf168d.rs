//! 168D against playing out every set of wins.

#[allow(dead_code)]
#[path = "../../src/kit/problems/cf168d/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/cf168d.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use editorial::solve as editorial;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("cf168d"));

shared_tests!(for tokens);

type Tour = (u8, i64);

fn input(l: usize, k: i64, tours: &[Tour]) -> String {
    let (p, a): (String, String) =
        tours.iter().map(|(p, a)| (format!("{p} "), format!("{a} "))).unzip();
    format!("{} {l} {k}\n{p}\n{a}\n", tours.len())
}

fn brute_force(l: usize, room: i64, tours: &[Tour]) -> f64 {
    let Some((&(p, a), rest)) = tours.split_first() else {
        return f64::from(u8::from(l == 0 && room >= 0));
    };
    let p = f64::from(p) / 100.0;
    p * brute_force(l.saturating_sub(1), room + a, rest) + (1.0 - p) * brute_force(l, room, rest)
}

#[track_caller]
fn assert_close(got: &str, want: f64, input: &str) {
    assert_eq!(got.len(), "0.123456789012\n".len(), "{got} on {input}");
    assert!(
        (got.trim().parse::<f64>().unwrap() - want).abs() < 2e-12,
        "{got} for {want} on {input}"
    );
}

fn check(l: usize, k: i64, tours: &[Tour]) {
    let (input, want) = (input(l, k, tours), brute_force(l, k, tours));
    assert_close(&answer(solve, &input), want, &input);
    assert_close(&editorial(&input), want, &input);
}

#[test]
fn every_tiny_input() {
    let kinds: Vec<_> = [0, 30, 100].iter().flat_map(|&p| [(p, -1), (p, 1), (p, 2)]).collect();
    for tours in (1..=4).flat_map(|n| sequences(&kinds, n)) {
        (0..=tours.len() + 1).for_each(|l| (0..=1).for_each(|k| check(l, k, &tours)));
    }
}

fn tours(reward: impl Strategy<Value = i64>) -> impl Strategy<Value = Vec<Tour>> {
    prop::collection::vec((0..=100_u8, prop_oneof![3 => Just(-1), 2 => reward]), 1..15)
}

proptest! {
    #![proptest_config(seeded(500))]
    #[test]
    fn any_legal_input(l in 0..9_usize, k in 0..4_i64, tours in tours(1..=5_i64)) {
        check(l, k, &tours);
    }

    #[test]
    fn wider_bags(l in 0..9_usize, tours in tours(prop_oneof![1..=3_i64, Just(1_000_000_000)])) {
        let input = input(l, 0, &tours);
        assert_close(&answer(solve, &input), brute_force(l, 0, &tours), &input);
    }
}

#[test]
fn sure_wins_turn_on_the_last_unit_of_room() {
    for (prizes, sizes) in
        [(199, vec![199]), (150, vec![3; 50]), (1000, vec![1; 1000]), (1990, vec![199; 10])]
    {
        let mut tours: Vec<_> =
            sizes.into_iter().chain(vec![-1; prizes]).map(|a| (100, a)).collect();
        assert_eq!(answer(solve, &input(tours.len(), 0, &tours)), "1.000000000000\n");
        tours[0].0 = 0;
        let spare = tours[0].1;
        assert_eq!(answer(solve, &input(0, spare, &tours)), "1.000000000000\n");
        assert_eq!(answer(solve, &input(0, spare - 1, &tours)), "0.000000000000\n");
    }
}

/// With m even chances of a prize and m of a unit bag, the two counts are alike. So the prizes
/// fit half of the time, and half as often again as the counts are equal.
#[test]
fn two_thousand_tours_match_a_closed_form() {
    let tours: Vec<_> = (0..2000).map(|i| (50, if i % 2 == 0 { -1 } else { 1 })).collect();
    let equal: f64 = (1..=1000).map(|i| f64::from(2 * i - 1) / f64::from(2 * i)).product();
    assert_close(&answer(solve, &input(0, 0, &tours)), (1.0 + equal) / 2.0, "2000 tours");
}

#[test]
fn the_widest_l_and_k() {
    assert_eq!(answer(solve, "1 1000000000 0 100 1"), "0.000000000000\n");
    assert_eq!(answer(solve, "1 1 1000000000 25 -1"), "0.250000000000\n");
}

#[test]
fn values_out_of_range() {
    let want = "line 3: expected reward a (-1, or 1 to 1000000000), found \"0\"";
    assert_eq!(refusal(solve, "1 0 0\n50\n0\n"), want);
    for (input, name) in [
        ("0 0 0", "number of tours"),
        ("2001 0 0", "number of tours"),
        ("1 -1 0", "wins needed"),
        ("1 0 1000000001", "starting room"),
        ("1 0 0 101", "percentage"),
        ("1 0 0 1 -2", "reward"),
        ("1 0 0 1 1000000001", "reward"),
    ] {
        assert!(refusal(solve, input).contains(name), "{input}");
    }
}
