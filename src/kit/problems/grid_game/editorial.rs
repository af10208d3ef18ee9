//! The editorial's method for the grid game: a table of what Alice can force from each cell.

/// The outcomes, each as the character of the cell where the game stops: win, draw and loss.
const OUTCOMES: [u8; 3] = [b'A', b'.', b'B'];

/// Whether Alice can force a win, a draw and a loss. The time and the memory are O(NM).
pub fn forcible(grid: &[Vec<u8>]) -> [bool; 3] {
    let (n, m) = (grid.len(), grid[0].len());
    // f[i][j][outcome]: with the piece on (i, j), Alice can force that outcome.
    let mut f = vec![vec![[false; 3]; m]; n];
    for i in (0..n).rev() {
        for j in (0..m).rev() {
            for (outcome, last_cell) in OUTCOMES.into_iter().enumerate() {
                let (can_go_down, can_go_right) = (i + 1 < n, j + 1 < m);
                f[i][j][outcome] = if grid[i][j] != b'.' || !(can_go_down || can_go_right) {
                    // The game stops here.
                    grid[i][j] == last_cell
                } else if (i + j) % 2 == 0 {
                    // Alice moves, and needs one good move.
                    can_go_down && f[i + 1][j][outcome] || can_go_right && f[i][j + 1][outcome]
                } else {
                    // Bob moves, and each of his moves must be good for her.
                    (!can_go_down || f[i + 1][j][outcome])
                        && (!can_go_right || f[i][j + 1][outcome])
                };
            }
        }
    }
    f[0][0]
}
