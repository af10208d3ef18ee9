//! Writes real numbers.

use super::{digits, Output};
use crate::Result;

impl Output<'_> {
    /// Writes `value` correctly rounded to `decimals` places, as `{:.N}` does, except that a
    /// result of zero has no minus sign. Up to 18 places of a value below 2^52 are fast.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).fixed(-1e-9, 3).unwrap();
    /// assert_eq!(bytes, b"0.000");
    /// ```
    #[inline(always)]
    pub fn fixed(&mut self, value: f64, decimals: u8) -> Result<()> {
        let (whole, fraction) = match split_decimal(value.abs(), decimals.into()) {
            Some(parts) => parts,
            None => return self.text(fixed_by_std(value, decimals.into())),
        };
        let is_negative = value < 0.0 && (whole, fraction) != (0, 0);
        self.number(is_negative, |room| {
            let point = digits::whole(room, whole);
            // A 1 before the decimals keeps their zeros, and then gives way to the point.
            let tail = digits::whole(&mut room[point..], 10_u64.pow(decimals.into()) + fraction);
            room[point] = b'.';
            point + tail - usize::from(decimals == 0)
        })
    }
}

#[cold]
fn fixed_by_std(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.trim_matches(&['-', '0', '.'][..]).is_empty() {
        text.replace('-', "")
    } else {
        text
    }
}

/// The integer part and the first `places` decimals of `value`, rounded exactly, ties to even.
#[inline(always)]
fn split_decimal(value: f64, places: u32) -> Option<(u64, u64)> {
    // value = mantissa / 2^shift. For zero and subnormals it is not, but all their places are 0.
    let mantissa = value.to_bits() % (1 << 52) + (1 << 52);
    let shift = 1075_u32.wrapping_sub((value.to_bits() >> 52) as u32);
    if !(1..=1075).contains(&shift) || places > 18 {
        return None;
    }
    let (unit, point) = (10_u64.pow(places), shift.min(63));
    let whole = mantissa >> point;
    let scaled = u128::from(mantissa - (whole << point)) * u128::from(unit);
    let halves = (scaled >> (shift.min(127) - 1)) as u64;
    // `unit` brings a zero bit for each place. In a tie, the last bit that is set is the half.
    let is_tie = mantissa.trailing_zeros() + places + 1 == shift;
    let last_kept = if places == 0 { whole } else { halves / 2 };
    let fraction = (halves + if is_tie { last_kept % 2 } else { 1 }) / 2;
    Some(if fraction < unit { (whole, fraction) } else { (whole + 1, 0) })
}
