//! Integer helpers, and arithmetic modulo a constant.

use std::convert::TryFrom;
use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::Integer;

/// The quotient, rounded up. It never overflows, and panics if `divisor` is 0.
///
/// ```
/// assert_eq!(wizards::modular::ceil_div(701, 100), 8);
/// ```
#[inline]
pub fn ceil_div(dividend: u64, divisor: u64) -> u64 {
    dividend / divisor + u64::from(dividend % divisor != 0)
}

/// The greatest common divisor, in O(log) steps. `gcd(0, 0)` is 0.
///
/// ```
/// assert_eq!(wizards::modular::gcd(12, 18), 6);
/// ```
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// `a * b % modulus`, without overflow. It panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::mul_mod(1 << 63, 4, 1_000), 232);
/// ```
#[inline]
pub fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// `base` to the power `exponent`, modulo `modulus`, in O(log exponent) steps.
/// 0^0 is 1. It panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::pow_mod(2, 10, 1_000), 24);
/// ```
#[inline]
pub fn pow_mod(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut power = 1 % modulus;
    while exponent != 0 {
        if exponent % 2 == 1 {
            power = mul_mod(power, base, modulus);
        }
        base = mul_mod(base, base, modulus);
        exponent /= 2;
    }
    power
}

/// The x below `modulus` with `value * x` congruent to 1, or `None` if the two share a factor.
/// It takes O(log) steps, and panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::inverse_mod(3, 10), Some(7));
/// assert_eq!(wizards::modular::inverse_mod(4, 10), None);
/// ```
pub fn inverse_mod(value: u64, modulus: u64) -> Option<u64> {
    // Euclid's algorithm, where a is congruent to value * x, and b to value * y.
    let (mut a, mut b, mut x, mut y) = (modulus, value % modulus, 0_i128, 1_i128);
    while b != 0 {
        (x, y) = (y, x - i128::from(a / b) * y);
        (a, b) = (b, a % b);
    }
    u64::try_from(x.rem_euclid(i128::from(modulus))).ok().filter(|_| a == 1)
}

/// An integer modulo `P`, which is any value from 1 to `u64::MAX`; 0 does not compile.
///
/// It has `+`, `-`, `*`, `/`, their assigning forms, sums and products, and converts from any
/// [`Integer`]. `/` panics if the divisor has no [`inverse`](Self::inverse).
///
/// ```
/// type M = wizards::modular::Mod<1_000_000_007>;
/// assert_eq!(M::from(-1) * M::new(6) / M::new(2), -M::new(3));
/// assert_eq!((1..=20).map(M::new).product::<M>().to_string(), "146326063");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mod<const P: u64>(u64);

impl<const P: u64> Mod<P> {
    const MODULUS: u64 = {
        assert!(P != 0, "the modulus must not be 0");
        P
    };

    /// The residue of any `value`.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod::<7>::new(9).value(), 2);
    /// ```
    pub const fn new(value: u64) -> Self {
        Self(value % Self::MODULUS)
    }

    /// The representative from 0 to `P - 1`.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod::<7>::from(-1).value(), 6);
    /// ```
    pub const fn value(self) -> u64 {
        self.0
    }

    /// The power, in O(log exponent) steps. 0^0 is 1.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod::<7>::new(3).pow(6).value(), 1);
    /// ```
    pub fn pow(self, exponent: u64) -> Self {
        Self(pow_mod(self.0, exponent, P))
    }

    /// The inverse, in O(log P) steps, or `None` if the value shares a factor with `P`.
    ///
    /// ```
    /// use wizards::modular::Mod;
    /// assert_eq!(Mod::<7>::new(3).inverse(), Some(Mod::new(5)));
    /// ```
    pub fn inverse(self) -> Option<Self> {
        inverse_mod(self.0, P).map(Self)
    }
}

impl<const P: u64> Default for Mod<P> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<T: Integer, const P: u64> From<T> for Mod<P> {
    fn from(value: T) -> Self {
        let magnitude = Self::new(value.widen().unsigned_abs() as u64);
        if value.widen().is_negative() {
            -magnitude
        } else {
            magnitude
        }
    }
}

impl<const P: u64> fmt::Display for Mod<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const P: u64> Add for Mod<P> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.sub(other.neg())
    }
}

impl<const P: u64> Sub for Mod<P> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).unwrap_or_else(|| self.0 + (P - other.0)))
    }
}

impl<const P: u64> Neg for Mod<P> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl<const P: u64> Mul for Mod<P> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(mul_mod(self.0, other.0, P))
    }
}

impl<const P: u64> Div for Mod<P> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.mul(other.inverse().expect("the divisor has no inverse"))
    }
}

macro_rules! assigning {
    ($($trait:ident $method:ident $plain:ident),*) => {$(
        impl<const P: u64> $trait for Mod<P> {
            fn $method(&mut self, other: Self) {
                *self = self.$plain(other);
            }
        }
    )*};
}

assigning!(AddAssign add_assign add, SubAssign sub_assign sub);
assigning!(MulAssign mul_assign mul, DivAssign div_assign div);

impl<const P: u64> Sum for Mod<P> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::new(0), Add::add)
    }
}

impl<const P: u64> Product for Mod<P> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::new(1), Mul::mul)
    }
}
