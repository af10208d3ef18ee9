//! What the AVX2 routines share. Each requires what `is_available` checks, and nothing else.

use super::{Block, Simd};
pub use std::arch::x86_64::*;
pub use std::mem::transmute;

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub unsafe fn run<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd { avx2: true })
}

#[inline(always)]
pub unsafe fn halves(block: &Block) -> [__m256i; 2] {
    transmute(*block)
}

#[inline(always)]
pub unsafe fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline(always)]
pub unsafe fn mask(low: __m256i, high: __m256i) -> u64 {
    u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
}

#[inline(always)]
pub unsafe fn equal(block: &Block, byte: u8) -> u64 {
    let [low, high] = halves(block);
    mask(_mm256_cmpeq_epi8(low, splat(byte)), _mm256_cmpeq_epi8(high, splat(byte)))
}
