//! For the grid game: four 64-bit words that are worked on side by side.

use super::Simd;
use std::ops::{Add, BitAnd, BitOr, Not};
#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64::*, mem::transmute};

/// Each operator works on every word separately, and `+` wraps.
#[derive(Clone, Copy)]
pub struct Lanes {
    simd: Simd,
    pub words: [u64; 4],
}

/// Applies an AVX2 instruction to two `Lanes`, or its twin to each pair of words.
macro_rules! lanewise {
    ($left:expr, $right:expr, $avx2:ident, $portable:expr) => {{
        let (Lanes { simd, words: a }, Lanes { words: b, .. }) = ($left, $right);
        #[cfg(target_arch = "x86_64")]
        if simd.avx2 {
            // SAFETY: the token proves AVX2, and any bits are valid in both types.
            let words = unsafe {
                let [a, b] = transmute::<[[u64; 4]; 2], [__m256i; 2]>([a, b]);
                transmute::<__m256i, [u64; 4]>($avx2(a, b))
            };
            return Lanes { simd, words };
        }
        let op = $portable;
        Lanes { simd, words: [op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])] }
    }};
}

impl Lanes {
    #[inline(always)]
    pub fn new(simd: Simd, words: [u64; 4]) -> Self {
        Self { simd, words }
    }

    /// The top bit of each word, as 0 or 1.
    #[inline(always)]
    pub fn top_bits(self) -> Self {
        lanewise!(self, Self::new(self.simd, [63; 4]), _mm256_srlv_epi64, |a: u64, b: u64| a >> b)
    }
}

impl Add for Lanes {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        lanewise!(self, other, _mm256_add_epi64, u64::wrapping_add)
    }
}

impl BitAnd for Lanes {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        lanewise!(self, other, _mm256_and_si256, u64::bitand)
    }
}

impl BitOr for Lanes {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        lanewise!(self, other, _mm256_or_si256, u64::bitor)
    }
}

impl Not for Lanes {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        lanewise!(self, Self::new(self.simd, [!0; 4]), _mm256_xor_si256, |a: u64, b: u64| a ^ b)
    }
}
