//! What all three kinds of residue do alike: their operators, and how they are read and written.
//!
//! Each kind has its own `new`, `value`, `modulus`, `inverse`, `plus`, `minus` and `times`. In the macros,
//! `$generics` is its constant in brackets, which are empty for `DynMod`.

/// Implements an operator for every pair of a residue and an integer or a residue, in either order,
/// each by value and by reference.
macro_rules! operator {
    ([$($generics:tt)*] $residue:ty, $trait:ident $method:ident $assigning:ident $assign:ident $compute:ident) => {
        operator!([T: Into<$residue>, $($generics)*] $residue, $trait $method $compute: $residue, T);
        operator!([T: Into<$residue>, $($generics)*] $residue, $trait $method $compute: &$residue, T);
        for_integers!(operator [$($generics)*] $residue, $trait $method $compute for);

        impl<T: Into<Self>, $($generics)*> std::ops::$assigning<T> for $residue {
            fn $assign(&mut self, other: T) {
                *self = self.$compute(other.into());
            }
        }
    };
    ($generics:tt $residue:ty, $trait:ident $method:ident $compute:ident for $integer:ty) => {
        operator!($generics $residue, $trait $method $compute: $integer, $residue);
        operator!($generics $residue, $trait $method $compute: $integer, &$residue);
        operator!($generics $residue, $trait $method $compute: &$integer, $residue);
        operator!($generics $residue, $trait $method $compute: &$integer, &$residue);
    };
    ([$($generics:tt)*] $residue:ty, $trait:ident $method:ident $compute:ident: $left:ty, $right:ty) => {
        impl<$($generics)*> std::ops::$trait<$right> for $left {
            type Output = $residue;
            #[inline]
            fn $method(self, other: $right) -> $residue {
                <$residue>::from(self).$compute(other.into())
            }
        }
    };
}

/// Calls a macro once for each integer type, which goes after the given words.
macro_rules! for_integers {
    ($each:ident $($words:tt)*) => {
        for_integers!(@ $each [$($words)*] i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
    (@ $each:ident $words:tt $($integer:ty)*) => { $(for_integers!(# $each $words $integer);)* };
    (# $each:ident [$($words:tt)*] $integer:ty) => { $each!($($words)* $integer); };
}

/// Implements the conversion from a reference.
macro_rules! copied {
    ([$($generics:tt)*] $residue:ty, $source:ty) => {
        impl<$($generics)*> From<&$source> for $residue {
            #[inline]
            fn from(value: &$source) -> Self {
                (*value).into()
            }
        }
    };
}

macro_rules! residue {
    ([$($generics:tt)*] $residue:ty) => {
        use crate::{Error, Input, Integer, Output, Printable, Readable, Result};
        use std::fmt;

        operator!([$($generics)*] $residue, Add add AddAssign add_assign plus);
        operator!([$($generics)*] $residue, Sub sub SubAssign sub_assign minus);
        operator!([$($generics)*] $residue, Mul mul MulAssign mul_assign times);
        operator!([$($generics)*] $residue, Div div DivAssign div_assign over);
        copied!([$($generics)*] $residue, $residue);
        for_integers!(copied [$($generics)*] $residue,);

        impl<$($generics)*> $residue {
            /// The power, in O(log exponent) steps. 0^0 is 1.
            ///
            /// ```
            /// assert_eq!(wizards::modular::Mod32::<7>::from(3).pow(2).value(), 2);
            /// ```
            #[inline]
            pub fn pow(self, exponent: u64) -> Self {
                super::power(self, exponent, Self::new(1), Self::times)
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

        impl<$($generics)*> std::ops::Neg for $residue {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(0).minus(self)
            }
        }

        impl<$($generics)*> std::ops::Neg for &$residue {
            type Output = $residue;
            fn neg(self) -> $residue {
                -*self
            }
        }

        impl<T: Into<Self>, $($generics)*> std::iter::Sum<T> for $residue {
            fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
                terms.fold(Self::new(0), std::ops::Add::add)
            }
        }

        impl<T: Into<Self>, $($generics)*> std::iter::Product<T> for $residue {
            fn product<I: Iterator<Item = T>>(factors: I) -> Self {
                factors.fold(Self::new(1), std::ops::Mul::mul)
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
                let two_to_the_64 = Self::new(u64::MAX) + 1_u64;
                Self::new((value >> 64) as u64) * two_to_the_64 + value as u64
            }
        }

        impl<$($generics)*> From<i128> for $residue {
            fn from(value: i128) -> Self {
                let magnitude = Self::from(value.unsigned_abs());
                if value < 0 { -magnitude } else { magnitude }
            }
        }

        impl<$($generics)*> std::str::FromStr for $residue {
            type Err = Error;
            fn from_str(text: &str) -> Result<Self> {
                let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
                let append = |value: Self, digit: char| Some(value * 10_u64 + digit.to_digit(10)?);
                match digits.chars().try_fold(Self::new(0), append).filter(|_| !digits.is_empty()) {
                    Some(value) => Ok(if text.starts_with('-') { -value } else { value }),
                    None => Err(Error::new(format!("expected an integer, found {text:?}"))),
                }
            }
        }

        impl<$($generics)*> fmt::Display for $residue {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&self.value(), f)
            }
        }

        impl<$($generics)*> fmt::Debug for $residue {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl<$($generics)*> Readable for $residue {
            #[inline]
            fn read_from(input: &mut Input) -> Result<Self> {
                input.number_or_parse("an integer", |_: i64| true, |text| text.parse().ok())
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
