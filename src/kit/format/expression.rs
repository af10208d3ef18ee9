//! Arithmetic on a format's names. It is exact up to 127 bits, and stays at that limit beyond.

use super::Id;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expression {
    Number(i128),
    Name(Id),
    Absolute(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// `None` for a division by zero, or a negative exponent.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let floor = || {
            let quotient = a.checked_div(b)?;
            Some(quotient - i128::from(a % b != 0 && (a < 0) != (b < 0)))
        };
        match self {
            Self::Add => Some(a.saturating_add(b)),
            Self::Subtract => Some(a.saturating_sub(b)),
            Self::Multiply => Some(a.saturating_mul(b)),
            Self::Divide => floor(),
            Self::Remainder => floor().map(|quotient| a.wrapping_sub(quotient.wrapping_mul(b))),
            // Beyond 128, only the parity of an exponent can matter.
            Self::Power => (b >= 0).then(|| a.saturating_pow(b.min(128 + b % 2) as u32)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// The expression `a self b`, worked out if both are numbers.
    pub fn of(self, a: Expression, b: Expression) -> Expression {
        if let (&Expression::Number(a), &Expression::Number(b)) = (&a, &b) {
            if let Some(result) = self.apply(a, b) {
                return Expression::Number(result);
            }
        }
        // One order for both spellings lets `2*n` and `n*2` be seen as the same count.
        let commutes = matches!(self, Self::Add | Self::Multiply | Self::Min | Self::Max);
        let (a, b) = if commutes && b < a { (b, a) } else { (a, b) };
        Expression::Binary(self, Box::new(a), Box::new(b))
    }
}

impl Expression {
    /// `None` if a name has no value, or the arithmetic has none.
    pub fn value(&self, known: &[Option<i128>]) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(id) => known[*id],
            Self::Absolute(inner) => Some(inner.value(known)?.saturating_abs()),
            Self::Binary(operator, a, b) => operator.apply(a.value(known)?, b.value(known)?),
        }
    }

    pub fn names(&self) -> Vec<Id> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(id) => vec![*id],
            Self::Absolute(inner) => inner.names(),
            Self::Binary(_, a, b) => [a.names(), b.names()].concat(),
        }
    }

    pub fn has_a_name(&self, is_wanted: &impl Fn(Id) -> bool) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(id) => is_wanted(*id),
            Self::Absolute(inner) => inner.has_a_name(is_wanted),
            Self::Binary(_, a, b) => a.has_a_name(is_wanted) || b.has_a_name(is_wanted),
        }
    }

    pub fn plus(self, number: i128) -> Self {
        if number == 0 {
            self
        } else {
            Operator::Add.of(self, Self::Number(number))
        }
    }
}
