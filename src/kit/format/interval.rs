//! Interval arithmetic: what an expression can come to, and what that asks of its names.
//!
//! A result may be too wide, but never too narrow.

use super::{Expression, Operator, Ranges};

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
    pub const EMPTY: Self = Self::new(1, 0);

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
            Operator::Divide if other.least > 0 => self.quotients(corners()),
            Operator::Divide if other.contains(0) || !is_bounded => Self::ALL,
            Operator::Remainder if other.least >= 0 => self.remainders(other),
            Operator::Remainder => Self::new(-other.magnitude(), other.magnitude()),
            Operator::Power if self.least < 1 || other.least < 0 => {
                let most = operator.apply(self.magnitude(), other.greatest).unwrap_or(1).max(1);
                let is_even = other.only_value().is_some_and(|exponent| exponent % 2 == 0);
                Self::new(if is_even || self.least >= 0 { 0 } else { -most }, most)
            }
            _ => corners(),
        }
    }

    /// What a positive divisor leaves of this range.
    /// An end that has no bound gets none by dividing.
    fn quotients(self, Self { least, greatest }: Self) -> Self {
        let is_open_below = self.least < 0 && !is_finite(self.least);
        let is_open_above = self.greatest > 0 && !is_finite(self.greatest);
        Self::new(
            if is_open_below { i128::MIN } else { least },
            if is_open_above { i128::MAX } else { greatest },
        )
    }

    fn remainders(self, modulus: Self) -> Self {
        match modulus.only_value() {
            Some(m @ 1..) if self.least.div_euclid(m) == self.greatest.div_euclid(m) => {
                Self::new(self.least.rem_euclid(m), self.greatest.rem_euclid(m))
            }
            _ => Self::new(0, modulus.greatest - 1),
        }
    }

    /// With each end moved inwards until its remainder is in `wanted`.
    fn with_remainder(self, modulus: i128, wanted: Self) -> Self {
        let wanted = wanted.meet(Self::new(0, modulus - 1));
        if wanted.is_empty() || !is_finite(modulus) || !is_finite(self.magnitude()) {
            return Self::ALL;
        }
        let is_right = |end: i128| wanted.contains(end.rem_euclid(modulus));
        let up = if is_right(self.least) { 0 } else { wanted.least - self.least };
        let down = if is_right(self.greatest) { 0 } else { self.greatest - wanted.greatest };
        Self::new(self.least + up.rem_euclid(modulus), self.greatest - down.rem_euclid(modulus))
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

    /// A range that holds each number in `bases` whose power is in this one.
    fn roots(self, exponent: u32, bases: Self) -> Self {
        // The greatest number whose power is at most `power`, bit by bit.
        let root = |power: i128| {
            let fits = |root: &i128| root.checked_pow(exponent).is_some_and(|it| it <= power);
            let bits = (0..=power.max(1).ilog2() / exponent).rev();
            bits.fold(0, |root, bit| Some(root | 1 << bit).filter(fits).unwrap_or(root))
        };
        let most = if is_finite(self.magnitude()) { root(self.magnitude()) } else { i128::MAX };
        match bases.least >= 0 {
            true if is_finite(self.greatest) => Self::new(root(self.least), root(self.greatest)),
            true => Self::from(root(self.least)),
            false if exponent % 2 == 0 && is_finite(self.greatest) => {
                Self::new(-root(self.greatest), root(self.greatest))
            }
            false => Self::new(-most, most).widened(),
        }
    }
}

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

    /// `k * k` and `k^2` are both k and 2. Anything else is itself and 1.
    fn as_a_power(&self) -> (&Self, u32) {
        match self {
            Self::Binary(Operator::Power, base, exponent) => match **exponent {
                Self::Number(exponent @ 2..=64) => (base, exponent as u32),
                _ => (self, 1),
            },
            Self::Binary(Operator::Multiply, a, b) => match (a.as_a_power(), b.as_a_power()) {
                ((a, first), (b, second)) if a == b => (a, first + second),
                _ => (self, 1),
            },
            _ => (self, 1),
        }
    }

    /// Whether it may divide by zero, or have a negative exponent.
    pub fn may_lack_a_value(&self, ranges: &[Interval]) -> bool {
        match self {
            Self::Number(_) | Self::Name(_) => false,
            Self::Absolute(inner) => inner.may_lack_a_value(ranges),
            Self::Binary(operator, a, b) => {
                let is_risky = match operator {
                    Operator::Divide | Operator::Remainder => b.range(ranges).least <= 0,
                    Operator::Power => b.range(ranges).least < 0,
                    _ => false,
                };
                is_risky || a.may_lack_a_value(ranges) || b.may_lack_a_value(ranges)
            }
        }
    }

    /// Narrows its names for the expression to be in `wanted`. Tells whether it still can be.
    pub fn keep_in(&self, wanted: Interval, ranges: &mut Ranges) -> bool {
        self.range(ranges).overlaps(wanted) && self.demand(wanted, ranges)
    }

    /// The same, but it tells only whether each name has a value left.
    pub fn demand(&self, wanted: Interval, ranges: &mut Ranges) -> bool {
        use Operator::{Add, Divide, Max, Min, Multiply, Remainder, Subtract};
        let wanted = wanted.widened();
        match self {
            _ if wanted == Interval::ALL => true,
            Self::Number(_) => true,
            Self::Name(id) => ranges.narrow(*id, wanted),
            Self::Absolute(inner) => {
                let most = wanted.greatest;
                inner.demand(Interval::new(most.saturating_neg(), most), ranges)
            }
            Self::Binary(operator, a, b) => {
                if let (base, exponent @ 2..) = self.as_a_power() {
                    return base.demand(wanted.roots(exponent, base.range(ranges)), ranges);
                }
                let (left, right) = (a.range(ranges).widened(), b.range(ranges).widened());
                let (for_a, for_b) = match (operator, right.only_value()) {
                    (Add, _) => (wanted.combine(Subtract, right), wanted.combine(Subtract, left)),
                    (Subtract, _) => (wanted.combine(Add, right), left.combine(Subtract, wanted)),
                    (Multiply, _) => (wanted.undo_product(right), wanted.undo_product(left)),
                    (Divide, Some(divisor @ 1..)) => {
                        let multiples = wanted.combine(Multiply, right);
                        (multiples.combine(Add, Interval::new(0, divisor - 1)), Interval::ALL)
                    }
                    (Remainder, Some(modulus @ 1..)) => {
                        (left.with_remainder(modulus, wanted), Interval::ALL)
                    }
                    (Min, _) => (Interval::from(wanted.least), Interval::from(wanted.least)),
                    (Max, _) => {
                        (Interval::up_to(wanted.greatest), Interval::up_to(wanted.greatest))
                    }
                    _ => return true,
                };
                a.demand(for_a, ranges) & b.demand(for_b, ranges)
            }
        }
    }
}
