//! Fills a table, with rows that are as wished, or else with the least rows that there are.

use super::super::{Id, Interval, Pattern, ScopeId, Table, ROOT};
use super::maker::{Maker, PATIENCE_FOR_A_ROW};
use super::plan::Plan;
use super::tactics::Tactic;
use super::{Aim, MOST_BYTES};

/// A table that could not be filled.
#[derive(Clone, Copy)]
pub struct Stuck {
    pub scope: ScopeId,
    pub rows: usize,
    /// How many of its rows were made.
    pub made: usize,
}

/// A failure names the table inside the row that caused it, if one did.
pub type Made = Result<(), Option<Stuck>>;

impl<'a> Maker<'a, '_> {
    /// Leaves an input of about `room` bytes at most in `values`.
    pub fn input(&mut self, room: usize) -> Made {
        let room = match self.aim {
            Aim::Varied { counts, .. } => 256 << counts.0,
            _ => room,
        };
        let made = self.table(Table::ROOT, 1, room as i128);
        made.map_err(|stuck| Some(stuck).filter(|stuck| stuck.scope != ROOT))
    }

    /// Fills a table, and leaves the totals over it in `ranges`.
    fn table(&mut self, table: Table, rows: usize, room: i128) -> Result<(), Stuck> {
        let (format, bytes) = (self.format, self.bytes);
        let mut stuck = Stuck { scope: table.scope, rows, made: 0 };
        // A row takes at least two bytes.
        if rows > (MOST_BYTES - bytes) / 2 {
            return Err(stuck);
        }
        let can_be_swept = rows > 1 && format.patterns_in(table.scope).next().is_some();
        let firsts: &[_] =
            if can_be_swept { &[Tactic::Wished, Tactic::Swept] } else { &[Tactic::Wished] };
        let (patience, earned) = (self.patience, PATIENCE_FOR_A_ROW * rows as i64);
        for &first in firsts {
            self.patience = patience + earned;
            let before = self.ranges.mark();
            let totals = self.fill(table, rows, room, first);
            self.ranges.undo(before);
            match totals {
                Ok(totals) => {
                    totals
                        .into_iter()
                        .for_each(|(id, sum)| self.ranges.set(id, Interval::point(sum)));
                    self.put_in_order(table, first);
                    return Ok(());
                }
                Err(failure) if failure.scope != table.scope => {
                    stuck = failure;
                    break;
                }
                Err(failure) => stuck.made = stuck.made.max(failure.made),
            }
            self.bytes = bytes;
        }
        // Each planned row added to the patience. These rows are dropped, so that is taken back.
        self.patience = self.patience.min(patience) - earned;
        Err(stuck)
    }

    /// Gives each total with its sum.
    fn fill(
        &mut self,
        table: Table,
        rows: usize,
        room: i128,
        first: Tactic,
    ) -> Result<Vec<(Id, i128)>, Stuck> {
        let (format, scope) = (self.format, table.scope);
        let stuck_at = |made| Stuck { scope, rows, made };
        let all_rows = if scope == ROOT { 0..1 } else { self.values.renew(format, table, rows) };
        if rows == 0 {
            return Ok(format.totals_over(scope).map(|(total, _)| (total, 0)).collect());
        }
        let mut plan = self.plan(scope, rows, room, first).ok_or(stuck_at(0))?;
        self.latest[scope] = Some(table);
        for (place, row) in all_rows.enumerate() {
            self.try_tactics(&mut plan, place, row, first)
                .map_err(|inner| inner.unwrap_or(stuck_at(place)))?;
        }
        if let Some((pattern, _)) =
            plan.trackers.iter().find(|(_, tracker)| tracker.final_objection().is_some())
        {
            self.obstacle = Some(pattern.line);
            return Err(stuck_at(0));
        }
        Ok(plan.budgets.iter().map(|budget| (budget.total, budget.spent)).collect())
    }

    /// Fills a table of the row. If its totals then break a rule, such as one about a remainder,
    /// the nearest that do not become its targets, and it is filled again with the same dice.
    pub fn inner_table(&mut self, plan: &mut Plan<'a>, table: Table, room: i128) -> Made {
        let (format, scope) = (self.format, &self.format.scopes[table.scope]);
        let count =
            scope.count.range(&self.ranges).only_value().filter(|_| self.is_chosen(&scope.only_in));
        let rows = match count {
            Some(count) => usize::try_from(count).or(Err(None))?,
            None if self.is_chosen(&scope.only_in) => return Err(None),
            None => 0,
        };
        let (before, dice, bytes) = (self.ranges.mark(), self.dice.clone(), self.bytes);
        self.table(table, rows, room).map_err(Some)?;
        let (filled, totals) =
            (self.ranges.mark(), Vec::from_iter(format.totals_over(table.scope).map(|(id, _)| id)));
        if totals.is_empty() || self.narrow(&plan.rules, &plan.demands) {
            return Ok(());
        }
        self.ranges.undo(filled);
        let sums = Vec::from_iter(totals.iter().map(|&id| self.ranges[id].least));
        self.ranges.undo(before);
        self.find_near(plan, &totals, &sums).then_some(()).ok_or(None)?;
        totals.iter().for_each(|&id| self.targets[id] = self.ranges[id].only_value());
        self.ranges.undo(before);
        let later_dice = std::mem::replace(self.dice, dice);
        self.bytes = bytes;
        let made = self.table(table, rows, room);
        *self.dice = later_dice;
        totals.iter().for_each(|&id| self.targets[id] = None);
        made.map_err(Some)
    }

    /// Shuffles a table that was swept, and sorts any that must be in order.
    fn put_in_order(&mut self, table: Table, first: Tactic) {
        let format = self.format;
        let is_shuffled = |pattern: &Pattern| !self.styles[pattern.names[0]].manner.is_in_order();
        let shuffles = first == Tactic::Swept
            && !format.has_index(table.scope)
            && format.patterns_in(table.scope).all(is_shuffled);
        if shuffles {
            let mut places = Vec::from_iter(0..self.values.rows(table).len());
            self.dice.shuffle(&mut places);
            self.values.select(format, table, &places);
        }
        let needs_mending =
            |pattern: &&Pattern| shuffles || format.names[pattern.names[0]].kind.is_text();
        for pattern in format.patterns_in(table.scope).filter(needs_mending) {
            pattern.law.mend(format, pattern, &mut self.values, table);
        }
    }
}
