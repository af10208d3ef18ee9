//! A window that slides over the input, finds tokens and counts lines.

use super::{decode, line_ends};
use crate::simd::{self, numbers::TEXT, Simd};
use crate::{Error, Result};
use std::{fmt::Display, io::Read};

/// The greatest `limit` that [`Buffer::token`] takes.
pub const LONGEST_TOKEN: usize = 30_000;
const READ_SIZE: usize = 1 << 17;
/// Until this much has been read, reads are half as long. For a short input, touching the second
/// half of the buffer for the first time would cost more than the extra system calls do.
const WORTH_PAGES: u64 = 1 << 21;
/// Before a read there is room for an unfinished token, and vector loads may stray to either side.
const MARGIN: usize = 1 << 15;
/// For how many bytes integers are parsed singly before a batch is tried again.
const DETOUR: usize = 1 << 14;
/// A virtual machine is slow to say what its processor can do, so a short input does not ask.
const WORTH_VECTORS: u64 = 1 << 11;

pub struct Buffer<'a> {
    source: decode::Decoder<'a>,
    /// `bytes[at..end]` is unread, and `bytes[at - 1]` is the byte that was consumed last.
    /// It is large enough that the system supplies it untouched, so unused pages cost nothing.
    bytes: Box<[u8; 2 * READ_SIZE + TEXT]>,
    pub at: usize,
    end: usize,
    total: u64,
    /// `bytes[counted]` is on line `base`. Later lines are counted only when they must be.
    counted: usize,
    base: u64,
    /// Before this place, integers are parsed singly. It is at least 32 bytes before `end`.
    pub detour_end: usize,
    pub simd: Simd,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source: decode::Decoder::new(source),
            bytes: simd::zeroed(),
            at: MARGIN,
            end: MARGIN,
            total: 0,
            counted: MARGIN,
            base: 1,
            detour_end: 0,
            simd: Simd::PORTABLE,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.at..self.end]
    }

    /// `length` bytes, from `before` bytes before the unread ones. It may run into the margins.
    #[inline]
    pub fn around(&self, before: usize, length: usize) -> &[u8] {
        // The remainder changes nothing, and spares the checks of bounds.
        debug_assert!(self.at - before < 2 * READ_SIZE);
        &self.bytes[(self.at - before) % (2 * READ_SIZE)..][..length]
    }

    pub fn line_number(&self) -> u64 {
        self.base + line_ends::count(self.simd, &self.bytes[self.counted - 1..self.at])
    }

    pub fn refuse(&self, wanted: &dyn Display, found: &str) -> Error {
        Error::new(format!("line {}: expected {wanted}, found {found}", self.line_number()))
    }

    pub fn start_detour(&mut self) {
        self.detour_end = (self.at + DETOUR).min(self.end - 32);
    }

    /// Consumes `length` unread bytes, whose `lines` line ends the caller has counted.
    pub fn skip_counted(&mut self, length: usize, lines: u64) {
        self.base = self.line_number() + lines;
        self.at += length;
        self.counted = self.at;
    }

    /// Reads until `length` bytes are unread, and returns false if the input ends first.
    pub fn holds(&mut self, length: usize) -> Result<bool> {
        while self.end - self.at < length && self.refill()? {}
        Ok(self.end - self.at >= length)
    }

    /// A read lands on a cache line, where the system copies fastest. The bytes that are still
    /// unread are first moved to just before it.
    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let landing = MARGIN - self.bytes.as_ptr() as usize % 64;
        let at = landing - self.unread().len();
        self.base = self.line_number();
        self.bytes.copy_within(self.at - 1..self.end, at - 1);
        (self.at, self.counted, self.end, self.detour_end) = (at, at, landing, 0);
        let size = READ_SIZE >> u8::from(self.total < WORTH_PAGES);
        let count = self.source.read(&mut self.bytes[landing..][..size]).map_err(Error::reading)?;
        self.end += count;
        // This stops a batch short of what an earlier read left.
        self.bytes[self.end] = 0;
        self.total += count as u64;
        if self.total >= WORTH_VECTORS {
            self.simd = Simd::best();
        }
        Ok(count > 0)
    }

    /// Skips the white space that has arrived, and tells whether a token surely follows.
    pub fn skip_buffered_space(&mut self) -> bool {
        while let length @ 1.. = space_length(self.unread()) {
            self.at += length;
        }
        !may_become_space(self.unread())
    }

    pub fn skip_space(&mut self) -> Result<()> {
        while !self.skip_buffered_space() && self.refill()? {}
        Ok(())
    }

    /// The bytes up to the next white space, or the first `limit + 1` if there are more.
    pub fn token(&mut self, limit: usize) -> Result<&[u8]> {
        debug_assert!(limit <= LONGEST_TOKEN);
        let mut length = 0;
        loop {
            length += token_length(&self.unread()[length..], limit + 1 - length);
            let rest = &self.unread()[length..];
            if length > limit || !may_become_space(rest) {
                return Ok(&self.unread()[..length]);
            } else if !self.refill()? {
                return Ok(self.unread());
            }
        }
    }

    /// As much of the next token as has been read.
    pub fn buffered_token(&self) -> &[u8] {
        &self.unread()[..token_length(self.unread(), READ_SIZE)]
    }
}

/// The space, and the codes from the tab to the CR.
#[inline]
pub fn is_space(byte: u8) -> bool {
    // A table is the quickest test that needs no guess.
    static IS_SPACE: [bool; 256] = {
        let mut is = [false; 256];
        [is[9], is[10], is[11], is[12], is[13], is[32]] = [true; 6];
        is
    };
    IS_SPACE[byte as usize]
}

/// The length of the white space character that starts `text`, or 0. U+00A0 is one too.
fn space_length(text: &[u8]) -> usize {
    match *text {
        [0xC2, 0xA0, ..] => 2,
        [byte, ..] => is_space(byte).into(),
        [] => 0,
    }
}

/// Whether only the next read can tell if `text` starts with white space.
fn may_become_space(text: &[u8]) -> bool {
    matches!(text, [] | [0xC2])
}

/// How many bytes start `text` that are surely no white space, but at most `most`.
fn token_length(text: &[u8], most: usize) -> usize {
    // A whole chunk is tested in a vector.
    let is_visible = |chunk: &&[u8]| chunk.iter().fold(true, |all, &byte| all & (byte as i8 > 32));
    let mut length = 16 * text.chunks_exact(16).take(most / 16).take_while(is_visible).count();
    while length < most && space_length(&text[length..]) == 0 && !may_become_space(&text[length..])
    {
        length += 1;
    }
    length
}
