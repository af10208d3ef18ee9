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
//! *plain* steps, which have an odd k <= b and a remainder, and so decide nothing. A processor
//! divides several doubles at once, which gives a guess at k, and a remainder between 0 and b
//! proves a guess right. So many games *glide* over their plain steps side by side, and only the
//! other steps take a true division. The longest chains have k = 1 at most steps, which only
//! subtracts, so that is tried twice after each guess. The time is O(log a) a game.

use std::ops::{Mul, Sub};
use wizards::simd::Simd;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168E, Wizards and Numbers
Input:  t, the number of games (1 to 10^8). Then t lines a b, each from 0 to 2^64 - 1.
Output: the winner of each game on a line: First or Second.";

/// By the parity of the steps before the decisive one. A branch would be guessed wrongly.
const WINNERS: [&str; 2] = ["First", "Second"];
/// Numbers below this glide as integers: the sum of two fits an `i64`.
const LARGE: u64 = 1 << 62;
/// Numbers below this glide as doubles, which is quicker: the sum of two is exact.
const SMALL: i64 = 1 << 52;
/// The oldest x86 processors compute with extra digits, which would spoil the guesses.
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
        let (k, r) = (a / b, a % b);
        let residue = if k <= b { k } else { k % (b + 1) };
        let is_decisive = (r == 0) | (residue % 2 == 0);
        (is_decisive, Self { a: b, b: r, steps: steps + 1, index })
    }
}

/// What a gliding game's numbers are held in.
trait Number: Copy + PartialOrd + Sub<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    /// Whether a game with this a would glide faster in another type.
    fn has_quicker_type(self) -> bool;
    /// An odd number or 0, of at most a / b + 1. It is nearly always k, if k is odd.
    fn guess_quotient(a: Self, b: Self) -> Self;
}

impl Number for f64 {
    const ZERO: f64 = 0.0;

    #[inline(always)]
    fn has_quicker_type(self) -> bool {
        false
    }

    #[inline(always)]
    fn guess_quotient(a: f64, b: f64) -> f64 {
        // From 2^53 on, doubles are even. So the sum is rounded to an even number, or to `ODD`.
        const ODD: f64 = (2 * SMALL - 1) as f64;
        (a / b + ODD) - ODD
    }
}

impl Number for i64 {
    const ZERO: i64 = 0;

    #[inline(always)]
    fn has_quicker_type(self) -> bool {
        self < SMALL
    }

    #[inline(always)]
    fn guess_quotient(a: i64, b: i64) -> i64 {
        let top_bits = |n: i64| to_double((n as u64 >> 12) as i64);
        let guess = f64::guess_quotient(top_bits(a), top_bits(b) + 1.0);
        // Vectors multiply by 32 bits more cheaply. A longer guess is spoilt, and then refuted.
        (to_integer(guess) as u32).into()
    }
}

/// Unlike `as`, this has a vector form in AVX2. The low bits of the double `SMALL + n` are n.
#[inline(always)]
fn to_double(small: i64) -> f64 {
    f64::from_bits((SMALL as f64).to_bits() | small as u64) - SMALL as f64
}

/// The inverse of [`to_double`].
#[inline(always)]
fn to_integer(small: f64) -> i64 {
    ((SMALL as f64 + small).to_bits() ^ (SMALL as f64).to_bits()) as i64
}

/// Takes the next step if it is plain and has the quotient `k`, which is odd or 0, and counts it.
#[inline(always)]
fn try_dividing<N: Number>(a: N, b: N, k: N) -> (N, N, u64) {
    let r = a - k * b;
    if (N::ZERO < r) & (r < b) & (k <= b) {
        (b, r, 1)
    } else {
        (a, b, 0)
    }
}

/// The same for k = 1. Such a step is always plain, as a > b leaves a remainder.
#[inline(always)]
fn try_subtracting<N: Number>(a: N, b: N) -> (N, N, u64) {
    let r = a - b;
    if r < b {
        (b, r, 1)
    } else {
        (a, b, 0)
    }
}

/// Several games' numbers, and how many steps each game has taken. Vectors like them aligned.
#[repr(align(32))]
struct Boards<N> {
    a: [N; SIDE_BY_SIDE],
    b: [N; SIDE_BY_SIDE],
    steps: [u64; SIDE_BY_SIDE],
}

impl<N: Number> Boards<N> {
    /// Takes each game over up to three plain steps. Tells whether to go on in this type.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        // Two short passes overlap better than a long one, in which all else waits for a division.
        let mut guesses = [N::ZERO; SIDE_BY_SIDE];
        for (lane, guess) in guesses.iter_mut().enumerate() {
            *guess = N::guess_quotient(self.a[lane], self.b[lane]);
        }
        let mut still_going = 0;
        for (lane, &guess) in guesses.iter().enumerate() {
            let (a, b, first) = try_dividing(self.a[lane], self.b[lane], guess);
            let (a, b, second) = try_subtracting(a, b);
            let (a, b, third) = try_subtracting(a, b);
            (self.a[lane], self.b[lane]) = (a, b);
            self.steps[lane] += first + second + third;
            still_going += if a.has_quicker_type() { 0 } else { first };
        }
        still_going > 0
    }

    #[inline(always)]
    fn convert<M: Number>(&self, convert: impl Fn(N) -> M) -> Boards<M> {
        let (mut a, mut b) = ([M::ZERO; SIDE_BY_SIDE], [M::ZERO; SIDE_BY_SIDE]);
        for lane in 0..SIDE_BY_SIDE {
            (a[lane], b[lane]) = (convert(self.a[lane]), convert(self.b[lane]));
        }
        Boards { a, b, steps: self.steps }
    }
}

/// Takes up to `SIDE_BY_SIDE` games over plain steps. It may stop early, which only costs time.
#[inline(always)]
pub(crate) fn glide(games: &mut [Game]) {
    // A spare lane holds (2, 1), which never moves.
    let mut boards =
        Boards { a: [2; SIDE_BY_SIDE], b: [1; SIDE_BY_SIDE], steps: [0; SIDE_BY_SIDE] };
    for (lane, game) in games.iter().enumerate() {
        (boards.a[lane], boards.b[lane]) = (game.a as i64, game.b as i64);
    }
    let all_bits = |boards: &Boards<i64>| boards.a.iter().fold(0, |bits, &a| bits | a as u64);
    if (SMALL as u64..LARGE).contains(&all_bits(&boards)) {
        while boards.advance() {}
    }
    if all_bits(&boards) < SMALL as u64 {
        let mut doubles = boards.convert(to_double);
        while doubles.advance() {}
        boards = doubles.convert(to_integer);
    }
    for (lane, game) in games.iter_mut().enumerate() {
        (game.a, game.b) = (boards.a[lane] as u64, boards.b[lane] as u64);
        game.steps += boards.steps[lane] as u8;
    }
}

/// Plays every game out, and notes how many steps came before its decisive one.
fn play(simd: Simd, games: &mut Vec<Game>, steps: &mut [u8; BATCH]) {
    while !games.is_empty() {
        if CAN_GLIDE {
            for group in games.chunks_mut(SIDE_BY_SIDE) {
                // This lets the compiler use the widest vectors that the processor has.
                simd.apply(
                    #[inline(always)]
                    |_| glide(group),
                );
            }
        }
        // The undecided games are kept at the front, without a branch: write, then count if needed.
        let (mut undecided, list) = (0, games.as_mut_slice());
        for at in 0..list.len() {
            let game = list[at];
            // The last of these to be written is that of the decisive step.
            steps[usize::from(game.index)] = game.steps;
            let (is_decisive, next) = game.divide();
            list[undecided] = next;
            undecided += usize::from(!is_decisive);
        }
        games.truncate(undecided);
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
