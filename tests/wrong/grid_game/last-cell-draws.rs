//! Ignores a letter in the last cell.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().skip(1);
    while let (Some(n), Some(m)) = (words.next(), words.next()) {
        let (n, m): (usize, usize) = (n.parse().unwrap(), m.parse().unwrap());
        let grid: Vec<_> = words.by_ref().take(n).map(str::as_bytes).collect();
        let answers = b"A.B".map(|goal| {
            let mut forced = vec![vec![false; m]; n];
            for (i, j) in (0..n * m).rev().map(|cell| (cell / m, cell % m)) {
                let (cell, alice) =
                    (if i + 1 == n && j + 1 == m { b'.' } else { grid[i][j] }, (i + j) % 2 == 0);
                let down = if i + 1 < n { forced[i + 1][j] } else { !alice };
                let right = if j + 1 < m { forced[i][j + 1] } else { !alice };
                forced[i][j] = if cell != b'.' || i + 1 == n && j + 1 == m {
                    cell == goal
                } else if alice {
                    down || right
                } else {
                    down && right
                };
            }
            if forced[0][0] {
                "yes"
            } else {
                "no"
            }
        });
        println!("{}", answers.join(" "));
    }
}
