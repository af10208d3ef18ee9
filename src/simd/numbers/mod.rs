//! Parses a run of integers in one batch.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::Simd;

/// How many integers a batch has room for.
pub const BATCH: usize = 1024;
/// Integers are parsed from up to this many bytes before their ends.
pub const LOOK_BACK: usize = 32;
/// So long that any end in 16 bits is inside it.
pub const TEXT: usize = LOOK_BACK + (1 << 16);

pub struct Batch {
    /// Where the text stands after each number of integers, from none on. Counted from `LOOK_BACK`.
    pub ends: [u16; BATCH],
    /// The integers are the last of these, so that one check finds both a value and its absence.
    pub values: [i64; BATCH],
}

/// Parses the integers that follow `LOOK_BACK`, in whole fours, and returns how many. It stops
/// short of anything but an `i64` with white space on both sides, and does nothing without AVX2.
pub fn parse(simd: Simd, text: &[u8; TEXT], batch: &mut Batch) -> usize {
    #[cfg(target_arch = "x86_64")]
    if simd.avx2 {
        // SAFETY: `avx2` is set only when the processor has the features.
        return unsafe { avx2::parse(text, batch) };
    }
    0
}
