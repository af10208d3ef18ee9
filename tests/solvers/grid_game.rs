//! The grid game against playing out every game.

#[expect(dead_code)]
#[path = "../../src/bin/grid_game.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use crate::dice::{Dice, Size};
use crate::problems::grid_game::editorial::{self, Grid};
use crate::problems::grid_game::{explain::strategy, shapes::written as input, PROBLEM};
use proptest::prelude::*;
use solver::solve;
use std::collections::HashMap;

type Place = (usize, usize);

shared_tests!(for tokens);

/// Whether Alice can make the game stop on the character `goal`.
fn brute_force(grid: &[Vec<u8>], (i, j): (usize, usize), alice_moves: bool, goal: u8) -> bool {
    let moves = [(i + 1, j), (i, j + 1)].into_iter();
    let mut moves = moves.filter(|&(i, j)| i < grid.len() && j < grid[0].len()).peekable();
    let is_good = |cell| brute_force(grid, cell, !alice_moves, goal);
    match (grid[i][j], moves.peek()) {
        (b'.', Some(_)) if alice_moves => moves.any(is_good),
        (b'.', Some(_)) => moves.all(is_good),
        (cell, _) => cell == goal,
    }
}

fn check(grids: &[Grid]) {
    let got = answer(solve, &input(grids));
    assert_eq!(got.lines().count(), grids.len());
    for (got, grid) in got.lines().zip(grids) {
        let want = b"A.B".map(|goal| brute_force(grid, (0, 0), true, goal));
        assert_eq!(editorial::answer(grid), got, "{grid:?}");
        assert_eq!(got, want.map(|yes| if yes { "yes" } else { "no" }).join(" "), "{grid:?}");
    }
}

fn rows(cells: &[u8], width: usize) -> Grid {
    cells.chunks_exact(width).map(<[u8]>::to_vec).collect()
}

#[test]
fn every_tiny_input() {
    for (height, width) in
        (1..=10).flat_map(|n| (1..=10 / n).map(move |m| (n, m))).chain([(3, 4), (4, 3)])
    {
        check(&Vec::from_iter(
            sequences(b".AB", height * width).map(|cells| rows(&cells, width as usize)),
        ));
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
        for grid in sequences(b".AB", height * width).map(|cells| rows(&cells, width as usize)) {
            for &goal in b"A.B" {
                let is_alice_s = brute_force(&grid, (0, 0), true, goal);
                let ends = ends(&grid, &strategy(&grid, goal).reached, is_alice_s, (0, 0));
                assert!(ends.iter().all(|&end| (end == goal) == is_alice_s), "{grid:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]
    #[test]
    fn any_sparse_grid(
        (height, width) in prop_oneof![(1..9_usize, 1..9_usize), (1..4_usize, 60..135_usize), (60..135_usize, 1..4_usize)],
        letters in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"AB"[..])), 0..6),
    ) {
        let mut cells = vec![b'.'; height * width];
        letters.iter().for_each(|(at, letter)| *at.get_mut(&mut cells) = *letter);
        check(&[rows(&cells, width)]);
    }
}

#[test]
fn wider_limits() {
    let mut dice = Dice::new(1, Size::FULL);
    for (height, width) in [(1, 20_000), (20_000, 1), (5, 20_000), (20_000, 5), (1200, 1300)] {
        let mut grid = vec![vec![b'.'; width]; height];
        for _ in 0..height.min(width) {
            grid[dice.index(height)][dice.index(width)] = dice.pick(b"AB");
        }
        let input = input(&[grid]);
        assert_eq!(answer(solve, &input), editorial::solve(&input));
    }
    let many = format!("1000000\n{}", "1 1\nA\n".repeat(1_000_000));
    assert!(answer(solve, &many) == "yes no no\n".repeat(1_000_000));
}

#[test]
fn letters_may_be_in_lower_case() {
    assert_eq!(answer(solve, "2 2 2 .a b. 1 2 .b"), "yes no yes\nno no yes\n");
}

#[test]
fn a_bad_row_is_refused_by_its_line() {
    for (row, found) in [
        ("..\n...", "\"..\" of length 2"),
        ("....\n...", "a longer one"),
        ("..C\n...", "\"C\" in column 3"),
        (". .\n...", "\".\" of length 1"),
        ("\u{E}..\n...", "\"\\x0e\" in column 1"),
        ("", "the end of the input"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let input = format!("2\n1 1\nA\n4 3\nA..\n...\n{row}").replace('\n', end);
            let error =
                format!("line 7: expected a row of length 3 made of \".AB\", found {found}");
            assert_eq!(outcome(solve, input.as_bytes()), (b"yes no no\n".into(), Some(error)));
        }
    }
}

#[test]
fn a_stranger_is_refused_in_any_cell() {
    for width in [1, 63, 64, 65, 130] {
        for at in 0..3 * width {
            let mut cells = vec![b'A'; 3 * width];
            cells[at] = b'x';
            let error = refusal(solve, &input(&[rows(&cells, width)]));
            assert!(error.starts_with(&format!("line {}:", 3 + at / width)), "{error}");
            assert!(error.ends_with(&format!("\"x\" in column {}", 1 + at % width)), "{error}");
        }
    }
}

#[test]
fn sizes_are_refused_at_once() {
    for (input, name) in [
        ("0\n", "grids"),
        ("1000001\n", "grids"),
        ("1 20001 ", "height"),
        ("1 1 0\n", "width"),
        ("1 1 20001\n", "width"),
        ("1 2 3 ..\n", "a row"),
    ] {
        let (_, error) = outcome(solve, std::io::Read::chain(input.as_bytes(), Silence));
        assert!(error.unwrap().contains(name), "{input}");
    }
}
