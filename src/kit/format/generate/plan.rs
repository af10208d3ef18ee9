//! What is settled for a whole table before its first row is drawn.

use super::super::pattern::Tracker;
use super::super::*;
use super::budget::{Budget, Sharing};
use super::manners::{distinct, window, Manner, Wishes};
use super::rows::Maker;
use super::strings::Speller;
use super::{graphs, Aim};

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

impl<'a> Maker<'a, '_> {
    pub fn plan(&mut self, scope: ScopeId, rows: usize) -> Option<Plan<'a>> {
        let (format, names) = (self.format, &self.format.scopes[scope].names);
        for &id in names {
            let is_index = format.names[id].kind == Kind::Index;
            self.ranges[id] =
                if is_index { Interval::new(1, rows as i128) } else { format.names[id].range };
        }
        let mut rules = self.rules[scope].clone();
        let mut in_every_row = rules.clone();
        in_every_row.retain(|rule| !format.may_be_missing(&rule.names));
        self.narrow(&in_every_row, &[])?;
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
        let wishes = Wishes::new(manner, size, rows);
        Column { range: self.ranges[id], wishes, speller, built: Vec::new(), other_end: None }
    }

    fn budget(&mut self, total: Id, term: &'a Expression, rows: usize) -> Budget<'a> {
        let mut terms = term.range(&self.ranges);
        if self.format.may_be_missing(&term.names()) {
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
                let (manner, count) = (first.wishes.manner, plan.rows);
                let edges = graphs::edges(self.dice, graph, vertices, count, manner, is_shuffled)?;
                for (end, (place, other)) in [(u, v), (v, u)].into_iter().enumerate() {
                    plan.columns[place].built = edges.iter().map(|edge| edge[end]).collect();
                    plan.columns[place].other_end = Some(other);
                }
            }
            (Shape::Ordered { rises, is_strict }, _) => {
                first.built = if is_strict {
                    first.wishes.all_distinct(self.dice, first.range)
                } else {
                    let wish = |row| first.wishes.next(self.dice, row, first.range);
                    (0..plan.rows).map(wish).collect()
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
        let is_enough = |side: &i128| side.saturating_pow(places.len() as u32) >= rows;
        let side = (1..rows).find(is_enough).unwrap_or(rows);
        // About `side` values for each member, where its manner wants them.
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
        let mut parts = boxed(side);
        if volume(&parts) < rows {
            // Some member has few values, so the others need more.
            parts = boxed(rows);
        }
        for mut code in distinct(self.dice, Interval::new(0, volume(&parts) - 1), plan.rows) {
            for (&place, part) in places.iter().zip(&parts) {
                plan.columns[place].built.push(part.least + code % part.size());
                code /= part.size();
            }
        }
    }
}
