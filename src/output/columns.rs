//! Writes a column of real numbers, in loops that the compiler turns into vectors.

use super::digits::{zeros, ZEROS};
use crate::{simd::Simd, Output, Result};
use std::convert::TryInto;

/// How many values are spelled together.
const GROUP: usize = 64;
/// A line has at most 16 bytes.
const ROOM: usize = 16 * (GROUP + 1);

impl Output<'_> {
    /// Writes each value as [`fixed`](Self::fixed) does, on a line of its own. With AVX2 and 1 to 6
    /// decimals, values from 0 to 10^8 go several times as fast.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).fixed_lines(&[0.5, 9.996], 2).unwrap();
    /// assert_eq!(bytes, b"0.50\n10.00\n");
    /// ```
    pub fn fixed_lines(&mut self, values: &[f64], decimals: u8) -> Result<()> {
        let simd = Simd::best();
        for group in values.chunks(GROUP) {
            let room = self.room(ROOM)?.try_into().unwrap();
            let length = simd.apply(
                #[inline(always)]
                |simd| column(simd, room, group, decimals.into()),
            );
            self.advance(length);
            if length == 0 {
                for &value in group {
                    self.fixed(value, decimals)?;
                    self.text("\n")?;
                }
            }
        }
        Ok(())
    }
}

/// Puts the lines in `room` and returns their length, or 0 if it cannot do them all.
#[inline(always)]
fn column(simd: Simd, room: &mut [u8; ROOM], values: &[f64], places: u32) -> usize {
    // Only with vectors is `mul_add` sure to be one instruction.
    if simd == Simd::PORTABLE || !(1..=6).contains(&places) {
        return 0;
    }
    // Adding 2^52 rounds the exact product to an integer, and leaves that in the low bits.
    let round = |x: f64, unit: u32| x.mul_add(unit.into(), (1_u64 << 52) as f64).to_bits() as u32;
    let (unit, mut eights, mut fit) = (10_u32.pow(places), [0; 2 * GROUP], true);
    for (at, &value) in (0..GROUP).zip(values) {
        // Negative numbers and NaN have greater bits too.
        fit &= value.to_bits() < 99_999_999_f64.to_bits();
        let part = round(value - value.floor(), unit);
        let (carry, part) = if part == unit { (1, 0) } else { (0, part) };
        eights[at] = round(value.floor(), 1).wrapping_add(carry);
        // One more zero follows the decimals, and will become the line end.
        eights[GROUP + at] = part.wrapping_mul(10);
    }
    if !fit {
        return 0;
    }

    let mut digits = [[0; 2]; 2 * GROUP];
    for (fours, eight) in digits.iter_mut().zip(&eights) {
        *fours = [characters(eight / 10_000), characters(eight % 10_000)];
    }
    let word = |at: usize| u64::from(digits[at][0]) | (u64::from(digits[at][1]) << 32);
    // The word of decimals has a zero before them too, which becomes the point.
    let unused = 6 - places as usize;
    let frame = (u64::from(b'0' ^ b'.') << (8 * unused)) | (u64::from(b'0' ^ b'\n') << 56);
    // The lines go from last to first, so that each covers the leading zeros of the one after it.
    let mut start = ROOM - 1;
    for at in (0..values.len().min(GROUP)).rev() {
        // The remainder changes nothing, and spares the checks of bounds.
        debug_assert!(start - 16 < 16 * GROUP);
        let line = &mut room[(start - 16) % (16 * GROUP)..][..16];
        line[8..].copy_from_slice(&(word(GROUP + at) ^ frame).to_le_bytes());
        line[unused..][..8].copy_from_slice(&word(at).to_le_bytes());
        start -= 16 - unused - zeros(word(at));
    }
    room.copy_within(start.., 0);
    ROOM - 1 - start
}

/// Splits four digits into twos and those into ones, by reciprocals that are exact in their range.
/// Each time the quotient goes in the low half, and the remainder in the high one.
#[inline(always)]
fn characters(four: u32) -> u32 {
    debug_assert!(four < 10_000);
    let high = (four * 5243) >> 19;
    let twos = (four << 16) - high * ((100 << 16) - 1);
    let tens = ((twos * 103) >> 10) & 0xF_000F;
    (twos << 8) - tens * ((10 << 8) - 1) + ZEROS as u32
}
