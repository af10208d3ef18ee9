//! A window that slides over the input, finds tokens and counts lines.

use super::super::{Error, Result};
use super::decode::Decoder;
use std::convert::TryInto;
use std::io::Read;

pub const NO_BREAK_SPACE: &[u8] = b"\xC2\xA0";
/// The greatest `limit` that [`Buffer::token`] takes.
pub const LONGEST_TOKEN: usize = 30_000;
/// Vector loads may stray this far to either side of the unread bytes.
const MARGIN: usize = 1 << 13;
const READ_SIZE: usize = 1 << 16;
/// Large enough that the system supplies it untouched, so that unused pages cost nothing.
const SIZE: usize = 1 << 17;

pub struct Buffer<'a> {
    source: Decoder<'a>,
    /// `bytes[at..end]` is unread, and `bytes[at - 1]` is the byte that was consumed last.
    bytes: Vec<u8>,
    at: usize,
    end: usize,
    /// Every read lands here, on a cache line, where the system copies fastest. The bytes that
    /// are still unread are first moved to just before it.
    landing: usize,
    line: u64,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let bytes = vec![0; SIZE];
        let landing = SIZE - MARGIN - READ_SIZE - bytes.as_ptr() as usize % 64;
        Self { source: Decoder::new(source), bytes, at: landing, end: landing, landing, line: 1 }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.at..self.end]
    }

    /// `length` bytes, from `before` bytes before the unread ones. It may run into the margins.
    #[inline]
    pub fn around(&self, before: usize, length: usize) -> &[u8] {
        &self.bytes[self.at - before..][..length]
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    #[inline]
    pub fn after_cr(&self) -> bool {
        self.bytes[self.at - 1] == b'\r'
    }

    /// Consumes `length` unread bytes, of which `line_ends` end a line.
    #[inline]
    pub fn advance(&mut self, length: usize, line_ends: u64) {
        self.at += length;
        self.line += line_ends;
    }

    /// Reads until `length` bytes are unread, and returns false if the input ends first.
    #[inline]
    pub fn holds(&mut self, length: usize) -> Result<bool> {
        while self.end - self.at < length {
            if !self.refill()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let at = self.landing - (self.end - self.at);
        self.bytes.copy_within(self.at - 1..self.end, at - 1);
        self.at = at;
        self.end = self.landing;
        let room = &mut self.bytes[self.landing..][..READ_SIZE];
        self.end += self.source.read(room).map_err(Error::reading)?;
        Ok(self.end > self.landing)
    }

    #[inline]
    pub fn skip_space(&mut self) -> Result<()> {
        loop {
            self.skip_buffered_space();
            if !may_become_space(self.unread()) || !self.refill()? {
                return Ok(());
            }
        }
    }

    #[inline]
    pub fn skip_buffered_space(&mut self) {
        loop {
            match self.unread() {
                [b'\n', ..] => self.advance(1, u64::from(!self.after_cr())),
                [b'\r', ..] => self.advance(1, 1),
                text => match space_length(text) {
                    0 => return,
                    length => self.advance(length, 0),
                },
            }
        }
    }

    /// The bytes up to the next white space, or the first `limit + 1` if there are more.
    #[inline]
    pub fn token(&mut self, limit: usize) -> Result<&[u8]> {
        let mut length = 0;
        while length <= limit {
            length += visible_prefix(&self.unread()[length..], limit - length);
            let rest = &self.unread()[length..];
            if may_become_space(rest) {
                let ends_here = rest.is_empty();
                if self.refill()? {
                    continue;
                } else if ends_here {
                    break;
                }
            } else if space_length(rest) > 0 {
                break;
            }
            length += 1;
        }
        Ok(&self.unread()[..length])
    }

    /// As much of the next token as has been read.
    pub fn buffered_token(&self) -> &[u8] {
        let unread = self.unread();
        let length = (0..unread.len()).take_while(|&at| space_length(&unread[at..]) == 0).count();
        &unread[..length]
    }
}

/// The length of the white space character that starts `text`, or 0.
#[inline]
pub fn space_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r', ..] => 1,
        [0xC2, 0xA0, ..] => 2,
        _ => 0,
    }
}

/// Whether only the next read can tell if `text` starts with white space.
#[inline]
fn may_become_space(text: &[u8]) -> bool {
    matches!(text, [] | [0xC2])
}

/// The number of visible ASCII bytes that start `text`, but at most `most`. It goes a word at a
/// time, and may count too few near the end.
#[inline]
fn visible_prefix(text: &[u8], most: usize) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    let mut length = 0;
    for bytes in text.chunks_exact(8).take(most / 8 + 1) {
        let word = u64::from_le_bytes(bytes.try_into().unwrap());
        let others = (word.wrapping_sub(0x21 * ONES) | word) & (0x80 * ONES);
        if others != 0 {
            length += others.trailing_zeros() as usize / 8;
            break;
        }
        length += 8;
    }
    length.min(most)
}
