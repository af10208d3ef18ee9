//! Finds and parses decimal numbers.

use super::{Block, Simd};

/// How much text [`parse_pairs`] takes at once.
pub const WINDOW: usize = 1 << 12;
/// Numbers are parsed backwards from their ends, up to this many bytes.
pub const LOOK_BACK: usize = 24;
/// A number whose digits before the last sixteen exceed this may not fit in 64 bits.
const LARGEST_TOP: u64 = 1843;

pub type Window = [u8; LOOK_BACK + WINDOW];

twins! {
    /// Marks each ASCII digit.
    fn digits(block: &Block) -> u64;
    /// Parses the numbers that end at `ends`, counted from `LOOK_BACK`, into `firsts` and
    /// `seconds` in turn, four at a time. Each must be digits after white space. It returns
    /// false if one has 24 digits or more, or is 1844 * 10^16 or more.
    fn parse_pairs(window: &Window, ends: &[u16], firsts: &mut [u64], seconds: &mut [u64]) -> bool;
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::super::avx2::*;
    use super::{Block, Window, LARGEST_TOP, LOOK_BACK, WINDOW};

    #[inline(always)]
    pub unsafe fn digits(block: &Block) -> u64 {
        // The shift makes the digits the ten greatest signed bytes.
        let ([low, high], shift, bound) = (halves(block), splat(127 - b'9'), splat(127 - 10));
        mask(
            _mm256_cmpgt_epi8(_mm256_add_epi8(low, shift), bound),
            _mm256_cmpgt_epi8(_mm256_add_epi8(high, shift), bound),
        )
    }

    #[inline(always)]
    pub unsafe fn parse_pairs(
        window: &Window,
        ends: &[u16],
        firsts: &mut [u64],
        seconds: &mut [u64],
    ) -> bool {
        let mut too_large = splat(0);
        let outputs = firsts.chunks_exact_mut(2).zip(seconds.chunks_exact_mut(2));
        for (ends, (firsts, seconds)) in ends.chunks_exact(4).zip(outputs) {
            let (ends, mut goes_on) = ([ends[0], ends[2], ends[1], ends[3]], splat(0xFF));
            let mut values = eight_digits(window, ends, 8, &mut goes_on);
            if _mm256_movemask_epi8(goes_on) != 0 {
                let middle = eight_digits(window, ends, 16, &mut goes_on);
                let top = eight_digits(window, ends, 24, &mut goes_on);
                let overflows = _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(LARGEST_TOP as i64));
                too_large = _mm256_or_si256(too_large, _mm256_or_si256(goes_on, overflows));
                values = append_eight(append_eight(top, middle), values);
            }
            let values: [u64; 4] = transmute(values);
            firsts.copy_from_slice(&values[..2]);
            seconds.copy_from_slice(&values[2..]);
        }
        _mm256_movemask_epi8(too_large) == 0
    }

    /// `front * 10^8 + back`, from products of 32 bits by 32.
    #[inline(always)]
    unsafe fn append_eight(front: __m256i, back: __m256i) -> __m256i {
        let unit = _mm256_set1_epi64x(100_000_000);
        let high = _mm256_slli_epi64::<32>(_mm256_mul_epu32(_mm256_srli_epi64::<32>(front), unit));
        _mm256_add_epi64(_mm256_add_epi64(high, _mm256_mul_epu32(front, unit)), back)
    }

    /// The value of the digits in the word that starts `back` bytes before each end, for the numbers
    /// that `goes_on` marks. Those that do not fill their word lose the mark.
    #[inline(always)]
    unsafe fn eight_digits(
        window: &Window,
        ends: [u16; 4],
        back: usize,
        goes_on: &mut __m256i,
    ) -> __m256i {
        let mut words = [[0; 8]; 4];
        for (word, end) in words.iter_mut().zip(ends) {
            word.copy_from_slice(&window[usize::from(end) % WINDOW + LOOK_BACK - back..][..8]);
        }
        let text: __m256i = transmute(words);
        // Each byte at or before the last white space.
        let mut before = _mm256_cmpgt_epi8(splat(b'0'), text);
        before = _mm256_or_si256(before, _mm256_srli_epi64::<8>(before));
        before = _mm256_or_si256(before, _mm256_srli_epi64::<16>(before));
        before = _mm256_or_si256(before, _mm256_srli_epi64::<32>(before));
        let inside = _mm256_andnot_si256(before, *goes_on);
        *goes_on = _mm256_cmpeq_epi64(inside, splat(0xFF));
        let digits = _mm256_and_si256(_mm256_and_si256(text, splat(0x0F)), inside);
        let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
        let high = _mm256_mul_epu32(fours, _mm256_set1_epi64x(10_000));
        _mm256_add_epi64(high, _mm256_srli_epi64::<32>(fours))
    }
}

mod portable {
    use super::super::portable::*;
    use super::{Block, Window, LARGEST_TOP, LOOK_BACK, WINDOW};

    #[inline(always)]
    pub fn digits(block: &Block) -> u64 {
        mask(block, |byte| byte.is_ascii_digit())
    }

    #[inline(always)]
    pub fn parse_pairs(
        window: &Window,
        ends: &[u16],
        firsts: &mut [u64],
        seconds: &mut [u64],
    ) -> bool {
        let pairs = ends[..ends.len() / 4 * 4].chunks_exact(2);
        for (ends, (first, second)) in pairs.zip(firsts.iter_mut().zip(seconds)) {
            match (number(window, ends[0]), number(window, ends[1])) {
                (Some(a), Some(b)) => (*first, *second) = (a, b),
                _ => return false,
            }
        }
        true
    }

    #[inline(always)]
    fn number(window: &Window, end: u16) -> Option<u64> {
        let text = &window[usize::from(end) % WINDOW..][..LOOK_BACK];
        let (low, goes_on) = eight_digits(word(&text[16..]));
        if !goes_on {
            return Some(low);
        }
        let (middle, goes_on) = eight_digits(word(&text[8..]));
        let (top, too_long) = if goes_on { eight_digits(word(text)) } else { (0, false) };
        (!too_long && top <= LARGEST_TOP).then(|| (top * 100_000_000 + middle) * 100_000_000 + low)
    }

    /// The value of the digits that end a word, and whether they fill it.
    #[inline(always)]
    fn eight_digits(text: u64) -> (u64, bool) {
        // Digits have bit 4 set, and white space does not.
        let spaces = !text & (0x10 * ONES);
        let inside = !u64::MAX.checked_shr(spaces.leading_zeros()).unwrap_or(0);
        let digits = text & (0x0F * ONES) & inside;
        let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
        (fours.wrapping_mul((10_000 << 32) + 1) >> 32, spaces == 0)
    }
}
