//! Works out the range of each name from the rules.

use super::expression::{Expression, Operator};
use super::interval::{is_finite, tighten, Interval};
use super::{Choices, Format, Id, Kind, Mistake, Rule, Value, ROOT};

/// Rules such as `a < b` with `b < a` would narrow each other for ever.
const MOST_ROUNDS: usize = 40;
const SIXTY_FOUR_BITS: Interval = Interval::new(i64::MIN as i128, u64::MAX as i128);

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
    pub(super) fn ranges(&self) -> Vec<Interval> {
        self.names.iter().map(|name| name.range).collect()
    }

    pub(super) fn find_ranges(&mut self) -> Result<(), Mistake> {
        let mut ranges: Vec<_> = self.names.iter().map(|name| initial(&name.kind)).collect();
        self.settle(&mut ranges, Stage::Direct)?;
        self.settle(&mut ranges, Stage::Chained)?;
        for (name, range) in self.names.iter().zip(&ranges) {
            let cause = match name.kind {
                Kind::Total(..) | Kind::Index | Kind::Count(..) => continue,
                _ if !is_finite(range.least) => "has no lower bound",
                _ if !is_finite(range.greatest) => "has no upper bound",
                _ if range.meet(SIXTY_FOUR_BITS) != *range => "does not fit in 64 bits",
                _ => continue,
            };
            return Err(Mistake { line: name.line, cause: format!("{} {cause}", name.text) });
        }
        self.settle(&mut ranges, Stage::Implied)?;
        self.names.iter_mut().zip(ranges).for_each(|(name, range)| name.range = range);
        Ok(())
    }

    fn settle(&self, ranges: &mut [Interval], stage: Stage) -> Result<(), Mistake> {
        let before = ranges.to_vec();
        for round in 0..MOST_ROUNDS {
            let mut changed = self.follow_definitions(ranges);
            // Going both ways in turn passes bounds quickly along a chain, however it was written.
            let mut rules: Vec<_> = self.rules.iter().collect();
            if round % 2 == 1 {
                rules.reverse();
            }
            for rule in rules {
                changed |= self.apply(rule, ranges, &before, stage);
                let is_inescapable = rule.names.iter().all(|&id| self.always_has_value(id));
                let leaves_nothing = rule.names.iter().any(|&id| ranges[id].is_empty());
                if leaves_nothing || (is_inescapable && !rule.comparison.may_hold(ranges)) {
                    let cause = format!("no input can meet {} with the other rules", rule.text);
                    return Err(Mistake { line: rule.line, cause });
                }
            }
            if !changed {
                break;
            }
        }
        Ok(())
    }

    /// Narrows the ranges by one rule, as far as the stage allows. `before` is how it found them.
    fn apply(
        &self,
        rule: &Rule,
        ranges: &mut [Interval],
        before: &[Interval],
        stage: Stage,
    ) -> bool {
        let is_name = |side: &Expression| match side {
            Expression::Absolute(inner) => matches!(**inner, Expression::Name(_)),
            _ => matches!(side, Expression::Name(_)),
        };
        tighten(ranges, |ranges, narrow| {
            let sides = [&rule.comparison.left, &rule.comparison.right];
            for (side, wanted) in sides.into_iter().zip(rule.comparison.wanted(ranges)) {
                if stage != Stage::Implied && !is_name(side) {
                    continue;
                }
                side.demand(wanted, ranges, &mut |id, mut wanted| {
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
                    narrow(id, wanted)
                });
            }
        })
    }

    /// Narrows the names that follow from others.
    fn follow_definitions(&self, ranges: &mut [Interval]) -> bool {
        tighten(ranges, |ranges, narrow| {
            let count = |scope: usize| self.scopes[scope].count.range(ranges);
            for (id, name) in self.names.iter().enumerate() {
                let range = match &name.kind {
                    Kind::Index => Interval::up_to(count(name.scope).greatest.max(1)),
                    Kind::Count(of, _) => Interval::up_to(ranges[self.length_of(*of)].greatest),
                    Kind::Total(over, term) => {
                        let rows = Interval::new(0, count(*over).greatest.max(0));
                        let sums = rows.combine(Operator::Multiply, term.range(ranges));
                        sums.join(Interval::point(0))
                    }
                    _ => continue,
                };
                narrow(id, range);
            }
        })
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

    /// The range of every name, given the `known` values and those rules that `applies` picks.
    pub(super) fn ranges_given(
        &self,
        known: &[Option<i128>],
        applies: impl Fn(&Rule) -> bool,
    ) -> Vec<Interval> {
        let start = self.names.iter().zip(known);
        let mut ranges: Vec<_> =
            start.map(|(name, known)| known.map_or(name.range, Interval::point)).collect();
        for _ in 0..MOST_ROUNDS {
            let mut changed = false;
            for rule in self.rules.iter().filter(|rule| applies(rule)) {
                changed |= tighten(&mut ranges, |ranges, narrow| {
                    rule.comparison.demand(ranges, &mut |id, wanted| {
                        if known[id].is_none() {
                            narrow(id, wanted)
                        }
                    })
                });
            }
            if !changed {
                break;
            }
        }
        ranges
    }

    /// The vertices of a graph whose edges are `ends`, given the `known` values outside its scope.
    pub(super) fn vertices(&self, ends: &[Id], known: &[Option<i128>]) -> Interval {
        let scope = self.names[ends[0]].scope;
        let mut outside = known.to_vec();
        self.scopes[scope].names.iter().for_each(|&id| outside[id] = None);
        let is_usable = |id: &Id| ends.contains(id) || outside[*id].is_some();
        let ranges = self.ranges_given(&outside, |rule| rule.names.iter().all(is_usable));
        let ranges = ends.iter().map(|&end| ranges[end]).filter(|range| !range.is_empty());
        // No edge is possible with one vertex and a rule such as u < v.
        ranges.reduce(Interval::join).unwrap_or(Interval::point(self.names[ends[0]].range.least))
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
