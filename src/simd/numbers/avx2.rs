//! Finds where the integers end, and then parses four at a time.
//!
//! The *span* from one end to the next holds white space, perhaps a minus, and digits. Subtracting
//! `0` turns all but the digits into zeros, so the whole span can be parsed as one number.

use super::{Batch, BATCH, LOOK_BACK, TEXT};
use crate::simd::avx2::{add, and, mask, or, same, shuffle, splat};
use std::{arch::x86_64::*, convert::TryInto, mem::transmute};

/// With this many ends, another block may find no room for its own.
const FULL: usize = BATCH - 32;

/// # Safety
/// The processor must have all that `is_available` checks.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub unsafe fn parse(text: &[u8; TEXT], batch: &mut Batch) -> usize {
    let found = find_ends(&text[LOOK_BACK..TEXT / 2], &mut batch.ends);
    let (count, mut spans, mut longest) = (found.min(FULL) / 4 * 4, [0; BATCH], 0);
    for (span, pair) in spans[..count].iter_mut().zip(batch.ends.windows(2)) {
        debug_assert!(pair[1] > pair[0], "the ends are in order");
        *span = (pair[1] - pair[0]).min(127) as u8;
        longest = longest.max(*span);
    }
    let (unit, values) = (_mm256_set1_epi64x(100_000_000), &mut batch.values[BATCH - count..]);
    let fours = batch.ends[1..].chunks_exact(4).zip(spans.chunks_exact(4));
    for (done, (ends, spans)) in (0..count).step_by(4).zip(fours) {
        let spans = _mm256_set1_epi32(i32::from_le_bytes(spans.try_into().unwrap()));
        let places: __m256i = transmute([[0_u8; 8], [1; 8], [2; 8], [3; 8]]);
        let spans = shuffle(spans, places);
        let ([middle, last], mut signs) = (words(text, ends, 16), splat(0));
        let mut value = eight_digits(inside(spans, last, 0), &mut signs);
        // All go the way of the longest, which costs less than guessing. Its first byte is a space.
        if longest > 1 + 8 {
            let mut front = eight_digits(inside(spans, middle, 8), &mut signs);
            if longest > 1 + 16 {
                let first = inside(spans, words(text, ends, 0)[1], 16);
                let top = eight_digits(first, &mut signs);
                let may_go_on = _mm256_cmpgt_epi8(_mm256_slli_epi64::<56>(first), splat(b' '));
                // `top` counts units of 10^16, and 2^63 is just over 922 of them.
                let may_not_fit = _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(921));
                if _mm256_movemask_epi8(or(may_go_on, may_not_fit)) != 0 {
                    values.copy_within(..done, count - done);
                    return done;
                }
                // A product takes only the low 32 bits, so the others go separately.
                front = add(_mm256_mul_epu32(top, unit), front);
                let high = _mm256_mul_epu32(_mm256_srli_epi64::<32>(front), unit);
                value = add(value, _mm256_slli_epi64::<32>(high));
            }
            value = add(value, _mm256_mul_epu32(front, unit));
        }
        // With a mask of all ones this is the value, and with none its negative.
        let positive = _mm256_cmpeq_epi64(signs, splat(0));
        value = _mm256_sub_epi64(positive, _mm256_xor_si256(value, positive));
        _mm256_storeu_si256(values[done..][..4].as_mut_ptr().cast(), value);
    }
    count
}

/// Lists where the integers end, from `ends[1]` on. Returns how many do.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn find_ends(text: &[u8], ends: &mut [u16; BATCH]) -> usize {
    // Each kind of white space stands at the place of its low four bits.
    let table: __m256i = transmute([*b" \0\0\0\0\0\0\0\0\t\n\x0B\x0C\r\0\0"; 2]);
    let (mut count, mut densest, mut after_digit, mut after_sign) = (0, 0, 0, 0);
    for (start, block) in (0..).step_by(64).zip(text.chunks_exact(64)) {
        let [low, high] = block.as_ptr().cast::<[__m256i; 2]>().read_unaligned();
        let spaces = mask(same(low, shuffle(table, low)), same(high, shuffle(table, high)));
        let digits = mask(decimal(low), decimal(high));
        let past_digits = (digits << 1) | after_digit;
        after_digit = digits >> 63;
        let (mut marks, mut strays) = (past_digits & spaces, !(digits | spaces));
        if strays | after_sign != 0 {
            // A minus is in order just before digits, but not just after them.
            let signs = mask(same(low, splat(b'-')), same(high, splat(b'-')));
            let past_signs = (signs << 1) | after_sign;
            strays = (strays ^ signs) | (signs & past_digits) | (past_signs & !digits);
            marks &= strays.wrapping_sub(1) & !strays;
            after_sign = signs >> 63;
        }

        let (room, found) = (&mut ends[count + 1..][..32], marks.count_ones() as usize);
        debug_assert!(found <= room.len(), "a digit and a space come before each end");
        (count, densest) = (count + found, found.max(densest));
        // Each block writes as many ends as the densest had, so that no branch is guessed
        // wrongly. The next overwrites any rubbish.
        for four in room.chunks_exact_mut(4).take((densest + 3) / 4) {
            for end in four {
                *end = start + marks.trailing_zeros() as u16;
                marks &= marks.wrapping_sub(1);
            }
        }
        if strays != 0 || count >= FULL {
            break;
        }
    }
    count
}

/// Marks the digits, which a shift makes the ten greatest signed bytes.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn decimal(bytes: __m256i) -> __m256i {
    _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, splat(127 - b'9')), splat(127 - 10))
}

/// The two words at `offset` in the look-back of each of four integers.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn words(text: &[u8; TEXT], ends: &[u16], offset: usize) -> [__m256i; 2] {
    let at = |lane: usize| text[usize::from(ends[lane]) + offset..][..16].as_ptr().cast();
    let (even, odd) = (_mm256_loadu2_m128i(at(2), at(0)), _mm256_loadu2_m128i(at(3), at(1)));
    [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
}

/// Clears the bytes that lie before their span, in words that have `later` bytes of it after them.
/// Every byte of `spans` holds the length that belongs to its word.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn inside(spans: __m256i, words: __m256i, later: u8) -> __m256i {
    let bytes_after = add(_mm256_set1_epi64x(0x0001_0203_0405_0607), splat(later));
    and(words, _mm256_cmpgt_epi8(spans, bytes_after))
}

/// The value of the digits in each word. One with a minus gets a mark in `signs`.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn eight_digits(words: __m256i, signs: &mut __m256i) -> __m256i {
    // With `or`, the compiler would narrow the marks to bits and widen them again.
    *signs = add(*signs, same(words, splat(b'-')));
    let digits = _mm256_subs_epu8(words, splat(b'0'));
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16((1 << 8) | 10));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32((1 << 16) | 100));
    let beside = or(fours, _mm256_srli_epi64::<16>(fours));
    _mm256_madd_epi16(beside, _mm256_set1_epi64x((1 << 16) | 10_000))
}
