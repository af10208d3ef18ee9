//! Parses a run of integers in one batch.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::*;

/// How many integers a batch has room for.
pub const BATCH: usize = 1024;
/// Integers are parsed from up to this many bytes before their ends.
pub const LOOK_BACK: usize = 32;
/// So long that any end in 16 bits is inside it.
pub const TEXT: usize = LOOK_BACK + (1 << 16);

pub struct Batch {
    /// Counted from `LOOK_BACK`.
    pub ends: [u16; BATCH],
    pub values: [i64; BATCH],
}

/// Parses the first integers in the `length` bytes that follow `LOOK_BACK`, and returns how many.
/// It stops short of anything but an `i64` with white space after it, and does nothing without AVX2.
pub fn parse(simd: Simd, text: &[u8; TEXT], length: usize, batch: &mut Batch) -> usize {
    #[cfg(target_arch = "x86_64")]
    if simd.avx2 {
        // SAFETY: `avx2` is set only when the processor has the features.
        return unsafe { avx2::parse(text, length.min(TEXT / 2), batch) };
    }
    0
}
