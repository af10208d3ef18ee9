//! The passes that make numbers smaller.

use super::super::{Id, Interval, ROOT};
use super::candidate::{Candidate, Spot};
use super::{Shrinker, Step, Then};
use std::cmp::Reverse;

/// With this few numbers, it is affordable to change them in pairs.
const FEW: usize = 8;

/// `value` with a smaller magnitude.
fn with_magnitude(value: i128, magnitude: i128) -> i128 {
    value.signum() * magnitude.clamp(0, value.abs())
}

impl Shrinker<'_> {
    fn free_names(&self) -> Vec<Id> {
        (0..self.format.names.len()).filter(|&id| self.format.is_free(id)).collect()
    }

    fn free_numbers(&self) -> Vec<Spot> {
        self.free_names().into_iter().flat_map(|id| self.best.cells(self.format, id)).collect()
    }

    /// Tries each step on all these cells at once. `change` is given a step and a value.
    fn offer_to_all(
        &mut self,
        cells: &[Spot],
        steps: impl IntoIterator<Item = i128>,
        then: Then,
        change: fn(i128, i128) -> i128,
    ) -> Step {
        self.offer(steps, then, |best, &step| {
            best.with_numbers(cells.iter().map(|&cell| (cell, change(step, best.number(cell)))))
        })
    }

    /// Changes many values at once: those of a name, or of all the names that one count bounds.
    pub(super) fn lower_columns(&mut self) -> Step {
        let (format, all) = (self.format, self.free_names());
        let mut groups: Vec<_> = (0..format.names.len()).map(|id| format.bounded_by(id)).collect();
        groups.extend(all.iter().map(|&id| vec![id]).chain([all.clone()]));
        groups.retain(|names| !names.is_empty());
        self.offer(groups, Then::TheNext, |best, names| {
            best.edited(|values| {
                format.close_gaps(values, (ROOT, 0), names);
                Some(())
            })
        })?;
        for id in all {
            if let cells @ [_, _, ..] = &self.best.cells(format, id)[..] {
                self.lower_column(cells, format.names[id].range)?;
            }
        }
        Some(())
    }

    /// Takes all its values to an extreme, or lowers them a little. Then takes runs of them to one
    /// small value, to their positions, or to a half.
    fn lower_column(&mut self, cells: &[Spot], range: Interval) -> Step {
        let values = cells.iter().map(|&cell| self.best.number(cell));
        let extremes = [values.clone().min()?, values.max()?];
        self.offer_to_all(cells, extremes, Then::TheNext, |extreme, _| extreme)?;
        self.offer_to_all(cells, [32], Then::TheSameAgain, |part, value| {
            value - value.signum() - value / part
        })?;

        let magnitudes: [fn(i128, usize) -> i128; 4] =
            [|_, _| 0, |_, _| 1, |_, position| position as i128, |value, _| value - value / 2];
        for magnitude in magnitudes {
            let lowered = |best: &Candidate, position: usize| {
                let value = best.number(cells[position]);
                (
                    cells[position],
                    range.nearest(with_magnitude(value, magnitude(value.abs(), position))),
                )
            };
            self.each_run(
                |_| cells.len(),
                |best, run| best.with_numbers(run.map(|position| lowered(best, position))),
            )?;
        }
        Some(())
    }

    /// Drops the last digits of all the numbers at once, which keeps near ones near. A failure that
    /// only some numbers show gets a chance with each count of digits.
    pub(super) fn drop_digits(&mut self) -> Step {
        let cells = self.free_numbers();
        let divisors = (1..=18).rev().map(|digits| 10_i128.pow(digits));
        let divisors = divisors.take_while(|_| cells.len() <= FEW);
        self.offer_to_all(&cells, divisors, Then::TheNext, |divisor, value| value / divisor)
    }

    pub(super) fn lower_each_number(&mut self) -> Step {
        let mut largest_first = self.free_numbers();
        largest_first.sort_by_key(|&cell| Reverse(self.best.number(cell).abs()));
        largest_first.into_iter().take(self.effort).try_for_each(|cell| self.lower_fully(&[cell]))
    }

    fn lower_fully(&mut self, cells: &[Spot]) -> Step {
        self.offer_to_all(cells, [0, 1, -1, 2, 3, 4, 5], Then::TheNext, |small, _| small)?;
        self.lower(cells)
    }

    /// Divides these numbers, then takes off falling powers of two. Where failing is monotonic
    /// that is a binary search, and where it is not, it keeps the low bits.
    fn lower(&mut self, cells: &[Spot]) -> Step {
        self.offer_to_all(cells, [1 << 16, 10, 3, 2], Then::TheSameAgain, |divisor, value| {
            value / divisor
        })?;
        self.offer((0..64).rev().map(|bit| 1_i128 << bit), Then::TheNext, |best, &step| {
            let less = |&cell: &Spot| {
                (cell, with_magnitude(best.number(cell), best.number(cell).abs() - step))
            };
            let are_large_enough = cells.iter().all(|&cell| best.number(cell).abs() >= step);
            best.with_numbers(cells.iter().take_while(|_| are_large_enough).map(less))
        })
    }

    /// A fault may turn on a difference, a ratio, a product or a remainder of two numbers.
    pub(super) fn lower_numbers_together(&mut self) -> Step {
        type Change = fn(i128, i128) -> Option<(i128, i128)>;
        let changes: [Change; 6] = [
            |x, y| Some((x.checked_rem(y)?, y)),
            |x, y| Some((y, x.checked_rem(y)?)),
            |x, y| Some((x - y, y)),
            |x, y| Some((x / 2, y * 2)),
            |x, y| Some((x / 3, y * 3)),
            |x, y| Some((x / 5, y * 5)),
        ];
        let cells = self.free_numbers();
        // A bug may need numbers that are near one another, so such a group is lowered together.
        self.lower(&cells)?;
        let pairs =
            cells.iter().flat_map(|&first| cells.iter().map(move |&second| (first, second)));
        for (first, second) in
            pairs.take_while(|_| cells.len() <= FEW).filter(|(first, second)| first != second)
        {
            if first < second {
                self.lower(&[first, second])?;
            }
            self.offer(changes, Then::TheSameAgain, |best, change| {
                let (x, y) = change(best.number(first), best.number(second))?;
                best.with_numbers([(first, x), (second, y)])
            })?;
        }
        Some(())
    }
}
