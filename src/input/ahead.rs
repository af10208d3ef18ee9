//! The two fast ways to an integer. Both look only at input that has arrived.
//!
//! Where integers follow one another, a few hundred are parsed ahead in a *batch*. Where words
//! come between them, or there are no vectors, the reader takes a *detour* and parses them singly.

use super::buffer::{is_space, Buffer};
use super::Input;
use crate::simd::numbers::{parse, BATCH, LOOK_BACK, TEXT};
use crate::Integer;
use std::convert::{TryFrom, TryInto};

/// A shorter batch has not paid for itself.
const WORTHWHILE: usize = 16;

impl<'a> Input<'a> {
    /// Consumes the next token, if it is a plain integer, within bounds, that passes `accept`.
    #[inline(always)]
    pub(super) fn take<T: Integer>(
        &mut self,
        [least, greatest]: [T; 2],
        accept: impl Fn(T) -> bool,
    ) -> Option<T> {
        // Comparing before narrowing lets one check serve for the bounds and the type.
        let fits = |wide| least.widen() <= wide && wide <= greatest.widen() && accept(T::cut(wide));
        if let Some(&value) = self.batch.values.get(self.next) {
            return fits(value.into()).then(|| {
                self.next += 1;
                T::cut(value.into())
            });
        }
        if self.lagging.at >= self.lagging.detour_end {
            return None;
        }
        let (wide, length) = single(self.lagging.around(0, 32), T::BOUNDS[0].widen() < 0)?;
        fits(wide).then(|| {
            self.lagging.at += length;
            T::cut(wide)
        })
    }

    /// The buffer, moved past what was taken from the batch. The rest of the batch is dropped.
    #[inline]
    pub(crate) fn buffer(&mut self) -> &mut Buffer<'a> {
        if self.count > 0 {
            let taken = self.next + self.count - BATCH;
            self.lagging.at += usize::from(self.batch.ends[taken]);
            if taken < self.count.max(WORTHWHILE) {
                self.lagging.start_detour();
            }
            (self.next, self.count) = (BATCH, 0);
        }
        &mut self.lagging
    }

    /// Parses a batch, unless a detour is under way. A token must have just ended.
    pub(super) fn plan(&mut self) {
        let buffer = &mut self.lagging;
        if buffer.at >= buffer.detour_end {
            let text = buffer.around(LOOK_BACK, TEXT).try_into().unwrap();
            self.count = parse(buffer.simd, text, &mut self.batch);
            self.next = BATCH - self.count;
            if self.count == 0 {
                buffer.start_detour();
            }
        }
    }
}

/// The integer that starts 32 bytes of text, and where it ends. It reads eight digits at a time.
#[inline(always)]
fn single(text: &[u8], is_signed: bool) -> Option<(i128, usize)> {
    const POWERS: [u64; 9] = [1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000];
    debug_assert!(text.len() == 32);
    let spaces = text[..4].iter().position(|&byte| !is_space(byte))?;
    let is_negative = is_signed && text[spaces] == b'-';
    let start = spaces + usize::from(is_negative);
    let (mut value, mut length) = leading_digits(&text[start..]);
    if length == 8 {
        let (more, count) = leading_digits(&text[start + 8..]);
        (value, length) = (value * POWERS[count] + more, 8 + count);
    }
    if length == 16 {
        let (more, count) = leading_digits(&text[start + 16..]);
        (value, length) = (value.checked_mul(POWERS[count])?.checked_add(more)?, 16 + count);
    }
    let sign = 1 - 2 * i64::from(is_negative);
    let wide = if is_signed { (i64::try_from(value).ok()? * sign).into() } else { value.into() };
    (length > 0 && is_space(text[start + length])).then_some((wide, start + length))
}

/// The value of the digits that start `text`, up to eight, and their number.
#[inline(always)]
fn leading_digits(text: &[u8]) -> (u64, usize) {
    const ONES: u64 = u64::MAX / 0xFF;
    let bytes = u64::from_le_bytes(text[..8].try_into().unwrap()) ^ (0x30 * ONES);
    let above_nine = (bytes | bytes.wrapping_add(0x76 * ONES)) & (0x80 * ONES);
    if above_nine == 0 {
        return (joined(bytes), 8);
    }
    // The shifts put zeros before the digits.
    let bits = above_nine.trailing_zeros() & 56;
    (joined(bytes << 8 << (56 - bits)), bits as usize / 8)
}

/// Joins eight digits, the first in the lowest byte, into twos, fours and then one number.
#[inline]
fn joined(digits: u64) -> u64 {
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}
