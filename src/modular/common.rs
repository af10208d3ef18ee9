//! What all three kinds of residue do alike: their operators, and how they are read and written.
//!
//! Each kind has its own `new`, `value`, `modulus`, `inverse`, `plus`, `minus` and `times`. In the macros,
//! `$generics` is its constant in brackets, which are empty for `DynMod`.

use super::{power, DynMod, Mod, Mod32};
use crate::{Error, Input, Integer, Output, Printable, Readable, Result};
use std::fmt::{self, Debug, Display};
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// Implements an operator with a plain integer on the left.
macro_rules! on_the_left {
    ([$($generics:tt)*] $residue:ty, $trait:ident $method:ident $left:ty, $right:ty) => {
        impl<$($generics)*> $trait<$right> for $left {
            type Output = $residue;
            fn $method(self, other: $right) -> $residue {
                <$residue>::from(self).$method(other)
            }
        }
    };
    ($generics:tt $residue:ty, $trait:ident $method:ident: $($left:ty)*) => {$(
        on_the_left!($generics $residue, $trait $method $left, $residue);
        on_the_left!($generics $residue, $trait $method $left, &$residue);
    )*};
}

/// Implements an operator in all its forms.
macro_rules! operator {
    ([$($generics:tt)*] $residue:ty, $trait:ident $method:ident $assigning:ident $assign:ident $compute:ident) => {
        impl<T: Into<Self>, $($generics)*> $trait<T> for $residue {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.$compute(other.into())
            }
        }

        impl<T: Into<$residue>, $($generics)*> $trait<T> for &$residue {
            type Output = $residue;
            fn $method(self, other: T) -> $residue {
                self.$compute(other.into())
            }
        }

        impl<T: Into<Self>, $($generics)*> $assigning<T> for $residue {
            fn $assign(&mut self, other: T) {
                *self = self.$compute(other.into());
            }
        }

        on_the_left!([$($generics)*] $residue, $trait $method: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
}

macro_rules! residue {
    ($name:literal [$($generics:tt)*] $residue:ty) => {
        operator!([$($generics)*] $residue, Add add AddAssign add_assign plus);
        operator!([$($generics)*] $residue, Sub sub SubAssign sub_assign minus);
        operator!([$($generics)*] $residue, Mul mul MulAssign mul_assign times);
        operator!([$($generics)*] $residue, Div div DivAssign div_assign over);

        impl<$($generics)*> $residue {
            /// The power, in O(log exponent) steps. 0^0 is 1.
            ///
            /// ```
            /// assert_eq!(wizards::modular::Mod32::<7>::new(3).pow(2).value(), 2);
            /// ```
            #[inline]
            pub fn pow(self, exponent: u64) -> Self {
                power(self, exponent, Self::new(1), Self::times)
            }

            fn over(self, other: Self) -> Self {
                self * other.inverse().expect("the divisor has no inverse")
            }
        }

        // Unlike a derived one, this has `new` check the modulus.
        impl<$($generics)*> Default for $residue {
            fn default() -> Self {
                Self::new(0)
            }
        }

        impl<$($generics)*> Neg for $residue {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(0) - self
            }
        }

        impl<T: Into<Self>, $($generics)*> Sum<T> for $residue {
            fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold(Self::new(0), Add::add)
            }
        }

        impl<T: Into<Self>, $($generics)*> Product<T> for $residue {
            fn product<I: Iterator<Item = T>>(factors: I) -> Self {
                factors.fold(Self::new(1), Mul::mul)
            }
        }

        impl<T: Integer, $($generics)*> From<T> for $residue {
            fn from(value: T) -> Self {
                let magnitude = Self::new(value.widen().unsigned_abs() as u64);
                if value.widen() < 0 { -magnitude } else { magnitude }
            }
        }

        impl<$($generics)*> From<u128> for $residue {
            fn from(value: u128) -> Self {
                Self::new((value % Self::modulus() as u128) as u64)
            }
        }

        impl<$($generics)*> From<i128> for $residue {
            fn from(value: i128) -> Self {
                Self::new(value.rem_euclid(Self::modulus().into()) as u64)
            }
        }

        impl<$($generics)*> From<&Self> for $residue {
            #[inline]
            fn from(value: &Self) -> Self {
                *value
            }
        }

        impl<$($generics)*> std::str::FromStr for $residue {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self> {
                let refusal = || Error::new(format!("expected an integer, found {text:?}"));
                reduced(text, Self::modulus()).map(Self::new).ok_or_else(refusal)
            }
        }

        impl<$($generics)*> Display for $residue {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                Display::fmt(&self.value(), f)
            }
        }

        impl<$($generics)*> Debug for $residue {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({self})", $name)
            }
        }

        impl<$($generics)*> Readable for $residue {
            #[inline]
            fn read_from(input: &mut Input) -> Result<Self> {
                input.number("an integer", |_: i64| true, |text| text.parse().ok())
            }
        }

        impl<$($generics)*> Printable for $residue {
            #[inline]
            fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()> {
                self.value().print_to(output, begun)
            }
        }
    };
}

residue!("Mod" [const P: u64] Mod<P>);
residue!("Mod32" [const P: u32] Mod32<P>);
residue!("DynMod" [] DynMod);

/// A number congruent to the integer `text`, which may have any length.
fn reduced(text: &str, modulus: u64) -> Option<u64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let append = |residue: u128, digit: char| {
        Some((10 * residue + digit.to_digit(10)? as u128) % modulus as u128)
    };
    let residue = digits.chars().try_fold(0, append).filter(|_| !digits.is_empty())? as u64;
    Some(if text.starts_with('-') { modulus - residue } else { residue })
}
