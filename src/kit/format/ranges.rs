//! The range of each name, and the one way in which rules narrow it: constraint propagation.

use super::interval::is_finite;
use super::{
    Choices, Expression, Format, Id, Interval, Kind, Mistake, Operator, Rule, Value, ROOT,
};
use std::ops::Deref;

/// Rules such as `a < b` with `b < a` would narrow each other for ever.
const MOST_ROUNDS: usize = 40;
const SIXTY_FOUR_BITS: Interval = Interval::new(i64::MIN as i128, u64::MAX as i128);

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

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Bounds on a name itself, from rules that hold wherever it has a value.
    Direct,
    /// For a name that still lacks a bound, those that a chain passes on through any other.
    Chained,
    /// All that arithmetic can add.
    Implied,
}

impl Format {
    pub(super) fn ranges(&self) -> Ranges {
        self.names.iter().map(|name| name.range).collect()
    }

    pub(super) fn find_ranges(&mut self) -> Result<(), Mistake> {
        let mut ranges: Ranges = self.names.iter().map(|name| initial(&name.kind)).collect();
        self.narrow_at(Stage::Direct, &mut ranges)?;
        self.narrow_at(Stage::Chained, &mut ranges)?;
        for (name, range) in self.names.iter().zip(ranges.iter()) {
            let cause = match name.kind {
                Kind::Total(..) | Kind::Index | Kind::Count(..) => continue,
                _ if !is_finite(range.least) => "has no lower bound",
                _ if !is_finite(range.greatest) => "has no upper bound",
                _ if range.meet(SIXTY_FOUR_BITS) != *range => "does not fit in 64 bits",
                _ => continue,
            };
            return Err(Mistake { line: name.line, cause: format!("{} {cause}", name.text) });
        }
        self.narrow_at(Stage::Implied, &mut ranges)?;
        self.names.iter_mut().zip(ranges.all).for_each(|(name, range)| name.range = range);
        Ok(())
    }

    fn narrow_at(&self, stage: Stage, ranges: &mut Ranges) -> Result<(), Mistake> {
        let (before, mut rules) = (ranges.to_vec(), Vec::from_iter(&self.rules));
        ranges.settle(|ranges| {
            self.follow_definitions(ranges);
            if let Some(rule) = rules.iter().find(|rule| !self.apply(rule, ranges, &before, stage))
            {
                let cause = format!("no input can meet {} with the other rules", rule.text);
                return Err(Mistake { line: rule.line, cause });
            }
            // Going both ways in turn passes bounds quickly along a chain, however it was written.
            rules.reverse();
            Ok(())
        })
    }

    /// Narrows the ranges by one rule, as far as the stage allows, and tells whether any input is
    /// left. `before` is how the stage found them.
    fn apply(&self, rule: &Rule, ranges: &mut Ranges, before: &[Interval], stage: Stage) -> bool {
        let is_name = |side: &Expression| match side {
            Expression::Absolute(inner) => matches!(**inner, Expression::Name(_)),
            _ => matches!(side, Expression::Name(_)),
        };
        let is_open = if stage == Stage::Implied { |_: &Expression| true } else { is_name };
        let (may_hold, changes) = ranges.suppose(|ranges| rule.narrow_sides(ranges, is_open));
        let is_inescapable = rule.names.iter().all(|&id| self.always_has_value(id));
        if !may_hold && (is_inescapable || stage == Stage::Implied) {
            return !is_inescapable;
        }
        changes.into_iter().all(|(id, mut wanted)| {
            // A rule says nothing of the rows where one of its names has no value.
            if !rule.names.iter().all(|&other| self.accompanies(other, id)) {
                let is_needed = |bound| stage == Stage::Chained && !is_finite(bound);
                if !is_needed(before[id].least) {
                    wanted.least = i128::MIN;
                }
                if !is_needed(before[id].greatest) {
                    wanted.greatest = i128::MAX;
                }
            }
            ranges.narrow(id, wanted)
        })
    }

    /// Narrows the names that follow from others.
    fn follow_definitions(&self, ranges: &mut Ranges) {
        for (id, name) in self.names.iter().enumerate() {
            let most_rows = |scope: usize| self.scopes[scope].count.range(ranges).greatest;
            let range = match &name.kind {
                Kind::Index => Interval::up_to(most_rows(name.scope).max(1)),
                Kind::Count(of, _) => Interval::up_to(ranges[self.length_of(*of)].greatest),
                Kind::Total(over, term) => {
                    let rows = Interval::new(0, most_rows(*over).max(0));
                    rows.combine(Operator::Multiply, term.range(ranges)).join(Interval::point(0))
                }
                _ => continue,
            };
            ranges.narrow(id, range);
        }
    }

    /// Whether `other` has a value wherever `id` has.
    fn accompanies(&self, other: Id, id: Id) -> bool {
        let (other, name) = (&self.names[other], &self.names[id]);
        Choices::cover(other.only_in.as_ref(), name.only_in.as_ref())
            && self.encloses(other.scope, name.scope)
    }

    fn always_has_value(&self, id: Id) -> bool {
        self.names[id].scope == ROOT && self.names[id].only_in.is_none()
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

fn initial(kind: &Kind) -> Interval {
    match kind {
        Kind::Integer | Kind::Total(..) => Interval::ALL,
        Kind::OneOf(values) => {
            let points = values.iter().filter_map(Value::number).map(Interval::point);
            points.reduce(Interval::join).unwrap_or(Interval::point(0))
        }
        Kind::Text(_) => Interval::point(0),
        Kind::Choice(lines) => Interval::new(0, *lines as i128 - 1),
        Kind::Repetitions | Kind::Length(_) | Kind::Count(..) => Interval::from(0),
        Kind::Index => Interval::from(1),
    }
}
