//! For 168B: reads and writes text 64 bytes at a time.

use crate::input::line_ends::second_halves;
use crate::simd::masks::{equal, low_bits, whole_blocks};
use crate::simd::{packing, Block, Simd};
use crate::{Input, Output, Result};
use std::convert::TryInto;
use std::io::{self, Write};

/// A block of text, in which each line end is one LF.
pub struct Text<'a> {
    pub bytes: &'a Block,
    /// The bytes that count: not the second half of a CRLF, nor those past a short read.
    pub present: u64,
    pub line_ends: u64,
}

/// Hands the rest of the input to `visit`, which should be `#[inline(always)]`.
/// Lines are not counted, as nothing is left that an error could be about.
#[inline(always)]
pub fn for_each(
    input: &mut Input,
    simd: Simd,
    mut visit: impl FnMut(Simd, Text) -> Result<()>,
) -> Result<()> {
    let buffer = input.buffer();
    while buffer.holds(1)? {
        let length = buffer.unread().len();
        let (text, after_cr) = (buffer.around(0, length + 63), buffer.around(1, 1) == b"\r");
        simd.apply(
            #[inline(always)]
            |simd| {
                let (mut left, mut after_cr) = (length, u64::from(after_cr));
                for block in whole_blocks(text) {
                    let returns = equal(simd, block, b'\r');
                    let feeds = equal(simd, block, b'\n');
                    let present = low_bits(left) & !second_halves(returns, feeds, after_cr);
                    let bytes = &packing::replace(simd, block, b'\r', b'\n');
                    visit(simd, Text { bytes, present, line_ends: present & (returns | feeds) })?;
                    (left, after_cr) = (left.saturating_sub(64), returns >> 63);
                }
                Result::Ok(())
            },
        )?;
        buffer.skip_counted(length, 0);
    }
    Ok(())
}

/// Writes the bytes of `block` that `keep` marks.
#[inline(always)]
pub fn write_kept(output: &mut Output, simd: Simd, block: &Block, keep: u64) -> Result<()> {
    packing::pack(simd, block, keep, output.room(64)?.try_into().unwrap());
    output.advance(keep.count_ones() as usize);
    Ok(())
}

/// Writes `byte`, `count` times.
#[inline(always)]
pub fn write_repeated(output: &mut Output, byte: u8, mut count: u64) -> Result<()> {
    loop {
        output.room(64)?.fill(byte);
        output.advance(count.min(64) as usize);
        count = count.saturating_sub(64);
        if count == 0 {
            return Ok(());
        }
    }
}

/// Makes each LF leave `output` as CRLF.
pub fn end_lines_with_crlf(output: &mut Output) {
    let sink = std::mem::replace(&mut output.sink, Box::new(io::sink()));
    output.sink = Box::new(Crlf(sink));
}

struct Crlf<Sink>(Sink);

impl<Sink: Write> Write for Crlf<Sink> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.write_all(&with_crlf(text)).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn with_crlf(text: &[u8]) -> Vec<u8> {
    // No branch, as line ends may be anywhere: each step steps over a CR only if it is due.
    let (mut wider, mut length) = (vec![b'\r'; 2 * text.len()], 0);
    for &byte in text {
        length += usize::from(byte == b'\n');
        wider[length] = byte;
        length += 1;
    }
    wider.truncate(length);
    wider
}
