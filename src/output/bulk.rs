//! Writes many bytes or many lines in one step.

use super::super::simd::{Block, Simd};
use super::super::Result;
use super::Output;
use std::convert::TryInto;

/// How many lines share one check for room.
const GROUP: usize = 64;

/// Writes the bytes of `block` that `keep` marks.
#[inline(always)]
pub fn kept_bytes(output: &mut Output, simd: Simd, block: &Block, keep: u64) -> Result<()> {
    simd.pack(block, keep, output.room(64)?.try_into().unwrap());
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

/// Writes one of two texts, of at most 8 bytes, for each choice: `texts[1]` for true.
pub fn either(output: &mut Output, choices: &[bool], texts: [&str; 2]) -> Result<()> {
    let padded = texts.map(|text| {
        let mut bytes = [0; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        (bytes, text.len())
    });
    for group in choices.chunks(GROUP) {
        let (room, mut used) = (output.room(8 * GROUP)?, 0);
        for &choice in group {
            let (bytes, length) = &padded[usize::from(choice)];
            room[used..][..8].copy_from_slice(bytes);
            used += length;
        }
        output.length += used;
    }
    Ok(())
}

/// Writes each value on a line, with six decimals. The last may be off by one.
#[inline(always)]
pub fn six_decimal_lines(output: &mut Output, simd: Simd, values: &[f64]) -> Result<()> {
    for group in values.chunks(GROUP) {
        if group.iter().fold(true, |all, value| all & (0.0..99_999_999.0).contains(value)) {
            short_lines(output, simd, group)?;
        } else {
            for &value in group {
                output.fixed(value, 6)?;
                output.text("\n")?;
            }
        }
    }
    Ok(())
}

/// Each line is two words: at most eight digits, then the point, six digits and the line end.
#[inline(always)]
fn short_lines(output: &mut Output, simd: Simd, values: &[f64]) -> Result<()> {
    const ZEROS: u64 = u64::from_le_bytes(*b"00000000");
    const FRAME: u64 = u64::from_le_bytes(*b".000000\n");

    let mut padded = [0.0; GROUP];
    padded[..values.len()].copy_from_slice(values);
    let (mut wholes, mut fractions) = ([0; GROUP], [0; GROUP]);
    for at in (0..GROUP).step_by(4) {
        let [whole, fraction] = simd.six_decimals(padded[at..][..4].try_into().unwrap());
        wholes[at..][..4].copy_from_slice(&whole);
        fractions[at..][..4].copy_from_slice(&fraction);
    }
    let (room, mut used) = (output.room(16 * GROUP)?, 0);
    for (whole, fraction) in wholes.iter().zip(&fractions).take(values.len()) {
        let leading_zeros = (whole | 1 << 56).trailing_zeros() as usize / 8;
        let line = &mut room[used..used + 16];
        line[..8].copy_from_slice(&((whole + ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        line[8 - leading_zeros..][..8].copy_from_slice(&((fraction >> 8) + FRAME).to_le_bytes());
        used += 16 - leading_zeros;
    }
    output.length += used;
    Ok(())
}
