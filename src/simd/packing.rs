//! For 168B: replaces and deletes bytes in a block.

use super::{Block, Simd};

twins! {
    /// Turns each `from` into `to`.
    fn replace(block: &Block, from: u8, to: u8) -> Block;
    /// Puts the bytes that `keep` marks at the start of `packed`, and rubbish after them.
    fn pack(block: &Block, keep: u64, packed: &mut Block);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::Block;
    use crate::simd::avx2::{halves, same, splat};
    use std::{arch::x86_64::*, mem::transmute};

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn replace(block: &Block, from: u8, to: u8) -> Block {
        let [low, high] = halves(block);
        transmute([
            _mm256_blendv_epi8(low, splat(to), same(low, splat(from))),
            _mm256_blendv_epi8(high, splat(to), same(high, splat(from))),
        ])
    }

    /// For each mask of eight bytes, the positions of the marked ones. `pext` would need no table,
    /// but is very slow on AMD before Zen 3.
    static SHUFFLES: [[u8; 8]; 256] = {
        let (mut table, mut keep) = ([[0; 8]; 256], 0_usize);
        while keep < 256 {
            let (mut rest, mut count) = (keep, 0);
            while rest != 0 {
                table[keep][count] = rest.trailing_zeros() as u8;
                rest &= rest - 1;
                count += 1;
            }
            keep += 1;
        }
        table
    };

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn pack(block: &Block, keep: u64, packed: &mut Block) {
        let mut length = 0;
        for (bytes, keep) in block.chunks_exact(8).zip(keep.to_le_bytes()) {
            let order = _mm_loadl_epi64(SHUFFLES[usize::from(keep)].as_ptr().cast());
            let kept = _mm_shuffle_epi8(_mm_loadl_epi64(bytes.as_ptr().cast()), order);
            packed[length..][..8].copy_from_slice(&_mm_cvtsi128_si64(kept).to_le_bytes());
            length += keep.count_ones() as usize;
        }
    }
}

mod portable {
    use super::Block;
    use crate::simd::masks::portable::*;

    #[inline(always)]
    pub fn replace(block: &Block, from: u8, to: u8) -> Block {
        let mut replaced = *block;
        for byte in &mut replaced {
            *byte = if *byte == from { to } else { *byte };
        }
        replaced
    }

    /// For each mask of eight bytes: the bytes to keep, then those to move down by 1, 2 and 4
    /// places in turn. A byte moves by the binary digits of the number of gaps below it.
    static MOVES: [[u64; 4]; 256] = {
        let (mut table, mut keep) = ([[0; 4]; 256], 0);
        while keep < 256 {
            let (mut at, mut gaps) = (0, 0);
            while at < 8 {
                if (keep >> at) & 1 == 1 {
                    table[keep][0] += 0xFF << (8 * at);
                    table[keep][1] += (gaps % 2 * 0xFF) << (8 * at);
                    table[keep][2] += (gaps / 2 % 2 * 0xFF) << (8 * (at - gaps % 2));
                    table[keep][3] += (gaps / 4 * 0xFF) << (8 * (at - gaps % 4));
                } else {
                    gaps += 1;
                }
                at += 1;
            }
            keep += 1;
        }
        table
    };

    #[inline(always)]
    pub fn pack(block: &Block, keep: u64, packed: &mut Block) {
        let mut length = 0;
        for (bytes, keep) in block.chunks_exact(8).zip(keep.to_le_bytes()) {
            let [kept, by_one, by_two, by_four] = MOVES[usize::from(keep)];
            let mut word = word(bytes) & kept;
            word = (word & !by_one) + ((word & by_one) >> 8);
            word = (word & !by_two) + ((word & by_two) >> 16);
            word = (word & !by_four) + ((word & by_four) >> 32);
            packed[length..][..8].copy_from_slice(&word.to_le_bytes());
            length += ((kept & ONES).wrapping_mul(ONES) >> 56) as usize;
        }
    }
}
