//! The streaming reader: numbers, words and lines.
//!
//! Most integers take a fast way, in `ahead`. The *careful* way takes all other tokens, reads on
//! when it must, and explains what is wrong with a bad one.

mod ahead;
mod buffer;
mod decode;
pub mod line_ends;
mod readable;
mod tables;

pub use self::readable::Readable;

use self::buffer::{Buffer, LONGEST_TOKEN};
use crate::simd::numbers::{Batch, BATCH};
use crate::{Integer, Result};
use std::{convert::TryFrom, fmt::Display, io::Read, ops::RangeInclusive};

const LONGEST_NUMBER: usize = 64;
const LONGEST_QUOTE: usize = 24;
/// How many of a vector's items are reserved before any has arrived.
const FIRST_RESERVATION: usize = 1 << 10;

/// Reads numbers, words and lines, and never waits for more input than it needs.
///
/// LF, CRLF and CR each end a line. ASCII white space and U+00A0 separate tokens. A byte-order
/// mark is dropped, and UTF-16 that has one becomes UTF-8. Only a word or line takes memory.
///
/// ```
/// let mut input = wizards::Input::new(&b"\xEF\xBB\xBF+5\t007\r\n"[..]);
/// assert_eq!(input.int::<u8>()? + input.int::<u8>()?, 12);
/// # Ok::<(), wizards::Error>(())
/// ```
pub struct Input<'a> {
    /// It stays put while a batch is in use, so reach it through `buffer()`.
    lagging: Buffer<'a>,
    /// `count` integers that were parsed ahead. The values from `next` on are still to be read.
    batch: Batch,
    next: usize,
    count: usize,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// let input = wizards::Input::new(std::io::stdin());
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        let batch = Batch { ends: [0; BATCH], values: [0; BATCH] };
        Self { lagging: Buffer::new(Box::new(source)), batch, next: BATCH, count: 0 }
    }

    /// The next value of any [`Readable`] type: a number, a character, a word, or a tuple or an
    /// array of them.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"? 2.5 ab 1 2"[..]);
    /// let query: (char, f64, String, [u128; 2]) = input.read()?;
    /// assert_eq!(query, ('?', 2.5, "ab".to_owned(), [1, 2]));
    /// # Ok::<(), wizards::Error>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// The next `count` values. Memory grows with those that arrive, whatever `count` promises.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"1 2\n3 4"[..]);
    /// assert_eq!(input.vec::<(u8, u8)>(2).unwrap(), [(1, 2), (3, 4)]);
    /// ```
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        self.repeat(count, Self::read)
    }

    #[inline(always)]
    fn repeat<T>(&mut self, count: usize, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(FIRST_RESERVATION));
        for _ in 0..count {
            values.push(read(self)?);
        }
        Ok(values)
    }

    /// The next token, which must be a number from 1 to `count`, less one.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"5 0"[..]);
    /// assert_eq!(input.index(5).unwrap(), 4);
    /// assert!(input.index(5).is_err());
    /// ```
    #[inline(always)]
    pub fn index(&mut self, count: usize) -> Result<usize> {
        Ok(self.int_in("an index", 1..=count)? - 1)
    }

    /// The next token, which must be an integer of at most 64 characters that fits in `T`.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"-7 256"[..]);
    /// assert_eq!(input.int::<i64>().unwrap(), -7);
    /// assert!(input.int::<u8>().is_err());
    /// ```
    #[inline(always)]
    pub fn int<T: Integer>(&mut self) -> Result<T> {
        self.int_in("an integer", T::BOUNDS[0]..=T::BOUNDS[1])
    }

    /// Like [`int`](Self::int), for a value in `range`. An error gives `name` and the range.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"100 101"[..]);
    /// assert_eq!(input.int_in("percent", 0..=100).unwrap(), 100);
    /// assert!(input.int_in("percent", 0..=100).is_err());
    /// ```
    #[inline(always)]
    pub fn int_in<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let (least, greatest) = range.into_inner();
        match self.take([least, greatest], |_| true) {
            Some(value) => Ok(value),
            None => self.careful_in(name, least, greatest),
        }
    }

    /// Like [`int`](Self::int), for a value that passes `accept`. An error says what was `wanted`.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"3"[..]);
    /// let error = input.int_where("an even size", |size: u32| size % 2 == 0).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1: expected an even size, found "3""#);
    /// ```
    #[inline(always)]
    pub fn int_where<T: Integer>(&mut self, wanted: &str, accept: impl Fn(T) -> bool) -> Result<T> {
        self.number_or_parse(wanted, &accept, |token| integer(token).filter(|&value| accept(value)))
    }

    /// The bytes of the next token, of any length. It is an error if there is none.
    ///
    /// To print a word, read it as a `String`. [`Output::line`](crate::Output::line) takes bytes
    /// for numbers, so it prints the bytes of `ab` as `97 98`.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b" ab cd"[..]);
    /// let name: String = input.read()?;
    /// assert_eq!(name, "ab");
    /// assert_eq!(input.word()?, b"cd");
    /// # Ok::<(), wizards::Error>(())
    /// ```
    pub fn word(&mut self) -> Result<Vec<u8>> {
        if self.at_end()? {
            return Err(self.lagging.refuse(&"a word", &quote(b"")));
        }
        let (buffer, mut word) = (self.buffer(), Vec::new());
        while let piece @ [_, ..] = buffer.token(LONGEST_TOKEN)? {
            word.extend(piece);
            buffer.at += piece.len();
        }
        Ok(word)
    }

    /// The rest of the current line, without its line end, or `None` when no input is left.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"1\r\n a b"[..]);
    /// input.int::<u8>()?;
    /// assert_eq!(input.line()?.unwrap(), b"");
    /// assert_eq!(input.line()?.unwrap(), b" a b");
    /// assert_eq!(input.line()?, None);
    /// # Ok::<(), wizards::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<Option<Vec<u8>>> {
        let (buffer, mut text) = (self.buffer(), Vec::new());
        if buffer.holds(1)? {
            // The last line may have left the second half of its end.
            buffer.at += usize::from(buffer.around(1, 2) == line_ends::CRLF);
        }
        while buffer.holds(1)? {
            let unread = buffer.unread();
            let end = unread.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            text.extend(&unread[..end.unwrap_or(unread.len())]);
            buffer.at += end.map_or(unread.len(), |end| end + 1);
            if end.is_some() {
                return Ok(Some(text));
            }
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// Skips white space, and tells whether the input has ended.
    ///
    /// ```
    /// assert!(wizards::Input::new(&b" \n"[..]).at_end().unwrap());
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        self.buffer().skip_space()?;
        Ok(self.buffer().unread().is_empty())
    }

    /// The number of the line that has been reached. It takes time, so it is for messages.
    #[doc(hidden)]
    pub fn current_line(&mut self) -> u64 {
        self.buffer().line_number()
    }

    /// A warning about tokens that have arrived but were never asked for. This reads nothing more.
    #[doc(hidden)]
    pub fn leftover(&mut self) -> Option<String> {
        let buffer = self.buffer();
        buffer.skip_buffered_space().then(|| {
            let (number, token) = (buffer.line_number(), quote(buffer.buffered_token()));
            format!("line {number}: ignored {token} and what follows; is a count too small?")
        })
    }

    /// Takes an `N` that passes `accept` the fast way, and leaves any other token to `parse`.
    #[inline(always)]
    pub(super) fn number_or_parse<N: Integer, T: From<N>>(
        &mut self,
        wanted: &str,
        accept: impl Fn(N) -> bool,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        match self.take(N::BOUNDS, accept) {
            Some(value) => Ok(value.into()),
            None => self.careful(&wanted, LONGEST_NUMBER, parse),
        }
    }

    #[cold]
    fn careful_in<T: Integer>(&mut self, name: &str, least: T, greatest: T) -> Result<T> {
        let parse = |token: &str| integer(token).filter(|value| (least..=greatest).contains(value));
        let (least, greatest) = (least.widen(), greatest.widen());
        self.careful(&format_args!("{name} ({least} to {greatest})"), LONGEST_NUMBER, parse)
    }

    /// Consumes the next token only if it has at most `longest` bytes, and `parse` takes it.
    #[cold]
    fn careful<T>(
        &mut self,
        wanted: &dyn Display,
        longest: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T> {
        self.buffer().skip_space()?;
        let token = self.lagging.token(longest)?;
        let parsed = std::str::from_utf8(token).ok().filter(|_| token.len() <= longest);
        if let Some(value) = parsed.and_then(parse) {
            self.lagging.at += token.len();
            self.plan();
            return Ok(value);
        }
        let mut found = quote(token);
        if token.len() > longest {
            found += &format!(" (over {longest} characters)");
        }
        Err(self.lagging.refuse(wanted, &found))
    }
}

fn integer<T: TryFrom<i128>>(token: &str) -> Option<T> {
    T::try_from(token.parse().ok()?).ok()
}

/// Shows a token in a message. An empty one means that the input has ended.
pub fn quote(token: &[u8]) -> String {
    if token.is_empty() {
        return "the end of the input".to_owned();
    }
    let shown = &token[..token.len().min(LONGEST_QUOTE)];
    format!("\"{}\"{}", shown.escape_ascii(), if shown == token { "" } else { "..." })
}
