//! Draws one value of a row: first a wish, and then a legal value near it.

use super::super::expression::{Operator, Relation};
use super::super::*;
use super::manners::{scaled, uniform, window};
use super::plan::Plan;
use super::rows::{Draft, Maker};
use super::{Aim, MOST_BYTES};
use crate::dice::Size;

/// So many values on each side of a wish are tried before any further away.
const NEIGHBOURS: i128 = 8;

impl Maker<'_, '_> {
    pub(super) fn value(
        &mut self,
        id: Id,
        plan: &mut Plan,
        draft: &Draft,
        table: &Table,
    ) -> Option<Value> {
        let (format, name) = (self.format, &self.format.names[id]);
        let (value, bytes) = match &name.kind {
            Kind::Total(..) | Kind::Length(_) | Kind::Count(..) => return Some(Value::Missing),
            Kind::Index | Kind::Choice(_) => return Some(Value::Number(self.ranges[id].least)),
            Kind::OneOf(words) if words[0].number().is_none() => {
                let wishes = &mut plan.columns[name.column].wishes;
                let wish = wishes.next_place(self.dice, draft.row, words.len());
                let place = if draft.retry > 0 { self.dice.index(words.len()) } else { wish };
                (words[place].clone(), 2)
            }
            Kind::Text(letters) => {
                for measure in format.measures(id) {
                    self.number(measure, plan, draft, table)?;
                }
                let drawn = |measure: Id| self.ranges[measure].least as usize;
                let length = drawn(format.length_of(id));
                if length >= MOST_BYTES - self.bytes {
                    return None;
                }
                let quota = |(count, set)| (set, drawn(count).min(length));
                let quotas: Vec<_> = format.counted_sets(id).map(quota).collect();
                let speller = plan.columns[name.column].speller.as_mut()?;
                let text = speller.next(self.dice, length, letters, &quotas, draft.retry > 0);
                (Value::Text(text.into()), length + 1)
            }
            Kind::Integer | Kind::OneOf(_) | Kind::Repetitions => {
                (Value::Number(self.number(id, plan, draft, table)?), 2)
            }
        };
        self.spent += 1 + bytes as i64 / 64;
        if self.bytes + bytes > MOST_BYTES {
            return None;
        }
        self.bytes += bytes;
        Some(value)
    }

    /// Draws a number: the legal one that is found first, near its wish.
    fn number(&mut self, id: Id, plan: &mut Plan, draft: &Draft, table: &Table) -> Option<i128> {
        self.narrow(&draft.rules, &draft.shares)?;
        let (name, range) = (&self.format.names[id], self.in_order(id, plan, draft.row));
        let column = &plan.columns[name.column];
        if let Some(other) = column.other_end {
            // A rule such as u < v may want the edge the other way round.
            let source = if draft.retry % 2 == 0 { column } else { &plan.columns[other] };
            let end = source.built[draft.row];
            self.ranges[id] = Interval::point(end);
            return range.contains(end).then_some(end);
        } else if range.is_empty() {
            return None;
        }
        let wish = match column.built.get(draft.row) {
            Some(&built) if draft.retry == 0 => range.nearest(built),
            _ => self.wish(id, plan, draft, range, table),
        };
        let multiple = |rule: &&Rule| nearest_multiple(rule, id, wish, range, &self.ranges);
        let multiple = draft.rules.iter().find_map(multiple);
        let neighbours = (1..=NEIGHBOURS).flat_map(|distance| [wish - distance, wish + distance]);
        let mut near = multiple.into_iter().chain([wish]).chain(neighbours);
        let found = match near.find(|&value| self.admits(id, value, range, plan, draft)) {
            Some(value) => value,
            None => self.far_from(wish, id, range, plan, draft)?,
        };
        self.ranges[id] = Interval::point(found);
        Some(found)
    }

    /// Looks for any legal value, and then bisects to a boundary between that and the `wish`.
    fn far_from(
        &mut self,
        wish: i128,
        id: Id,
        range: Interval,
        plan: &mut Plan,
        draft: &Draft,
    ) -> Option<i128> {
        let mut far: Vec<_> = (0..NEIGHBOURS).map(|_| uniform(self.dice, range)).collect();
        far.extend([range.nearest(0), range.least, range.greatest]);
        if let Kind::OneOf(values) = &self.format.names[id].kind {
            far.extend(values.iter().filter_map(Value::number));
        }
        let mut is_legal = |value| self.admits(id, value, range, plan, draft);
        let (mut legal, mut illegal) = (far.into_iter().find(|&value| is_legal(value))?, wish);
        while (legal - illegal).abs() > 1 {
            let middle = (legal + illegal) / 2;
            if is_legal(middle) {
                legal = middle;
            } else {
                illegal = middle;
            }
        }
        Some(legal)
    }

    /// The range that is left after the row before, with room for the rows to come.
    fn in_order(&self, id: Id, plan: &Plan, row: usize) -> Interval {
        let (name, mut range) = (&self.format.names[id], self.ranges[id]);
        for tracker in plan.trackers.iter().filter(|tracker| tracker.pattern.names == [id]) {
            let Shape::Ordered { rises, is_strict } = tracker.pattern.shape else { continue };
            let (gap, whole) = (i128::from(is_strict), plan.columns[name.column].range);
            let reserved =
                if name.only_in.is_none() { gap * (plan.rows - row - 1) as i128 } else { 0 };
            let latest = tracker.latest.as_ref().and_then(Value::number);
            let (least, greatest) = if rises {
                (latest.map_or(whole.least, |latest| latest + gap), whole.greatest - reserved)
            } else {
                (whole.least + reserved, latest.map_or(whole.greatest, |latest| latest - gap))
            };
            range = range.meet(Interval::new(least, greatest));
        }
        range
    }

    /// Tries `value` as the name's only one, and tells whether the row can still be legal.
    fn admits(
        &mut self,
        id: Id,
        value: i128,
        range: Interval,
        plan: &mut Plan,
        draft: &Draft,
    ) -> bool {
        self.spent += 1;
        self.ranges[id] = Interval::point(value);
        let is_choice = match &self.format.names[id].kind {
            Kind::OneOf(values) => values.contains(&Value::Number(value)),
            _ => true,
        };
        if !range.contains(value) || !is_choice {
            return false;
        }
        for rule in draft.rules.iter().filter(|rule| rule.names.contains(&id)) {
            if !rule.comparison.may_hold(&self.ranges) {
                self.obstacle = Some(rule.line);
                return false;
            }
        }
        for tracker in plan.trackers.iter_mut().filter(|tracker| tracker.pattern.names == [id]) {
            if tracker.objection(&[Value::Number(value)]).is_some() {
                self.obstacle = Some(tracker.pattern.line);
                return false;
            }
        }
        draft.shares.iter().all(|&(term, share)| term.range(&self.ranges).overlaps(share))
    }

    fn wish(
        &mut self,
        id: Id,
        plan: &mut Plan,
        draft: &Draft,
        range: Interval,
        table: &Table,
    ) -> i128 {
        let (format, name) = (self.format, &self.format.names[id]);
        let wishes = &mut plan.columns[name.column].wishes;
        let is_count = matches!(name.kind, Kind::Count(..));
        match (&name.kind, self.aim) {
            (_, Aim::Smallest) if draft.retry == 0 => range.nearest(0),
            // Narrowing cannot see that equal counts, as of two brackets, share the length evenly.
            (&Kind::Count(text, _), _) if (self.tries + draft.retry) % 3 == 1 => {
                let length = self.ranges[format.length_of(text)].least;
                range.nearest(length / format.counted_sets(text).count() as i128)
            }
            (Kind::OneOf(values), _) => {
                values[wishes.next_place(self.dice, draft.row, values.len())].number().unwrap_or(0)
            }
            _ if name.is_size => self.size(id, wishes.size, range, draft),
            // A lone value, such as a number of vertices, may bound all that follows.
            (_, Aim::Largest { .. }) if name.scope == ROOT && !is_count && self.tries < 2 => {
                range.greatest
            }
            _ if draft.retry > 0 => {
                let size = Size((wishes.size.0 + draft.retry).min(Size::FULL.0));
                uniform(self.dice, window(range, size, 0))
            }
            _ => wishes.next_or_echo(self.dice, draft.row, range, |dice| {
                let earlier =
                    table.cells.get(dice.index(table.cells.len())).and_then(Value::number);
                let outside = self.ranges[dice.index(format.names.len())].only_value();
                if dice.one_in(2) {
                    earlier.or(outside)
                } else {
                    outside.or(earlier)
                }
            }),
        }
    }

    /// A wish for a count or a length. It keeps to the row's room, and to few tests, if it can.
    fn size(&mut self, id: Id, size: Size, mut range: Interval, draft: &Draft) -> i128 {
        let mut prefer = |name: Id, wanted: Interval| {
            if name == id {
                range.greatest = range.nearest(wanted.greatest);
            }
        };
        if let Some(hints) = self.hints {
            let row_bytes = &hints.row_bytes[self.format.names[id].scope];
            row_bytes.demand(Interval::up_to(draft.room), &self.ranges, &mut prefer);
            let has_few_tests = match self.aim {
                Aim::Largest { many_tests, .. } => !many_tests,
                Aim::Varied { counts, .. } => counts.0 > 8 && !self.dice.one_in(3),
                Aim::Smallest => false,
            };
            let few_tests = hints.few_tests.iter().filter(|_| has_few_tests);
            few_tests.for_each(|rule| rule.comparison.demand(&self.ranges, &mut prefer));
        }
        let whole = self.format.names[id].range.size() - 1;
        let size = Size((size.0 + draft.retry / 2).min(Size::FULL.0));
        let most = scaled(whole, size).min(range.size() - 1);
        let least = match (self.aim, self.dice.index(4)) {
            (Aim::Largest { .. }, _) if draft.retry == 0 && self.tries < 6 => most,
            (_, 0) => 0,
            (_, 1 | 2) if size == Size::FULL => most,
            _ => most / 2,
        };
        range.least + uniform(self.dice, Interval::new(least, most))
    }
}

/// For a rule `x % m == r`, the value in `range` nearest below `wish` that meets it, or above.
fn nearest_multiple(
    rule: &Rule,
    id: Id,
    wish: i128,
    range: Interval,
    ranges: &[Interval],
) -> Option<i128> {
    let Comparison { left, relation: Relation::Equal, right } = &rule.comparison else {
        return None;
    };
    let Expression::Binary(Operator::Remainder, dividend, modulus) = left else { return None };
    let modulus = modulus.range(ranges).only_value()?;
    let remainder = right.range(ranges).only_value()?;
    if modulus <= 0 || **dividend != Expression::Name(id) {
        return None;
    }
    // No value has as many as 100 bits, so the cap only keeps the difference from overflowing.
    let below = wish - wish.saturating_sub(remainder).rem_euclid(modulus).min(1 << 100);
    Some(if below < range.least { below.saturating_add(modulus) } else { below })
}
