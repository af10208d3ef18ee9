//! The types that [`Input::read`] takes.

use super::buffer::{is_space, Buffer, LONGEST_TOKEN};
use super::{integer, quote, Input};
use crate::{Integer, Result};

/// What [`Input::read`] and [`Input::vec`] can read.
///
/// | Type | Reads |
/// | --- | --- |
/// | any integer, up to 128 bits | a token of at most 64 characters that fits in it |
/// | `f64` | a finite number, such as `-2`, `.5` or `1e-9` |
/// | `char` | the next character that is no white space, even inside a token |
/// | `String`, `Vec<char>`, `Vec<u8>` | a token of any length, in UTF-8 for the first two |
/// | `Mod`, `Mod32`, `DynMod` | any integer of at most 64 characters, which is reduced |
/// | tuples of up to six, arrays | their items in turn |
///
/// ```
/// fn second<T: wizards::Readable>(input: &mut wizards::Input) -> wizards::Result<T> {
///     Ok(input.read::<(T, T)>()?.1)
/// }
/// assert_eq!(second::<char>(&mut wizards::Input::new(&b"xy"[..])).unwrap(), 'y');
/// ```
pub trait Readable: Sized {
    /// Reads one value. For a type of your own, read its parts with [`Input::read`].
    fn read_from(input: &mut Input) -> Result<Self>;
}

impl<T: Integer> Readable for T {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        input.int()
    }
}

impl Readable for i128 {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.number_or_parse("an integer (i128)", |_: i64| true, integer)
    }
}

impl Readable for u128 {
    fn read_from(input: &mut Input) -> Result<Self> {
        // Only the second way takes "-0".
        input.number_or_parse(
            "an integer (u128)",
            |_: u64| true,
            |text| text.parse().ok().or(integer(text)),
        )
    }
}

impl Readable for f64 {
    fn read_from(input: &mut Input) -> Result<Self> {
        let parse = |token: &str| token.parse().ok().filter(|value: &f64| value.is_finite());
        input.careful(&"a real number", LONGEST_TOKEN, parse)
    }
}

impl Readable for char {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        let buffer = &mut input.lagging;
        // On a detour no batch is in use, and the next bytes have arrived.
        match *buffer.around(0, 2) {
            [space, byte @ b'!'..=b'~'] if buffer.at < buffer.detour_end && is_space(space) => {
                buffer.at += 2;
                Ok(byte.into())
            }
            _ => any_character(input.buffer()),
        }
    }
}

fn any_character(buffer: &mut Buffer) -> Result<char> {
    buffer.skip_space()?;
    // The first byte of a character in UTF-8 gives its length, so no more is waited for.
    let length = buffer.around(0, 1)[0].leading_ones().clamp(1, 4) as usize;
    buffer.holds(length)?;
    let bytes = &buffer.unread()[..length.min(buffer.unread().len())];
    let character = std::str::from_utf8(bytes).ok().and_then(|text| text.parse().ok());
    let character = character.ok_or_else(|| buffer.refuse(&"a character", &quote(bytes)))?;
    buffer.at += length;
    Ok(character)
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.word()
    }
}

impl Readable for String {
    fn read_from(input: &mut Input) -> Result<Self> {
        Self::from_utf8(input.word()?)
            .map_err(|error| input.buffer().refuse(&"a word in UTF-8", &quote(error.as_bytes())))
    }
}

impl Readable for Vec<char> {
    fn read_from(input: &mut Input) -> Result<Self> {
        let word: String = input.read()?;
        Ok(if word.is_ascii() {
            word.bytes().map(char::from).collect()
        } else {
            word.chars().collect()
        })
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut items = [(); N].map(|()| None);
        for item in &mut items {
            *item = Some(input.read()?);
        }
        Ok(items.map(Option::unwrap))
    }
}

macro_rules! tuples {
    ($($($item:ident)*;)*) => {$(
        impl<$($item: Readable),*> Readable for ($($item,)*) {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($(input.read::<$item>()?,)*))
            }
        }
    )*};
}

tuples!(A; A B; A B C; A B C D; A B C D E; A B C D E F;);
