//! What is settled for a whole table before its first row is made.

use super::super::rules::total::{Budget, Sharing};
use super::super::rules::{Outside, Tracker};
use super::super::{Choices, Expression, Id, Interval, Kind, Name, Pattern, Rule, ScopeId};
use super::maker::Maker;
use super::tactics::Tactic;
use super::wishes::Wishes;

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
}

impl<'a> Maker<'a, '_> {
    /// Narrows the names of `scope` to what holds in every row, until that is undone.
    pub fn plan(
        &mut self,
        scope: ScopeId,
        rows: usize,
        room: i128,
        first: Tactic,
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
        if first == Tactic::Wished && rows > 1 {
            self.build_columns(scope, rows, &rules, &mut budgets, &mut wishes);
        }
        let tracked = |pattern: &'a Pattern| {
            let outside = Outside { known: &self.ranges.known(), rows: Some(rows) };
            Some((pattern, pattern.law.tracker(format, pattern, outside)?))
        };
        let trackers = format.patterns_in(scope).filter_map(tracked).collect();
        let order = self.order(scope);
        let (demands, cursor, room) = (Vec::new(), Vec::new(), room / rows as i128);
        Some(Plan { scope, rows, room, rules, demands, order, wishes, trackers, budgets, cursor })
    }

    fn budget(&mut self, total: Id, term: &'a Expression, rows: usize) -> Budget<'a> {
        let mut terms = term.range(&self.ranges);
        if self.format.may_be_missing(&term.names()) {
            terms = terms.join(Interval::point(0));
        }
        let mut shared = self.format.analysis().shared_totals.iter();
        let has_fewest_rows =
            shared.any(|shared| shared.total == total && rows as i128 <= shared.fewest_rows);
        let sharing =
            if self.aim.is_large() && has_fewest_rows { Sharing::Greedy } else { Sharing::Even };
        let (allowed, target) = (self.ranges[total], self.targets[total]);
        Budget { total, term, spent: 0, allowed, target, terms, sharing }
    }
}
