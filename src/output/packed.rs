//! Writes text 64 bytes at a time.

use super::super::simd::{packing, Block, Simd};
use super::super::Result;
use super::Output;
use std::convert::TryInto;

/// Writes the bytes of `block` that `keep` marks.
#[inline(always)]
pub fn kept_bytes(output: &mut Output, simd: Simd, block: &Block, keep: u64) -> Result<()> {
    packing::pack(simd, block, keep, output.room(64)?.try_into().unwrap());
    output.length += keep.count_ones() as usize;
    Ok(())
}

/// Writes `byte`, `count` times.
#[inline(always)]
pub fn repeated(output: &mut Output, byte: u8, mut count: u64) -> Result<()> {
    loop {
        output.room(64)?.fill(byte);
        output.length += count.min(64) as usize;
        count = count.saturating_sub(64);
        if count == 0 {
            return Ok(());
        }
    }
}
