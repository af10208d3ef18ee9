//! The streaming reader: integers, words and lines.

mod buffer;
mod decode;

pub mod bit_rows;
pub mod blocks;
pub mod pairs;

use self::buffer::{Buffer, NO_BREAK_SPACE};
use super::{Error, Integer, Result};
use std::io::Read;
use std::ops::RangeInclusive;

const LONGEST_NUMBER: usize = 64;
const LONGEST_QUOTE: usize = 24;

/// Reads integers, words and lines, and never waits for more input than it needs.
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
    buffer: Buffer<'a>,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// let input = wizards::Input::new(std::io::stdin());
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Self { buffer: Buffer::new(Box::new(source)) }
    }

    /// The next token, which must be an integer of at most 64 characters that fits in `T`.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"-7 256"[..]);
    /// assert_eq!(input.int::<i64>().unwrap(), -7);
    /// assert!(input.int::<u8>().is_err());
    /// ```
    #[inline]
    pub fn int<T: Integer>(&mut self) -> Result<T> {
        self.int_in("an integer", T::LEAST..=T::GREATEST)
    }

    /// Like [`int`](Self::int), for a value in `range`. An error gives `name` and the range.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"100 101"[..]);
    /// assert_eq!(input.int_in("percent", 0..=100).unwrap(), 100);
    /// assert!(input.int_in("percent", 0..=100).is_err());
    /// ```
    #[inline]
    pub fn int_in<T: Integer>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T> {
        let (least, greatest) = (range.start().widen(), range.end().widen());
        self.accepted_int(|value| range.contains(&value))?
            .ok_or_else(|| self.refuse_number(&format!("{name} ({least} to {greatest})")))
    }

    /// Like [`int`](Self::int), for a value that passes `accept`. An error says what was `wanted`.
    ///
    /// ```
    /// let mut input = wizards::Input::new(&b"3"[..]);
    /// let error = input.int_where("an even size", |size: u32| size % 2 == 0).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1: expected an even size, found "3""#);
    /// ```
    #[inline]
    pub fn int_where<T: Integer>(&mut self, wanted: &str, accept: impl Fn(T) -> bool) -> Result<T> {
        self.accepted_int(accept)?.ok_or_else(|| self.refuse_number(wanted))
    }

    /// The next token, of any length. It is an error if there is none.
    ///
    /// ```
    /// assert_eq!(wizards::Input::new(&b" ab cd"[..]).word().unwrap(), b"ab");
    /// ```
    pub fn word(&mut self) -> Result<Vec<u8>> {
        if self.at_end()? {
            return Err(self.refuse("a word", &quote(b"")));
        }
        let mut word = Vec::new();
        loop {
            match self.buffer.token(buffer::LONGEST_TOKEN)? {
                [] => return Ok(word),
                piece => {
                    word.extend_from_slice(piece);
                    let length = piece.len();
                    self.buffer.advance(length, 0);
                }
            }
        }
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
        if self.buffer.holds(1)? && self.buffer.after_cr() && self.buffer.unread()[0] == b'\n' {
            self.buffer.advance(1, 0);
        }
        let mut line = Vec::new();
        while self.buffer.holds(1)? {
            let unread = self.buffer.unread();
            if let Some(length) = unread.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
                line.extend_from_slice(&unread[..length]);
                self.buffer.advance(length + 1, 1);
                return Ok(Some(line));
            }
            line.extend_from_slice(unread);
            self.buffer.advance(unread.len(), 0);
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }

    /// Skips white space, and tells whether the input has ended.
    ///
    /// ```
    /// assert!(wizards::Input::new(&b" \n"[..]).at_end().unwrap());
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        self.buffer.skip_space()?;
        Ok(self.buffer.unread().is_empty())
    }

    /// A warning about tokens that were buffered but never asked for. This reads nothing more.
    pub(super) fn leftover(&mut self) -> Option<String> {
        self.buffer.skip_buffered_space();
        if NO_BREAK_SPACE.starts_with(self.buffer.unread()) {
            return None;
        }
        let (line, token) = (self.buffer.line(), quote(self.buffer.buffered_token()));
        Some(format!("line {line}: ignored {token} and what follows; is a count too small?"))
    }

    /// Consumes the next token only if it is an integer that passes `accept`.
    #[inline]
    fn accepted_int<T: Integer>(&mut self, accept: impl Fn(T) -> bool) -> Result<Option<T>> {
        self.buffer.skip_space()?;
        let token = self.buffer.token(LONGEST_NUMBER)?;
        let length = token.len();
        let value = parse(token).and_then(|wide| T::try_from(wide).ok()).filter(|&v| accept(v));
        if value.is_some() {
            self.buffer.advance(length, 0);
        }
        Ok(value)
    }

    #[cold]
    fn refuse_number(&self, wanted: &str) -> Error {
        let token = self.buffer.buffered_token();
        let excess = if token.len() > LONGEST_NUMBER { " (over 64 characters)" } else { "" };
        self.refuse(wanted, &(quote(token) + excess))
    }

    #[cold]
    fn refuse(&self, wanted: &str, found: &str) -> Error {
        Error::new(format!("line {}: expected {wanted}, found {found}", self.buffer.line()))
    }
}

#[inline]
fn parse(token: &[u8]) -> Option<i128> {
    let (sign, digits) = match token {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    if digits.is_empty() || token.len() > LONGEST_NUMBER {
        return None;
    }
    let mut magnitude = 0_u64;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)?;
        magnitude = magnitude.checked_mul(10)?.checked_add(u64::from(digit))?;
    }
    Some(sign * i128::from(magnitude))
}

/// Shows a token in a message. An empty one means that the input has ended.
fn quote(token: &[u8]) -> String {
    if token.is_empty() {
        return "the end of the input".to_owned();
    }
    let shown = &token[..token.len().min(LONGEST_QUOTE)];
    format!("\"{}\"{}", shown.escape_ascii(), if shown == token { "" } else { "..." })
}
