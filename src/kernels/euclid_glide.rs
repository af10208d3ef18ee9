//! Takes many games of 168E along Euclid's algorithm at once, in vectors.
//!
//! Write a = kb + r. A step is *plain* if it has an odd k <= b and a remainder. It decides nothing,
//! and nearly all of a long chain is plain steps. A processor divides several doubles at once, which
//! gives a guess at k, and a remainder between 0 and b proves a guess right. The longest chains
//! have k = 1 at most steps, which only subtracts, so that is tried twice after each guess.

use crate::simd::Simd;
use std::ops::{Mul, Sub};

/// Numbers below this glide as integers: the sum of two fits an `i64`.
const LARGE: u64 = 1 << 62;
/// Numbers below this glide as doubles, which is quicker: the sum of two is exact.
const SMALL: i64 = 1 << 52;
/// The oldest x86 processors compute with extra digits, which would spoil the guesses.
const CAN_GLIDE: bool = !cfg!(target_arch = "x86") || cfg!(target_feature = "sse2");
/// How many games glide together: enough to keep the divider busy.
const SIDE_BY_SIDE: usize = 64;

/// A position with a > b > 0.
#[derive(Clone, Copy)]
pub struct Game {
    pub a: u64,
    pub b: u64,
    /// How many steps of Euclid's algorithm led here.
    pub steps: u8,
    /// Which game it is. Gliding leaves this alone.
    pub index: u8,
}

/// Skips steps that decide nothing, and counts them. It may stop early, which only costs time.
pub fn glide(games: &mut [Game]) {
    if CAN_GLIDE {
        let simd = Simd::best();
        for group in games.chunks_mut(SIDE_BY_SIDE) {
            simd.apply(
                #[inline(always)]
                |_| glide_together(group),
            );
        }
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
    debug_assert!((0..SMALL).contains(&small));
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

/// Takes up to `SIDE_BY_SIDE` games over plain steps.
#[inline(always)]
fn glide_together(games: &mut [Game]) {
    // A spare lane holds (2, 1), which never moves.
    let mut boards =
        Boards { a: [2; SIDE_BY_SIDE], b: [1; SIDE_BY_SIDE], steps: [0; SIDE_BY_SIDE] };
    for (lane, game) in games.iter().enumerate() {
        debug_assert!(game.a > game.b && game.b > 0);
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
