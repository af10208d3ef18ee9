//! The passes that make numbers smaller.

use super::{parts::level, Shrinker, Step};
use crate::problems::case::Case;
use crate::problems::dice::{Dice, Size};
use std::cmp::Reverse;

/// With this few numbers, it is affordable to change them in pairs and at random.
const FEW: usize = 8;
const REDRAWS: usize = 300;

/// The scalars, and then each item's numbers, count as one list.
fn count(case: &Case) -> usize {
    case.scalars.len() + case.items() * case.columns.len()
}

fn number(case: &mut Case, at: usize) -> &mut i64 {
    let columns = case.columns.len();
    match at.checked_sub(case.scalars.len()) {
        None => &mut case.scalars[at],
        Some(at) => &mut case.columns[at % columns][at / columns],
    }
}

impl Shrinker<'_, '_> {
    /// Changes many items at once: to an extreme, by a little, to one small value, to their
    /// positions, or to a half.
    pub(super) fn lower_columns(&mut self) -> Step {
        let changes: [fn(i64, usize) -> i64; 4] =
            [|_, _| 0, |_, _| 1, |_, position| position as i64, |value, _| value - value / 2];
        for at in 0..self.best.columns.len() {
            for extreme in [i64::min, i64::max] {
                self.offer(|case| level(&mut case.columns[at], extreme))?;
            }
            while self.offer(|case| case.columns[at].iter_mut().for_each(|x| *x -= 1 + *x / 32))? {}
            for change in changes {
                self.each_run(Case::items, |case, run| {
                    for position in run {
                        let value = &mut case.columns[at][position];
                        *value = change(*value, position).min(*value);
                    }
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn lower_each_number(&mut self) -> Step {
        let mut largest_first = Vec::from_iter(0..count(&self.best));
        largest_first.sort_by_key(|&at| Reverse(*number(&mut self.best, at)));
        for at in largest_first.into_iter().take(self.effort) {
            for small in [0, 1, -1, 2, 3, 4, 5] {
                self.offer(|case| *number(case, at) = small)?;
            }
            self.lower(&[at])?;
        }
        Ok(())
    }

    /// Divides these numbers, then subtracts falling powers of two. Where failing is monotonic
    /// that is a binary search, and where it is not, it keeps the low bits.
    fn lower(&mut self, places: &[usize]) -> Step {
        let change = |case: &mut Case, lower: &dyn Fn(i64) -> i64| {
            for &at in places {
                *number(case, at) = lower(*number(case, at));
            }
        };
        for divisor in [1 << 16, 10, 3, 2] {
            while self.offer(|case| change(case, &|value| value / divisor))? {}
        }
        for step in (0..63).rev().map(|bit| 1_i64 << bit) {
            if places.iter().all(|&at| *number(&mut self.best, at) >= step) {
                self.offer(|case| change(case, &|value| value - step))?;
            }
        }
        Ok(())
    }

    /// A fault may turn on a difference, a ratio, a product or a remainder of two numbers.
    pub(super) fn lower_numbers_together(&mut self) -> Step {
        type Change = fn(i64, i64) -> Option<(i64, i64)>;
        let changes: [Change; 6] = [
            |x, y| Some((x.checked_rem(y)?, y)),
            |x, y| Some((y, x.checked_rem(y)?)),
            |x, y| Some((x.checked_sub(y)?, y)),
            |x, y| Some((x / 2, y.checked_mul(2)?)),
            |x, y| Some((x / 3, y.checked_mul(3)?)),
            |x, y| Some((x / 5, y.checked_mul(5)?)),
        ];
        let count = count(&self.best);
        if count > FEW {
            return Ok(());
        }
        self.lower(&Vec::from_iter(0..count))?;
        for (first, second) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            if first < second {
                self.lower(&[first, second])?;
            }
            for change in changes.into_iter().filter(|_| first != second) {
                while self.offer(|case| {
                    if let Some((x, y)) = change(*number(case, first), *number(case, second)) {
                        (*number(case, first), *number(case, second)) = (x, y);
                    }
                })? {}
            }
        }
        Ok(())
    }

    /// Faults such as rounding errors are scattered, and no path of small steps joins them.
    /// The seed is fixed, so a second look at the same case costs no runs.
    pub(super) fn redraw_numbers(&mut self) -> Step {
        let (count, mut dice) = (count(&self.best), Dice::new(0, Size::FULL));
        for _ in (0..REDRAWS).take_while(|_| count <= FEW) {
            let largest = (0..count).map(|at| *number(&mut self.best, at)).fold(0, i64::max);
            let most =
                dice.any_magnitude(0..=largest).max(largest >> dice.index(3) >> dice.index(3));
            self.offer(|case| {
                for at in 0..count {
                    let kept = *number(case, at);
                    let [any, small] = [most, most.min(3)].map(|most| dice.uniform(0..=most));
                    *number(case, at) = dice.pick(&[kept, kept, any, any, any, small]);
                }
            })?;
        }
        Ok(())
    }
}
