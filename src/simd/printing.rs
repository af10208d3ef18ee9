//! Turns numbers into decimal digits.

use super::Simd;

twins! {
    /// Rounds values from 0 to 99,999,999 to millionths, and gives the digits of their integer
    /// parts and of their fractions. A word has eight digits, the first in its lowest byte.
    fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2];
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::super::avx2::*;

    #[inline(always)]
    pub unsafe fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2] {
        let values = _mm256_add_pd(_mm256_loadu_pd(values.as_ptr()), _mm256_set1_pd(5e-7));
        let whole = _mm256_floor_pd(values);
        let fraction = _mm256_mul_pd(_mm256_sub_pd(values, whole), _mm256_set1_pd(1e6));
        transmute([spell(whole), spell(fraction)])
    }

    /// Splits each integer part into halves of four digits, those into twos, and those into ones.
    /// Each division is a product with a reciprocal that is exact in its range.
    #[inline(always)]
    unsafe fn spell(values: __m256d) -> __m256i {
        let eights = _mm256_cvtepu32_epi64(_mm256_cvttpd_epi32(values));
        let high =
            _mm256_srli_epi64::<40>(_mm256_mul_epu32(eights, _mm256_set1_epi64x(109_951_163)));
        let low = _mm256_sub_epi64(eights, _mm256_mul_epu32(high, _mm256_set1_epi64x(10_000)));
        let fours = _mm256_or_si256(high, _mm256_slli_epi64::<32>(low));
        let high = _mm256_srli_epi16::<3>(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)));
        let low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
        let twos = _mm256_or_si256(high, _mm256_slli_epi32::<16>(low));
        let high = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
        let low = _mm256_sub_epi16(twos, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
        _mm256_or_si256(high, _mm256_slli_epi16::<8>(low))
    }
}

mod portable {

    #[inline(always)]
    pub fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2] {
        let mut digits = [[0; 4]; 2];
        for (lane, value) in values.iter().enumerate() {
            let value = value + 5e-7;
            let whole = value as u32;
            digits[0][lane] = spell(whole);
            digits[1][lane] = spell(((value - f64::from(whole)) * 1e6) as u32);
        }
        digits
    }

    /// Splits eight digits into halves of four, those into twos, and those into ones.
    #[inline(always)]
    fn spell(eights: u32) -> u64 {
        let fours = u64::from(eights / 10_000) + (u64::from(eights % 10_000) << 32);
        let high = ((fours * 5243) >> 19) & 0x0000_007F_0000_007F;
        let twos = high + ((fours - 100 * high) << 16);
        let high = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
        high + ((twos - 10 * high) << 8)
    }
}
