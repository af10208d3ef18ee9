//! Prints real numbers with AVX2, four at a time.

use super::*;

/// How many values [`lines`] takes at once.
pub const GROUP: usize = 64;
/// A line has at most 16 bytes.
pub const ROOM: usize = 16 * (GROUP + 1);

/// Puts the first values on lines, rounded exactly. Returns how many, and the length of the text.
/// It needs AVX2 and 1 to 6 `places`, and stops short of any value outside 0 to 99,999,998.
pub fn lines(simd: Simd, values: &[f64], places: usize, room: &mut [u8; ROOM]) -> (usize, usize) {
    #[cfg(target_arch = "x86_64")]
    if simd.avx2 && (1..=6).contains(&places) {
        // SAFETY: `avx2` is set only when the processor has the features.
        return unsafe { avx2::lines(values, places, room) };
    }
    (0, 0)
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::*;
    use crate::output::digits::{leading, ZEROS};
    use crate::simd::avx2::*;

    /// The stages go in separate loops, as a processor overlaps short chains better than long ones.
    ///
    /// # Safety
    /// The processor must have all that `is_available` checks.
    #[target_feature(enable = "avx2,bmi1,bmi2,fma")]
    pub unsafe fn lines(values: &[f64], places: usize, room: &mut [u8; ROOM]) -> (usize, usize) {
        let unit = _mm256_set1_pd(10_u32.pow(places as u32).into());
        // Adding 2^52 rounds to an integer, once, and leaves that in the low bits.
        let magic = _mm256_set1_pd((1_u64 << 52) as f64);
        let (mut fours, mut done, mut length) = ([[splat(0); 2]; GROUP / 4], 0, 0);
        for (values, four) in values.chunks_exact(4).zip(&mut fours) {
            let values = _mm256_loadu_pd(values.as_ptr());
            let too_large = _mm256_cmp_pd::<_CMP_NLE_UQ>(values, _mm256_set1_pd(99_999_998.0));
            if _mm256_movemask_pd(_mm256_or_pd(values, too_large)) != 0 {
                break;
            }
            let whole = _mm256_floor_pd(values);
            let fraction = _mm256_fmadd_pd(_mm256_sub_pd(values, whole), unit, magic);
            let carries = _mm256_cmp_pd::<_CMP_EQ_OQ>(fraction, _mm256_add_pd(unit, magic));
            let whole = _mm256_add_pd(whole, _mm256_and_pd(carries, _mm256_set1_pd(1.0)));
            let parts = [_mm256_add_pd(whole, magic), _mm256_andnot_pd(carries, fraction)];
            (*four, done) = (transmute::<[__m256d; 2], [__m256i; 2]>(parts), done + 1);
        }

        // One word holds the point, the decimals and the line end.
        let unused = 56 - 8 * places as i64;
        let frame = (ZEROS >> unused) - u64::from(b'0' - b'.') + (0x0A00 << (8 * places));
        for [whole, fraction] in &mut fours[..done] {
            let decimals = _mm256_srlv_epi64(digits(*fraction), _mm256_set1_epi64x(unused));
            (*whole, *fraction) = (digits(*whole), or(decimals, _mm256_set1_epi64x(frame as i64)));
        }
        for &four in &fours[..done] {
            let [wholes, fractions] = transmute::<[__m256i; 2], [[u64; 4]; 2]>(four);
            for (&whole, fraction) in wholes.iter().zip(fractions) {
                // The remainder changes nothing, and spares the checks of bounds.
                let line = &mut room[length % (16 * GROUP)..][..16];
                let point = leading(line, whole);
                line[point..][..8].copy_from_slice(&fraction.to_le_bytes());
                length += point + places + 2;
            }
        }
        (4 * done, length)
    }

    /// Splits the low half of each word into groups of four digits, those into twos, and those
    /// into ones. Each division is a product with a reciprocal that is exact in its range.
    ///
    /// # Safety
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn digits(eights: __m256i) -> __m256i {
        use std::arch::x86_64::{
            _mm256_mulhi_epu16 as high_product, _mm256_mullo_epi16 as product,
        };
        use std::arch::x86_64::{_mm256_set1_epi16 as each, _mm256_sub_epi16 as sub};
        let high = _mm256_mul_epu32(eights, _mm256_set1_epi64x(109_951_163));
        let high = _mm256_srli_epi64::<40>(high);
        let low = _mm256_sub_epi64(eights, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
        let fours = or(high, _mm256_slli_epi64::<32>(low));
        let high = _mm256_srli_epi16::<3>(high_product(fours, each(5243)));
        let twos = or(high, _mm256_slli_epi32::<16>(sub(fours, product(high, each(100)))));
        let high = high_product(twos, each(6554));
        or(high, _mm256_slli_epi16::<8>(sub(twos, product(high, each(10)))))
    }
}
