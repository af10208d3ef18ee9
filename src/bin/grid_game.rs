//! Nowcoder 2022 Multi-University Training 6, M, Z-Game on grid:
//! <https://ac.nowcoder.com/acm/contest/33191/M>
//!
//! A piece starts at the top left of a grid. Alice and Bob, Alice first, take turns to move it
//! right or down. Alice wins once it stands on `A`, and loses once it stands on `B`. Otherwise
//! it reaches the last cell: a draw. Which of the three outcomes can Alice force?
//!
//! **Editorial** (`src/kit/problems/grid_game/editorial.rs`). Fix an outcome, and ask of each
//! cell, last to first, whether Alice can force it from there. A letter answers for itself.
//! Where row + column is even Alice moves, and needs the cell below *or* the one to the right.
//! Elsewhere Bob moves, and she needs the one below *and* the one to the right.
//!
//! **Example.** Alice can force a loss here, but neither a win nor a draw:
//!
//! ```text
//! grid     mover    she can force a loss
//! . . B    a b a    1 1 1
//! . . B    b a b    1 1 1
//! B B .    a b a    1 1 0
//! ```
//!
//! **This solver** fills the same table, 64 cells at a time. Call a cell's turn 1 if Alice moves
//! there, and 0 if Bob does. Then one rule serves both: a cell is the *majority* of its turn, the
//! cell below and the cell to the right. With a 1 that is their *or*, and with a 0 their *and*.
//!
//! A column of a binary addition carries by the same rule: the majority of its two digits and the
//! carry that came in. So put the columns in bits, the last one lowest, and add the turns to the
//! row below. The carries are the new row. A letter sets both of its digits to its own answer.
//!
//! Past the edge of the grid, a cell counts as false for Alice and true for Bob, so it decides
//! nothing. The last cell gets a carry for the draw alone, which then decides it unless it holds a
//! letter. The outcomes share a vector. The time is O(NM / 64) steps, and the memory is two bits
//! a cell.

use wizards::kernels::grid_rows;
use wizards::simd::{lanes::Lanes, letters::Alphabet, Simd};
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Nowcoder 2022 Multi-University Training 6, M: Z-Game on grid
Input:  T, the number of grids (1 to 10^6). For each, N M (1 to 20000), then N rows
        of M characters from '.AB'.
Output: a line for each grid, with yes or no three times: can Alice force a win, a
        draw, a loss?";

const CELLS: Alphabet = Alphabet { blank: b'.', letters: [b'A', b'B'] };
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// Which of 64 cells hold `A`, and which hold `B`.
type Letters = [u64; 2];
/// From which of 64 cells Alice can force a win, a loss and a draw. The fourth word is idle.
type Forced = [u64; 4];

/// The addition along one row, from right to left.
struct Sweep {
    simd: Simd,
    alice_moves: Lanes,
    carry: Lanes,
}

impl Sweep {
    #[inline(always)]
    fn new(simd: Simd, alice_moves: u64) -> Self {
        let past_edge = Lanes::new(simd, [!alice_moves & 1; 4]);
        Self { simd, alice_moves: Lanes::new(simd, [alice_moves; 4]), carry: past_edge }
    }

    /// The next 64 cells to the left, from their letters and the cells below them.
    #[inline(always)]
    fn step(&mut self, [a, b]: Letters, below: Forced) -> Forced {
        let lanes = |words| Lanes::new(self.simd, words);
        // Every word gets a | b. In this order, one load of the pair serves.
        let is_letter = lanes([a, b, a, b]) | lanes([b, a, b, a]);
        let is_goal = lanes([a, b, 0, 0]);
        let turn = is_goal | (self.alice_moves & !is_letter);
        let below = is_goal | (lanes(below) & !is_letter);
        let sum = turn + below + self.carry;
        // Two ones always carry. A single one carries just when it leaves a 0 in the sum.
        let forced = (turn & below) | ((turn | below) & !sum);
        self.carry = forced.top_bits();
        forced.words
    }
}

/// Whether Alice can force a win, a draw and a loss.
#[inline(always)]
fn forcible(simd: Simd, grid: &[Letters], height: usize, width: usize) -> [bool; 3] {
    let words = grid.len() / height;
    // For the last row, and for every second row above it.
    let alice_moves = if (height + width) % 2 == 0 { EVEN_BITS } else { !EVEN_BITS };
    let mut row = vec![[!alice_moves; 4]; words];
    let mut lower = Sweep::new(simd, alice_moves);
    lower.carry.words = [0, 0, 1, 0]; // Reaching the last cell is a draw.

    // Two rows go together, so that one can work while the other waits for its carry.
    let pairs_of_rows = grid.rchunks_exact(2 * words);
    let odd_top_row = pairs_of_rows.remainder();
    for pair in pairs_of_rows {
        let (high, low) = pair.split_at(words);
        let mut upper = Sweep::new(simd, !alice_moves);
        for word in (0..words).rev() {
            row[word] = upper.step(high[word], lower.step(low[word], row[word]));
        }
        lower = Sweep::new(simd, alice_moves);
    }
    for (forced, &letters) in row.iter_mut().zip(odd_top_row).rev() {
        *forced = lower.step(letters, *forced);
    }

    let first_column = (width - 1) % 64;
    let [win, loss, draw, _] = row[0].map(|cells| (cells >> first_column) & 1 == 1);
    [win, draw, loss]
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (simd, mut store) = (Simd::best(), Vec::new());
    for _ in 0..input.int_in("number of grids T", 1..=1_000_000)? {
        let height = input.int_in("height N", 1..=20_000)?;
        let width = input.int_in("width M", 1..=20_000)?;
        let answers = simd.apply(
            #[inline(always)]
            |simd| {
                let grid = grid_rows::read(input, simd, CELLS, (height, width), &mut store)?;
                Result::Ok(forcible(simd, grid, height, width))
            },
        )?;
        output.line(answers.map(|forced| if forced { "yes" } else { "no" }))?;
    }
    Ok(())
}

fn main() {
    wizards::run("grid_game", FORMAT, solve)
}
