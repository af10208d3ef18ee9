//! Writes a column of real numbers, in loops that the compiler turns into vectors.

use super::{digits::*, *};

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
            self.length += length;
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
    let (unit, mut fours, mut fit, mut length) = (10_u32.pow(places), [0; 4 * GROUP], true, 0);
    for (&value, line) in values.iter().zip(fours.chunks_exact_mut(4)) {
        // Negative numbers and NaN have greater bits too.
        fit &= value.to_bits() < 99_999_999_f64.to_bits();
        let part = round(value - value.floor(), unit);
        let carry = u32::from(part == unit);
        let (whole, part) = (round(value.floor(), 1).wrapping_add(carry), part - carry * unit);
        line.copy_from_slice(&[whole / 10_000, whole % 10_000, part / 10_000, part % 10_000]);
    }
    if !fit {
        return 0;
    }
    // Fours are split into twos and twos into ones, by reciprocals that are exact in their range.
    // Each time the quotient goes in the low half, and the remainder in the high one.
    for four in &mut fours {
        let high = (*four * 5243) >> 19;
        let twos = (*four << 16) - high * ((100 << 16) - 1);
        let tens = ((twos * 103) >> 10) & 0xF_000F;
        *four = (twos << 8) - tens * ((10 << 8) - 1) + ZEROS as u32;
    }
    // One word holds the decimals, the line end, and a zero before them that becomes the point.
    let unused = 56 - 8 * places;
    let frame = u64::from(b'0' ^ b'.') | (0x0A00 << (8 * places));
    for digits in fours[..4 * values.len()].chunks_exact(4) {
        let word = |at: usize| u64::from(digits[at]) | (u64::from(digits[at + 1]) << 32);
        // The remainder changes nothing, and spares the checks of bounds.
        let line = &mut room[length % (16 * GROUP)..][..16];
        let point = leading(line, word(0));
        line[point..][..8].copy_from_slice(&((word(2) >> unused) ^ frame).to_le_bytes());
        length += point + places as usize + 2;
    }
    length
}
