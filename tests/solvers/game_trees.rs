//! The two games, played out by their rules. The command's tests check its explanations by these too.

pub const TREE: usize = 1500;

/// `wins[a][b]` for b <= a, from every legal move.
pub fn euclid_wins() -> Vec<Vec<bool>> {
    let mut wins: Vec<Vec<bool>> = Vec::new();
    for a in 0..TREE {
        let mut row = vec![false];
        for b in 1..=a {
            let powers = std::iter::successors(Some(b), |power| Some(power * b)).take(11);
            let mut moves =
                powers.take_while(|&power| power <= a).map(|power| a - power).chain([a % b]);
            row.push(moves.any(|left| left == 0 || !wins[left.max(b)][left.min(b)]));
        }
        wins.push(row);
    }
    wins
}

/// Whether Alice can make the game stop on the character `goal`.
pub fn alice_can_force(
    grid: &[Vec<u8>],
    (i, j): (usize, usize),
    alice_moves: bool,
    goal: u8,
) -> bool {
    let moves = [(i + 1, j), (i, j + 1)].into_iter();
    let mut moves = moves.filter(|&(i, j)| i < grid.len() && j < grid[0].len()).peekable();
    let is_good = |cell| alice_can_force(grid, cell, !alice_moves, goal);
    match (grid[i][j], moves.peek()) {
        (b'.', Some(_)) if alice_moves => moves.any(is_good),
        (b'.', Some(_)) => moves.all(is_good),
        (cell, _) => cell == goal,
    }
}
