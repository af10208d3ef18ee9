//! Settles the sizes of a row before its other values, from what the rules allow.

use super::super::analysis::Role;
use super::super::{Id, Interval, Kind, ScopeId};
use super::maker::Maker;
use super::plan::{Demand, Plan};
use super::{Manner, Priority};

impl<'a> Maker<'a, '_> {
    /// The numbers of a row: first any that a limit is spent on, then the sizes, and then the rest.
    pub fn order(&self, scope: ScopeId) -> Vec<Id> {
        let format = self.format;
        let is_searched = |&id: &Id| match &format.names[id].kind {
            Kind::Total(..) | Kind::Index | Kind::Choice(_) => false,
            kind => !kind.is_text(),
        };
        let mut order =
            Vec::from_iter(format.scopes[scope].names.iter().copied().filter(is_searched));
        // Sizes that are to be least go first, as a large size that is chosen earlier may force
        // them up.
        let is_held_down =
            |id: Id| self.priority.is_some() && self.styles[id].manner == Manner::Least;
        order.sort_by_key(|&id| {
            (
                self.priority != Some(Priority::Name(id)),
                format.role(id) != Role::Size,
                !is_held_down(id),
            )
        });
        order
    }

    /// Keeps the row to its room and its tables to their caps, as far as the rules allow.
    pub fn keep_to_caps(&mut self, plan: &mut Plan<'a>) {
        let format = self.format;
        if !plan.order.iter().any(|&id| format.names[id].is_count) {
            return;
        }
        let capped = format.scopes.iter().zip(&self.caps).filter(|&(_, &cap)| cap < i128::MAX);
        let counts = capped.map(|(scope, &cap)| (&scope.count, cap));
        let counts =
            counts.filter(|(count, _)| format.common_scope(&count.names()) == Some(plan.scope));
        let bytes = (&format.analysis().row_bytes[plan.scope], plan.room);
        for (expression, cap) in Vec::from_iter(counts.chain([bytes])) {
            let range = expression.range(&self.ranges);
            if range.greatest > cap {
                self.prefer(plan, (expression, Interval::up_to(cap.max(range.least))));
            }
        }
    }

    /// Adds a demand to the row, unless the rules cannot meet it.
    fn prefer(&mut self, plan: &mut Plan<'a>, demand: Demand<'a>) {
        let before = self.ranges.mark();
        plan.demands.push(demand);
        if !self.narrow(&plan.rules, &plan.demands) {
            plan.demands.pop();
            self.ranges.undo(before);
        }
    }

    /// Raises the names that are to be greatest together, so that a limit which they share is
    /// balanced.
    pub fn balance_rivals(&mut self, plan: &Plan) {
        let (format, rivals) = (self.format, &self.format.analysis().rivals);
        let is_rising = |&id: &Id| {
            let competes = format.role(id) == Role::Size || rivals.contains(&id);
            competes && self.styles[id].manner.is_at_the_top() && !self.is_absent[id]
        };
        let mut rising = Vec::from_iter(plan.order.iter().copied().filter(is_rising));
        if matches!(self.priority, Some(Priority::Name(id)) if rising.contains(&id)) {
            return;
        }
        // When a limit stops some of the names, the others go on rising until another limit does.
        while rising.len() > 1 {
            self.raise_together(plan, &rising);
            let count = rising.len();
            rising.retain(|&id| self.ranges[id].greatest / 2 > self.ranges[id].least);
            if rising.len() == count {
                break;
            }
        }
    }

    /// Gives each total its part of a limit that they share, as in `sum(n) + sum(m) <= 10^5`.
    pub fn balance_totals(&mut self, plan: &Plan) {
        let shared = self.format.analysis().shared_totals.iter().map(|shared| shared.total);
        let totals = Vec::from_iter(shared.filter(|&id| self.format.names[id].scope == plan.scope));
        let before = self.ranges.mark();
        self.raise_together(plan, &totals);
        let parts = Vec::from_iter(
            totals.iter().map(|&id| (id, Interval::up_to(self.ranges[id].greatest))),
        );
        self.ranges.undo(before);
        parts.into_iter().for_each(|(id, part)| _ = self.ranges.narrow(id, part));
    }

    /// Water-filling: bisects for the highest level that all these names can reach, unless their
    /// own bound is lower, and makes it their least.
    fn raise_together(&mut self, plan: &Plan, names: &[Id]) {
        let tops = Vec::from_iter(names.iter().map(|&id| self.ranges[id].greatest));
        let [_, _, ..] = tops[..] else { return };
        let (mut reached, mut beyond) =
            (0, tops.iter().fold(0, |most, &top| top.max(most)).saturating_add(1));
        let mut level = beyond - 1;
        while level > reached {
            let before = self.ranges.mark();
            let mut floors =
                names.iter().zip(&tops).map(|(&id, &top)| (id, Interval::from(level.min(top))));
            if floors.all(|(id, floor)| self.ranges.narrow(id, floor))
                && self.narrow(&plan.rules, &plan.demands)
            {
                reached = level;
            } else {
                self.ranges.undo(before);
                beyond = level;
            }
            level = reached + (beyond - reached) / 2;
        }
    }
}
