//! One comparison of two expressions, such as `l <= r`.

use super::super::{Expression, Id, Interval, Ranges};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// `a > b` is held as `b < a`.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub left: Expression,
    pub relation: Relation,
    pub right: Expression,
}

impl Comparison {
    pub fn at_most(left: Expression, right: Expression) -> Self {
        Self { left, relation: Relation::AtMost, right }
    }

    pub fn names(&self) -> Vec<Id> {
        [self.left.names(), self.right.names()].concat()
    }

    /// Every name must have a value.
    pub fn holds(&self, known: &[Option<i128>]) -> bool {
        let sides = self.left.value(known).zip(self.right.value(known));
        sides.is_some_and(|(left, right)| match self.relation {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
        })
    }

    /// What each side must be in, given the ranges of both.
    fn wanted(&self, left: Interval, right: Interval) -> [Interval; 2] {
        let without = |range: Interval, other: Interval| {
            let is_taken = |bound| i128::from(other.only_value() == Some(bound));
            let least = range.least.saturating_add(is_taken(range.least));
            Interval::new(least, range.greatest.saturating_sub(is_taken(range.greatest)))
        };
        let gap = i128::from(self.relation == Relation::Less);
        match self.relation {
            _ if left.is_empty() || right.is_empty() => [Interval::EMPTY; 2],
            Relation::Equal => [right, left],
            Relation::Unequal => [without(left, right), without(right, left)],
            Relation::Less | Relation::AtMost => [
                Interval::up_to(right.greatest.saturating_sub(gap)),
                Interval::from(left.least.saturating_add(gap)),
            ],
        }
    }

    /// Narrows the names of each side that `is_open`, and tells whether it can still hold.
    pub fn narrow(&self, ranges: &mut Ranges, is_open: fn(&Expression) -> bool) -> bool {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
        let [for_left, for_right] = self.wanted(left, right);
        let mut may_hold = left.overlaps(for_left);
        for (side, range, wanted) in [(&self.left, left, for_left), (&self.right, right, for_right)]
        {
            if is_open(side) && range.meet(wanted) != range {
                may_hold &= side.demand(wanted, ranges);
            }
        }
        may_hold
    }

    /// Whether the ranges alone settle it.
    pub fn surely_holds(&self, ranges: &[Interval]) -> bool {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
        let settles = match self.relation {
            Relation::Less => left.greatest < right.least,
            Relation::AtMost => left.greatest <= right.least,
            Relation::Equal => left.only_value().is_some() && left == right,
            Relation::Unequal => !left.overlaps(right),
        };
        settles && !self.left.may_lack_a_value(ranges) && !self.right.may_lack_a_value(ranges)
    }

    /// What this says that `id` is at most, if `id` is one whole side.
    pub fn cap_on(&self, id: Id) -> Option<Expression> {
        self.opposite(id, &self.left, &self.right, -1)
    }

    /// What this says that `id` is at least.
    pub fn floor_under(&self, id: Id) -> Option<Expression> {
        self.opposite(id, &self.right, &self.left, 1)
    }

    fn opposite(
        &self,
        id: Id,
        near: &Expression,
        far: &Expression,
        gap: i128,
    ) -> Option<Expression> {
        let name = Expression::Name(id);
        match self.relation {
            Relation::Less if *near == name => Some(far.clone().plus(gap)),
            Relation::AtMost | Relation::Equal if *near == name => Some(far.clone()),
            Relation::Equal if *far == name => Some(near.clone()),
            _ => None,
        }
    }
}
