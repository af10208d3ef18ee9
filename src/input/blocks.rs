//! Reads text 64 bytes at a time.

use super::super::simd::{self, packing, Block, Simd};
use super::super::Result;
use super::Input;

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
    let buffer = &mut input.buffer;
    while buffer.holds(1)? {
        let length = buffer.unread().len();
        let (text, after_cr) = (buffer.around(0, length + 63), buffer.after_cr());
        simd.apply(
            #[inline(always)]
            |simd| {
                let (mut left, mut after_cr) = (length, u64::from(after_cr));
                for block in simd::whole_blocks(text) {
                    let returns = simd::equal(simd, block, b'\r');
                    let feeds = simd::equal(simd, block, b'\n');
                    let present = simd::low_bits(left) & !(feeds & (returns << 1 | after_cr));
                    let bytes = &packing::replace(simd, block, b'\r', b'\n');
                    visit(simd, Text { bytes, present, line_ends: present & (returns | feeds) })?;
                    (left, after_cr) = (left.saturating_sub(64), returns >> 63);
                }
                Ok(())
            },
        )?;
        buffer.advance(length, 0);
    }
    Ok(())
}
