//! What ends a line: an LF, a CR, or the two of a CRLF together.

use crate::simd::Simd;

pub const CRLF: &[u8] = b"\r\n";
/// So few bytes that a byte can count them, in seven vectors.
const FEW: usize = 224;

/// Marks the LFs of a block that only complete a CRLF. `after_return` is 1 if a CR precedes it.
#[inline]
pub fn second_halves(returns: u64, feeds: u64, after_return: u64) -> u64 {
    ((returns << 1) | after_return) & feeds
}

/// How many line ends begin in `text`. Its first byte is there only to precede the second.
pub fn count(simd: Simd, text: &[u8]) -> u64 {
    // The pairs notice each CR one byte late. So they miss one at the end, and see one at the start.
    let is_return = |at: usize| u64::from(text[at] == b'\r');
    simd.apply(
        #[inline(always)]
        |_| {
            let (mut total, mut rest) = (is_return(text.len() - 1), text);
            while rest.len() > FEW {
                (total, rest) = (total + count_pairs(&rest[..=FEW]), &rest[FEW..]);
            }
            total + count_pairs(rest) - is_return(0)
        },
    )
}

/// How many pairs of neighbours start with a CR or end with an LF. A CRLF is one such pair.
#[inline(always)]
fn count_pairs(text: &[u8]) -> u64 {
    debug_assert!(text.len() <= FEW + 1);
    let mut total = 0_u8;
    for (&before, &byte) in text.iter().zip(&text[1..]) {
        total += u8::from((before == b'\r') | (byte == b'\n'));
    }
    total.into()
}
