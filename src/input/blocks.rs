//! Reads text 64 bytes at a time.

use super::super::simd::{self, Block, Simd};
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
    mut visit: impl FnMut(&Block, u64) -> Result<()>,
) -> Result<()> {
    let buffer = &mut input.buffer;
    while buffer.holds(1)? {
        let length = buffer.unread().len();
        let mut after_cr = u64::from(buffer.after_cr());
        let mut left = length;
        for block in simd::blocks(buffer.around(0, length + 63)) {
            let returns = simd.equal(block, b'\r');
            let second_halves = simd.equal(block, b'\n') & (returns << 1 | after_cr);
            after_cr = returns >> 63;
            visit(&simd.replace(block, b'\r', b'\n'), simd::low_bits(left) & !second_halves)?;
            left = left.saturating_sub(64);
        }
        buffer.advance(length, 0);
    }
    Ok(())
}
