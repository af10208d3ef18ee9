//! Makes one row of a table, by one tactic after another.

use super::super::rules::distinct::NumberHasher;
use super::super::*;
use super::maker::Maker;
use super::plan::{Plan, Strategy};
use super::styles::{self, Manner, Style};
use super::tables::Made;
use super::wishes::Wishes;
use super::{Aim, MOST_BYTES};
use std::hash::{Hash, Hasher};

/// One try at one row.
#[derive(Clone, Copy, PartialEq)]
pub enum Tactic {
    Wished,
    /// With uniform values, from a window that grows with the number of the try.
    Redrawn(u32),
    /// With the next row that is still free.
    Swept,
}

impl Tactic {
    pub const MOST_REDRAWS: u32 = 8;

    pub fn widened(style: Style, times: u32) -> Style {
        let factor = if times < Self::MOST_REDRAWS { 1 << (times * times / 2) } else { i128::MAX };
        Style {
            manner: Manner::Uniform,
            ..style.with_width(style.width.max(2).saturating_mul(factor))
        }
    }

    /// Whether a row is still held to its fair share of each total.
    fn is_fair(self) -> bool {
        matches!(self, Self::Wished | Self::Redrawn(1))
    }
}

impl<'a> Maker<'a, '_> {
    fn is_packing(&self, scope: ScopeId) -> bool {
        matches!(self.aim, Aim::Pack(_)) && self.format.outlook().tests == Some(scope)
    }

    /// Gives the next test of a pack styles of its own.
    fn restyle(&mut self, plan: &mut Plan) {
        self.styles = styles::choose(self.format, self.dice, self.aim, self.spend);
        self.strings.clear();
        self.test = NumberHasher::default();
        for (&id, wishes) in self.format.scopes[plan.scope].names.iter().zip(&mut plan.wishes) {
            *wishes = Wishes::new(self.styles[id], wishes.whole, 1);
        }
    }

    pub fn try_tactics(
        &mut self,
        plan: &mut Plan<'a>,
        place: usize,
        row: usize,
        strategy: Strategy,
    ) -> Made {
        let first = if strategy == Strategy::Packed { Tactic::Swept } else { Tactic::Wished };
        // A packed test has new styles each time, so it is worth wishing for again.
        let first = std::iter::repeat_n(first, if self.is_packing(plan.scope) { 6 } else { 1 });
        let redraws = (1..=Tactic::MOST_REDRAWS).map(Tactic::Redrawn);
        let widest = Tactic::Redrawn(Tactic::MOST_REDRAWS);
        let mut tactics = first.chain(redraws).chain([Tactic::Swept]).chain([widest; 4]);
        // Strings cannot be swept, so they are drawn as long as a coupon collector would need.
        let mut coupons = std::iter::repeat_n(widest, 50 + 10 * plan.rows);

        // A large table costs too much to be tried often.
        let (mut inner, mut tables_left) = (None, if self.spend.is_some() { 2 } else { 6 });
        while let Some(tactic) =
            tactics.next().or_else(|| coupons.next().filter(|_| self.is_stuck_on_a_string(plan)))
        {
            let (before, bytes) = (self.ranges.mark(), self.bytes);
            let made = self.row(plan, place, row, tactic);
            self.ranges.undo(before);
            let Err(stuck) = made else { return Ok(()) };
            (self.bytes, inner) = (bytes, stuck.or(inner));
            tables_left -= usize::from(stuck.is_some());
            plan.patience -= 1;
            if tables_left == 0 || self.failures_left < 0 || plan.patience < 0 {
                break;
            }
        }
        Err(inner)
    }

    fn is_stuck_on_a_string(&self, plan: &Plan) -> bool {
        let is_text = |&id: &Id| self.format.names[id].kind.is_text();
        let mut patterns = plan.trackers.iter().map(|(pattern, _)| pattern);
        patterns.any(|each| Some(each.line) == self.obstacle && each.names.iter().any(is_text))
    }

    /// One try at a row, and at all the tables inside it.
    fn row(&mut self, plan: &mut Plan<'a>, place: usize, row: usize, tactic: Tactic) -> Made {
        let is_a_packed_test = self.is_packing(plan.scope);
        if is_a_packed_test {
            self.restyle(plan);
        }
        self.open_row(plan, place, tactic);
        self.narrow(&plan.rules, &plan.demands).then_some(()).ok_or(None)?;
        self.keep_to_caps(plan);
        let is_balanced = self.spend.is_some()
            && tactic.is_fair()
            && !plan.rules.is_empty() | !plan.demands.is_empty();
        if is_balanced {
            self.balance_sizes(plan);
        }
        self.find_numbers(plan, place, tactic).then_some(()).ok_or(None)?;
        self.write_row(plan, place, row, tactic).ok_or(None)?;

        let children = &self.format.scopes[plan.scope].children;
        if is_balanced && !children.is_empty() {
            self.balance_totals(plan);
        }
        for &scope in children {
            self.inner_table(
                plan,
                Table { scope, parent: row },
                plan.room / children.len() as i128,
            )?;
        }
        // A test that the pack has already is made again, unless there seem to be no others.
        let is_a_repeat = is_a_packed_test && !self.tests.insert(self.test.finish());
        if is_a_repeat && tactic == Tactic::Wished {
            return Err(None);
        }
        self.close_row(plan, row).ok_or(None)
    }

    /// Picks the line of each `either` in a new row, and gives the row its part of each total.
    fn open_row(&mut self, plan: &mut Plan<'a>, place: usize, tactic: Tactic) {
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
            if let Aim::Pack(_) = self.aim {
                value.hash(&mut self.test);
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
