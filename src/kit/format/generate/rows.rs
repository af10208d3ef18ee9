//! Makes one row of a table: first its choices, then its numbers, its strings and its inner tables.

use super::super::{Choices, Interval, Kind, Table, Value};
use super::maker::Maker;
use super::plan::Plan;
use super::tables::Made;
use super::tactics::Tactic;
use super::wishes::Wishes;
use super::{Aim, Manner, MOST_BYTES};

impl<'a> Maker<'a, '_> {
    /// One try at the row at `place` in its table, which is the row `row` of its scope.
    pub fn row(&mut self, plan: &mut Plan<'a>, place: usize, row: usize, tactic: Tactic) -> Made {
        let is_a_test_of_a_pack = self.is_packing(plan.scope);
        if is_a_test_of_a_pack {
            self.begin_test(plan);
        }
        self.choose_lines(plan, place, tactic);
        self.share_totals(plan, place, tactic);
        if !self.narrow(&plan.rules, &plan.demands) {
            return Err(None);
        }
        self.keep_to_caps(plan);
        let has_limits = !plan.rules.is_empty() || !plan.demands.is_empty();
        let is_balanced = self.aim.is_large() && tactic.is_fair() && has_limits;
        if is_balanced {
            self.balance_rivals(plan);
        }
        if !self.find_numbers(plan, place, tactic) {
            return Err(None);
        }
        self.write_row(plan, place, row, tactic).ok_or(None)?;

        let children = &self.format.scopes[plan.scope].children;
        if is_balanced && !children.is_empty() {
            self.balance_totals(plan);
        }
        for &scope in children {
            let room = plan.room / children.len() as i128;
            self.inner_table(plan, Table { scope, parent: row }, room)?;
        }
        // A test that the pack has already is made again, unless there seem to be no others.
        let is_a_repeat = is_a_test_of_a_pack && !self.seen_tests.end_test();
        if is_a_repeat && tactic == Tactic::Wished {
            return Err(None);
        }
        self.close_row(plan, row).ok_or(None)
    }

    /// Numbers a new row, and picks the line of each `either` in it.
    fn choose_lines(&mut self, plan: &mut Plan<'a>, place: usize, tactic: Tactic) {
        for (&id, wishes) in self.format.scopes[plan.scope].names.iter().zip(&mut plan.wishes) {
            let name = &self.format.names[id];
            self.is_absent[id] = !self.is_chosen(&name.only_in);
            match name.kind {
                Kind::Index => self.ranges.set(id, Interval::point(place as i128 + 1)),
                Kind::Choice(lines) => {
                    // Most inputs should have queries of every kind.
                    let is_orderly = matches!(wishes.style.manner, Manner::Sorted | Manner::Runs)
                        || self.aim == Aim::Smallest;
                    let line = if is_orderly {
                        self.choose(wishes, place, tactic, lines)
                    } else {
                        self.dice.index(lines)
                    };
                    self.ranges.set(id, Interval::point(line as i128));
                }
                _ => {}
            }
        }
    }

    /// Gives the row its part of each total.
    fn share_totals(&mut self, plan: &mut Plan<'a>, place: usize, tactic: Tactic) {
        plan.demands.clear();
        for budget in plan.budgets.iter().filter(|budget| budget.is_in_row(&self.is_absent)) {
            let (term, rows) = (budget.term, plan.rows);
            let part = if tactic.is_fair() {
                budget.share(self.dice, place, rows)
            } else {
                budget.limits(rows - place - 1)
            };
            plan.demands.push((term, part));
        }
    }

    /// A place in a list of `count` choices.
    pub fn choose(
        &mut self,
        wishes: &mut Wishes,
        place: usize,
        tactic: Tactic,
        count: usize,
    ) -> usize {
        match tactic {
            Tactic::Wished => wishes.next_choice(self.dice, place, count),
            _ => self.dice.index(count),
        }
    }

    pub fn is_chosen(&self, only_in: &Option<Choices>) -> bool {
        only_in.as_ref().is_none_or(|choices| {
            choices.lines.contains(&(self.ranges[choices.either].least as usize))
        })
    }

    /// Stores the numbers that were found, and makes the words and strings.
    fn write_row(
        &mut self,
        plan: &mut Plan,
        place: usize,
        row: usize,
        tactic: Tactic,
    ) -> Option<()> {
        let format = self.format;
        for (&id, wishes) in format.scopes[plan.scope].names.iter().zip(&mut plan.wishes) {
            let (value, bytes) = match &format.names[id].kind {
                _ if self.is_absent[id] => (None, 0),
                Kind::Text(letters) => {
                    let text = self.string(id, letters, wishes.style, tactic)?;
                    let bytes = text.len() + 1;
                    (Some(Value::Text(text)), bytes)
                }
                kind @ Kind::OneOf(words) if kind.is_text() => {
                    (Some(words[self.choose(wishes, place, tactic, words.len())].clone()), 2)
                }
                Kind::Integer | Kind::OneOf(_) | Kind::Choice(_) => {
                    (Some(Value::Number(self.ranges[id].least)), 2)
                }
                _ => (None, 0),
            };
            if let Aim::Pack { .. } = self.aim {
                self.seen_tests.add(&value);
            }
            self.values.set(id, row, value);
            self.bytes = Some(self.bytes + bytes).filter(|&bytes| bytes <= MOST_BYTES)?;
        }
        Some(())
    }

    /// Checks the finished row, and adds it to the trackers and the totals.
    fn close_row(&mut self, plan: &mut Plan, row: usize) -> Option<()> {
        self.narrow(&plan.rules, &plan.demands).then_some(())?;
        for (pattern, tracker) in &mut plan.trackers {
            if pattern.load(&self.values, row, &mut self.tuple)
                && tracker.objection(&self.tuple).is_some()
            {
                self.obstacle = Some(pattern.line);
                return None;
            }
        }
        for (pattern, tracker) in &mut plan.trackers {
            if pattern.load(&self.values, row, &mut self.tuple) {
                tracker.add(&self.tuple);
            }
        }
        for budget in plan.budgets.iter_mut().filter(|budget| budget.is_in_row(&self.is_absent)) {
            budget.spent = budget.spent.saturating_add(budget.term.range(&self.ranges).least);
        }
        Some(())
    }
}
