//! What is settled for a whole table before its first row is made.

use super::super::rules::total::{Budget, Sharing};
use super::super::rules::{Outside, Tracker};
use super::super::*;
use super::maker::Maker;
use super::styles::Manner;
use super::wishes::{uniform, variation, Wishes};
use super::Aim;
use crate::dice::Dice;

/// How the rows of a table are found.
#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Each is as near to its wishes as the rules allow.
    AsWished,
    /// Each is the least that is left, which leaves the most room for the others.
    Packed,
}

/// An expression, and what it must be in for this row.
pub type Demand<'a> = (&'a Expression, Interval);

pub struct Plan<'a> {
    pub scope: ScopeId,
    pub rows: usize,
    /// The bytes that each row should keep to.
    pub room: i128,
    /// The rules that the ranges do not settle.
    pub rules: Vec<&'a Rule>,
    /// What the row that is being made must meet besides.
    pub demands: Vec<Demand<'a>>,
    /// The numbers of a row, in the order in which they are searched for.
    pub order: Vec<Id>,
    /// For each column.
    pub wishes: Vec<Wishes>,
    pub trackers: Vec<(&'a Pattern, Box<dyn Tracker>)>,
    pub budgets: Vec<Budget<'a>>,
    /// Where the latest sweep stopped: a value for each name in a pattern.
    pub cursor: Vec<(Id, i128)>,
    /// How many more dead ends its searches may meet.
    pub patience: i64,
}

impl<'a> Maker<'a, '_> {
    /// Narrows the names of `scope` to what holds in every row, until that is undone.
    pub fn plan(
        &mut self,
        scope: ScopeId,
        rows: usize,
        room: i128,
        strategy: Strategy,
    ) -> Option<Plan<'a>> {
        let (format, names) = (self.format, &self.format.scopes[scope].names);
        for &id in names {
            let Name { kind, range, only_in, .. } = &format.names[id];
            self.ranges.set(
                id,
                if *kind == Kind::Index { Interval::new(1, rows as i128) } else { *range },
            );
            self.is_absent[id] =
                !Choices::cover(only_in.as_ref(), format.scopes[scope].only_in.as_ref());
        }
        let mut rules = self.rules[scope].clone();
        self.narrow(&rules, &[]).then_some(())?;
        let mut indices = names.iter().filter(|&&id| format.names[id].kind == Kind::Index);
        let has_every_row = indices.all(|&id| self.ranges[id].size() == rows as i128);
        has_every_row.then_some(())?;
        rules.retain(|rule| !rule.surely_holds(&self.ranges));

        let mut wishes = Vec::from_iter(
            names.iter().map(|&id| Wishes::new(self.styles[id], self.ranges[id], rows)),
        );
        let mut budgets = Vec::from_iter(
            format.totals_over(scope).map(|(total, term)| self.budget(total, term, rows)),
        );
        if strategy == Strategy::AsWished && rows > 1 {
            self.build(scope, rows, &rules, &mut budgets, &mut wishes);
        }
        let tracked = |pattern: &'a Pattern| {
            let outside = Outside { known: &self.ranges.known(), rows: Some(rows) };
            Some((pattern, pattern.law.tracker(format, pattern, outside)?))
        };
        let trackers = format.patterns_in(scope).filter_map(tracked).collect();
        let (order, patience) = (self.order(scope), 20_000 + 60 * rows as i64);
        let (demands, cursor, room) = (Vec::new(), Vec::new(), room / rows as i128);
        Some(Plan {
            scope,
            rows,
            room,
            rules,
            demands,
            order,
            wishes,
            trackers,
            budgets,
            cursor,
            patience,
        })
    }

    fn budget(&mut self, total: Id, term: &'a Expression, rows: usize) -> Budget<'a> {
        let mut terms = term.range(&self.ranges);
        if self.format.may_be_missing(&term.names()) {
            terms = terms.join(Interval::point(0));
        }
        let mut shared = self.format.outlook().shared_totals.iter();
        let has_fewest_rows =
            shared.any(|shared| shared.total == total && rows as i128 <= shared.fewest_rows);
        let sharing = match self.dice.index(4) {
            _ if self.spend.is_some() && has_fewest_rows => Sharing::GreedyFrom(0),
            _ if !matches!(self.aim, Aim::Varied { .. }) => Sharing::Even,
            0 => Sharing::Even,
            1 => Sharing::GreedyFrom(self.dice.index(rows)),
            _ => Sharing::Uneven,
        };
        let (allowed, target) = (self.ranges[total], self.targets[total]);
        Budget { total, term, spent: 0, allowed, target, terms, sharing }
    }

    /// Makes the wishes for the columns that are built as a whole: by a pattern, or as a copy.
    fn build(
        &mut self,
        scope: ScopeId,
        rows: usize,
        rules: &[&'a Rule],
        budgets: &mut [Budget<'a>],
        wishes: &mut [Wishes],
    ) {
        let (format, before) = (self.format, self.ranges.mark());
        let is_plain = |id: &Id| format.names[*id].kind == Kind::Integer && !self.is_absent[*id];
        for budget in budgets.iter().filter(|budget| matches!(budget.term, Expression::Name(_))) {
            budget.term.demand(
                budget.typical(rows).join(Interval::up_to(budget.terms.least)),
                &mut self.ranges,
            );
        }
        let plain = format.patterns_in(scope).filter(|pattern| pattern.names.iter().all(is_plain));
        let mut patterns = Vec::from_iter(plain);
        patterns.sort_by_key(|pattern| pattern.law.turn());
        for pattern in patterns {
            let is_unbuilt = |&id: &Id| wishes[format.names[id].column].built.is_empty();
            if pattern.names.iter().all(is_unbuilt) {
                let (dice, ranges, is_small) =
                    (&mut *self.dice, &mut self.ranges, self.spend.is_none());
                pattern.law.build(
                    pattern,
                    &mut Building {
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
        self.ranges.undo(before);
        for &id in
            format.scopes[scope].names.iter().filter(|id| format.names[**id].kind == Kind::Integer)
        {
            let own = &wishes[format.names[id].column];
            if own.style.manner == Manner::Copy && own.built.is_empty() {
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

/// What a law needs in order to make the wishes for whole columns.
pub struct Building<'a, 'r> {
    pub dice: &'a mut Dice,
    pub ranges: &'a mut Ranges,
    pub rows: usize,
    pub is_small: bool,
    pub format: &'a Format,
    scope: ScopeId,
    rules: &'a [&'r Rule],
    budgets: &'a mut [Budget<'r>],
    wishes: &'a mut [Wishes],
}

impl Building<'_, '_> {
    pub fn manner(&self, id: Id) -> Manner {
        self.wishes[self.format.names[id].column].style.manner
    }

    /// Whether a rule may turn on where a row stands.
    pub fn has_index(&self) -> bool {
        self.format.has_index(self.scope)
    }

    /// Where a name's style would have its values, with room for `count` different ones.
    pub fn part(&self, id: Id, count: i128) -> Interval {
        let (style, range) = (self.wishes[self.format.names[id].column].style, self.ranges[id]);
        let usual = style.with_width(style.width.max(count)).window(range);
        match style.manner {
            Manner::Least => usual.meet(Interval::up_to(usual.least + count - 1)),
            Manner::Greatest | Manner::NearGreatest => {
                usual.meet(Interval::from(usual.greatest - count + 1))
            }
            Manner::Positions | Manner::Backwards | Manner::Few(_) => {
                style.with_width(count).window(usual)
            }
            _ => usual,
        }
    }

    /// The wishes for a name, which are drawn if there are none yet.
    pub fn wishes(&mut self, id: Id) -> &mut Vec<i128> {
        self.wishes[self.format.names[id].column].column(self.dice, self.ranges[id])
    }

    pub fn set(&mut self, id: Id, wishes: Vec<i128>) {
        self.wishes[self.format.names[id].column].built = wishes;
    }

    /// Moves the wishes for a name until they meet its total, if it has one. They stay in their
    /// order, and at least `gap` apart.
    pub fn fit_to_total(&mut self, id: Id, gap: i128) {
        let Self { budgets, wishes, dice, ranges, format, .. } = self;
        for budget in budgets.iter_mut().filter(|budget| *budget.term == Expression::Name(id)) {
            budget.fit(wishes[format.names[id].column].column(dice, ranges[id]), gap);
        }
    }

    /// Whether the rules of a row may let these names have these values.
    pub fn allows(&mut self, names: &[Id], values: &[i128]) -> bool {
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
