//! The editorial's method for 168D: three tables, for prizes, for bags and for their capacity.

/// There are at most 200 prizes, so a greater capacity is never too small.
const MOST_PRIZES: usize = 200;

/// The chance to win at least l of the tours (p, a), and to fit the prizes in k and the bags.
pub fn chance(l: usize, k: usize, tours: &[(i64, i64)]) -> f64 {
    let (prizes, bags): (Vec<_>, Vec<_>) = tours.iter().copied().partition(|&(_, a)| a == -1);
    // dp1[i][j] and dp3[i][j]: j wins among the first i prize tours, and bag tours.
    let (dp1, dp3) = (win_table(&prizes), win_table(&bags));

    // dp2[i][j][c]: j wins among the first i bag tours, whose bags hold exactly c.
    let mut dp2 = vec![vec![[0.0; MOST_PRIZES + 1]; bags.len() + 1]; bags.len() + 1];
    dp2[0][0][0] = 1.0;
    for (i, &(p, a)) in bags.iter().enumerate() {
        let (p, a) = (p as f64 / 100.0, a as usize);
        for j in 0..=i {
            for c in 0..=MOST_PRIZES {
                let here = dp2[i][j][c];
                dp2[i + 1][j][c] += here * (1.0 - p);
                if c + a <= MOST_PRIZES {
                    dp2[i + 1][j + 1][c + a] += here * p;
                }
            }
        }
    }

    let mut total = 0.0;
    for (prizes_won, chance_of_prizes) in dp1[prizes.len()].iter().enumerate() {
        for j in l.saturating_sub(prizes_won)..=bags.len() {
            // The prizes do not fit when k + c < prizes_won.
            let too_small: f64 = dp2[bags.len()][j][..prizes_won.saturating_sub(k)].iter().sum();
            total += chance_of_prizes * (dp3[bags.len()][j] - too_small);
        }
    }
    // Rounding can leave a difference just below zero, which would print as -0.
    if total > 0.0 {
        total
    } else {
        0.0
    }
}

/// Entry `[i][j]` is the chance of j wins among the first i tours.
fn win_table(tours: &[(i64, i64)]) -> Vec<Vec<f64>> {
    let mut dp = vec![vec![0.0; tours.len() + 1]; tours.len() + 1];
    dp[0][0] = 1.0;
    for (i, &(p, _)) in tours.iter().enumerate() {
        let p = p as f64 / 100.0;
        for j in 0..=i {
            dp[i + 1][j] += dp[i][j] * (1.0 - p);
            dp[i + 1][j + 1] += dp[i][j] * p;
        }
    }
    dp
}
