//! The shapes, the samples and the explanations that the command carries.

#[path = "../../../tests/solvers/game_trees.rs"]
mod game_trees;
#[path = "../../../tests/common/sequences.rs"]
mod sequences;

use super::cf168e::explain::winning_move;
use super::grid_game::{editorial::Grid, explain::strategy};
use super::*;
use game_trees::{alice_can_force, euclid_wins, TREE};
use sequences::sequences;
use std::collections::HashMap;

type Place = (usize, usize);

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
        (cf168e::PROBLEM.explain)(game.as_bytes(), None, &mut picture);
        assert!(picture.lines.iter().all(|line| line.chars().count() <= 100), "{game}");
    }
}

#[test]
fn every_shape_is_legal_at_every_size() {
    for (problem, shape) in PROBLEMS.iter().flat_map(|p| p.shapes.iter().map(move |s| (p, s))) {
        let format = problem.format();
        for size in 1..=Size::FULL.0 {
            for seed in 0..1 + 200 / size.pow(2) {
                let input = shape.generate(seed.into(), Size(size));
                let place = format!("{} {} {size} {seed}", problem.name, shape.name);
                for form in [input.replace('\n', "\r\n"), input.clone()] {
                    let read = format
                        .read(form.as_bytes())
                        .unwrap_or_else(|error| panic!("{place}: {error}"));
                    assert!(format.write(&read) == input.as_bytes(), "{place}");
                }
            }
        }
    }
}

#[test]
#[ignore = "CI runs it; a pair that is dropped into a checkout needs no other edit"]
fn the_command_carries_every_pair() {
    for problem in PROBLEMS {
        for entry in
            std::fs::read_dir([env!("CARGO_MANIFEST_DIR"), "samples", problem.name].join("/"))
                .unwrap()
        {
            let path = entry.unwrap().path();
            let mut names = problem.files.samples.iter().map(|sample| sample.name);
            let is_a_pair = path.extension().is_some_and(|end| end != "format");
            assert!(!is_a_pair || names.any(|name| path.file_stem().unwrap() == name), "{path:?}");
        }
    }
}

#[test]
fn every_carried_sample_is_legal() {
    for problem in PROBLEMS {
        for sample in problem.files.samples {
            assert_eq!(
                problem.format().read(sample.input.as_bytes()).err(),
                None,
                "{}",
                sample.name
            );
        }
    }
}

#[test]
fn every_move_that_is_explained_is_legal_and_leaves_a_lost_position() {
    let wins = euclid_wins();
    for (a, b) in (0..TREE as u64).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        let is_legal =
            |left: u64| left == a % b || (1..11).any(|p| b.checked_pow(p) == Some(a - left));
        let is_winning = |(x, y): (u64, u64)| {
            (x == b || y == b) && is_legal(x + y - b) && !wins[x as usize][y as usize]
        };
        assert_eq!(
            winning_move(a, b).map(is_winning),
            wins[a as usize][b as usize].then_some(true),
            "{a} {b}"
        );
    }
}

/// Every game in which one player follows the arrows, and the other does anything, as its last cell.
fn ends(
    grid: &Grid,
    arrows: &HashMap<Place, Option<Place>>,
    is_alice_s: bool,
    (i, j): Place,
) -> Vec<u8> {
    let mut moves = vec![(i + 1, j), (i, j + 1)];
    moves.retain(|&(row, column)| grid[i][j] == b'.' && row < grid.len() && column < grid[0].len());
    if moves.is_empty() {
        return vec![grid[i][j]];
    } else if ((i + j) % 2 == 0) == is_alice_s {
        moves.retain(|&next| Some(next) == arrows[&(i, j)]);
        assert_eq!(moves.len(), 1, "no arrow at {i} {j} in {grid:?}");
    }
    moves.into_iter().flat_map(|next| ends(grid, arrows, is_alice_s, next)).collect()
}

#[test]
fn every_strategy_that_is_explained_works() {
    for (height, width) in (1..=9).flat_map(|n| (1..=9 / n).map(move |m| (n, m))) {
        for grid in sequences(b".AB", height * width)
            .map(|cells| Vec::from_iter(cells.chunks(width as usize).map(Vec::from)))
        {
            for &goal in b"A.B" {
                let is_alice_s = alice_can_force(&grid, (0, 0), true, goal);
                let ends = ends(&grid, &strategy(&grid, goal).reached, is_alice_s, (0, 0));
                assert!(ends.iter().all(|&end| (end == goal) == is_alice_s), "{grid:?}");
            }
        }
    }
}
