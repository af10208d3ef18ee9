//! Makes the wishes for whole columns at once: by a pattern's law, or as a copy of another list.

use super::super::draw::uniform;
use super::super::rules::total::Budget;
use super::super::rules::{Arrangement, Draft, Numbering};
use super::super::{Expression, Format, Id, Interval, Kind, Name, Ranges, Rule, ScopeId, ROOT};
use super::maker::Maker;
use super::wishes::{variation, Wishes};
use super::Manner;
use crate::dice::Dice;

impl<'a> Maker<'a, '_> {
    /// Makes the wishes for the columns that are built as a whole: by a pattern, or as a copy.
    pub fn build_columns(
        &mut self,
        scope: ScopeId,
        rows: usize,
        rules: &[&'a Rule],
        budgets: &mut [Budget<'a>],
        wishes: &mut [Wishes],
    ) {
        let format = self.format;
        let is_plain = |id: &Id| format.names[*id].kind == Kind::Integer && !self.is_absent[*id];
        let plain = format.patterns_in(scope).filter(|pattern| pattern.names.iter().all(is_plain));
        let mut patterns = Vec::from_iter(plain);
        patterns.sort_by_key(|pattern| pattern.law.precedence());
        for pattern in patterns {
            let is_unbuilt = |&id: &Id| wishes[format.names[id].column].built.is_empty();
            if pattern.names.iter().all(is_unbuilt) {
                let (dice, ranges, is_small) =
                    (&mut *self.dice, &mut self.ranges, self.priority.is_none());
                pattern.law.build(
                    pattern,
                    &mut Columns {
                        format,
                        dice,
                        ranges,
                        rows,
                        scope,
                        rules,
                        budgets,
                        wishes,
                        is_small,
                    },
                );
            }
        }
        for &id in
            format.scopes[scope].names.iter().filter(|id| format.names[**id].kind == Kind::Integer)
        {
            let own = &wishes[format.names[id].column];
            if own.style.manner == Manner::Variation && own.built.is_empty() {
                let usual = own.style.window(own.whole);
                if let Some(source) = self.other_list(id, wishes).filter(|list| !list.is_empty()) {
                    wishes[format.names[id].column].built =
                        variation(self.dice, &source, rows, |dice| uniform(dice, usual));
                }
            }
        }
    }

    /// The latest list of some earlier name. For one of the same table, that is its wishes.
    fn other_list(&mut self, id: Id, wishes: &mut [Wishes]) -> Option<Vec<i128>> {
        let format = self.format;
        let is_list = |&other: &Id| format.is_free(other) && format.names[other].scope != ROOT;
        let lists = Vec::from_iter((0..id).filter(is_list));
        let other = *lists.get(self.dice.index(lists.len().max(1)))?;
        let Name { scope, column, .. } = format.names[other];
        if scope == format.names[id].scope {
            return Some(wishes[column].column(self.dice, self.ranges[other]).clone());
        }
        let latest = self.values.rows(self.latest[scope]?);
        Some(latest.filter_map(|row| self.values.number(other, row)).collect())
    }
}

/// The wishes of a table, as a law sees them.
struct Columns<'a, 'r> {
    format: &'a Format,
    dice: &'a mut Dice,
    ranges: &'a mut Ranges,
    rows: usize,
    scope: ScopeId,
    rules: &'a [&'r Rule],
    budgets: &'a mut [Budget<'r>],
    wishes: &'a mut [Wishes],
    is_small: bool,
}

impl Draft for Columns<'_, '_> {
    fn format(&self) -> &Format {
        self.format
    }

    fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    fn rows(&self) -> usize {
        self.rows
    }

    fn range(&self, id: Id) -> Interval {
        self.ranges[id]
    }

    fn arrangement(&mut self, id: Id) -> Arrangement {
        let mut arrangement = self.wishes[self.format.names[id].column].style.manner.arrangement();
        // A rule may turn on where a row stands, and small inputs are at times in order anyway.
        let is_in_order =
            self.format.has_index(self.scope) || (self.is_small && self.dice.one_in(4));
        if is_in_order && arrangement.numbering != Numbering::Descending {
            arrangement.numbering = Numbering::Ascending;
        }
        arrangement
    }

    fn part(&self, id: Id, count: i128) -> Interval {
        let (style, range) = (self.wishes[self.format.names[id].column].style, self.ranges[id]);
        let usual = style.with_width(style.width.max(count)).window(range);
        match style.manner {
            Manner::Least => usual.meet(Interval::up_to(usual.least + count - 1)),
            Manner::Greatest | Manner::JustBelow | Manner::NearGreatest => {
                usual.meet(Interval::from(usual.greatest - count + 1))
            }
            Manner::Positions | Manner::Backwards | Manner::Few(_) => {
                style.with_width(count).window(usual)
            }
            _ => usual,
        }
    }

    fn column(&mut self, id: Id) -> &mut Vec<i128> {
        self.wishes[self.format.names[id].column].column(self.dice, self.ranges[id])
    }

    fn set(&mut self, id: Id, column: Vec<i128>) {
        self.wishes[self.format.names[id].column].built = column;
    }

    fn fit_to_total(&mut self, id: Id, gap: i128) {
        let Self { budgets, wishes, dice, ranges, format, .. } = self;
        for budget in budgets.iter_mut().filter(|budget| *budget.term == Expression::Name(id)) {
            budget.fit(wishes[format.names[id].column].column(dice, ranges[id]), gap);
        }
    }

    fn allows(&mut self, names: &[Id], values: &[i128]) -> bool {
        let before = self.ranges.mark();
        let are_in_range = names
            .iter()
            .zip(values)
            .all(|(&id, &value)| self.ranges.narrow(id, Interval::point(value)));
        let is_allowed = are_in_range && self.rules.iter().all(|rule| rule.narrow(self.ranges));
        self.ranges.undo(before);
        is_allowed
    }
}
