//! For the grid game and 168B: masks of bytes.

use super::{Block, Simd};
use std::convert::TryInto;

#[inline]
pub fn whole_blocks(bytes: &[u8]) -> impl Iterator<Item = &Block> {
    bytes.chunks_exact(64).map(|block| block.try_into().unwrap())
}

/// A mask of the first `count` bytes of a block, or of all if there are more.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        u64::MAX
    }
}

twins! {
    /// Marks each `byte`.
    fn equal(block: &Block, byte: u8) -> u64;
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use crate::simd::avx2::{halves, mask, same, splat};
    use crate::simd::Block;

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn equal(block: &Block, byte: u8) -> u64 {
        let [low, high] = halves(block);
        mask(same(low, splat(byte)), same(high, splat(byte)))
    }
}

/// The portable twins work on eight bytes in a word.
pub(super) mod portable {
    use crate::simd::Block;
    use std::convert::TryInto;

    pub const ONES: u64 = u64::MAX / 0xFF;

    #[inline(always)]
    pub fn word(bytes: &[u8]) -> u64 {
        u64::from_le_bytes(bytes[..8].try_into().unwrap())
    }

    /// Marks the bytes that pass `test`. Compilers do the tests with whatever vectors every
    /// processor of the target has. Then one product gathers a word, moving bit 8i to bit 56 + i.
    #[inline(always)]
    pub fn mask(block: &Block, test: impl Fn(u8) -> bool) -> u64 {
        let mut marks = [0; 64];
        for (mark, &byte) in marks.iter_mut().zip(block) {
            *mark = u8::from(test(byte));
        }
        let mut mask = 0;
        for (index, bytes) in marks.chunks_exact(8).enumerate() {
            let gathered = word(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            mask += gathered << (8 * index);
        }
        mask
    }

    #[inline(always)]
    pub fn equal(block: &Block, byte: u8) -> u64 {
        mask(block, |other| other == byte)
    }
}
