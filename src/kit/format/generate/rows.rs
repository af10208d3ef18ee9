//! Draws the rows of one input.

use super::super::interval::tighten;
use super::super::pattern::Tracker;
use super::super::*;
use super::hints::Hints;
use super::manners::Manner;
use super::plan::Plan;
use super::{Aim, MOST_BYTES};
use crate::dice::{Dice, Size};

const TRIES_FOR_A_ROW: u32 = 12;
/// How many rows may fail in one input, beyond some for each that succeeds.
const MOST_FAILURES: i64 = 300;

/// An expression, and what it must be in for this row.
type Share<'a> = (&'a Expression, Interval);

pub struct Maker<'a, 'b> {
    pub format: &'a Format,
    pub dice: &'b mut Dice,
    pub aim: Aim,
    /// How many inputs have failed before this one.
    pub tries: u32,
    /// For each name, what is left of its range. Once it is drawn, that is one value.
    pub ranges: Vec<Interval>,
    /// For each name, how its values are wished for.
    pub styles: Vec<(Manner, Size)>,
    /// The rules and hints of each scope.
    pub rules: Vec<Vec<&'a Rule>>,
    /// The line of the latest rule that stood in the way.
    pub obstacle: Option<usize>,
    /// Roughly how many values have been tried.
    pub spent: i64,
    pub hints: Option<&'a Hints>,
    /// For each name, whether the choice of its `either` leaves it out.
    is_absent: Vec<bool>,
    failures_left: i64,
    /// At least this many bytes are written so far.
    pub bytes: usize,
}

/// One try at one row.
pub struct Draft<'a> {
    pub row: usize,
    /// After a failure, manners give way to plain draws.
    pub retry: u32,
    pub rules: Vec<&'a Rule>,
    pub shares: Vec<Share<'a>>,
    /// The bytes that it should keep to.
    pub room: i128,
}

impl<'a, 'b> Maker<'a, 'b> {
    pub fn new(
        format: &'a Format,
        hints: Option<&'a Hints>,
        dice: &'b mut Dice,
        aim: Aim,
        tries: u32,
    ) -> Self {
        let mut rules = vec![Vec::new(); format.scopes.len()];
        let all_rules = format.rules.iter().chain(hints.iter().flat_map(|hints| &hints.rules));
        all_rules.for_each(|rule| rules[rule.scope].push(rule));
        // At times all names share a manner, as when all must be large for a sum to overflow.
        let shared = dice.one_in(4).then(|| Manner::any(dice));
        let style = |name: &Name| match aim {
            Aim::Smallest => (Manner::Least, Size(1)),
            Aim::Largest { manner, .. } => (manner, Size::FULL),
            Aim::Varied { counts, values } => {
                let size = if name.is_size { counts } else { values };
                let size = if dice.one_in(5) { Size(dice.size().0.min(size.0)) } else { size };
                (shared.unwrap_or_else(|| Manner::any(dice)), size)
            }
        };
        let styles = format.names.iter().map(style).collect();
        Self {
            format,
            dice,
            aim,
            tries,
            ranges: format.ranges(),
            styles,
            rules,
            obstacle: None,
            spent: 0,
            hints,
            is_absent: vec![false; format.names.len()],
            failures_left: MOST_FAILURES,
            bytes: 0,
        }
    }

    pub fn input(&mut self) -> Option<Table> {
        let room = match self.aim {
            Aim::Varied { counts, .. } => 256 << counts.0,
            _ => MOST_BYTES as i128,
        };
        self.table(ROOT, 1, room)
    }

    pub fn known(&self) -> Vec<Option<i128>> {
        self.ranges.iter().map(|range| range.only_value()).collect()
    }

    /// Gives `None` after a failure, and notes the rule on `line` as its cause.
    pub fn blame_if(&mut self, has_failed: bool, line: usize) -> Option<()> {
        if has_failed {
            self.obstacle = Some(line);
        }
        (!has_failed).then_some(())
    }

    fn table(&mut self, scope: ScopeId, rows: usize, room: i128) -> Option<Table> {
        let (format, mut table) = (self.format, Table::empty(scope));
        if rows == 0 {
            for (total, _) in format.totals_over(scope) {
                self.ranges[total] = self.ranges[total].meet(Interval::point(0));
            }
            return Some(table);
        }
        let mut plan = self.plan(scope, rows)?;
        for row in 0..rows {
            table.push_row(format);
            let (bytes, mut retry) = (self.bytes, 0);
            while self.row(&mut plan, &mut table, row, retry, room / rows as i128).is_none() {
                (retry, self.bytes) = (retry + 1, bytes);
                self.failures_left -= 1;
                if retry == TRIES_FOR_A_ROW || scope == ROOT || self.failures_left < 0 {
                    return None;
                }
            }
            self.failures_left = MOST_FAILURES.min(self.failures_left + 4);
        }
        for budget in &plan.budgets {
            self.ranges[budget.total] = Interval::point(budget.spent);
        }
        format.scopes[scope].names.iter().for_each(|&id| self.ranges[id] = format.names[id].range);
        sort_strings(format, &mut table);
        Some(table)
    }

    /// One try at a row, and at all the tables inside it.
    fn row(
        &mut self,
        plan: &mut Plan<'a>,
        table: &mut Table,
        row: usize,
        retry: u32,
        room: i128,
    ) -> Option<()> {
        let (format, scope) = (self.format, &self.format.scopes[plan.scope]);
        self.open_row(plan, row, retry);
        let is_present = |names: &[Id]| names.iter().all(|&id| !self.is_absent[id]);
        let rules = plan.rules.iter().copied().filter(|rule| is_present(&rule.names)).collect();
        let mut budgets = Vec::from_iter(0..plan.budgets.len());
        budgets.retain(|&at| is_present(&plan.budgets[at].term.names()));
        let shares = budgets.iter().map(|&at| &plan.budgets[at]).map(|budget| match retry {
            0 | 1 => (budget.term, budget.share(self.dice, row, plan.rows)),
            _ => (budget.term, budget.limits(plan.rows - row - 1)),
        });
        let draft = Draft { row, retry, rules, shares: shares.collect(), room };

        for &id in &scope.names {
            *table.cell_mut(format, row, id) = Value::Missing;
        }
        for &id in &scope.names {
            if !self.is_absent[id] {
                *table.cell_mut(format, row, id) = self.value(id, plan, &draft, table)?;
            }
        }
        self.inner_tables(table, &draft)?;
        self.narrow(&draft.rules, &draft.shares)?;
        self.track(&mut plan.trackers, table, row)?;
        for at in budgets {
            let budget = &mut plan.budgets[at];
            budget.spent = budget.spent.saturating_add(budget.term.range(&self.ranges).least);
        }
        Some(())
    }

    /// Resets the ranges for a new row, and picks the line of each `either` in it.
    fn open_row(&mut self, plan: &mut Plan, row: usize, retry: u32) {
        for (&id, column) in self.format.scopes[plan.scope].names.iter().zip(&mut plan.columns) {
            let name = &self.format.names[id];
            self.is_absent[id] = !self.is_chosen(&name.only_in);
            self.ranges[id] = match name.kind {
                Kind::Index => Interval::point(row as i128 + 1),
                Kind::Choice(lines) => {
                    // Most inputs should have queries of every kind.
                    let is_orderly = matches!(
                        column.wishes.manner,
                        Manner::Least | Manner::Sorted | Manner::Runs
                    );
                    let wish = column.wishes.next(self.dice, row, column.range);
                    let is_mixed = retry > 0 || !is_orderly;
                    Interval::point(if is_mixed { self.dice.index(lines) as i128 } else { wish })
                }
                _ => column.range,
            };
        }
    }

    /// Adds a row to all the trackers, or to none if one objects.
    fn track(&mut self, trackers: &mut [Tracker], table: &Table, row: usize) -> Option<()> {
        let mut accepted = Vec::new();
        for tracker in trackers {
            let values = table.cells_of(self.format, row, &tracker.pattern.names);
            if let Some(values) = values.filter(|_| !is_sorted_later(self.format, tracker.pattern))
            {
                self.blame_if(tracker.objection(&values).is_some(), tracker.pattern.line)?;
                accepted.push((tracker, values));
            }
        }
        accepted.into_iter().for_each(|(tracker, values)| tracker.add(values));
        Some(())
    }

    fn is_chosen(&self, only_in: &Option<Choices>) -> bool {
        only_in.as_ref().is_none_or(|choices| {
            choices.lines.contains(&(self.ranges[choices.either].least as usize))
        })
    }

    fn inner_tables(&mut self, table: &mut Table, draft: &Draft) -> Option<()> {
        for place in table.places(draft.row) {
            let inner = table.children[place].scope;
            let scope = &self.format.scopes[inner];
            table.children[place] = Table::empty(inner);
            if self.is_chosen(&scope.only_in) {
                self.narrow(&draft.rules, &draft.shares)?;
                let rows = usize::try_from(scope.count.range(&self.ranges).only_value()?).ok();
                // A row takes at least two bytes.
                let rows = rows.filter(|&rows| rows <= (MOST_BYTES - self.bytes) / 2)?;
                let siblings = table.places(draft.row).len() as i128;
                table.children[place] = self.table(inner, rows, draft.room / siblings)?;
            }
        }
        Some(())
    }

    /// Narrows the ranges by the rules and the shares. `None` if they cannot all be met.
    pub fn narrow(&mut self, rules: &[&Rule], shares: &[Share]) -> Option<()> {
        for _ in 0..4 {
            let mut changed = false;
            self.spent += rules.len() as i64;
            for rule in rules {
                self.blame_if(!rule.comparison.may_hold(&self.ranges), rule.line)?;
                changed |= tighten(&mut self.ranges, |ranges, narrow| {
                    rule.comparison.demand(ranges, narrow)
                });
                self.blame_if(rule.names.iter().any(|&id| self.ranges[id].is_empty()), rule.line)?;
            }
            for &(term, share) in shares {
                changed |=
                    tighten(&mut self.ranges, |ranges, narrow| term.demand(share, ranges, narrow));
                if !term.range(&self.ranges).overlaps(share) {
                    return None;
                }
            }
            if !changed {
                break;
            }
        }
        Some(())
    }
}

/// Strings cannot be drawn in order, so they are sorted once all are there.
fn is_sorted_later(format: &Format, pattern: &Pattern) -> bool {
    let is_number = match &format.names[pattern.names[0]].kind {
        Kind::OneOf(values) => values[0].number().is_some(),
        kind => *kind == Kind::Integer,
    };
    !is_number && matches!(pattern.shape, Shape::Ordered { .. })
}

fn sort_strings(format: &Format, table: &mut Table) {
    for pattern in format.patterns_in(table.scope) {
        if !is_sorted_later(format, pattern) {
            continue;
        }
        let id = pattern.names[0];
        let cell = |row: &usize| table.cell(format, *row, id).clone();
        let rows: Vec<_> = (0..table.rows).filter(|row| cell(row) != Value::Missing).collect();
        let mut strings: Vec<_> = rows.iter().map(cell).collect();
        strings.sort();
        if matches!(pattern.shape, Shape::Ordered { rises: false, .. }) {
            strings.reverse();
        }
        for (row, string) in rows.into_iter().zip(strings) {
            *table.cell_mut(format, row, id) = string;
        }
    }
}
