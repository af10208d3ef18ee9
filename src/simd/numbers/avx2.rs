//! Finds where the integers end, and then parses four at a time, each backwards from its end.

use super::{super::avx2::*, *};

/// # Safety
/// The processor must have all that `is_available` checks.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub unsafe fn parse(text: &[u8; TEXT], length: usize, batch: &mut Batch) -> usize {
    let count = find_ends(&text[LOOK_BACK..], length, &mut batch.ends);
    // After one long integer, all take its way: that costs less than guessing wrongly.
    let (mut has_middle, mut has_top) = (false, false);
    let fours = batch.ends.chunks_exact(4).zip(batch.values.chunks_exact_mut(4));
    for (done, (ends, values)) in (0..count).step_by(4).zip(fours) {
        let (mut goes_on, mut signs) = (splat(0xFF), splat(0));
        let [last, middle] = words(text, ends, 16);
        let mut value = eight_digits(last, &mut goes_on, &mut signs);
        has_middle = has_middle || any(goes_on);
        if has_middle {
            let mut front = eight_digits(middle, &mut goes_on, &mut signs);
            let unit = _mm256_set1_epi64x(100_000_000);
            has_top = has_top || any(goes_on);
            if has_top {
                let top = eight_digits(words(text, ends, 0)[0], &mut goes_on, &mut signs);
                // From 922 * 10^16 on, it may not fit.
                if any(or(goes_on, _mm256_cmpgt_epi64(top, _mm256_set1_epi64x(921)))) {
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
        _mm256_storeu_si256(values.as_mut_ptr().cast(), value);
    }
    count
}

/// Lists where the integers end, and returns how many do.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn find_ends(text: &[u8], length: usize, ends: &mut [u16; BATCH]) -> usize {
    // Each kind of white space stands at the place of its low four bits.
    let table = twice(*b" \0\0\0\0\0\0\0\0\t\n\x0B\x0C\r\0\0");
    let (mut count, mut densest, mut after_digit, mut after_sign) = (0, 0, 0, 0);
    for (start, block) in (0..length).step_by(64).zip(whole_blocks(text)) {
        let [low, high] = halves(block);
        let [low_space, high_space] = [shuffle(table, low), shuffle(table, high)];
        let spaces = mask(same(low, low_space), same(high, high_space));
        let digits = mask(decimal(low), decimal(high));
        let past_digits = (digits << 1) | after_digit;
        after_digit = digits >> 63;
        let (mut marks, mut strays) = (past_digits & spaces, !(digits | spaces));
        if strays | after_sign != 0 || length < start + 64 {
            // A minus is in order just before digits, but not just after them.
            let signs = mask(same(low, splat(b'-')), same(high, splat(b'-')));
            let past_signs = (signs << 1) | after_sign;
            strays = (strays ^ signs) | (signs & past_digits) | (past_signs & !digits);
            (strays, after_sign) = (strays | !low_bits(length - start), signs >> 63);
            marks &= strays.wrapping_sub(1) & !strays;
        }

        let (room, found) = (&mut ends[count..count + 32], marks.count_ones() as usize);
        (count, densest) = (count + found, found.max(densest));
        // Each block writes as many ends as the densest had, so that no branch is guessed
        // wrongly. The next overwrites any rubbish.
        for four in room.chunks_exact_mut(4).take((densest + 3) / 4) {
            for end in four {
                *end = start as u16 + marks.trailing_zeros() as u16;
                marks &= marks.wrapping_sub(1);
            }
        }
        if strays != 0 || count > BATCH - 32 {
            break;
        }
    }
    count
}

/// The two words at `offset` in the look-back of four integers, later first, each reversed.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn words(text: &[u8; TEXT], ends: &[u16], offset: usize) -> [__m256i; 2] {
    let at = |lane: usize| text[usize::from(ends[lane]) + offset..][..16].as_ptr().cast();
    let even = shuffle(_mm256_loadu2_m128i(at(2), at(0)), twice(BACKWARDS));
    let odd = shuffle(_mm256_loadu2_m128i(at(3), at(1)), twice(BACKWARDS));
    [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
}

/// Marks the digits, which a shift makes the ten greatest signed bytes.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn decimal(bytes: __m256i) -> __m256i {
    _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, splat(127 - b'9')), splat(127 - 10))
}

/// The value of the digits that start each word, for the integers that `goes_on` marks. One
/// that does not fill its word loses the mark, and gets a bit in `signs` if it has a minus.
///
/// # Safety
/// The processor must have AVX2.
#[inline(always)]
unsafe fn eight_digits(bytes: __m256i, goes_on: &mut __m256i, signs: &mut __m256i) -> __m256i {
    // Adding 1 carries through the digits, and sets a bit in the byte that ends them.
    let carried = _mm256_sub_epi64(decimal(bytes), *goes_on);
    let inside = _mm256_andnot_si256(carried, decimal(bytes));
    *signs = or(*signs, and(carried, same(bytes, splat(b'-'))));
    *goes_on = _mm256_cmpeq_epi64(inside, splat(0xFF));

    let digits = and(and(bytes, splat(0x0F)), inside);
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16((10 << 8) | 1));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32((100 << 16) | 1));
    let beside = or(fours, _mm256_srli_epi64::<16>(fours));
    _mm256_madd_epi16(beside, _mm256_set1_epi64x((10_000 << 16) | 1))
}
