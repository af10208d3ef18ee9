//! For the grid game: turns a row of a grid into a mask for each letter.

use super::Simd;

/// What a cell may hold. The letters are capitals, and match in either case.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub blank: u8,
    pub letters: [u8; 2],
}

twins! {
    /// Marks each letter in each block of `row`, with the bits *reversed*, and tells whether
    /// every byte is in the alphabet. The first `spare` bytes, fewer than 64, are left out.
    fn letter_masks(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]]) -> bool;
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::Alphabet;
    use crate::simd::avx2::{and, halves, or, shuffle, splat};
    use crate::simd::{masks::whole_blocks, Block};
    use std::{arch::x86_64::*, mem::transmute};

    /// The shuffle that reverses sixteen bytes.
    const BACKWARDS: [u8; 16] = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];

    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    pub unsafe fn letter_masks(
        row: &[u8],
        spare: usize,
        alphabet: Alphabet,
        masks: &mut [[u64; 2]],
    ) -> bool {
        debug_assert!(spare < 64 && row.len() == 64 * masks.len());
        // Each half of a block has its own two bits for the letters.
        let tables = [coding(alphabet, [4, 8]), coding(alphabet, [1, 2])];
        let mut seen = splat(0);
        let mut rest = whole_blocks(row).zip(masks.iter_mut());
        if let Some((block, masks)) = rest.next() {
            let last_spare = splat((spare as u8).wrapping_sub(1));
            let [low, high] = halves(&std::array::from_fn(|position| position as u8));
            let wanted = [_mm256_cmpgt_epi8(low, last_spare), _mm256_cmpgt_epi8(high, last_spare)];
            *masks = code_masks(block, wanted, tables, &mut seen);
        }
        for (block, masks) in rest {
            *masks = code_masks(block, [splat(0xFF); 2], tables, &mut seen);
        }
        _mm256_testz_si256(seen, splat(0xF0)) == 1 || unusual_row(row, spare, alphabet, masks)
    }

    /// XOR with the entry for its low four bits turns the blank into 0 and the capitals into
    /// `codes`. Any other byte keeps one of its high four bits set.
    ///
    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn coding(Alphabet { blank, letters }: Alphabet, codes: [u8; 2]) -> __m256i {
        let mut table = [0x80; 16];
        for (cell, code) in [(blank, 0), (letters[0], codes[0]), (letters[1], codes[1])] {
            debug_assert!(table[usize::from(cell % 16)] == 0x80, "the low bits tell them apart");
            table[usize::from(cell % 16)] = cell ^ code;
        }
        // A shuffle wants its table in both halves of a vector.
        transmute([table; 2])
    }

    /// Lower case is rare, and is left to the twin.
    #[cold]
    #[inline(never)]
    fn unusual_row(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]]) -> bool {
        super::portable::letter_masks(row, spare, alphabet, masks)
    }

    /// The reversed masks of the letters among the `wanted` bytes. Every code is added to `seen`.
    ///
    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn code_masks(
        block: &Block,
        wanted: [__m256i; 2],
        tables: [__m256i; 2],
        seen: &mut __m256i,
    ) -> [u64; 2] {
        let [low, high] = halves(block);
        let low = and(_mm256_xor_si256(shuffle(tables[0], low), low), wanted[0]);
        let high = and(_mm256_xor_si256(shuffle(tables[1], high), high), wanted[1]);
        // Both halves share one vector, so that one reversal serves.
        let codes = or(low, high);
        *seen = or(*seen, codes);
        let backwards: __m256i = transmute([BACKWARDS; 2]);
        let codes = shuffle(codes, backwards);
        let codes = _mm256_permute4x64_epi64::<0b01_00_11_10>(codes);
        // Four half words are stored as they come, which is quicker than joining them.
        transmute([
            _mm256_movemask_epi8(_mm256_slli_epi16::<7>(codes)),
            _mm256_movemask_epi8(_mm256_slli_epi16::<5>(codes)),
            _mm256_movemask_epi8(_mm256_slli_epi16::<6>(codes)),
            _mm256_movemask_epi8(_mm256_slli_epi16::<4>(codes)),
        ])
    }
}

mod portable {
    use super::Alphabet;
    use crate::simd::masks::portable::*;
    use crate::simd::masks::whole_blocks;

    #[inline(always)]
    pub fn letter_masks(
        row: &[u8],
        spare: usize,
        alphabet: Alphabet,
        masks: &mut [[u64; 2]],
    ) -> bool {
        let (mut strangers, mut wanted) = (0, u64::MAX << spare);
        for (block, masks) in whole_blocks(row).zip(masks) {
            let letter = |capital| mask(block, |byte| byte & !0x20 == capital) & wanted;
            let (a, b) = (letter(alphabet.letters[0]), letter(alphabet.letters[1]));
            *masks = [a.reverse_bits(), b.reverse_bits()];
            strangers |= wanted & !(a | b | equal(block, alphabet.blank));
            wanted = u64::MAX;
        }
        strangers == 0
    }
}
