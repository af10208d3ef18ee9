//! What ends a line: an LF, a CR, or the two of a CRLF together.

use super::*;

/// Whether a byte only completes a line end that the byte before it began. It takes truth
/// values, or masks of them.
pub fn is_second_half<T: std::ops::BitAnd>(follows_return: T, is_feed: T) -> T::Output {
    follows_return & is_feed
}

/// How many line ends begin in `text`. Its first byte is there only to precede the second.
pub fn count(simd: Simd, text: &[u8]) -> u64 {
    simd.apply(
        #[inline(always)]
        |_| {
            let mut total = 0;
            // So few at a time that a byte can count them, in a loop that becomes vectors.
            for (befores, bytes) in text.chunks(128).zip(text[1..].chunks(128)) {
                total += befores.iter().zip(bytes).map(begins_line_end).sum::<u8>() as u64;
            }
            total
        },
    )
}

#[inline]
fn begins_line_end((&before, &byte): (&u8, &u8)) -> u8 {
    let is_feed = byte == b'\n';
    u8::from((is_feed | (byte == b'\r')) & !is_second_half(before == b'\r', is_feed))
}
