//! 168E against the whole game tree.

#[allow(dead_code)]
#[path = "../../src/kit/problems/cf168e/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/cf168e.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use crate::game_trees::{euclid_wins, TREE};
use editorial::mover_wins;
use editorial::solve as editorial;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;
use wizards::kernels::euclid_glide::{glide, Game};

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("cf168e"));

shared_tests!(for tokens);

fn input(games: &[(u64, u64)]) -> String {
    format!("{}\n", games.len())
        + &games.iter().map(|(a, b)| format!("{a} {b}\n")).collect::<String>()
}

#[track_caller]
fn check(games: &[(u64, u64)], first_wins: impl Fn(u64, u64) -> bool) {
    let got = answer(solve, &input(games));
    assert_eq!(got.lines().count(), games.len());
    for (got, &(a, b)) in got.lines().zip(games) {
        assert_eq!(got, if first_wins(a.max(b), a.min(b)) { "First" } else { "Second" }, "{a} {b}");
    }
}

#[test]
fn every_tiny_input() {
    let wins = euclid_wins();
    let games: Vec<_> =
        (0..TREE as u64).flat_map(|a| (0..TREE as u64).map(move |b| (a, b))).collect();
    check(&games, |a, b| wins[a as usize][b as usize]);
    for &(a, b) in games.iter().filter(|(a, b)| a >= b) {
        assert_eq!(mover_wins(a, b), wins[a as usize][b as usize], "{a} {b}");
    }
}

/// Guesses go wrong, and types run out, near multiples of b and near powers of two.
#[test]
fn quotients_at_the_edge_of_what_a_guess_can_tell() {
    let mut games = Vec::new();
    for top in [26, 51, 52, 53, 54, 61, 62, 63].into_iter().flat_map(|n| [(1 << n) - 9, 1 << n]) {
        let long_quotients = [26, 31, 32, 33, 50].map(|n| (1 << n) - 3..(1 << n) + 3);
        for k in (1..40).chain(long_quotients.into_iter().flatten()).filter(|&k| k <= top / 2) {
            let b: u64 = top / k;
            for a in k * b - 2..=k * b + 2 {
                // The pair is met first, and after a step.
                games.push((a, b));
                games.extend(a.checked_add(b).map(|sum| (sum, a)));
            }
        }
    }
    // Alone, as the largest game of a group chooses the type for all.
    games.chunks(1).for_each(|game| check(game, mover_wins));
    check(&games, mover_wins);
}

/// Gliding changes no answer, so only where it stops shows that it works.
#[test]
fn a_glide_stops_just_before_the_first_step_that_is_not_plain() {
    for quotients in [&[1][..], &[1, 1, 3], &[3], &[1, 7]] {
        for last in [(2001, 1000), (1001, 10), (300, 100)] {
            let (mut a, mut b): (u128, u128) = (last.0.into(), last.1.into());
            for (steps, k) in (1..).zip(quotients.iter().cycle()) {
                (a, b) = (k * a + b, a);
                if a >= 1 << 62 {
                    break;
                }
                let mut games = [Game { a: a as u64, b: b as u64, steps: 0, index: 0 }];
                glide(&mut games);
                assert_eq!(((games[0].a, games[0].b), games[0].steps), (last, steps), "{a} {b}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn any_64_bit_values(games in prop::collection::vec((any::<u64>(), any::<u64>(), 0..64_u32), 1..300)) {
        check(&Vec::from_iter(games.iter().map(|&(a, b, shift)| (a, b >> shift))), mover_wins);
    }

    #[test]
    fn any_chain_of_odd_quotients(
        gcd in 1..5_u64,
        quotients in prop::collection::vec(prop_oneof![4 => 0..2_u64, 1 => 0..25_u64], 95),
    ) {
        let games = quotients.iter().scan((2 * gcd, gcd), |(a, b), half| {
            (*a, *b) = (a.checked_mul(2 * half + 1)?.checked_add(*b)?, *a);
            Some((*a, *b))
        });
        check(&Vec::from_iter(games), mover_wins);
    }
}

#[test]
fn the_widest_values() {
    const MAX: u64 = u64::MAX;
    // The first is won at once. The second leads to (MAX - 1, 1). In the third, k is 1 modulo 3.
    let games = [(MAX, MAX), (MAX, MAX - 1), (MAX, 2), (0, MAX)];
    assert_eq!(answer(solve, &input(&games)), "First\nSecond\nSecond\nSecond\n");
}

#[test]
fn values_out_of_range() {
    let want =
        "line 3: expected number b (0 to 18446744073709551615), found \"18446744073709551616\"";
    assert_eq!(refusal(solve, "2\n1 1\n1 18446744073709551616\n"), want);
    for (input, name) in [
        ("0\n", "games"),
        ("100000001\n", "games"),
        ("1\n-1 1\n", "number a"),
        ("2\n1 1\n", "number a"),
    ] {
        assert!(refusal(solve, input).contains(name), "{input}");
    }
}
