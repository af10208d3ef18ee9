//! Inputs for the grid game, each named for what it attacks.

use super::super::{Dice, OwnShape};
use super::editorial::Grid;

const MOST_GRIDS: usize = 50;
const LONGEST_SIDE: usize = 500;

pub const SHAPES: &[OwnShape] = &[
    OwnShape { name: "sparse", attacks: "long games on the largest grids", make: sparse },
    OwnShape { name: "open", attacks: "searches that stop only at a letter", make: open },
    OwnShape { name: "dense", attacks: "branches on each cell", make: dense },
    OwnShape { name: "walls", attacks: "games decided far from the start", make: walls },
    OwnShape { name: "corridor", attacks: "whose turn it is, all along a path", make: corridor },
    OwnShape { name: "edges", attacks: "the one move in the last row and column", make: edges },
    OwnShape { name: "thin", attacks: "1 x 1, single rows and single columns", make: thin },
    OwnShape { name: "word-edges", attacks: "widths near multiples of 64", make: word_edges },
    OwnShape { name: "spare-bits", attacks: "speed, with a word for one cell", make: spare_bits },
    OwnShape { name: "random", attacks: "state left over from another grid", make: random },
];

fn grids(dice: &mut Dice, make: impl Fn(&mut Dice) -> Grid) -> String {
    written(&Vec::from_iter((0..dice.length(MOST_GRIDS)).map(|_| make(dice))))
}

fn written(grids: &[Grid]) -> String {
    let mut text = format!("{}\n", grids.len());
    for grid in grids {
        text += &format!("{} {}\n", grid.len(), grid[0].len());
        text += &String::from_utf8_lossy(&grid.join(&b'\n'));
        text += "\n";
    }
    text
}

fn sides(dice: &mut Dice) -> (usize, usize) {
    (dice.length(LONGEST_SIDE), dice.length(LONGEST_SIDE))
}

/// A blank grid with `letters` random letters in it, or fewer where they meet.
fn scattered(dice: &mut Dice, (height, width): (usize, usize), letters: usize) -> Grid {
    let mut grid = vec![vec![b'.'; width]; height];
    for _ in 0..letters {
        grid[dice.index(height)][dice.index(width)] = dice.pick(b"AB");
    }
    grid
}

/// So few letters that a path meets about two.
fn sparse_grid(dice: &mut Dice, (height, width): (usize, usize)) -> Grid {
    scattered(dice, (height, width), 2 * height * width / (height + width))
}

fn sparse(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let sides = sides(dice);
        sparse_grid(dice, sides)
    })
}

fn open(dice: &mut Dice) -> String {
    grids(dice, |dice| vec![vec![b'.'; dice.length(LONGEST_SIDE)]; dice.length(LONGEST_SIDE)])
}

fn dense(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (height, width) = sides(dice);
        scattered(dice, (height, width), 1 + height * width / 4)
    })
}

/// A wall of letters, with gaps, across every path.
fn walls(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (height, width) = sides(dice);
        let mut grid = scattered(dice, (height, width), 0);
        let moves = height + width - 2 - dice.index((height + width) / 2);
        let mut cell = dice.pick(b".AB");
        for (i, row) in grid.iter_mut().enumerate().take(moves + 1) {
            if dice.one_in(3) {
                cell = dice.pick(b".AB");
            }
            if let Some(place) = row.get_mut(moves - i) {
                *place = cell;
            }
        }
        grid
    })
}

/// A path through letters, which Alice steers and on which Bob's moves meet again.
fn corridor(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (height, width) = sides(dice);
        let mut grid = vec![vec![dice.pick(b"AB"); width]; height];
        let mut open = |i: usize, j: usize| grid[i.min(height - 1)][j.min(width - 1)] = b'.';
        let (mut i, mut j) = (0, 0);
        while i < height || j < width {
            // Bob's two moves both lead to the next cell on the diagonal.
            for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1), (0, 2), (2, 0)] {
                if down + right < 2 || !dice.one_in(2 * (height + width)) {
                    open(i + down, j + right);
                }
            }
            let (down, right) = dice.pick(&[(1, 1), (1, 1), (0, 2), (2, 0)]);
            (i, j) = (i + down, j + right);
        }
        grid[height - 1][width - 1] = dice.pick(b".AB");
        grid
    })
}

fn edges(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (height, width) = sides(dice);
        let mut grid = scattered(dice, (height, width), 0);
        for _ in 0..=dice.index(3) {
            let [up, left] = [height, width].map(|side| dice.any_magnitude(0..=side as i64 - 1));
            let (up, left) = dice.pick(&[(up as usize, 0), (0, left as usize)]);
            grid[height - 1 - up][width - 1 - left] = dice.pick(b"AB");
        }
        grid
    })
}

fn thin(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (short, long) =
            (dice.pick(&[1, 1, 2, 3]), dice.value(1..=LONGEST_SIDE as i64) as usize);
        let (sides, letters) = (dice.pick(&[(short, long), (long, short)]), dice.index(4));
        scattered(dice, sides, letters)
    })
}

fn word_edges(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let words = 1 + dice.index(dice.scaled(7) as usize);
        let sides = (1 + dice.index(dice.scaled(500) as usize), 64 * words - 2 + dice.index(5));
        sparse_grid(dice, sides)
    })
}

fn spare_bits(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let (height, width) = sides(dice);
        sparse_grid(dice, (height, width / 64 * 64 + 1))
    })
}

fn random(dice: &mut Dice) -> String {
    grids(dice, |dice| {
        let [height, width] = [(); 2].map(|()| 1 + dice.index(dice.scaled(500) as usize));
        let letters = dice.any_magnitude(0..=(height * width) as i64);
        scattered(dice, (height, width), letters as usize)
    })
}
