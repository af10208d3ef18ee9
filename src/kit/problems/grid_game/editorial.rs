//! Z-Game on grid by the editorial's method: a table of what Alice can force from each cell.
//!
//! A piece starts at the top left. Alice and Bob, Alice first, take turns to move it right or down.
//! Alice wins once it stands on `A`, and loses on `B`. Otherwise it reaches the last cell: a draw.
//! Which of the three outcomes can Alice force?

use std::io::Read;

/// The outcomes, each as the character of the cell where the game stops: win, draw and loss.
pub const OUTCOMES: [u8; 3] = [b'A', b'.', b'B'];

/// The rows, each a list of characters.
pub type Grid = Vec<Vec<u8>>;

pub fn alice_moves(i: usize, j: usize) -> bool {
    (i + j) % 2 == 0
}

/// Entry `[i][j]`: with the piece there, Alice can make the game stop on the character `outcome`.
pub fn table(grid: &Grid, outcome: u8) -> Vec<Vec<bool>> {
    let (height, width) = (grid.len(), grid[0].len());
    let mut f = vec![vec![false; width]; height];
    for i in (0..height).rev() {
        for j in (0..width).rev() {
            let (can_go_down, can_go_right) = (i + 1 < height, j + 1 < width);
            f[i][j] = match (grid[i][j], can_go_down, can_go_right) {
                // Alice needs one good move, and Bob must have no other.
                (b'.', true, true) if alice_moves(i, j) => f[i + 1][j] || f[i][j + 1],
                (b'.', true, true) => f[i + 1][j] && f[i][j + 1],
                (b'.', true, false) => f[i + 1][j],
                (b'.', false, true) => f[i][j + 1],
                // The game stops on a letter, and in the last cell.
                (cell, ..) => cell == outcome,
            };
        }
    }
    f
}

/// `yes` or `no` for a win, a draw and a loss.
pub fn answer(grid: &Grid) -> String {
    OUTCOMES.map(|outcome| if table(grid, outcome)[0][0] { "yes" } else { "no" }).join(" ")
}

pub fn read(input: &str) -> Vec<Grid> {
    let mut words = input.split_whitespace();
    let count: usize = words.next().unwrap().parse().unwrap();
    let mut grids = Vec::new();
    for _ in 0..count {
        let height: usize = words.next().unwrap().parse().unwrap();
        let _width = words.next();
        grids.push(words.by_ref().take(height).map(|row| row.as_bytes().to_vec()).collect());
    }
    grids
}

pub fn solve(input: &str) -> String {
    read(input).iter().map(|grid| answer(grid) + "\n").collect()
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    print!("{}", solve(&input));
}
