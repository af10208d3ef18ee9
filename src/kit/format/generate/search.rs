//! Finds legal numbers for a row near their wishes, by branch and prune.
//!
//! A name is given a part of its range, and the rules narrow all the names. If that leaves nothing,
//! the whole part is skipped. Otherwise it is split, down to one value, and the next name follows.

use super::super::analysis::Role;
use super::super::draw::uniform;
use super::super::{Id, Interval, Kind, Name, Rule, Value};
use super::maker::Maker;
use super::plan::{Demand, Plan};
use super::tactics::Tactic;
use super::Manner;

/// A tracker rules out one value at a time, so its objection counts as this many dead ends.
const COST_OF_AN_OBJECTION: i64 = 64;
/// After this many dead ends, a wish is not near any legal row. Bisecting 64 bits takes about 128.
const FAR: i64 = 400;

/// One search through some names.
struct Search<'p, 'a> {
    plan: &'p mut Plan<'a>,
    names: &'p [Id],
    goal: Goal<'p>,
    patience: i64,
}

#[derive(Clone, Copy)]
enum Goal<'p> {
    /// The row at this place, by this tactic.
    Row(usize, Tactic),
    /// The first row at or after this one, in the order of a dictionary, for the names in it.
    Sweep(usize, &'p [(Id, i128)]),
    /// These values.
    Near(&'p [i128]),
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Up,
    Down,
}

impl<'a> Maker<'a, '_> {
    /// Narrows the ranges by the rules and the demands, and tells whether they can all be met.
    pub fn narrow(&mut self, rules: &[&Rule], demands: &[Demand]) -> bool {
        self.spent += 1 + rules.len() as i64;
        let applies = |rule: &&&Rule| rule.names.iter().all(|&id| !self.is_absent[id]);
        let outcome = self.ranges.settle(|ranges| {
            if let Some(rule) = rules.iter().filter(applies).find(|rule| !rule.narrow(ranges)) {
                return Err(Some(rule.line));
            }
            demands
                .iter()
                .all(|(term, wanted)| term.keep_in(*wanted, ranges))
                .then_some(())
                .ok_or(None)
        });
        self.obstacle = outcome.err().flatten().or(self.obstacle);
        outcome.is_ok()
    }

    /// Leaves each number of the row with one value, and tells whether it could.
    pub fn find_numbers(&mut self, plan: &mut Plan<'a>, place: usize, tactic: Tactic) -> bool {
        let order = std::mem::take(&mut plan.order);
        let is_found = match tactic {
            Tactic::Swept => self.sweep(plan, &order, place),
            _ => self.run(plan, &order, Goal::Row(place, tactic), FAR),
        };
        plan.order = order;
        is_found
    }

    /// Leaves each of these names with a legal value near its wish, and tells whether it could.
    pub fn find_near(&mut self, plan: &mut Plan<'a>, names: &[Id], wishes: &[i128]) -> bool {
        self.run(plan, names, Goal::Near(wishes), FAR)
    }

    /// Goes on through all the rows that there are from where the latest sweep stopped, and then
    /// from the start. So a table is stuck only when it has no row left, or no patience.
    fn sweep(&mut self, plan: &mut Plan<'a>, order: &[Id], place: usize) -> bool {
        let is_tracked =
            |id: &Id| plan.trackers.iter().any(|(pattern, _)| pattern.names.contains(id));
        let (tracked, others): (Vec<Id>, Vec<Id>) = order.iter().partition(|id| is_tracked(id));
        let (names, cursor) = ([&tracked[..], &others].concat(), std::mem::take(&mut plan.cursor));
        let start = Vec::from_iter(tracked.iter().map(|&id| (id, i128::MIN)));
        let is_found =
            [&cursor, &start].into_iter().filter(|from| from.len() == start.len()).any(|from| {
                let patience = self.patience;
                self.run(plan, &names, Goal::Sweep(place, from), patience)
            });
        plan.cursor = tracked.into_iter().map(|id| (id, self.ranges[id].least)).collect();
        is_found
    }

    fn run(&mut self, plan: &mut Plan<'a>, names: &[Id], goal: Goal, patience: i64) -> bool {
        let mut search = Search { plan, names, goal, patience };
        let is_found = self.search(&mut search, 0);
        if let Goal::Sweep(..) = goal {
            self.patience = search.patience;
        }
        is_found
    }

    fn search(&mut self, search: &mut Search<'_, 'a>, at: usize) -> bool {
        let Some(&id) = search.names.get(at) else { return true };
        if self.is_absent[id] {
            return self.search(search, at + 1);
        }
        let range = self.room_for(id, search.plan);
        let wish = match search.goal {
            _ if range.is_empty() => return false,
            Goal::Near(wishes) => range.nearest(wishes[at]),
            Goal::Sweep(_, from) if at < from.len() => {
                let is_at_the_cursor =
                    from[..at].iter().all(|&(id, value)| self.ranges[id].least == value);
                let first = if is_at_the_cursor { from[at].1 } else { range.least };
                return self.branch(search, at, range.meet(Interval::from(first)), Way::Up);
            }
            Goal::Sweep(place, _) => self.wish(id, search.plan, place, Tactic::Wished, range),
            Goal::Row(place, tactic) => self.wish(id, search.plan, place, tactic, range),
        };
        self.branch(search, at, Interval::point(wish), Way::Up)
            || self.branch(search, at, Interval::new(range.least, wish - 1), Way::Down)
            || self.branch(search, at, Interval::new(wish + 1, range.greatest), Way::Up)
    }

    /// Looks through a `part` of one name's range, from one end to the other.
    fn branch(&mut self, search: &mut Search<'_, 'a>, at: usize, part: Interval, way: Way) -> bool {
        let (id, before) = (search.names[at], self.ranges.mark());
        let part = self.format.names[id].kind.choices_within(part);
        if part.is_empty() || search.patience < 0 {
            return false;
        }
        if self.ranges.narrow(id, part) && self.narrow(&search.plan.rules, &search.plan.demands) {
            let range = self.ranges[id];
            let is_found = match range.only_value() {
                Some(value)
                    if self.format.names[id]
                        .kind
                        .choices_within(Interval::point(value))
                        .is_empty() =>
                {
                    false
                }
                Some(_) => self.is_unopposed(id, search) && self.search(search, at + 1),
                None => {
                    split(range, way).into_iter().any(|part| self.branch(search, at, part, way))
                }
            };
            if is_found {
                return true;
            }
        }
        self.ranges.undo(before);
        search.patience -= 1;
        false
    }

    /// The range of a name, less what its patterns rule out at either end.
    fn room_for(&self, id: Id, plan: &mut Plan) -> Interval {
        let whole = plan.wishes[self.format.names[id].column].whole;
        let own = plan.trackers.iter_mut().filter(|(pattern, _)| pattern.names == [id]);
        own.fold(self.ranges[id], |range, (_, tracker)| range.meet(tracker.room(whole)))
    }

    /// Asks the trackers of a name's patterns, once all their names have a value.
    fn is_unopposed(&mut self, id: Id, search: &mut Search) -> bool {
        for (pattern, tracker) in
            search.plan.trackers.iter_mut().filter(|(pattern, _)| pattern.names.contains(&id))
        {
            let is_number =
                |id: &&Id| !self.is_absent[**id] && !self.format.names[**id].kind.is_text();
            let numbers = pattern
                .names
                .iter()
                .filter(is_number)
                .filter_map(|&id| self.ranges[id].only_value());
            self.tuple.clear();
            self.tuple.extend(numbers.map(Value::Number));
            if self.tuple.len() == pattern.names.len() && tracker.objection(&self.tuple).is_some() {
                self.obstacle = Some(pattern.line);
                search.patience -=
                    if let Goal::Sweep(..) = search.goal { 0 } else { COST_OF_AN_OBJECTION };
                return false;
            }
        }
        true
    }

    fn wish(
        &mut self,
        id: Id,
        plan: &mut Plan,
        place: usize,
        tactic: Tactic,
        range: Interval,
    ) -> i128 {
        let name = &self.format.names[id];
        let wishes = &mut plan.wishes[name.column];
        let keeps_its_wish =
            self.aim.is_large() && (self.format.role(id) == Role::Size || self.format.is_lone(id));
        match (&name.kind, tactic) {
            (Kind::OneOf(values), _) if !keeps_its_wish => {
                let chosen = self.choose(wishes, place, tactic, values.len());
                range.nearest(values[chosen].number().unwrap_or(0))
            }
            (_, Tactic::Redrawn(times)) if !keeps_its_wish || times > Tactic::WIDEST / 2 => {
                uniform(self.dice, Tactic::widened(wishes.style, times).window(range))
            }
            _ => {
                let is_an_echo = matches!(wishes.style.manner, Manner::Echo | Manner::Variation);
                let other = if is_an_echo { self.other_number(id) } else { None };
                // A size keeps to its window, as the whole input grows with it.
                let other = other
                    .filter(|&other| !name.is_count || other < wishes.style.window(range).greatest);
                wishes.next(self.dice, place, range, other)
            }
        }
    }

    /// Some recent number of the input, or the sum of two. A size takes after another size.
    fn other_number(&mut self, id: Id) -> Option<i128> {
        let (format, is_count) = (self.format, self.format.names[id].is_count);
        let mut any = || {
            let other = self.dice.index(format.names.len());
            let Name { scope, kind, .. } = &format.names[other];
            let is_number = matches!(kind, Kind::Integer | Kind::Length(_));
            if !is_number || (is_count && !format.names[other].is_count) {
                return None;
            }
            let rows = self.values.rows(self.latest[*scope]?);
            let earlier =
                self.values.number(other, rows.start + self.dice.index(rows.len().max(1)));
            self.ranges[other].only_value().or(earlier)
        };
        let [first, second] = [(); 2].map(|()| (0..6).find_map(|_| any()));
        if !is_count && self.dice.one_in(6) {
            Some(first? + second?)
        } else {
            first
        }
    }
}

/// The nearest value, and then the nearer and the further half of the others.
fn split(Interval { least, greatest }: Interval, way: Way) -> [Interval; 3] {
    let middle = least + (greatest - least) / 2;
    match way {
        Way::Up => [(least, least), (least + 1, middle), (middle + 1, greatest)],
        Way::Down => [(greatest, greatest), (middle + 1, greatest - 1), (least, middle)],
    }
    .map(|(least, greatest)| Interval::new(least, greatest))
}

impl Kind {
    /// The least range that holds all that `part` has of a choice of numbers.
    fn choices_within(&self, part: Interval) -> Interval {
        let Self::OneOf(values) = self else { return part };
        let within = values.iter().filter_map(Value::number).filter(|&value| part.contains(value));
        within.map(Interval::point).reduce(Interval::join).unwrap_or(Interval::EMPTY)
    }
}
