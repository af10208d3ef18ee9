//! Helpers for any integer type.

use std::convert::TryInto;
use std::fmt::Display;
use std::ops::{Add, Div, Rem, Sub};

/// Any primitive integer, up to 128 bits.
///
/// ```
/// fn half<T: wizards::modular::Whole>(value: T) -> T {
///     wizards::modular::ceil_div(value, T::from(true) + T::from(true))
/// }
/// assert_eq!(half(7_u128), 4);
/// ```
pub trait Whole:
    Copy
    + Ord
    + Display
    + From<bool>
    + TryInto<usize>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
}

macro_rules! whole {
    ($($type:ty)*) => { $(impl Whole for $type {})* };
}

whole!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// The quotient, rounded up. It panics if `divisor` is 0, or the quotient does not fit.
///
/// ```
/// use wizards::modular::ceil_div;
/// assert_eq!([ceil_div(701, 100), ceil_div(-701, 100)], [8, -7]);
/// ```
#[inline]
pub fn ceil_div<T: Whole>(dividend: T, divisor: T) -> T {
    let (zero, remainder) = (T::from(false), dividend % divisor);
    // Division rounds toward zero, which is down only if the quotient is positive.
    let is_rounded_down = remainder != zero && (remainder > zero) == (divisor > zero);
    dividend / divisor + T::from(is_rounded_down)
}

/// The greatest common divisor, which is never negative, in O(log) steps. `gcd(0, 0)` is 0.
/// It panics if that does not fit, as for `gcd(i64::MIN, 0)`.
///
/// ```
/// assert_eq!(wizards::modular::gcd(-12, 18), 6);
/// ```
pub fn gcd<T: Whole>(mut a: T, mut b: T) -> T {
    let (zero, one) = (T::from(false), T::from(true));
    while b != zero {
        // The least integer has no remainder by -1.
        if b < zero && b + one == zero {
            return one;
        }
        (a, b) = (b, a % b);
    }
    // Unlike a negation, this division notices an overflow in every build.
    if a < zero {
        a / (zero - one)
    } else {
        a
    }
}
