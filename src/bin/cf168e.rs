//! Codeforces 168E, Wizards and Numbers: <https://codeforces.com/problemset/problem/168/E>
//!
//! Two numbers a >= b are on a board. A move replaces a with a mod b, or subtracts from it a
//! power b^p, p >= 1, that is not larger. Whoever faces a zero loses. Who wins?
//!
//! **Editorial** (`src/kit/problems/cf168e/editorial.rs`). Write a = kb + r. Every game passes
//! through (b, r). If that is lost, the mover goes there at once and wins. Otherwise neither
//! player wants to: they take 1, b, b^2, ... from k, and whoever takes the last loses.
//!
//! Look at k modulo b + 1. There b is -1, so each of its powers is 1 or -1, and each move changes
//! the residue by one. From an odd residue, every move leaves an even one. From an even residue
//! some move leaves an odd one, and so not k = 0: take 1, or take b if the residue is 0. So the
//! mover wins just when k mod (b + 1) is even.
//!
//! **Example.** (21, 10) has k = 2, which is even: First. (30, 10) has r = 0: First. (31, 10) has
//! k = 3, so the mover goes to (10, 1), where r = 0 lets the other player win: Second.
//!
//! **This solver.** So a step of Euclid's algorithm with r = 0 or an even k mod (b + 1) is won,
//! whatever lies below it. Any other step has the opposite result to the next. Walk down the
//! chain with the players alternating: whoever moves at the first such *decisive* step wins.
//!
//! A chain may have 90 steps, and dividing integers is slow. But nearly all of a long chain is
//! *plain* steps, which have an odd k <= b and a remainder, and so decide nothing. Up to 2^53
//! doubles hold integers exactly, and a processor divides several at once. So many games *glide*
//! over their plain steps side by side, and only the other steps are taken in integers. The longest
//! chains have k = 1 at most steps, which only subtracts, so that is tried twice between
//! divisions. The time is O(log a) a game.

use wizards::simd::Simd;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168E, Wizards and Numbers
Input:  t, the number of games (1 to 10^8). Then t lines a b, each from 0 to 2^64 - 1.
Output: the winner of each game on a line: First or Second.";

/// By the parity of the steps before the decisive one. A branch would be guessed wrongly.
const WINNERS: [&str; 2] = ["First", "Second"];
/// Doubles hold every integer up to this, and then only the even ones.
const EXACT: u64 = 1 << 53;
/// The oldest x86 processors compute with extra digits, which would spoil `nearest_odd`.
const CAN_GLIDE: bool = !cfg!(target_arch = "x86") || cfg!(target_feature = "sse2");
/// How many games glide together: enough to keep the divider busy.
const SIDE_BY_SIDE: usize = 64;
/// How many games are read before they are played. A byte can tell them apart.
const BATCH: usize = 256;

/// A position with a > b > 0.
#[derive(Clone, Copy)]
pub(crate) struct Game {
    pub(crate) a: u64,
    pub(crate) b: u64,
    /// The steps that led here. After an even number of them, the first player moves.
    pub(crate) steps: u8,
    /// Its place in the batch.
    pub(crate) index: u8,
}

impl Game {
    /// Whether this step is decisive, and the position to look at next if it is not.
    fn divide(self) -> (bool, Self) {
        let Self { a, b, steps, index } = self;
        let (k, r) = quotient_and_remainder(a, b);
        let residue = if k <= b { k } else { k % (b + 1) };
        let is_decisive = (r == 0) | (residue % 2 == 0);
        (is_decisive, Self { a: b, b: r, steps: steps + 1, index })
    }

    /// Takes the next step if it has k = 1. Such a step is plain, as a > b leaves a remainder.
    fn subtract(self) -> Self {
        let Self { a, b, steps, index } = self;
        let is_plain = a - b < b;
        let (a, b) = if is_plain { (b, a - b) } else { (a, b) };
        Self { a, b, steps: steps + u8::from(is_plain), index }
    }
}

/// Older processors divide 64 bits several times slower than 32, so the top bits make a guess.
fn quotient_and_remainder(a: u64, b: u64) -> (u64, u64) {
    // The divisor is rounded up, so the guess is never too high.
    let guess = (a >> 33) / ((b >> 33) + 1);
    let rest = a - guess * b;
    if rest < b {
        (guess, rest)
    } else {
        (a / b, a % b)
    }
}

/// Several games' numbers, as doubles, and how many steps each game has taken.
#[derive(Clone, Copy)]
struct Boards {
    a: [f64; SIDE_BY_SIDE],
    b: [f64; SIDE_BY_SIDE],
    steps: [u64; SIDE_BY_SIDE],
}

impl Boards {
    /// Fills in `next`, where each game has tried `step`. Tells whether any has moved.
    #[inline(always)]
    fn advance_into(&self, next: &mut Self, step: impl Fn(f64, f64) -> (f64, f64, u64)) -> bool {
        let mut moved = 0;
        for lane in 0..SIDE_BY_SIDE {
            let (a, b, taken) = step(self.a[lane], self.b[lane]);
            (next.a[lane], next.b[lane]) = (a, b);
            next.steps[lane] = self.steps[lane] + taken;
            moved += taken;
        }
        moved > 0
    }
}

/// Takes the next step if it is plain, and counts it. The odd quotient `k` is only a guess, which a
/// remainder between 0 and b proves right.
#[inline(always)]
fn try_dividing(a: f64, b: f64) -> (f64, f64, u64) {
    let k = nearest_odd(a / b);
    let r = a - k * b;
    if (0.0 < r) & (r < b) & (k <= b) {
        (b, r, 1)
    } else {
        (a, b, 0)
    }
}

/// [`Game::subtract`] in doubles.
#[inline(always)]
fn try_subtracting(a: f64, b: f64) -> (f64, f64, u64) {
    let r = a - b;
    if r < b {
        (b, r, 1)
    } else {
        (a, b, 0)
    }
}

#[inline(always)]
fn try_subtracting_twice(a: f64, b: f64) -> (f64, f64, u64) {
    let (a, b, once) = try_subtracting(a, b);
    let (a, b, twice) = try_subtracting(a, b);
    (a, b, once + twice)
}

/// Takes each game, which must have a <= `EXACT`, over the plain steps that come next.
#[inline(always)]
pub(crate) fn glide(games: &mut [Game]) {
    let mut now =
        Boards { a: [2.0; SIDE_BY_SIDE], b: [1.0; SIDE_BY_SIDE], steps: [0; SIDE_BY_SIDE] };
    for (lane, game) in games.iter().enumerate() {
        (now.a[lane], now.b[lane]) = (game.a as i64 as f64, game.b as i64 as f64);
    }
    // Two copies take turns: in place, compilers use masked stores, which AMD's processors dislike.
    // Two short passes overlap better than a long one, in which each result waits for the last.
    let mut divided = now;
    while now.advance_into(&mut divided, try_dividing) {
        divided.advance_into(&mut now, try_subtracting_twice);
    }
    for (lane, game) in games.iter_mut().enumerate() {
        (game.a, game.b) = (now.a[lane] as i64 as u64, now.b[lane] as i64 as u64);
        game.steps += now.steps[lane] as u8;
    }
}

/// For `x` >= 1. The sum can only be rounded to an even number, and an odd one is then taken off.
#[inline(always)]
fn nearest_odd(x: f64) -> f64 {
    const ODD: f64 = (EXACT - 1) as f64;
    (x + ODD) - ODD
}

/// Plays every game out, and notes how many steps came before its decisive one.
fn play(simd: Simd, games: &mut Vec<Game>, steps: &mut [u8; BATCH]) {
    while !games.is_empty() {
        // The undecided games are kept at the front, without a branch: write, then count if needed.
        let (mut undecided, mut all_bits, list) = (0, 0, games.as_mut_slice());
        for at in 0..list.len() {
            let game = list[at].subtract().subtract();
            // The last of these to be written is that of the decisive step.
            steps[usize::from(game.index)] = game.steps;
            let (is_decisive, next) = game.divide();
            list[undecided] = next;
            undecided += usize::from(!is_decisive);
            all_bits |= next.a;
        }
        games.truncate(undecided);
        if CAN_GLIDE && all_bits < EXACT {
            for group in games.chunks_mut(SIDE_BY_SIDE) {
                // This lets the compiler use the widest vectors that the processor has.
                simd.apply(
                    #[inline(always)]
                    |_| glide(group),
                );
            }
        }
    }
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of games t", 1..=100_000_000)?;
    let (simd, mut games) = (Simd::best(), Vec::new());
    for done in (0..count).step_by(BATCH) {
        let (mut steps, mut read) = ([0; BATCH], 0);
        let reading = (0..BATCH.min(count - done)).try_for_each(|index| {
            let x = input.int_in("number a", 0..=u64::MAX)?;
            let y = input.int_in("number b", 0..=u64::MAX)?;
            match (x.max(y), x.min(y)) {
                // A zero loses, like a game whose decisive step is the second. Equals win at once.
                (_, 0) => steps[index] = 1,
                (a, b) if a == b => steps[index] = 0,
                (a, b) => games.push(Game { a, b, steps: 0, index: index as u8 }),
            }
            read += 1;
            Ok(())
        });
        // The games before a fault in the input still get their answers.
        play(simd, &mut games, &mut steps);
        for before_decisive in &steps[..read] {
            output.line(WINNERS[usize::from(before_decisive % 2)])?;
        }
        reading?;
    }
    Ok(())
}

fn main() {
    wizards::run("cf168e", FORMAT, solve)
}
