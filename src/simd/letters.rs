//! Turns a row of a grid into a mask for each letter.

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
    use super::super::avx2::*;
    use super::super::{whole_blocks, Block};
    use super::Alphabet;

    #[inline(always)]
    pub unsafe fn letter_masks(
        row: &[u8],
        spare: usize,
        alphabet: Alphabet,
        masks: &mut [[u64; 2]],
    ) -> bool {
        // XOR with the entry for its low four bits turns the blank into 0 and the capitals into 1
        // and 2. Any other byte keeps one of its high four bits set.
        let mut table = [0x80; 16];
        for (code, cell) in (0..).zip([alphabet.blank, alphabet.letters[0], alphabet.letters[1]]) {
            table[usize::from(cell % 16)] = cell ^ code;
        }
        let table = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(table));
        let mut seen = splat(0);
        let mut rest = whole_blocks(row).zip(masks.iter_mut());
        if let Some((block, masks)) = rest.next() {
            let last_spare = splat((spare as u8).wrapping_sub(1));
            let [low, high] = halves(&std::array::from_fn(|position| position as u8));
            let wanted = [_mm256_cmpgt_epi8(low, last_spare), _mm256_cmpgt_epi8(high, last_spare)];
            *masks = code_masks(block, wanted, table, &mut seen);
        }
        for (block, masks) in rest {
            *masks = code_masks(block, [splat(0xFF); 2], table, &mut seen);
        }
        _mm256_testz_si256(seen, splat(0xF0)) == 1 || unusual_row(row, spare, alphabet, masks)
    }

    /// Lower case is rare, and is left to the twin.
    #[cold]
    #[inline(never)]
    fn unusual_row(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]]) -> bool {
        super::portable::letter_masks(row, spare, alphabet, masks)
    }

    /// The reversed masks of codes 1 and 2 among the `wanted` bytes. Every code is added to `seen`.
    #[inline(always)]
    unsafe fn code_masks(
        block: &Block,
        wanted: [__m256i; 2],
        table: __m256i,
        seen: &mut __m256i,
    ) -> [u64; 2] {
        let [low, high] = halves(block);
        let low =
            _mm256_and_si256(_mm256_xor_si256(_mm256_shuffle_epi8(table, low), low), wanted[0]);
        let high =
            _mm256_and_si256(_mm256_xor_si256(_mm256_shuffle_epi8(table, high), high), wanted[1]);
        *seen = _mm256_or_si256(*seen, _mm256_or_si256(low, high));
        // Both halves share one vector, so that one reversal serves.
        let codes = _mm256_or_si256(high, _mm256_slli_epi16::<2>(low));
        let order = _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        let codes = _mm256_shuffle_epi8(codes, _mm256_broadcastsi128_si256(order));
        let codes = _mm256_permute4x64_epi64::<0b01_00_11_10>(codes);
        [
            mask(_mm256_slli_epi16::<7>(codes), _mm256_slli_epi16::<5>(codes)),
            mask(_mm256_slli_epi16::<6>(codes), _mm256_slli_epi16::<4>(codes)),
        ]
    }
}

mod portable {
    use super::super::portable::*;
    use super::super::whole_blocks;
    use super::Alphabet;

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
