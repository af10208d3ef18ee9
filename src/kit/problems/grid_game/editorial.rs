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

/// Where the piece can go from row i and column j. The game stops where there is no move.
pub fn moves(grid: &Grid, i: usize, j: usize) -> impl Iterator<Item = (usize, usize)> {
    let goes_on = grid[i][j] == b'.';
    let down = if goes_on && i + 1 < grid.len() { Some((i + 1, j)) } else { None };
    let right = if goes_on && j + 1 < grid[0].len() { Some((i, j + 1)) } else { None };
    down.into_iter().chain(right)
}

/// Entry `[i][j]`: with the piece there, Alice can make the game stop on the character `outcome`.
pub fn table(grid: &Grid, outcome: u8) -> Vec<Vec<bool>> {
    let mut f = vec![vec![false; grid[0].len()]; grid.len()];
    for i in (0..grid.len()).rev() {
        for j in (0..grid[0].len()).rev() {
            f[i][j] = if moves(grid, i, j).next().is_none() {
                grid[i][j] == outcome
            } else if alice_moves(i, j) {
                // She needs one good move.
                moves(grid, i, j).any(|(i, j)| f[i][j])
            } else {
                // Each of Bob's moves must be good for her.
                moves(grid, i, j).all(|(i, j)| f[i][j])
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
