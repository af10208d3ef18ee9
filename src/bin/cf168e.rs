//! e

use wizards::input::pairs::{self, Column, BATCH};
use wizards::output::bulk;
use wizards::{Input, Output, Result};

const FORMAT: &str = "\
Codeforces 168E, Wizards and Numbers
Input:  t, the number of games (1 to 10^8). Then t lines a b, each from 0 to 2^64 - 1.
Output: the winner of each game on a line: First or Second.";

const PLACES: u32 = 10;
const SLICES: usize = 1 << PLACES;

#[derive(Clone, Copy)]
#[repr(align(8))]
struct Leap {
    a: [i8; 2],
    b: [i8; 2],
    odd_length: bool,
    largest_quotient: u8,
}

const STAY: Leap = Leap { a: [1, 0], b: [0, 1], odd_length: false, largest_quotient: 0 };

static LEAPS: [Leap; SLICES] = {
    let (mut leaps, mut slice) = ([STAY; SLICES], 0);
    while slice < SLICES {
        let (mut low, mut high, mut leap) = ((SLICES, slice), (SLICES, slice + 1), STAY);
        while low.1 > 0 && high.1 > 0 {
            let k = low.0 / low.1;
            if k != high.0 / high.1 || k % 2 == 0 || low.0 % low.1 == 0 {
                break;
            }
            low = (low.1, low.0 % low.1);
            high = (high.1, high.0 % high.1);
            leap = Leap {
                a: leap.b,
                b: [leap.a[0] - k as i8 * leap.b[0], leap.a[1] - k as i8 * leap.b[1]],
                odd_length: !leap.odd_length,
                largest_quotient: if k as u8 > leap.largest_quotient {
                    k as u8
                } else {
                    leap.largest_quotient
                },
            };
        }
        leaps[slice] = leap;
        slice += 1;
    }
    leaps
};

#[derive(Clone, Copy, Default)]
struct Game {
    a: u64,
    b: u64,
    index: u32,
    first_moves: bool,
}

impl Game {
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let Game { a, b, .. } = *self;
        let (k, slice) = if a >> (64 - PLACES) == 0 {
            let q = (a << PLACES) / b;
            (q >> PLACES, q as usize % SLICES)
        } else {
            let q = (u128::from(a) << PLACES) / u128::from(b);
            ((q >> PLACES) as u64, q as usize % SLICES)
        };
        let r = a - k * b;
        let residue = if k > b { k % (b + 1) } else { k };
        let goes_on = (r != 0) & (residue % 2 == 1);
        let leap = LEAPS[slice];
        let mix =
            |[x, y]: [i8; 2]| (x as u64).wrapping_mul(b).wrapping_add((y as u64).wrapping_mul(r));
        let (na, nb) = (mix(leap.a), mix(leap.b));
        (self.a, self.b, self.first_moves) = if na >= u64::from(leap.largest_quotient) {
            (na, nb, self.first_moves == leap.odd_length)
        } else {
            (b, r, !self.first_moves)
        };
        goes_on
    }
}

fn winners(xs: &[u64], ys: &[u64], games: &mut [Game], first_wins: &mut [bool]) {
    let mut live = 0;
    for (index, (&x, &y)) in xs.iter().zip(ys).enumerate() {
        games[live] = Game { a: x.max(y), b: x.min(y), index: index as u32, first_moves: true };
        first_wins[index] = false;
        live += usize::from(x.min(y) > 0);
    }
    while live > 0 {
        for at in 0..std::mem::take(&mut live) {
            let mut game = games[at];
            first_wins[game.index as usize] = game.first_moves;
            let goes_on = game.advance();
            games[live] = game;
            live += usize::from(goes_on);
        }
    }
}

pub(crate) fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let count = input.int_in("number of games t", 1..=100_000_000)?;
    let columns = ["number a", "number b"].map(|name| Column::new(name, 0..=u64::MAX));
    let mut games = Vec::new();
    let mut first_wins = [false; BATCH];
    pairs::for_each_batch(input, count, columns, |xs, ys| {
        games.resize(xs.len(), Game::default());
        winners(xs, ys, &mut games, &mut first_wins);
        bulk::either(output, &first_wins[..xs.len()], ["Second\n", "First\n"])
    })
}

fn main() {
    wizards::run("cf168e", FORMAT, solve)
}
