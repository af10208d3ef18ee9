//! The range of each name, and the one way in which rules narrow it: constraint propagation.
//! Rules narrow until nothing changes, for the parser and the generator alike, and a trail undoes that.

use super::{Format, Id, Interval};
use std::ops::Deref;

/// Rules such as `a < b` with `b < a` would narrow each other for ever.
const MOST_ROUNDS: usize = 40;

/// A range for each name. Every change can be undone, so that a search can go back.
pub struct Ranges {
    all: Vec<Interval>,
    /// Each name that was changed, with its range before that.
    trail: Vec<(Id, Interval)>,
}

/// A moment to which [`Ranges::undo`] can return.
#[derive(Clone, Copy, PartialEq)]
pub struct Mark(usize);

impl Deref for Ranges {
    type Target = [Interval];

    fn deref(&self) -> &[Interval] {
        &self.all
    }
}

impl FromIterator<Interval> for Ranges {
    fn from_iter<I: IntoIterator<Item = Interval>>(all: I) -> Self {
        Self { all: all.into_iter().collect(), trail: Vec::new() }
    }
}

impl Ranges {
    pub fn set(&mut self, id: Id, range: Interval) {
        if self.all[id] != range {
            self.trail.push((id, std::mem::replace(&mut self.all[id], range)));
        }
    }

    /// Tells whether the name has a value left.
    pub fn narrow(&mut self, id: Id, wanted: Interval) -> bool {
        self.set(id, self.all[id].meet(wanted));
        !self.all[id].is_empty()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn undo(&mut self, Mark(length): Mark) {
        for (id, before) in self.trail.drain(length..).rev() {
            self.all[id] = before;
        }
    }

    /// Repeats a round of narrowing until it changes nothing, or fails.
    pub fn settle<E>(
        &mut self,
        mut round: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        for _ in 0..MOST_ROUNDS {
            let before = self.mark();
            round(self)?;
            if self.mark() == before {
                break;
            }
        }
        Ok(())
    }

    /// What `narrow` says, and the ranges that it would change. They are left as they were.
    pub fn suppose(
        &mut self,
        narrow: impl FnOnce(&mut Self) -> bool,
    ) -> (bool, Vec<(Id, Interval)>) {
        let before = self.mark();
        let may_hold = narrow(self);
        let changes = self.trail[before.0..].iter().map(|&(id, _)| (id, self.all[id])).collect();
        self.undo(before);
        (may_hold, changes)
    }

    /// The value of each name that has only one left.
    pub fn known(&self) -> Vec<Option<i128>> {
        self.all.iter().map(|range| range.only_value()).collect()
    }
}

impl Format {
    pub(super) fn ranges(&self) -> Ranges {
        self.names.iter().map(|name| name.range).collect()
    }

    /// The range of every name, given the `known` values and the rules whose names are all usable.
    pub(super) fn ranges_given(
        &self,
        known: &[Option<i128>],
        is_usable: impl Fn(&Id) -> bool,
    ) -> Ranges {
        let start = self.names.iter().zip(known);
        let mut ranges: Ranges =
            start.map(|(name, known)| known.map_or(name.range, Interval::point)).collect();
        let Ok(()) = ranges.settle(|ranges| -> Result<(), std::convert::Infallible> {
            for rule in self.rules.iter().filter(|rule| rule.names.iter().all(&is_usable)) {
                let (_, mut changes) = ranges.suppose(|ranges| rule.narrow(ranges));
                changes.retain(|&(id, _)| known[id].is_none());
                changes.into_iter().for_each(|(id, range)| ranges.set(id, range));
            }
            Ok(())
        });
        ranges
    }
}
