//! The types that [`Output::line`] takes.

use crate::{Output, Result};

/// What [`Output::line`] can write: any integer up to 128 bits, `f64`, `f32`, `char`, `str`,
/// `String` and the residues, and tuples of up to six, arrays, slices, vectors, deques, sets and
/// references of them. A `HashSet` comes out in no particular order.
///
/// A `u8` is a number, so write a word of bytes with [`Output::text`]. A real number is written
/// as `Display` writes it, but never as `-0`. To choose its decimals, use [`Output::fixed`] or `write!`.
///
/// ```
/// fn case(output: &mut wizards::Output, answer: impl wizards::Printable) -> wizards::Result<()> {
///     output.line(("Answer:", answer))
/// }
/// let mut bytes = Vec::new();
/// case(&mut wizards::Output::new(&mut bytes), [1, 2]).unwrap();
/// assert_eq!(bytes, b"Answer: 1 2\n");
/// ```
pub trait Printable {
    /// Writes each item, with a space before it once the line has `begun`.
    #[doc(hidden)]
    fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()>;
}

/// Implements the trait for types that are one item.
macro_rules! items {
    ($($type:ty)*, |$output:ident, $value:ident| $print:expr) => {$(
        impl Printable for $type {
            #[inline(always)]
            fn print_to(&self, $output: &mut Output, begun: &mut bool) -> Result<()> {
                if std::mem::replace(begun, true) {
                    $output.text(" ")?;
                }
                let $value = self;
                $print
            }
        }
    )*};
}

items!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize, |output, value| output.int(*value));
items!(i128 u128, |output, value| match std::convert::TryInto::<i64>::try_into(*value) {
    Ok(narrow) => output.int(narrow),
    Err(_) => output.text(value.to_string()),
});
// Adding 0 turns -0, which an empty sum is, into 0.
items!(f32 f64, |output, value| output.write_fmt(format_args!("{}", value + 0.0)));
items!(char, |output, value| output.text(value.encode_utf8(&mut [0; 4])));
items!(str String, |output, value| output.text(value));

/// Implements the trait for types that hold any number of one kind of item.
macro_rules! lists {
    ($($type:ty $(, $length:ident)?;)*) => {$(
        impl<T: Printable $(, const $length: usize)?> Printable for $type {
            fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()> {
                self.iter().try_for_each(|item| item.print_to(output, begun))
            }
        }
    )*};
}

lists!([T]; Vec<T>; [T; N], N;);
lists!(std::collections::VecDeque<T>; std::collections::BTreeSet<T>; std::collections::HashSet<T>;);

impl<T: Printable + ?Sized> Printable for &T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()> {
        T::print_to(self, output, begun)
    }
}

macro_rules! tuples {
    ($($($item:ident $place:tt)*;)*) => {$(
        impl<$($item: Printable),*> Printable for ($($item,)*) {
            #[inline(always)]
            fn print_to(&self, output: &mut Output, begun: &mut bool) -> Result<()> {
                $(self.$place.print_to(output, begun)?;)*
                Ok(())
            }
        }
    )*};
}

tuples!(A 0; A 0 B 1; A 0 B 1 C 2; A 0 B 1 C 2 D 3; A 0 B 1 C 2 D 3 E 4; A 0 B 1 C 2 D 3 E 4 F 5;);
