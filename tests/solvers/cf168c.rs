//! 168C against driving the buses.

#[allow(dead_code)]
#[path = "../../src/kit/problems/cf168c/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/cf168c.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use editorial::solve as editorial;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("cf168c"));

shared_tests!(for tokens);

type Bus = (u32, u32);

fn input(a: u32, d: u32, buses: &[Bus]) -> String {
    let lines: String = buses.iter().map(|(t, v)| format!("{t} {v}\n")).collect();
    format!("{} {a} {d}\n{lines}", buses.len())
}

/// Moves every bus in small steps of time, braking behind the one ahead. Good to about 0.01.
fn drive_step_by_step(a: f64, d: f64, buses: &[Bus]) -> Vec<f64> {
    const STEP: f64 = 1.0 / 1024.0;
    let mut states = vec![(0.0_f64, 0.0_f64); buses.len()];
    let (mut arrivals, mut now) = (Vec::new(), 0.0);
    while arrivals.len() < buses.len() {
        let mut ahead = (f64::INFINITY, 0.0);
        let departed = buses.iter().take_while(|&&(t, _)| f64::from(t) <= now);
        for ((place, speed), &(_, v)) in states.iter_mut().zip(departed) {
            *speed = (*speed + a * STEP).min(v.into());
            *place += *speed * STEP;
            if *place > ahead.0 {
                (*place, *speed) = (ahead.0, speed.min(ahead.1));
            }
            ahead = (*place, *speed);
        }
        now += STEP;
        arrivals.resize(states.iter().filter(|(place, _)| *place >= d).count(), now);
    }
    arrivals
}

/// Bisects for the moment when a bus, and every bus ahead of it, can have gone the distance.
fn bisect(a: f64, d: f64, buses: &[Bus]) -> String {
    let place = |&(t, v): &Bus, now: f64| {
        let driving = (now - f64::from(t)).max(0.0);
        let accelerating = driving.min(f64::from(v) / a);
        a * accelerating * accelerating / 2.0 + f64::from(v) * (driving - accelerating)
    };
    let arrival = |count| {
        let (mut early, mut late) = (0.0, 3e9);
        for _ in 0..80 {
            let now = (early + late) / 2.0;
            if buses[..count].iter().all(|bus| place(bus, now) >= d) {
                late = now;
            } else {
                early = now;
            }
        }
        format!("{late:.9}\n")
    };
    (1..=buses.len()).map(arrival).collect()
}

#[track_caller]
fn check(got: &str, a: u32, d: u32, buses: &[Bus]) {
    let want = bisect(a.into(), d.into(), buses);
    assert_eq!(
        difference(PROBLEM.strictness, got.as_bytes(), want.as_bytes()),
        None,
        "{a} {d} {buses:?}"
    );
    assert!(got.lines().all(|line| line.split_once('.').unwrap().1.len() == 6));
}

#[test]
fn every_tiny_input() {
    for (a, d) in (1..=3).flat_map(|a| (1..=9).map(move |d| (a, d))) {
        for (speeds, times) in
            sequences(&[1, 2, 3, 5], 3).flat_map(|s| [(s.clone(), [0, 1, 2]), (s, [1, 2, 6])])
        {
            let buses: Vec<_> = times.into_iter().zip(speeds).collect();
            let got = answer(solve, &input(a, d, &buses));
            check(&got, a, d, &buses);
            check(&editorial(&input(a, d, &buses)), a, d, &buses);
            for (got, driven) in got.lines().zip(drive_step_by_step(a.into(), d.into(), &buses)) {
                assert!((got.parse::<f64>().unwrap() - driven).abs() < 0.01, "{a} {d} {buses:?}");
            }
        }
    }
}

fn up_to(most: u32) -> impl Strategy<Value = u32> {
    (1..=most, 0..30_u32).prop_map(|(value, shift)| (value >> shift).max(1))
}

proptest! {
    #![proptest_config(seeded(300))]
    #[test]
    fn any_legal_input(
        (a, d) in (up_to(1_000_000), up_to(1_000_000)),
        buses in prop::collection::btree_map(0..=1_000_000_u32, up_to(1_000_000), 1..12),
    ) {
        let buses: Vec<_> = buses.into_iter().collect();
        check(&answer(solve, &input(a, d, &buses)), a, d, &buses);
        check(&editorial(&input(a, d, &buses)), a, d, &buses);
    }

    #[test]
    fn wider_limits(
        (a, d) in (up_to(1_000_000_000), up_to(1_000_000_000)),
        mut buses in prop::collection::vec((up_to(1_000_000_000), up_to(1_000_000_000)), 1..12),
    ) {
        buses.sort_by_key(|bus| bus.0);
        check(&answer(solve, &input(a, d, &buses)), a, d, &buses);
    }
}

/// The first time is a hair from a tie, and the last is too long for the vector printer.
#[test]
fn the_last_decimal_does_not_depend_on_the_reads() {
    let input = "3 10001 500099999\n0 100\n1 6\n10000 1\n";
    for source in cuts(input.as_bytes()) {
        assert_eq!(text(&outcome(solve, source).0), answer(solve, input));
    }
}

#[test]
fn the_widest_values() {
    let input = "2 1000000000 1000000000\n1000000000 1000000000\n1000000000 1\n";
    assert_eq!(answer(solve, input), "1000000001.500000\n2000000000.000000\n");
}

#[test]
fn an_earlier_departure_is_refused_after_the_answers_before_it() {
    let mut buses: Vec<_> = (0..3000).map(|t| (t, 1)).collect();
    buses[2500].0 = 2498;
    let (output, error) = outcome(solve, input(1, 1, &buses).as_bytes());
    let wanted = "departure time t, not before the previous one (2499 to 1000000000)";
    assert_eq!(error.unwrap(), format!("line 2502: expected {wanted}, found \"2498\""));
    assert_eq!(text(&output), answer(solve, &input(1, 1, &buses[..2500])));
}

#[test]
fn values_out_of_range() {
    let want = "line 3: expected top speed v (1 to 1000000000), found \"1O\"";
    assert_eq!(refusal(solve, "2 1 1\n0 1\n5 1O\n"), want);
    for (input, name) in [
        ("0 1 1\n", "number of buses"),
        ("100000001 1 1\n", "number of buses"),
        ("1 0 1\n", "acceleration"),
        ("1 1 1000000001\n", "distance"),
        ("1 1 1\n1000000001 1\n", "departure time"),
        ("1 1 1\n0 0\n", "top speed"),
        ("1 1 1\n0 4294967297\n", "top speed"),
        ("100000000 1 1\n0 1\n", "departure time"),
    ] {
        assert!(refusal(solve, input).contains(name), "{input}");
    }
}
