//! The manners in which numbers are wished for.

use super::super::Interval;
use crate::dice::{Dice, Size};
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Uniform,
    /// Each number of digits is as likely.
    Magnitudes,
    /// So many different values, however large. With one, all are equal.
    Few(usize),
    /// At and beside the bounds, and zero.
    Edges,
    Least,
    Greatest,
    NearGreatest,
    /// Equal to another value of the input, or nearly.
    Echo,
    Sorted,
    Reversed,
    Runs,
}

impl Manner {
    pub fn any(dice: &mut Dice) -> Self {
        use Manner::*;
        let plain = [Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Magnitudes, Magnitudes];
        let alike_or_extreme =
            [Few(1), Few(2), Few(4), Edges, Edges, Least, Greatest, NearGreatest];
        let related = [Echo, Sorted, Reversed, Runs];
        dice.pick(&[&plain[..], &alike_or_extreme, &related].concat())
    }
}

pub fn uniform(dice: &mut Dice, range: Interval) -> i128 {
    let bits = (u128::from(dice.bits()) << 64) | u128::from(dice.bits());
    range.least + (bits % range.size().max(1) as u128) as i128
}

/// What `limit` comes to at a size: at least 2, and the limit itself at full size.
pub fn scaled(limit: i128, size: Size) -> i128 {
    let bits = 128 - limit.leading_zeros();
    // The square keeps the first sizes tiny, where most bugs show, whatever the limit.
    let by_square = 1 + size.0 * size.0 / 4 + size.0 / 2;
    let kept_bits = (bits * size.0 / Size::FULL.0).min(by_square).min(bits);
    let shortened = limit >> (bits - kept_bits);
    shortened.max(i128::from(size.0) + 1).min(limit)
}

/// The part of `range` that suits a size: the nearest to zero, with at least `values` in it.
pub fn window(range: Interval, size: Size, values: i128) -> Interval {
    let (centre, reach) = (range.nearest(0), scaled(range.size(), size).max(values - 1));
    range.meet(Interval::new(centre - reach, centre + reach))
}

/// `count` different values, or as many as there are, in random order.
pub fn distinct(dice: &mut Dice, range: Interval, count: usize) -> Vec<i128> {
    if range.size() <= 2 * count as i128 {
        let mut all: Vec<_> = (range.least..=range.greatest).collect();
        dice.shuffle(&mut all);
        all.truncate(count);
        return all;
    }
    let mut seen = HashSet::new();
    std::iter::repeat_with(|| uniform(dice, range))
        .filter(|&value| seen.insert(value))
        .take(count)
        .collect()
}

/// The wishes for one name in one table.
pub struct Wishes {
    pub manner: Manner,
    pub size: Size,
    rows: usize,
    /// Values that were drawn for the whole table, once its first range was known.
    pool: Vec<i128>,
}

impl Wishes {
    pub fn new(manner: Manner, size: Size, rows: usize) -> Self {
        Self { manner, size, rows, pool: Vec::new() }
    }

    pub fn next(&mut self, dice: &mut Dice, row: usize, range: Interval) -> i128 {
        self.next_or_echo(dice, row, range, |_| None)
    }

    /// `other` gives some other value of the input.
    pub fn next_or_echo(
        &mut self,
        dice: &mut Dice,
        row: usize,
        range: Interval,
        other: impl FnOnce(&mut Dice) -> Option<i128>,
    ) -> i128 {
        let usual = window(range, self.size, 0);
        let wish = match self.manner {
            Manner::Uniform => uniform(dice, usual),
            Manner::Magnitudes => {
                let size = Size(dice.size().0.min(self.size.0));
                uniform(dice, window(range, size, 0))
            }
            Manner::Least => range.least,
            Manner::Greatest => usual.greatest,
            Manner::NearGreatest => {
                usual.greatest - uniform(dice, Interval::new(0, usual.size() / 16 + 1))
            }
            Manner::Edges => {
                let edge =
                    dice.pick(&[usual.least, usual.greatest, usual.greatest, range.nearest(0)]);
                range.nearest(edge + dice.pick(&[-1, 0, 0, 1]))
            }
            Manner::Echo => other(dice).unwrap_or(usual.least) + dice.pick(&[-1, 0, 0, 0, 1]),
            Manner::Few(count) => {
                self.fill(dice, usual, count);
                dice.pick(&self.pool)
            }
            Manner::Runs => {
                if dice.one_in(2 + self.rows.isqrt()) {
                    self.pool.clear();
                }
                self.fill(dice, usual, 1);
                self.pool[0]
            }
            Manner::Sorted | Manner::Reversed => {
                self.fill(dice, usual, self.rows);
                self.pool[if self.manner == Manner::Sorted { row } else { self.rows - 1 - row }]
            }
        };
        // Moving every stray wish to the nearest bound would make most values equal.
        if range.contains(wish) || dice.one_in(4) {
            range.nearest(wish)
        } else {
            uniform(dice, usual)
        }
    }

    fn fill(&mut self, dice: &mut Dice, range: Interval, count: usize) {
        if self.pool.is_empty() {
            self.pool = (0..count).map(|_| uniform(dice, range)).collect();
            self.pool.sort_unstable();
        }
    }

    /// A place in a list of `count` choices.
    pub fn next_place(&mut self, dice: &mut Dice, row: usize, count: usize) -> usize {
        self.next(dice, row, Interval::new(0, count as i128 - 1)) as usize
    }

    /// A whole column of different values.
    pub fn all_distinct(&self, dice: &mut Dice, range: Interval) -> Vec<i128> {
        let rows = self.rows as i128;
        let part = match self.manner {
            Manner::Least | Manner::Few(_) => window(range, Size(1), rows),
            Manner::Greatest | Manner::NearGreatest => {
                range.meet(Interval::from(range.greatest + 1 - rows))
            }
            _ => window(range, self.size, rows),
        };
        let mut column = distinct(dice, part, self.rows);
        if matches!(self.manner, Manner::Least | Manner::Sorted | Manner::Reversed | Manner::Runs) {
            column.sort_unstable();
        }
        match self.manner {
            Manner::Reversed => column.reverse(),
            Manner::Runs => {
                column.rotate_left(dice.index(self.rows.max(1)).min(part.size() as usize))
            }
            _ => {}
        }
        column
    }
}
