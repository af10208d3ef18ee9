//! The integer types that can be read and written.

use std::convert::TryFrom;

/// A primitive integer of at most 64 bits. No other type can implement this.
///
/// ```
/// fn pair<T: wizards::Integer>(input: &mut wizards::Input) -> wizards::Result<(T, T)> {
///     Ok((input.int()?, input.int()?))
/// }
/// assert_eq!(pair::<i8>(&mut wizards::Input::new(&b"-1 2"[..])).unwrap(), (-1, 2));
/// ```
pub trait Integer: Copy + Ord + Sealed {}

pub trait Sealed: TryFrom<i128> {
    const BOUNDS: [Self; 2];
    fn widen(self) -> i128;
    /// The low bits of `wide`.
    fn cut(wide: i128) -> Self;
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {}

        impl Sealed for $type {
            const BOUNDS: [Self; 2] = [Self::MIN, Self::MAX];

            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline]
            fn cut(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
