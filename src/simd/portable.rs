//! What the portable twins share. They work on eight bytes in a word.

use super::Block;
use std::convert::TryInto;

pub const ONES: u64 = u64::MAX / 0xFF;
const TOPS: u64 = 0x80 * ONES;

#[inline(always)]
pub fn word(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(bytes[..8].try_into().unwrap())
}

/// Sets the top bit of each byte that is below `bound`, which is at most 128, and no other bit.
#[inline(always)]
pub fn below(word: u64, bound: u8) -> u64 {
    !(((word & !TOPS) + u64::from(0x80 - bound) * ONES) | word) & TOPS
}

#[inline(always)]
pub fn matches(word: u64, byte: u8) -> u64 {
    below(word ^ (u64::from(byte) * ONES), 1)
}

/// Gathers the top bits that `test` sets. The product moves bit 8i + 7 to bit 56 + i.
#[inline(always)]
pub fn mask(block: &Block, test: impl Fn(u64) -> u64) -> u64 {
    let mut mask = 0;
    for (index, bytes) in block.chunks_exact(8).enumerate() {
        mask |= test(word(bytes)).wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
    }
    mask
}

#[inline(always)]
pub fn equal(block: &Block, byte: u8) -> u64 {
    mask(block, |word| matches(word, byte))
}
