//! Codeforces 168E, Wizards and Numbers: <https://codeforces.com/problemset/problem/168/E>
//!
//! Two numbers a >= b are on a board. A move replaces a with a mod b, or subtracts from it a
//! power b^p, p >= 1, that is not larger. Whoever faces a zero loses. Who wins?
//!
//! **Editorial** (`src/kit/problems/cf168e/editorial.rs`). Write a = kb + r. Every game passes
//! through (b, r). If that is lost, the mover goes there at once and wins. Otherwise neither
//! player wants to: they take 1, b, b^2, ... from k, and whoever takes the last loses. The mover
//! then wins just when k mod (b + 1) is even. For each move changes that residue by 1, so an odd
//! one always becomes even, and an even one can be made odd: take 1, or take b if it is 0.
//!
//! **Example.** (21, 10) has k = 2, which is even: First. (30, 10) has r = 0: First. (31, 10) has
//! k = 3, so the mover goes to (10, 1), where r = 0 lets the other player win: Second.
//!
//! **This solver.** So a step of Euclid's algorithm with r = 0 or an even k mod (b + 1) is won,
//! whatever lies below it. Any other step has the opposite result to the next. Walk down the
//! chain with the players alternating: whoever moves at the first such *decisive* step wins.
//!
//! A chain may have 90 steps, and division is slow, so one division takes several. Carried some
//! binary places further, it tells in which thin slice of [0, 1) the fraction r/b lies. Fractions
//! in one slice begin with the same quotients. A table has, for each slice, the effect of the odd
//! ones that come first, and the game *leaps* over them. The games of a batch take turns, so that
//! their divisions overlap. The time is O(log a) a game: 11 divisions for the Fibonacci numbers.

use wizards::input::pairs::{self, Column, BATCH};
use wizards::output::choices;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168E, Wizards and Numbers
Input:  t, the number of games (1 to 10^8). Then t lines a b, each from 0 to 2^64 - 1.
Output: the winner of each game on a line: First or Second.";

const PLACES: u32 = 11;
const SLICES: usize = 1 << PLACES;

/// Some steps of Euclid's algorithm, each with an odd quotient and a remainder.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Leap {
    /// Each new number is a sum of the old a and b, with these weights.
    a: [i8; 2],
    b: [i8; 2],
    changes_mover: bool,
    largest_quotient: i8,
}

impl Leap {
    const NONE: Self = Self { a: [1, 0], b: [0, 1], changes_mover: false, largest_quotient: 0 };

    /// Runs Euclid's algorithm on both ends of a slice, for as long as they agree. Each step
    /// is monotonic in b/a, so everything between them agrees too.
    const fn across(slice: usize) -> Self {
        let (mut leap, mut low, mut high) = (Self::NONE, (SLICES, slice), (SLICES, slice + 1));
        while low.1 > 0 && low.0 / low.1 == high.0 / high.1 {
            let k = (low.0 / low.1) as i8;
            (low, high) = ((low.1, low.0 % low.1), (high.1, high.0 % high.1));
            if k % 2 == 0 || low.1 == 0 || high.1 == 0 {
                break;
            }
            leap = Self {
                a: leap.b,
                b: [leap.a[0] - k * leap.b[0], leap.a[1] - k * leap.b[1]],
                changes_mover: !leap.changes_mover,
                largest_quotient: if k > leap.largest_quotient { k } else { leap.largest_quotient },
            };
        }
        leap
    }
}

static LEAPS: [Leap; SLICES] = {
    let (mut leaps, mut slice) = ([Leap::NONE; SLICES], 0);
    while slice < SLICES {
        leaps[slice] = Leap::across(slice);
        slice += 1;
    }
    leaps
};

/// A position with a >= b > 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Game {
    a: u64,
    b: u64,
    first_moves: bool,
    /// Its place in the batch.
    index: u16,
}

impl Game {
    pub(crate) fn new(x: u64, y: u64, index: usize) -> Self {
        Self { a: x.max(y), b: x.min(y), first_moves: true, index: index as u16 }
    }

    /// Whether this step is decisive, and the position to look at next if it is not.
    pub(crate) fn step(self) -> (bool, Self) {
        let Self { a, b, first_moves, index } = self;
        // Dividing 128 bits is slower, and only the first steps need it.
        let scaled_quotient = match a.checked_mul(1 << PLACES) {
            Some(scaled) => u128::from(scaled / b),
            None => (u128::from(a) << PLACES) / u128::from(b),
        };
        let (k, slice) = ((scaled_quotient >> PLACES) as u64, scaled_quotient as usize % SLICES);
        let r = a - k * b;
        let residue = if k <= b { k } else { k % (b + 1) };
        let next = Self { a: b, b: r, first_moves: !first_moves, index };
        ((r == 0) | (residue % 2 == 0), next.after(&LEAPS[slice]))
    }

    /// Takes the leap, unless an odd k in it might exceed its b, and so have an even residue.
    fn after(self, leap: &Leap) -> Self {
        let weigh = |[x, y]: [i8; 2]| {
            self.a.wrapping_mul(x as u64).wrapping_add(self.b.wrapping_mul(y as u64))
        };
        let (a, b) = (weigh(leap.a), weigh(leap.b));
        // The new a was the last step's b, and the smallest.
        if a < leap.largest_quotient as u64 {
            return self;
        }
        Self { a, b, first_moves: self.first_moves != leap.changes_mover, ..self }
    }
}

/// Decides the game on each pair of numbers. `games` is room to work in.
fn play(xs: &[u64], ys: &[u64], games: &mut [Game], first_wins: &mut [bool]) {
    // The undecided games are kept at the front, without a branch: write, then count if needed.
    let mut undecided = 0;
    for (index, (&x, &y)) in xs.iter().zip(ys).enumerate() {
        first_wins[index] = false;
        games[undecided] = Game::new(x, y, index);
        undecided += usize::from(x.min(y) > 0);
    }
    while undecided > 0 {
        for at in 0..std::mem::take(&mut undecided) {
            let game = games[at];
            let (decisive, next) = game.step();
            // The last of these to be written is that of the decisive step.
            first_wins[usize::from(game.index)] = game.first_moves;
            games[undecided] = next;
            undecided += usize::from(!decisive);
        }
    }
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of games t", 1..=100_000_000)?;
    let columns = ["number a", "number b"].map(|name| Column::new(name, 0..=u64::MAX));
    let (mut games, mut first_wins) = (Vec::new(), [false; BATCH]);
    pairs::for_each_batch(input, count, columns, |xs, ys| {
        games.resize(xs.len(), Game::default());
        play(xs, ys, &mut games, &mut first_wins);
        choices::either(output, &first_wins[..xs.len()], ["Second\n", "First\n"])
    })
}

fn main() {
    wizards::run("cf168e", FORMAT, solve)
}
