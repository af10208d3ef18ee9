//! What ends a line: an LF, a CR, or the two of a CRLF together.

use super::*;

/// So few bytes that a byte can count them, in seven vectors.
const FEW: usize = 224;

/// Whether a byte only completes a line end that the byte before it began. It takes truth
/// values, or masks of them.
pub fn is_second_half<T: std::ops::BitAnd>(follows_return: T, is_feed: T) -> T::Output {
    follows_return & is_feed
}

/// How many line ends begin in `text`. Its first byte is there only to precede the second.
pub fn count(simd: Simd, mut text: &[u8]) -> u64 {
    simd.apply(
        #[inline(always)]
        |_| {
            let mut total = 0;
            while text.len() > FEW {
                (total, text) = (total + count_few(&text[..=FEW]), &text[FEW..]);
            }
            total + count_few(text)
        },
    )
}

#[inline(always)]
fn count_few(text: &[u8]) -> u64 {
    let mut total = 0_u8;
    for (&before, &byte) in text.iter().zip(&text[1..]) {
        let is_feed = byte == b'\n';
        total += u8::from((is_feed | (byte == b'\r')) & !is_second_half(before == b'\r', is_feed));
    }
    total.into()
}
