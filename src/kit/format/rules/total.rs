//! `sum(n) <= 200000`: a total over the rows of a table. It is a name, which comparisons then use.

use super::super::draw::uniform;
use super::super::{Expression, Format, Id, Interval, Operator, ScopeId};
use super::{ends, is_kept_apart, pairs_among, Comparison, Rule};
use crate::dice::Dice;
use std::cmp::Ordering;

/// A total while its rows are read.
pub struct Running<'a> {
    pub id: Id,
    pub sum: i128,
    term: &'a Expression,
    /// A value that it may not pass even on the way, as no term is negative, and the rule for that.
    cap: Option<(i128, &'a Rule)>,
}

impl<'a> Running<'a> {
    /// `rules` are those about the total, and `ranges` those of the whole format.
    pub fn new(
        format: &Format,
        (id, term): (Id, &'a Expression),
        rules: &[&'a Rule],
        ranges: &[Interval],
        known: &[Option<i128>],
    ) -> Self {
        let cap = |&rule: &&'a Rule| Some((rule.comparison()?.cap_on(id)?.value(known)?, rule));
        let rules = rules.iter().filter(|rule| rule.scope == format.names[id].scope);
        let lowest = rules.filter_map(cap).min_by_key(|&(cap, _)| cap);
        Self { id, sum: 0, term, cap: lowest.filter(|_| term.range(ranges).least >= 0) }
    }

    /// Adds a row, and gives the rule that this breaks, if any.
    pub fn add(&mut self, known: &[Option<i128>]) -> Option<&'a Rule> {
        self.sum = self.sum.saturating_add(self.term.value(known).unwrap_or(0));
        self.cap.filter(|&(cap, _)| self.sum > cap).map(|(_, rule)| rule)
    }
}

/// A total lies between the count times the least term, and the count times the greatest. Terms
/// that must all differ come to 0 + 1 + 2 + ... more than the first, and less than the second.
pub fn counts_allowed(
    format: &Format,
    scope: ScopeId,
    total: Id,
    term: &Expression,
) -> [Comparison; 2] {
    let count = || format.scopes[scope].count.clone();
    let (terms, mut spread) = (term.range(&format.ranges()), Expression::Number(0));
    let mut bounds = [terms.least, terms.greatest].map(Expression::Number);
    if let Expression::Name(id) = *term {
        bounds = ends(format, id);
        if is_kept_apart(format, id) {
            spread = pairs_among(count());
        }
    }
    let [least, greatest] = bounds.map(|bound| Operator::Multiply.of(count(), bound));
    [
        Comparison::at_most(Operator::Add.of(least, spread.clone()), Expression::Name(total)),
        Comparison::at_most(Expression::Name(total), Operator::Subtract.of(greatest, spread)),
    ]
}

/// A total while its rows are made.
pub struct Budget<'a> {
    pub total: Id,
    pub term: &'a Expression,
    /// What the rows so far add up to.
    pub spent: i128,
    /// The range of the total.
    pub allowed: Interval,
    /// A value in that range that it must come to exactly, as for a remainder.
    pub target: Option<i128>,
    /// The range of one row's term.
    pub terms: Interval,
    pub sharing: Sharing,
}

#[derive(Clone, Copy)]
pub enum Sharing {
    Even,
    /// Each row takes all that it can.
    Greedy,
    /// The whole column has been fitted to the total.
    Fitted,
}

impl Budget<'_> {
    /// Whether a row that lacks the names that are absent adds to it.
    pub fn is_in_row(&self, is_absent: &[bool]) -> bool {
        !self.term.has_a_name(&|id| is_absent[id])
    }

    /// What is left of `bound` now, once so many more `rows` have each taken `term`.
    fn left_of(&self, bound: i128, rows: i128, term: i128) -> i128 {
        bound.saturating_sub(self.spent).saturating_sub(term.saturating_mul(rows))
    }

    fn wanted(&self) -> Interval {
        self.target.map_or(self.allowed, Interval::point)
    }

    /// Moves the `values` of all the rows toward one end of the terms, until their sum is as
    /// wanted. Each has some slack beyond the closest packing at that end, with `gap` between
    /// neighbours. Water-filling then cuts the greatest slacks to one level, which keeps the order.
    pub fn fit(&mut self, values: &mut [i128], gap: i128) {
        self.sharing = Sharing::Fitted;
        let (sum, rows) = (values.iter().sum(), values.len() as i128);
        let wanted = self.wanted().nearest(sum);
        let (end, inward) = match sum.cmp(&wanted) {
            Ordering::Equal => return,
            Ordering::Greater => (self.terms.least, 1),
            Ordering::Less => (self.terms.greatest, -1),
        };
        let packed = |rank: i128| end + inward * gap * rank;
        let mut spare = (inward * (wanted - (0..rows).map(packed).sum::<i128>())).max(0);
        let mut from_the_end = Vec::from_iter(values);
        from_the_end.sort_by_key(|value| inward * **value);
        for (value, rank) in from_the_end.into_iter().zip(0..) {
            let slack = (inward * (*value - packed(rank))).min(spare / (rows - rank));
            *value = packed(rank) + inward * slack;
            spare -= slack;
        }
    }

    /// What this row's term must be in, for the rows after it to have a chance.
    pub fn limits(&self, rows_after: usize) -> Interval {
        let allowed = self.wanted();
        let least = self.left_of(allowed.least, rows_after as i128, self.terms.greatest);
        let greatest = self.left_of(allowed.greatest, rows_after as i128, self.terms.least);
        Interval::new(least, greatest)
    }

    /// The part of the limits that is this row's fair share.
    pub fn share(&self, dice: &mut Dice, row: usize, rows: usize) -> Interval {
        let limits = self.limits(rows - row - 1).meet(self.terms);
        // Terms of both signs make up for one another, so none is scarce.
        if self.terms.least < 0 && self.terms.greatest > 0 {
            return limits;
        }
        let rows_left = (rows - row) as i128;
        let sharers = match self.sharing {
            Sharing::Even => rows_left,
            Sharing::Greedy => 1,
            Sharing::Fitted => return limits,
        };
        // Shares are rounded at random, so that a total of 1 may land in any row.
        let rounding = uniform(dice, Interval::new(0, sharers - 1));
        // Each row must take the least term. Only what is then spare is shared.
        let spare = |bound| self.left_of(bound, rows_left, self.terms.least);
        let part = |bound| {
            let share = spare(bound).max(0).saturating_add(rounding) / sharers;
            limits.nearest(self.terms.least.saturating_add(share))
        };
        let is_scarce = spare(self.allowed.greatest) / rows_left < self.terms.size() - 1;
        let greatest = if is_scarce { part(self.allowed.greatest) } else { limits.greatest };
        Interval::new(part(self.allowed.least), greatest)
    }
}
