//! Shares a total, such as `sum(n) <= 200000`, among the rows of a table.

use super::super::{Expression, Id, Interval};
use super::manners::uniform;
use crate::dice::Dice;

/// The weight of a row that takes just its even share.
const EVEN: i128 = 16;

pub struct Budget<'a> {
    pub total: Id,
    pub term: &'a Expression,
    /// What the rows so far add up to.
    pub spent: i128,
    /// The range of the total.
    pub allowed: Interval,
    /// The range of one row's term.
    pub terms: Interval,
    pub sharing: Sharing,
}

#[derive(Clone, Copy)]
pub enum Sharing {
    Even,
    Uneven,
    /// From this row on, each takes all that it can.
    GreedyFrom(usize),
}

impl Budget<'_> {
    /// What is left of `bound` now, once so many more `rows` have each taken `term`.
    fn left_of(&self, bound: i128, rows: i128, term: i128) -> i128 {
        bound.saturating_sub(self.spent).saturating_sub(term.saturating_mul(rows))
    }

    /// What this row's term must be in, for the rows after it to have a chance.
    pub fn limits(&self, rows_after: usize) -> Interval {
        let least = self.left_of(self.allowed.least, rows_after as i128, self.terms.greatest);
        let greatest = self.left_of(self.allowed.greatest, rows_after as i128, self.terms.least);
        Interval::new(least, greatest)
    }

    /// The part of those limits that is this row's fair share.
    pub fn share(&self, dice: &mut Dice, row: usize, rows: usize) -> Interval {
        let limits = self.limits(rows - row - 1).meet(self.terms);
        let rows_left = (rows - row) as i128;
        let all_weights = EVEN * rows_left;
        let weight = match self.sharing {
            Sharing::Even => EVEN,
            Sharing::Uneven => dice.index(2 * EVEN as usize + 1) as i128,
            Sharing::GreedyFrom(first) if row >= first => all_weights,
            Sharing::GreedyFrom(_) => 0,
        };
        // Rounding at random puts a lone unit in any row alike.
        let rounding = uniform(dice, Interval::new(0, all_weights - 1));
        // Each row must take the least term. Only what is then spare is shared.
        let spare = |bound| self.left_of(bound, rows_left, self.terms.least);
        let part = |bound| {
            let weighted = spare(bound).max(0).saturating_mul(weight).saturating_add(rounding);
            limits.nearest(self.terms.least.saturating_add(weighted / all_weights))
        };
        let is_scarce = spare(self.allowed.greatest) / rows_left < self.terms.size() - 1;
        let greatest = if is_scarce { part(self.allowed.greatest) } else { limits.greatest };
        Interval::new(part(self.allowed.least), greatest)
    }
}
