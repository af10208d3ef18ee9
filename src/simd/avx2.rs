//! What the AVX2 routines share.

use super::{Block, Simd};
pub use std::arch::x86_64::{
    _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_or_si256 as or,
};
pub use std::arch::x86_64::{_mm256_cmpeq_epi8 as same, _mm256_shuffle_epi8 as shuffle};
use std::{arch::x86_64::*, mem::transmute};

pub fn is_available() -> bool {
    use std::is_x86_feature_detected as has;
    std::env::var_os("WIZARDS_PORTABLE").is_none()
        && (has!("avx2") && has!("fma"))
        && (has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"))
}

/// # Safety
/// The processor must have all that `is_available` checks.
#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
pub unsafe fn apply<R>(work: impl FnOnce(Simd) -> R) -> R {
    work(Simd { avx2: true })
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn halves(block: &Block) -> [__m256i; 2] {
    transmute(*block)
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

/// # Safety
/// The processor must have AVX2.
#[inline(always)]
pub unsafe fn mask(low: __m256i, high: __m256i) -> u64 {
    u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
}
