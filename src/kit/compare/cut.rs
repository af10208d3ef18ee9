//! Tells which of two numbers looks as if it had not fitted its type.

use super::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub is_of_the_answer: bool,
    pub sign: &'static str,
}

impl Cut {
    pub(super) fn between(got: &[u8], want: &[u8]) -> Option<Self> {
        let whole = |token: &[u8]| {
            let exact = std::str::from_utf8(token).ok()?.parse::<i128>().ok();
            let real = number(token).filter(|real| real.fract() == 0.0).map(|real| real as i128);
            exact.or(real).filter(|value| value.unsigned_abs() < 1 << 120)
        };
        let (got, want) = whole(got).zip(whole(want)).filter(|(got, want)| got != want)?;
        let is_at = |bits: u32| [got, want].iter().all(|it| (it.abs() - (1 << bits)).abs() <= 64);
        let is_a_double = |value: i128| value as f64 as i128 == value;
        // A signed type holds one more negative number than positive.
        let is_the_answer_less = want.max(!want) < got.max(!got);
        let (is_of_the_answer, sign) = if (got - want) % (1 << 32) == 0 {
            (is_the_answer_less, "the two differ by a multiple of 2^32")
        } else if is_at(31) || is_at(32) {
            (is_the_answer_less, "they are at the edge of 32 bits")
        } else if is_at(53) || (got - want).abs() <= got.abs() >> 50 {
            let sign = "they differ only past the 53 bits of a double";
            (is_a_double(want) && (!is_a_double(got) || is_the_answer_less), sign)
        } else {
            return None;
        };
        Some(Self { is_of_the_answer, sign })
    }
}
