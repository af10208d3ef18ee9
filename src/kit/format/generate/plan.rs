//! What is settled for a whole table before its first row is drawn.

use super::super::pattern::Tracker;
use super::super::*;
use super::manners::{distinct, uniform, window, Manner, Wishes};
use super::rows::Maker;
use super::strings::Speller;
use super::{graphs, Aim};
use crate::dice::Dice;

pub struct Plan<'a> {
    pub scope: ScopeId,
    pub rows: usize,
    /// The rules that the ranges do not settle.
    pub rules: Vec<&'a Rule>,
    pub columns: Vec<Column>,
    pub trackers: Vec<Tracker<'a>>,
    pub budgets: Vec<Budget<'a>>,
}

pub struct Column {
    /// Its range in every row.
    pub range: Interval,
    pub wishes: Wishes,
    pub speller: Option<Speller>,
    /// A wish for each row, where a pattern needs the column built as a whole.
    pub built: Vec<i128>,
    /// For an end of an edge, which must be just as built: the column of the other end.
    pub other_end: Option<usize>,
}

/// A total, and how its rows share it.
pub struct Budget<'a> {
    pub total: Id,
    pub term: &'a Expression,
    pub spent: i128,
    allowed: Interval,
    terms: Interval,
    sharing: Sharing,
}

#[derive(Clone, Copy)]
enum Sharing {
    Even,
    Uneven,
    /// From this row on, each takes all that it can.
    GreedyFrom(usize),
}

impl Budget<'_> {
    /// What this row's term must be in, for the rows after it to have a chance.
    pub fn limits(&self, rows_after: usize) -> Interval {
        let (left, rows_after) =
            (|bound: i128| bound.saturating_sub(self.spent), rows_after as i128);
        Interval::new(
            left(self.allowed.least).saturating_sub(self.terms.greatest.saturating_mul(rows_after)),
            left(self.allowed.greatest).saturating_sub(self.terms.least.saturating_mul(rows_after)),
        )
    }

    /// The part of those limits that is this row's fair share.
    pub fn share(&self, dice: &mut Dice, row: usize, rows: usize) -> Interval {
        let (limits, rows_left) =
            (self.limits(rows - row - 1).meet(self.terms), (rows - row) as i128);
        let spare = |bound: i128| {
            bound
                .saturating_sub(self.spent)
                .saturating_sub(self.terms.least.saturating_mul(rows_left))
        };
        let is_capped = spare(self.allowed.greatest) / rows_left < self.terms.size() - 1;
        let sixteenths = match self.sharing {
            Sharing::Even => 16,
            Sharing::Uneven => dice.index(33) as i128,
            Sharing::GreedyFrom(first) => {
                if row >= first {
                    16 * rows_left
                } else {
                    0
                }
            }
        };
        // Rounding at random puts a lone unit in any row alike.
        let rounding = uniform(dice, Interval::new(0, 16 * rows_left - 1));
        let part = |bound: i128| {
            let share = spare(bound).max(0).saturating_mul(sixteenths).saturating_add(rounding)
                / (16 * rows_left);
            limits.nearest(self.terms.least.saturating_add(share))
        };
        Interval::new(
            part(self.allowed.least),
            if is_capped { part(self.allowed.greatest) } else { limits.greatest },
        )
    }
}

impl<'a> Maker<'a, '_> {
    pub fn plan(&mut self, scope: ScopeId, rows: usize) -> Option<Plan<'a>> {
        let (format, names) = (self.format, &self.format.scopes[scope].names);
        for &id in names {
            let is_index = format.names[id].kind == Kind::Index;
            self.ranges[id] =
                if is_index { Interval::new(1, rows as i128) } else { format.names[id].range };
        }
        let mut rules = self.rules[scope].clone();
        let is_everywhere =
            |rule: &&Rule| rule.names.iter().all(|&id| format.names[id].only_in.is_none());
        self.narrow(&rules.iter().copied().filter(is_everywhere).collect::<Vec<_>>(), &[])?;
        rules.retain(|rule| !rule.comparison.surely_holds(&self.ranges));

        let columns = names.iter().map(|&id| self.column(id, rows)).collect();
        let budgets =
            format.totals_over(scope).map(|(total, term)| self.budget(total, term, rows)).collect();
        let mut plan = Plan { scope, rows, rules, columns, trackers: Vec::new(), budgets };
        for pattern in format.patterns_in(scope) {
            let built = self.build(pattern, &mut plan);
            self.blame_if(built.is_none(), pattern.line)?;
            plan.trackers.push(Tracker::new(pattern, Interval::ALL));
        }
        Some(plan)
    }

    fn column(&mut self, id: Id, rows: usize) -> Column {
        let (manner, size) = self.styles[id];
        let speller = match &self.format.names[id].kind {
            Kind::Text(letters) => {
                let counted: Vec<_> =
                    self.format.counted_sets(id).flat_map(|(_, set)| set).copied().collect();
                Some(Speller::new(self.dice, manner, letters, &counted))
            }
            _ => None,
        };
        Column {
            range: self.ranges[id],
            wishes: Wishes::new(manner, size, rows),
            speller,
            built: Vec::new(),
            other_end: None,
        }
    }

    fn budget(&mut self, total: Id, term: &'a Expression, rows: usize) -> Budget<'a> {
        let mut terms = term.range(&self.ranges);
        if term.names().iter().any(|&id| self.format.names[id].only_in.is_some()) {
            terms = terms.join(Interval::point(0));
        }
        let sharing = match (self.aim, self.dice.index(4)) {
            (Aim::Largest { .. } | Aim::Smallest, _) | (_, 0) => Sharing::Even,
            (_, 1) => Sharing::GreedyFrom(self.dice.index(rows)),
            _ => Sharing::Uneven,
        };
        Budget { total, term, spent: 0, allowed: self.ranges[total], terms, sharing }
    }

    /// Builds the columns of a pattern, where they are integers that every row has.
    fn build(&mut self, pattern: &Pattern, plan: &mut Plan) -> Option<()> {
        let names = pattern.names.iter().map(|&id| &self.format.names[id]);
        if names.clone().any(|name| name.kind != Kind::Integer || name.only_in.is_some()) {
            return Some(());
        }
        let places: Vec<_> = names.map(|name| name.column).collect();
        let first = &mut plan.columns[places[0]];
        if !first.built.is_empty() {
            return Some(());
        }
        match (pattern.shape, &places[..]) {
            (Shape::Graph(graph), &[u, v]) => {
                let vertices = self.format.vertices(&pattern.names, &self.known());
                let is_shuffled = self.aim != Aim::Smallest && self.tries % 3 != 2;
                let edges = graphs::edges(
                    self.dice,
                    graph,
                    vertices,
                    plan.rows,
                    first.wishes.manner,
                    is_shuffled,
                )?;
                for (end, (place, other)) in [(u, v), (v, u)].into_iter().enumerate() {
                    plan.columns[place].built = edges.iter().map(|edge| edge[end]).collect();
                    plan.columns[place].other_end = Some(other);
                }
            }
            (Shape::Ordered { rises, is_strict }, _) => {
                first.built = match is_strict {
                    true => first.wishes.all_distinct(self.dice, first.range),
                    false => (0..plan.rows)
                        .map(|row| first.wishes.next(self.dice, row, first.range, |_| None))
                        .collect(),
                };
                first.built.sort_unstable_by_key(|&value| if rises { value } else { -value });
            }
            (_, [_]) => first.built = first.wishes.all_distinct(self.dice, first.range),
            _ => self.build_tuples(&places, plan),
        }
        (plan.columns[places[0]].built.len() == plan.rows).then_some(())
    }

    /// Different tuples are different numbers, whose digits are the members.
    fn build_tuples(&mut self, places: &[usize], plan: &mut Plan) {
        let rows = plan.rows as i128;
        let side = (1_i128..)
            .find(|side| side.saturating_pow(places.len() as u32) >= rows)
            .unwrap_or(rows);
        let boxed = |side: i128| -> Vec<_> {
            let part = |Column { range, wishes, .. }: &Column| match wishes.manner {
                Manner::Greatest | Manner::NearGreatest => {
                    range.meet(Interval::from(range.greatest - side))
                }
                _ => window(*range, wishes.size, side),
            };
            places.iter().map(|&place| part(&plan.columns[place])).collect()
        };
        let volume = |parts: &[Interval]| {
            parts.iter().fold(1_i128, |all, part| all.saturating_mul(part.size()))
        };
        let parts =
            Some(boxed(side)).filter(|parts| volume(parts) >= rows).unwrap_or_else(|| boxed(rows));
        for mut code in distinct(self.dice, Interval::new(0, volume(&parts) - 1), plan.rows) {
            for (&place, part) in places.iter().zip(&parts) {
                plan.columns[place].built.push(part.least + code % part.size());
                code /= part.size();
            }
        }
    }
}

impl Format {
    /// Each count of characters in the string `text`, with its set.
    pub(super) fn counted_sets(&self, text: Id) -> impl Iterator<Item = (Id, &[u8])> {
        self.measures(text).filter_map(|id| match &self.names[id].kind {
            Kind::Count(_, set) => Some((id, &set[..])),
            _ => None,
        })
    }
}
