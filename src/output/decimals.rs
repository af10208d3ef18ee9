//! Writes many fixed-point numbers.

use super::super::simd::{printing, Simd};
use super::super::Result;
use super::Output;
use std::convert::TryInto;

/// How many lines share one check for room.
const GROUP: usize = 64;

/// Writes each value on a line, with six decimals. The last may be off by one, but depends on
/// the value alone, and not on how the values fall into batches.
#[inline(always)]
pub fn six_decimal_lines(output: &mut Output, simd: Simd, values: &[f64]) -> Result<()> {
    let is_short = |value: &f64| (0.0..99_999_999.0).contains(value);
    for group in values.chunks(GROUP) {
        if group.iter().fold(true, |all, value| all & is_short(value)) {
            short_lines(output, simd, group)?;
            continue;
        }
        for &value in group {
            if is_short(&value) {
                short_lines(output, simd, &[value])?;
            } else {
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
        let [whole, fraction] = printing::six_decimals(simd, padded[at..][..4].try_into().unwrap());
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
