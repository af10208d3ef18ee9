//! `explain`. The tests of 168E and the grid game check its moves and strategies by brute force.

use crate::common::*;
use crate::dice::{Dice, Size};
use crate::problems::{self, picture::Picture, PROBLEMS};

/// Without its escapes, each of which ends with an `m`.
fn uncoloured(line: &str) -> String {
    let mut parts = line.split('\x1b');
    let mut text = parts.next().unwrap().to_owned();
    text.extend(parts.map(|part| part.split_once('m').unwrap().1));
    text.trim_end().to_owned()
}

#[test]
fn every_picture_fits_and_is_the_same_in_colour() {
    for (problem, shape) in PROBLEMS.iter().flat_map(|p| p.shapes.iter().map(move |s| (p, s))) {
        for (size, seed) in [(1, 1), (3, 3), (6, 6), (9, 9), (12, 12), (16, 16), (16, 1)] {
            let input = shape.generate(seed, Size(size)).into_bytes();
            for case in [None, Some((problem.count_cases)(&input) - 1)] {
                let [plain, coloured] = [false, true].map(|in_colour| {
                    let mut picture = Picture::new(in_colour);
                    (problem.explain)(&input, case, &mut picture);
                    picture.lines
                });
                let is_narrow = plain.iter().all(|line| line.chars().count() <= 100);
                assert!(
                    plain.len() <= 80 && is_narrow && plain.concat().contains("Answer"),
                    "{}",
                    plain.join("\n")
                );
                assert_eq!(Vec::from_iter(coloured.iter().map(|line| uncoloured(line))), plain);
            }
        }
    }
}

#[test]
fn a_game_of_long_numbers_keeps_to_100_columns() {
    let mut dice = Dice::new(168, Size::FULL);
    let mut number = || {
        dice.any_magnitude(0..=10_i64.pow(18))
            .max(dice.uniform(0..=10_i64.pow(18)) >> dice.index(60))
    };
    let games = (0..20_000).map(|_| format!("1\n{} {}\n", number(), number()));
    for game in games.chain(["1\n673821191105871730 416491393643571317\n".to_owned()]) {
        let mut picture = Picture::new(false);
        (problems::cf168e::PROBLEM.explain)(game.as_bytes(), None, &mut picture);
        assert!(picture.lines.iter().all(|line| line.chars().count() <= 100), "{game}");
    }
}

#[test]
fn each_problem_shows_its_reasoning() {
    for (arguments, input, parts) in [
        ("a", "25 1 29", &["25 × 29 / 100 = 7.25", "round up: 8", "Answer: 7\n"][..]),
        (
            "b",
            " #a b\nc d\n e\n",
            &[
                "1  ·#a·b  amplifying    ·#a·b        1",
                "3  ·e     joins it      e            2",
                "Answer:\n  ·#a·b\n  cde\n",
            ],
        ),
        (
            "c --case 2",
            "3 10 10000 0 10 5 11 1000 1",
            &["914.640909  bus 1        1000.500000", "Answer for bus 2: 1000.500000\n"],
        ),
        (
            "d",
            "3 1 0 10 20 30 -1 -1 2",
            &["0.216000*", "0.182000 ", "marked cells: 0.300000000000\n"],
        ),
        (
            "e",
            "1 7 2",
            &["7  2  3  1  wins   k mod 3 = 0, even", "move to 3 2.", "Answer: First\n"],
        ),
        ("e --case 2", "2 7 2 31 10", &["1 of 2 games", "Game 2: 31 10", "Answer: Second\n"]),
        ("m", "1 3 3 ..B ..B BB.", &["loss: yes", "Bob prevents a win", "Answer: no no yes\n"]),
    ] {
        let reply =
            wizards(&Vec::from_iter(["explain"].into_iter().chain(arguments.split(' '))), input);
        parts.iter().for_each(|part| assert_says(&reply, 0, part));
        assert!(reply.stdout.ends_with(parts[parts.len() - 1]));
    }
    assert_says(&wizards(&["explain", "e", "--case", "2"], "1 7 2"), 2, "there is no game 2");
    assert_says(&wizards(&["explain", "e"], "1 7"), 1, "line 1: expected b");
}

#[test]
fn the_marked_chances_add_up_to_the_answer() {
    let problem = problems::cf168d::PROBLEM;
    for (shape, size) in
        problem.shapes.iter().flat_map(|shape| [2, 5, 9, 16].map(|size| (shape, size)))
    {
        let picture = wizards(&["explain", "d"], shape.generate(1, Size(size))).stdout;
        let marked: f64 = picture
            .split_whitespace()
            .filter_map(|cell| cell.strip_suffix('*')?.parse::<f64>().ok())
            .sum();
        let answer: f64 = picture.split_whitespace().last().unwrap().parse().unwrap();
        assert!((marked - answer).abs() < 1e-4, "{picture}");
    }
}
