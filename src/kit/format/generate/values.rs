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
                let all = Interval::new(0, words.len() as i128 - 1);
                let wish =
                    plan.columns[name.column].wishes.next(self.dice, draft.row, all, |_| None);
                let place =
                    if draft.retry > 0 { self.dice.index(words.len()) } else { wish as usize };
                (words[place].clone(), 2)
            }
            Kind::Text(letters) => {
                format
                    .measures(id)
                    .try_for_each(|measure| self.number(measure, plan, draft, table).map(drop))?;
                let drawn = |measure: Id| self.ranges[measure].least as usize;
                let length = Some(drawn(format.length_of(id)))
                    .filter(|&length| length < MOST_BYTES - self.bytes)?;
                let quotas: Vec<_> = format
                    .counted_sets(id)
                    .map(|(count, set)| (set, drawn(count).min(length)))
                    .collect();
                let speller = plan.columns[name.column].speller.as_mut()?;
                let text = speller.next(self.dice, length, letters, &quotas, draft.retry > 0);
                (Value::Text(text.into()), length + 1)
            }
            Kind::Integer | Kind::OneOf(_) | Kind::Repetitions => {
                (Value::Number(self.number(id, plan, draft, table)?), 2)
            }
        };
        self.spent += 1 + bytes as i64 / 64;
        self.bytes = Some(self.bytes + bytes).filter(|&bytes| bytes <= MOST_BYTES)?;
        Some(value)
    }

    /// Draws a number: the legal one that is found first, near its wish.
    fn number(&mut self, id: Id, plan: &mut Plan, draft: &Draft, table: &Table) -> Option<i128> {
        self.narrow(&draft.rules, &draft.shares)?;
        let (name, range) = (&self.format.names[id], self.in_order(id, plan, draft.row));
        let column = &plan.columns[name.column];
        if let Some(other) = column.other_end {
            // A rule such as u < v may want the edge the other way round.
            let end = plan.columns[if draft.retry % 2 == 0 { name.column } else { other }].built
                [draft.row];
            self.ranges[id] = Interval::point(end);
            return range.contains(end).then_some(end);
        }
        (!range.is_empty()).then_some(())?;
        let wish = match column.built.get(draft.row) {
            Some(&built) if draft.retry == 0 => range.nearest(built),
            _ => self.wish(id, plan, draft, range, table),
        };
        let multiple = draft
            .rules
            .iter()
            .find_map(|rule| nearest_multiple(rule, id, wish, range, &self.ranges));
        let mut is_legal =
            |maker: &mut Self, value: i128| maker.admits(id, value, range, plan, draft);
        let near = (0..=2 * NEIGHBOURS)
            .map(|step| wish + if step % 2 == 0 { step / 2 } else { -(step + 1) / 2 });
        let mut candidates = multiple.into_iter().chain(near);
        let found = candidates.find(|&value| is_legal(self, value)).or_else(|| {
            let mut far: Vec<_> = (0..NEIGHBOURS).map(|_| uniform(self.dice, range)).collect();
            far.extend([range.nearest(0), range.least, range.greatest]);
            if let Kind::OneOf(values) = &name.kind {
                far.extend(values.iter().filter_map(Value::number));
            }
            // From a legal value, bisection finds the boundary that is nearest the wish.
            let (mut legal, mut illegal) =
                (far.into_iter().find(|&value| is_legal(self, value))?, wish);
            while (legal - illegal).abs() > 1 {
                let middle = (legal + illegal) / 2;
                *if is_legal(self, middle) { &mut legal } else { &mut illegal } = middle;
            }
            Some(legal)
        });
        self.ranges[id] = Interval::point(found?);
        found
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
            range = range.meet(match rises {
                true => Interval::new(
                    latest.map_or(whole.least, |latest| latest + gap),
                    whole.greatest - reserved,
                ),
                false => Interval::new(
                    whole.least + reserved,
                    latest.map_or(whole.greatest, |latest| latest - gap),
                ),
            });
        }
        range
    }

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
        let rules = draft.rules.iter().filter(|rule| rule.names.contains(&id));
        let broken = rules
            .filter(|rule| !rule.comparison.may_hold(&self.ranges))
            .map(|rule| rule.line)
            .next();
        let trackers = plan.trackers.iter_mut().filter(|tracker| tracker.pattern.names == [id]);
        let repeated = trackers.filter_map(|tracker| {
            tracker.objection(&[Value::Number(value)]).map(|_| tracker.pattern.line)
        });
        let obstacle = broken.into_iter().chain(repeated).next();
        self.obstacle = obstacle.or(self.obstacle);
        obstacle.is_none()
            && draft
                .shares
                .iter()
                .all(|(term, share)| !term.range(&self.ranges).meet(*share).is_empty())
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
                let place = wishes.next(
                    self.dice,
                    draft.row,
                    Interval::new(0, values.len() as i128 - 1),
                    |_| None,
                );
                values[place as usize].number().unwrap_or(0)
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
            _ => wishes.next(self.dice, draft.row, range, |dice| {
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

    fn size(&mut self, id: Id, size: Size, mut range: Interval, draft: &Draft) -> i128 {
        let mut prefer = |name: Id, wanted: Interval| {
            if name == id {
                range.greatest = range.nearest(wanted.greatest);
            }
        };
        if let Some(hints) = self.hints {
            hints.row_bytes[self.format.names[id].scope].demand(
                Interval::up_to(draft.room),
                &self.ranges,
                &mut prefer,
            );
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
    let Comparison {
        left: Expression::Binary(Operator::Remainder, name, modulus),
        relation: Relation::Equal,
        right,
    } = &rule.comparison
    else {
        return None;
    };
    let modulus =
        modulus.range(ranges).only_value().filter(|&m| m > 0 && **name == Expression::Name(id))?;
    let below = wish
        - wish.saturating_sub(right.range(ranges).only_value()?).rem_euclid(modulus).min(1 << 100);
    Some(if below < range.least { below.saturating_add(modulus) } else { below })
}
