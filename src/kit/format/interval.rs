//! Ranges of values: what an expression can come to, and what a comparison leaves of its names'.
//!
//! A result may be too wide, but never too narrow.

use super::expression::{Comparison, Expression, Operator, Relation};
use super::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub least: i128,
    pub greatest: i128,
}

/// A bound beyond this may have saturated, and counts as none.
pub fn is_finite(bound: i128) -> bool {
    bound.unsigned_abs() < 1 << 120
}

impl Interval {
    pub const ALL: Self = Self::new(i128::MIN, i128::MAX);
    const EMPTY: Self = Self::new(1, 0);

    pub const fn new(least: i128, greatest: i128) -> Self {
        Self { least, greatest }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn up_to(greatest: i128) -> Self {
        Self::new(i128::MIN, greatest)
    }

    pub const fn from(least: i128) -> Self {
        Self::new(least, i128::MAX)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.greatest
    }

    pub fn contains(self, value: i128) -> bool {
        self.least <= value && value <= self.greatest
    }

    pub fn only_value(self) -> Option<i128> {
        (self.least == self.greatest).then_some(self.least)
    }

    /// How many values it has.
    pub fn size(self) -> i128 {
        self.greatest.saturating_sub(self.least).saturating_add(1).max(0)
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.greatest).max(self.least)
    }

    /// What is in both.
    pub fn meet(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.greatest.min(other.greatest))
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.meet(other).is_empty()
    }

    /// The least range that holds both.
    pub fn join(self, other: Self) -> Self {
        Self::new(self.least.min(other.least), self.greatest.max(other.greatest))
    }

    fn magnitude(self) -> i128 {
        self.least.saturating_abs().max(self.greatest.saturating_abs())
    }

    /// With each bound that may have saturated put at the very limit.
    fn widened(self) -> Self {
        let bound = |bound, none| if is_finite(bound) { bound } else { none };
        Self::new(bound(self.least, i128::MIN), bound(self.greatest, i128::MAX))
    }

    /// The range of `self operator other`.
    pub fn combine(self, operator: Operator, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        } else if let (Some(a), Some(b)) = (self.only_value(), other.only_value()) {
            return operator.apply(a, b).map_or(Self::EMPTY, Self::point);
        }
        let corners = || {
            let at = |a, b| operator.apply(a, b).map_or(Self::ALL, Self::point);
            let edge = |a| at(a, other.least).join(at(a, other.greatest));
            edge(self.least).join(edge(self.greatest))
        };
        let is_bounded = is_finite(self.magnitude());
        match operator {
            Operator::Divide if other.contains(0) || !is_bounded => Self::ALL,
            Operator::Remainder if other.least >= 0 => Self::new(0, other.greatest - 1),
            Operator::Remainder => Self::new(-other.magnitude(), other.magnitude()),
            Operator::Power if self.least < 1 || other.least < 0 => {
                let most = operator.apply(self.magnitude(), other.greatest).unwrap_or(1).max(1);
                let is_even = other.only_value().is_some_and(|exponent| exponent % 2 == 0);
                Self::new(if is_even || self.least >= 0 { 0 } else { -most }, most)
            }
            _ => corners(),
        }
    }

    /// The range of x, where x * `factor` is in `self`. The quotients are rounded inwards.
    fn undo_product(self, factor: Self) -> Self {
        if factor.least < 1 || factor.is_empty() {
            return Self::ALL;
        }
        let (mut range, ends) = (Self::ALL, [factor.least, factor.greatest]);
        if is_finite(self.least) {
            let [a, b] = ends.map(|end| -(-self.least).div_euclid(end));
            range.least = a.min(b);
        }
        if is_finite(self.greatest) {
            let [a, b] = ends.map(|end| self.greatest.div_euclid(end));
            range.greatest = a.max(b);
        }
        range
    }
}

/// Is told of each name and a range that it must be in.
pub type Narrow<'a> = dyn FnMut(Id, Interval) + 'a;

impl Expression {
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        match self {
            Self::Number(number) => Interval::point(*number),
            Self::Name(id) => ranges[*id],
            Self::Absolute(inner) => match inner.range(ranges) {
                range if range.is_empty() => range,
                range => Interval::new(range.nearest(0).saturating_abs(), range.magnitude()),
            },
            Self::Binary(operator, a, b) => a.range(ranges).combine(*operator, b.range(ranges)),
        }
    }

    /// Works out what its names must be in, for the expression to be in `wanted`.
    pub fn demand(&self, wanted: Interval, ranges: &[Interval], narrow: &mut Narrow) {
        use Operator::*;
        let wanted = wanted.widened();
        match self {
            _ if wanted == Interval::ALL => {}
            Self::Number(_) => {}
            Self::Name(id) => narrow(*id, wanted),
            Self::Absolute(inner) => {
                let most = wanted.greatest;
                inner.demand(Interval::new(most.saturating_neg(), most), ranges, narrow)
            }
            Self::Binary(operator, a, b) => {
                let (left, right) = (a.range(ranges).widened(), b.range(ranges).widened());
                let (for_a, for_b) = match (operator, right.only_value()) {
                    (Add, _) => (wanted.combine(Subtract, right), wanted.combine(Subtract, left)),
                    (Subtract, _) => (wanted.combine(Add, right), left.combine(Subtract, wanted)),
                    (Multiply, _) => (wanted.undo_product(right), wanted.undo_product(left)),
                    (Divide, Some(divisor @ 1..)) => {
                        let multiples = wanted.combine(Multiply, right);
                        (multiples.combine(Add, Interval::new(0, divisor - 1)), Interval::ALL)
                    }
                    (Min, _) => (Interval::from(wanted.least), Interval::from(wanted.least)),
                    (Max, _) => {
                        (Interval::up_to(wanted.greatest), Interval::up_to(wanted.greatest))
                    }
                    _ => return,
                };
                a.demand(for_a, ranges, narrow);
                b.demand(for_b, ranges, narrow);
            }
        }
    }
}

impl Comparison {
    /// What each side must be in, given the range of the other.
    pub fn wanted(&self, ranges: &[Interval]) -> [Interval; 2] {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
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

    pub fn demand(&self, ranges: &[Interval], narrow: &mut Narrow) {
        let [for_left, for_right] = self.wanted(ranges);
        self.left.demand(for_left, ranges, narrow);
        self.right.demand(for_right, ranges, narrow);
    }

    pub fn may_hold(&self, ranges: &[Interval]) -> bool {
        self.left.range(ranges).overlaps(self.wanted(ranges)[0])
    }

    /// Whether the ranges alone settle it. Arithmetic that may have no value never does.
    pub fn surely_holds(&self, ranges: &[Interval]) -> bool {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
        let settles = match self.relation {
            Relation::Less => left.greatest < right.least,
            Relation::AtMost => left.greatest <= right.least,
            Relation::Equal => left.only_value().is_some() && left == right,
            Relation::Unequal => !left.overlaps(right),
        };
        settles && !self.left.has_operator() && !self.right.has_operator()
    }
}

/// Applies the demands that `demand` makes, and tells whether any range changed.
pub fn tighten(ranges: &mut [Interval], demand: impl FnOnce(&[Interval], &mut Narrow)) -> bool {
    let mut changes = Vec::new();
    demand(ranges, &mut |id, wanted| {
        if ranges[id].meet(wanted) != ranges[id] {
            changes.push((id, wanted));
        }
    });
    changes.iter().for_each(|&(id, wanted)| ranges[id] = ranges[id].meet(wanted));
    !changes.is_empty()
}
