//! Writes real numbers.

use super::*;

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
    let shift = 1075_u64.wrapping_sub(value.to_bits() >> 52);
    if !(1..=1075).contains(&shift) || places > 18 {
        return None;
    }
    let unit = 10_u64.pow(places);
    // `scaled` is the fraction times `unit`, with 64 binary places.
    let (whole, scaled) = if shift < 64 {
        (mantissa >> shift, u128::from(mantissa << (64 - shift)) * u128::from(unit))
    } else {
        let (exact, lost) = (u128::from(mantissa) * u128::from(unit), (shift as u32 - 64).min(127));
        // A last bit stands for all that are lost, so that no tie appears.
        (0, (exact >> lost) | u128::from(exact.trailing_zeros() < lost))
    };
    let last_kept = if places == 0 { whole } else { (scaled >> 64) as u64 };
    let just_under_half = (1 << 63) - 1;
    let fraction = ((scaled + u128::from(just_under_half + last_kept % 2)) >> 64) as u64;
    Some(if fraction < unit { (whole, fraction) } else { (whole + 1, 0) })
}
