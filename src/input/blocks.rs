//! Reads text 64 bytes at a time.

use super::super::simd::{self, packing, Block, Simd};
use super::super::Result;
use super::Input;

/// Hands the rest of the input to `visit`, with every line end turned into LF.
///
/// The mask marks the bytes that count: not the second half of a CRLF, nor those past the end
/// of a short read. Mark `visit` `#[inline(always)]`. Lines are not counted, as no error follows.
#[inline(always)]
pub fn for_each(
    input: &mut Input,
    simd: Simd,
    mut visit: impl FnMut(Simd, &Block, u64) -> Result<()>,
) -> Result<()> {
    let buffer = &mut input.buffer;
    while buffer.holds(1)? {
        let length = buffer.unread().len();
        let (text, after_cr) = (buffer.around(0, length + 63), buffer.after_cr());
        simd.run(
            #[inline(always)]
            |simd| {
                let (mut left, mut after_cr) = (length, u64::from(after_cr));
                for block in simd::whole_blocks(text) {
                    let returns = simd::equal(simd, block, b'\r');
                    let second_halves = simd::equal(simd, block, b'\n') & (returns << 1 | after_cr);
                    let present = simd::low_bits(left) & !second_halves;
                    visit(simd, &packing::replace(simd, block, b'\r', b'\n'), present)?;
                    (left, after_cr) = (left.saturating_sub(64), returns >> 63);
                }
                Ok(())
            },
        )?;
        buffer.advance(length, 0);
    }
    Ok(())
}
