//! The grid game against playing out every game.

#[allow(dead_code)]
#[path = "../../src/kit/problems/grid_game/editorial.rs"]
mod editorial;
#[expect(dead_code)]
#[path = "../../src/bin/grid_game.rs"]
mod solver;

use crate::checks::*;
use crate::common::*;
use crate::game_trees::alice_can_force;
use crate::problems::dice::{Dice, Size};
use editorial::solve as editorial;
use editorial::Grid;
use proptest::prelude::*;
use solver::solve;
use std::sync::LazyLock;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Problem::named("grid_game"));

shared_tests!(for tokens);

fn input(grids: &[Grid]) -> String {
    let written =
        |grid: &Grid| format!("{} {}\n{}\n", grid.len(), grid[0].len(), text(&grid.join(&b'\n')));
    format!("{}\n{}", grids.len(), String::from_iter(grids.iter().map(written)))
}

fn check(grids: &[Grid]) {
    let got = answer(solve, &input(grids));
    assert_eq!(got.lines().count(), grids.len());
    for (got, grid) in got.lines().zip(grids) {
        let want = b"A.B".map(|goal| alice_can_force(grid, (0, 0), true, goal));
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
