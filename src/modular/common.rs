//! What both kinds of residue do alike: their operators, and how they are read and written.

use super::{power, Mod, Mod32};
use crate::{Error, Input, Integer, Output, Printable, Readable, Result};
use std::fmt::{self, Display};
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// Implements an operator and its assigning form. `$other` is what may stand on the right.
macro_rules! operator {
    ($residue:ident [$($generics:tt)*] $other:ty, $trait:ident $method:ident $assigning:ident $assign:ident, $compute:ident) => {
        impl<$($generics)*> $trait<$other> for $residue<P> {
            type Output = Self;
            fn $method(self, other: $other) -> Self {
                self.$compute(other.into())
            }
        }

        impl<$($generics)*> $assigning<$other> for $residue<P> {
            fn $assign(&mut self, other: $other) {
                *self = self.$method(other);
            }
        }
    };
}

macro_rules! operators {
    ($($types:tt)*) => {
        operator!($($types)*, Add add AddAssign add_assign, plus);
        operator!($($types)*, Sub sub SubAssign sub_assign, minus);
        operator!($($types)*, Mul mul MulAssign mul_assign, times);
        operator!($($types)*, Div div DivAssign div_assign, over);
    };
}

// `Mod` takes only itself, so that in `m * x.into()` the type can be inferred.
operators!(Mod [const P: u64] Self);
operators!(Mod32 [T: Into<Self>, const P: u32] T);

/// Implements the operators with a plain integer on the left, and `$right` on the right.
macro_rules! on_the_left {
    ($right:ty: $($integer:ty)*) => {$(
        on_the_left!($integer, $right, Add add Sub sub Mul mul Div div);
    )*};
    ($left:ty, $right:ty, $($trait:ident $method:ident)*) => {$(
        impl<const P: u32> $trait<$right> for $left {
            type Output = Mod32<P>;
            fn $method(self, other: $right) -> Mod32<P> {
                Mod32::from(self).$method(other)
            }
        }
    )*};
}

on_the_left!(Mod32<P>: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
on_the_left!(&Mod32<P>: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Lets a reference stand on the left, as an iterator gives it.
macro_rules! by_reference {
    ($($trait:ident $method:ident)*) => {$(
        impl<T: Into<Mod32<P>>, const P: u32> $trait<T> for &Mod32<P> {
            type Output = Mod32<P>;
            fn $method(self, other: T) -> Mod32<P> {
                (*self).$method(other)
            }
        }
    )*};
}

by_reference!(Add add Sub sub Mul mul Div div);

macro_rules! residue {
    ($residue:ident $modulus:ty, $item:ty $(, $generic:ident)?) => {
        impl<const P: $modulus> $residue<P> {
            /// The power, in O(log exponent) steps. 0^0 is 1.
            ///
            /// ```
            /// use wizards::modular::{Mod, Mod32};
            /// assert_eq!(Mod::<7>::new(3).pow(6).value(), 1);
            /// assert_eq!(Mod32::<7>::new(3).pow(2).value(), 2);
            /// ```
            pub fn pow(self, exponent: u64) -> Self {
                power(self, exponent, Self::new(1), Mul::mul)
            }

            /// `minus` copes with `P` itself, which is what 0 becomes here.
            fn plus(self, other: Self) -> Self {
                self.minus(Self(P - other.0))
            }

            fn over(self, other: Self) -> Self {
                self * other.inverse().expect("the divisor has no inverse")
            }
        }

        // Unlike a derived one, this has `new` check the modulus.
        impl<const P: $modulus> Default for $residue<P> {
            fn default() -> Self {
                Self::new(0)
            }
        }

        impl<const P: $modulus> Neg for $residue<P> {
            type Output = Self;
            fn neg(self) -> Self {
                Self::new(0) - self
            }
        }

        impl<$($generic: Into<Self>,)? const P: $modulus> Sum<$item> for $residue<P> {
            fn sum<I: Iterator<Item = $item>>(terms: I) -> Self {
                terms.fold(Self::new(0), Add::add)
            }
        }

        impl<$($generic: Into<Self>,)? const P: $modulus> Product<$item> for $residue<P> {
            fn product<I: Iterator<Item = $item>>(factors: I) -> Self {
                factors.fold(Self::new(1), Mul::mul)
            }
        }

        impl<T: Integer, const P: $modulus> From<T> for $residue<P> {
            fn from(value: T) -> Self {
                let magnitude = Self::new(value.widen().unsigned_abs() as u64);
                if value.widen() < 0 { -magnitude } else { magnitude }
            }
        }

        impl<const P: $modulus> Display for $residue<P> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.value().fmt(f)
            }
        }

        impl<const P: $modulus> Readable for $residue<P> {
            fn read_from(input: &mut Input) -> Result<Self> {
                input.number("an integer", |_: i64| true, |text| reduced(text, P.into()).map(Self::new))
            }
        }

        impl<const P: $modulus> Printable for $residue<P> {
            fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()> {
                self.value().print_to(output, begun)
            }
        }
    };
}

residue!(Mod u64, Self);
residue!(Mod32 u32, T, T);

impl<const P: u32> std::str::FromStr for Mod32<P> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = || Error::new(format!("expected an integer, found {text:?}"));
        reduced(text, P.into()).map(Self::new).ok_or_else(refusal)
    }
}

/// A number congruent to the integer `text`, which may have any length.
fn reduced(text: &str, modulus: u64) -> Option<u64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let append = |residue: u128, digit: char| {
        Some((10 * residue + digit.to_digit(10)? as u128) % modulus as u128)
    };
    let residue = digits.chars().try_fold(0, append).filter(|_| !digits.is_empty())? as u64;
    Some(if text.starts_with('-') { modulus - residue } else { residue })
}
