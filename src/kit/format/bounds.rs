//! Finds the range of each name from the rules, when a format is parsed.

use super::interval::is_finite;
use super::rules::{Comparison, Relation};
use super::{
    Choices, Expression, Format, Id, Interval, Kind, Mistake, Operator, Ranges, Rule, Value, ROOT,
};

/// How many expressions a bound is followed through, along a chain.
const MOST_LINKS: usize = 3;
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
    pub(super) fn find_ranges(&mut self) -> Result<(), Mistake> {
        let mut ranges: Ranges = self.names.iter().map(|name| initial(&name.kind)).collect();
        self.narrow_at(Stage::Direct, &mut ranges)?;
        self.narrow_at(Stage::Chained, &mut ranges)?;
        if self.must_have_bounds(&ranges).is_err() {
            self.take_implied_bounds(&mut ranges)?;
            self.must_have_bounds(&ranges)?;
        }
        self.narrow_at(Stage::Implied, &mut ranges)?;
        self.names.iter_mut().zip(ranges.iter()).for_each(|(name, &range)| name.range = range);
        Ok(())
    }

    /// Names every bound that is missing, on the line of the first.
    fn must_have_bounds(&self, ranges: &Ranges) -> Result<(), Mistake> {
        let mistakes = self.names.iter().zip(ranges.iter()).filter_map(|(name, range)| {
            let cause = match (is_finite(range.least), is_finite(range.greatest)) {
                _ if matches!(name.kind, Kind::Total(..) | Kind::Index | Kind::Count(..)) => {
                    return None
                }
                (false, false) => "has no lower bound and no upper bound",
                (false, true) => "has no lower bound",
                (true, false) => "has no upper bound",
                _ if range.meet(SIXTY_FOUR_BITS) != *range => "does not fit in 64 bits",
                _ => return None,
            };
            Some(Mistake { line: name.line, cause: format!("{} {cause}", name.text) })
        });
        let joined = |all: Mistake, next: Mistake| Mistake {
            cause: format!("{}; {}", all.cause, next.cause),
            ..all
        };
        mistakes.reduce(joined).map_or(Ok(()), Err)
    }

    /// Takes the bounds that a statement leaves to its reader: from arithmetic, from the ends of
    /// chains, and from totals.
    fn take_implied_bounds(&self, ranges: &mut Ranges) -> Result<(), Mistake> {
        ranges.settle(|ranges| {
            self.narrow_at(Stage::Implied, ranges)?;
            for (id, _) in
                self.names.iter().enumerate().filter(|(_, name)| name.kind == Kind::Integer)
            {
                let ends = self.ends_of_chains(&Expression::Name(id), id, ranges, MOST_LINKS);
                ranges.narrow(id, ends);
            }
            (0..self.names.len()).for_each(|id| self.bound_by_total(id, ranges));
            Ok(())
        })
    }

    /// What the chains that pass through `link` allow it, wherever the name `id` has a value.
    fn ends_of_chains(
        &self,
        link: &Expression,
        id: Id,
        ranges: &Ranges,
        links_left: usize,
    ) -> Interval {
        let own = link.range(ranges);
        let holds_here = |rule: &&Comparison| {
            links_left > 0
                && rule.relation != Relation::Unequal
                && rule.names().iter().all(|&other| self.accompanies(other, id))
        };
        self.comparisons().filter(holds_here).fold(
            own,
            |range, Comparison { left, relation, right }| {
                let gap = i128::from(*relation == Relation::Less);
                // The range of a plain name has all that its own chains say.
                let beyond = |next: &Expression| {
                    let links_left =
                        if matches!(next, Expression::Name(_)) { 0 } else { links_left - 1 };
                    self.ends_of_chains(next, id, ranges, links_left)
                };
                match (left == link, right == link, relation) {
                    (true, _, Relation::Equal) => range.meet(beyond(right)),
                    (_, true, Relation::Equal) => range.meet(beyond(left)),
                    (true, ..) => {
                        range.meet(Interval::up_to(beyond(right).greatest.saturating_sub(gap)))
                    }
                    (_, true, _) => {
                        range.meet(Interval::from(beyond(left).least.saturating_add(gap)))
                    }
                    _ => range,
                }
            },
        )
    }

    /// Where no term is negative, none exceeds the total, and only so many of them fit in it.
    fn bound_by_total(&self, total: Id, ranges: &mut Ranges) {
        let Kind::Total(over, term) = &self.names[total].kind else { return };
        let (cap, least_term) = (ranges[total].greatest, term.range(ranges).least);
        if least_term >= 0 && is_finite(cap) {
            term.demand(Interval::up_to(cap), ranges);
            if least_term > 0 && !self.may_be_missing(&term.names()) {
                self.scopes[*over].count.demand(Interval::up_to(cap / least_term), ranges);
            }
        }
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
