//! Makes the rows of one input, and the tables inside each.

use super::super::rules::distinct::NumberHasher;
use super::super::*;
use super::plan::{Plan, Strategy};
use super::strings::{favourites, fill_quotas, spell, Spelling};
use super::styles::{self, Manner, Style};
use super::wishes::Wishes;
use super::{sizes, Aim, Spend, MOST_BYTES};
use crate::dice::Dice;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// How many tables may fail in one input, beyond one for each row that succeeds.
const MOST_FAILED_TABLES: i64 = 200;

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

/// A table that could not be filled.
#[derive(Clone, Copy)]
pub struct Stuck {
    pub scope: ScopeId,
    pub rows: usize,
    /// How many of its rows were made.
    pub made: usize,
}

/// A failure names the table inside the row that caused it, if one did.
type Made = Result<(), Option<Stuck>>;

pub struct Maker<'a, 'b> {
    pub format: &'a Format,
    pub dice: &'b mut Dice,
    pub aim: Aim,
    /// `None` unless the aim is large.
    pub spend: Option<Spend>,
    pub values: Values,
    /// For each name, what is left of its range. Once it is found, that is one value.
    pub ranges: Ranges,
    /// For each name.
    pub styles: Vec<Style>,
    /// For each name, whether the choice of its `either` leaves it out.
    pub is_absent: Vec<bool>,
    /// For each name that is a total, any value that it must come to exactly.
    pub targets: Vec<Option<i128>>,
    /// For each scope, its rules with those that are implied.
    pub rules: Vec<Vec<&'a Rule>>,
    /// For each scope, the most rows to aim at.
    pub caps: Vec<i128>,
    /// For each scope, the table that was begun last.
    pub latest: Vec<Option<Table>>,
    /// Kept for its memory.
    pub tuple: Vec<Value>,
    /// The line of the latest rule that stood in the way.
    pub obstacle: Option<usize>,
    /// Roughly how many values have been tried.
    pub spent: i64,
    /// The strings of this test so far.
    strings: Vec<Rc<[u8]>>,
    /// A hash of the latest test so far, and those of the earlier tests of a pack.
    test: NumberHasher,
    tests: HashSet<u64>,
    /// At least this many bytes are written so far.
    bytes: usize,
    failures_left: i64,
}

impl<'a, 'b> Maker<'a, 'b> {
    pub fn new(format: &'a Format, dice: &'b mut Dice, aim: Aim, ceilings: &[i128]) -> Self {
        let mut rules = vec![Vec::new(); format.scopes.len()];
        format
            .rules
            .iter()
            .chain(&format.outlook().implied)
            .for_each(|rule| rules[rule.scope].push(rule));
        let spend = match aim {
            Aim::Largest(_, spend) => Some(spend),
            Aim::Mixed => {
                Some(dice.pick(&[vec![Spend::Evenly; 2], format.ways_to_spend()].concat()))
            }
            _ => None,
        };
        let mut styles = styles::choose(format, dice, aim, spend);
        if let Aim::Pack(tests) = aim {
            let count =
                format.outlook().tests.iter().flat_map(|&scope| format.scopes[scope].count.names());
            count.for_each(|id| {
                styles[id] =
                    Style { manner: Manner::Greatest, ..styles[id].with_width(tests as i128) }
            });
        }
        Self {
            caps: sizes::caps(format, dice, aim, spend, ceilings),
            format,
            dice,
            aim,
            spend,
            values: Values::new(format),
            ranges: format.ranges(),
            styles,
            is_absent: vec![false; format.names.len()],
            targets: vec![None; format.names.len()],
            rules,
            latest: vec![None; format.scopes.len()],
            tuple: Vec::new(),
            obstacle: None,
            spent: 0,
            strings: Vec::new(),
            test: NumberHasher::default(),
            tests: HashSet::new(),
            bytes: 0,
            failures_left: MOST_FAILED_TABLES,
        }
    }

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
        let can_be_packed = rows > 1 && format.patterns_in(table.scope).next().is_some();
        for strategy in
            [Strategy::AsWished, Strategy::Packed].into_iter().take(1 + usize::from(can_be_packed))
        {
            let before = self.ranges.mark();
            let totals = self.fill(table, rows, room, strategy);
            self.ranges.undo(before);
            match totals {
                Ok(totals) => {
                    totals
                        .into_iter()
                        .for_each(|(id, sum)| self.ranges.set(id, Interval::point(sum)));
                    self.put_in_order(table, strategy);
                    return Ok(());
                }
                Err(failure) if failure.scope != table.scope => return Err(failure),
                Err(failure) => stuck.made = stuck.made.max(failure.made),
            }
            (self.bytes, self.failures_left) = (bytes, self.failures_left - 1);
        }
        Err(stuck)
    }

    /// Gives each total with its sum.
    fn fill(
        &mut self,
        table: Table,
        rows: usize,
        room: i128,
        strategy: Strategy,
    ) -> Result<Vec<(Id, i128)>, Stuck> {
        let (format, scope) = (self.format, table.scope);
        let stuck_at = |made| Stuck { scope, rows, made };
        let all_rows = if scope == ROOT { 0..1 } else { self.values.renew(format, table, rows) };
        if rows == 0 {
            return Ok(format.totals_over(scope).map(|(total, _)| (total, 0)).collect());
        }
        let mut plan = self.plan(scope, rows, room, strategy).ok_or(stuck_at(0))?;
        self.latest[scope] = Some(table);
        for (place, row) in all_rows.enumerate() {
            self.try_tactics(&mut plan, place, row, strategy)
                .map_err(|inner| inner.unwrap_or(stuck_at(place)))?;
            self.failures_left = MOST_FAILED_TABLES.min(self.failures_left + 1);
        }
        if let Some((pattern, _)) =
            plan.trackers.iter().find(|(_, tracker)| tracker.final_objection().is_some())
        {
            self.obstacle = Some(pattern.line);
            return Err(stuck_at(0));
        }
        Ok(plan.budgets.iter().map(|budget| (budget.total, budget.spent)).collect())
    }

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

    fn try_tactics(
        &mut self,
        plan: &mut Plan<'a>,
        place: usize,
        row: usize,
        strategy: Strategy,
    ) -> Made {
        // Strings cannot be swept, so they are drawn as long as a coupon collector would need.
        let is_of_strings = |pattern: &Pattern| {
            pattern.names.iter().any(|&id| self.format.names[id].kind.is_text())
        };
        let has_strings = plan.trackers.iter().any(|(pattern, _)| is_of_strings(pattern));
        let last_redraws = std::iter::repeat_n(
            Tactic::Redrawn(Tactic::MOST_REDRAWS),
            if has_strings { 50 + 10 * plan.rows } else { 4 },
        );
        let first = if strategy == Strategy::Packed { Tactic::Swept } else { Tactic::Wished };
        // A packed test has new styles each time, so it is worth wishing for again.
        let first = std::iter::repeat_n(first, if self.is_packing(plan.scope) { 6 } else { 1 });
        let redraws = (1..=Tactic::MOST_REDRAWS).map(Tactic::Redrawn);
        let tactics = first.chain(redraws).chain([Tactic::Swept]).chain(last_redraws);

        // A large table costs too much to be tried often.
        let (mut inner, mut tables_left) = (None, if self.spend.is_some() { 2 } else { 6 });
        for tactic in tactics {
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

    fn is_chosen(&self, only_in: &Option<Choices>) -> bool {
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

    fn string(&mut self, id: Id, letters: &[u8], style: Style, tactic: Tactic) -> Option<Rc<[u8]>> {
        let format = self.format;
        let length = usize::try_from(self.ranges[format.length_of(id)].least).ok();
        let length = length.filter(|&length| length < MOST_BYTES - self.bytes)?;
        let quota =
            |(count, set): (Id, _)| (set, self.ranges[count].least.min(length as i128) as usize);
        let quotas: Vec<(&[u8], _)> = format.counted_sets(id).map(quota).collect();
        let counted = Vec::from_iter(quotas.iter().flat_map(|(set, _)| set.iter().copied()));
        let style =
            if let Tactic::Redrawn(times) = tactic { Tactic::widened(style, times) } else { style };

        let recent =
            self.strings.len() - self.dice.index(self.strings.len() + 1) * self.dice.index(2);
        let other =
            self.strings[..recent].last().or(self.strings.first()).map_or(&[][..], |other| other);
        let other = if other
            .iter()
            .take(64)
            .all(|letter| letters.contains(letter) && !counted.contains(letter))
        {
            other
        } else {
            &[]
        };
        let mut text =
            spell(self.dice, style.manner, &favourites(style, letters, &counted), length, other);
        fill_quotas(self.dice, &mut text, letters, &quotas);
        for pattern in format.patterns.iter().filter(|pattern| pattern.names == [id]) {
            pattern.law.respell(
                &mut text,
                &mut Spelling { dice: self.dice, manner: style.manner, letters, counted: &counted },
            );
            if pattern.law.flaw(&text).is_some() {
                self.obstacle = Some(pattern.line);
                return None;
            }
        }
        // Sets that overlap may not have got just their quotas. The rules will say if that matters.
        for (count, _) in format.counted_sets(id) {
            self.ranges.set(count, Interval::point(format.measured(count, &text)));
        }
        self.spent += length as i64 / 16;
        self.strings.push(text.into());
        self.strings.last().cloned()
    }

    /// Fills a table of the row. If its totals then break a rule, such as one about a remainder, the
    /// nearest that do not become its targets, and it is filled again with the same dice.
    fn inner_table(&mut self, plan: &mut Plan<'a>, table: Table, room: i128) -> Made {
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

    /// Shuffles a table that was packed, and sorts any that must be in order.
    fn put_in_order(&mut self, table: Table, strategy: Strategy) {
        let format = self.format;
        let is_shuffled = |pattern: &Pattern| !self.styles[pattern.names[0]].manner.is_in_order();
        let shuffles = strategy == Strategy::Packed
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
