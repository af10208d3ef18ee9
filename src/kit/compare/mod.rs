//! Compares an answer with the right one, as the judges do. The tests and the benchmarks bring this
//! folder in beside `text`, so it uses nothing else.

mod cut;

pub use cut::Cut;

use super::text::{excerpt, start_of_character, with_lf};
use std::fmt;

/// How many bytes before a difference are shown with it.
const CONTEXT: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strictness {
    Tokens,
    /// Every byte counts, except that CRLF is LF.
    Bytes,
    /// Numbers, up to this absolute or relative error.
    Tolerance(f64),
}

pub struct Difference {
    pub places: Offsets,
    pub words: String,
}

/// Where two texts first differ.
#[derive(Clone, Copy)]
pub struct Offsets {
    /// The line of the right answer, counted from 1.
    pub line: usize,
    /// How many bytes of each text go before it, with a CRLF as one.
    pub in_output: usize,
    pub in_answer: usize,
    pub cut: Option<Cut>,
}

impl Strictness {
    /// Where `got` first differs from `want`.
    pub fn difference(self, got: &[u8], want: &[u8], ignores_case: bool) -> Option<Difference> {
        let same = |got: &[u8], want: &[u8]| {
            got == want || (ignores_case && got.eq_ignore_ascii_case(want))
        };
        match self {
            Self::Bytes => byte_difference(&with_lf(got), &with_lf(want), same),
            Self::Tokens => token_difference(got, want, same),
            Self::Tolerance(tolerance) => token_difference(got, want, |got, want| {
                // The slack lets an error of exactly the tolerance pass despite rounding.
                let is_close = |(got, want): (f64, f64)| {
                    (got - want).abs() <= (tolerance + 1e-15) * want.abs().max(1.0)
                };
                // A word between the numbers must be the same, but NaN is never an answer.
                let is_same_word = same(got, want) && !want.to_ascii_lowercase().ends_with(b"nan");
                number(got).zip(number(want)).map_or(is_same_word, is_close)
            }),
        }
    }

    /// For an output that differs only in letter case, or in the last digits of real numbers: the
    /// options that would accept it.
    pub fn remedy(self, got: &[u8], want: &[u8], ignores_case: bool) -> Option<String> {
        const CASE: &str = "letter case";
        const DIGITS: &str = "the last digits of real numbers";
        let told = |difference: &str, options: &str| {
            format!("it differs only in {difference}; if the statement allows that, add {options}")
        };
        if !ignores_case && self.difference(got, want, true).is_none() {
            return Some(told(CASE, "--ignore-case"));
        }
        let is_real = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
        let may_be_rounded = |got: &[u8], want: &[u8]| {
            got.eq_ignore_ascii_case(want) || is_real(got) || is_real(want)
        };
        // A tolerance that is set already is the statement's.
        if self != Self::Tokens || token_difference(got, want, may_be_rounded).is_some() {
            return None;
        }
        let accepts = |tolerance, ignores_case| {
            Self::Tolerance(tolerance).difference(got, want, ignores_case).is_none()
        };
        let tolerance = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2]
            .into_iter()
            .find(|&tolerance| accepts(tolerance, true))?;
        Some(match accepts(tolerance, ignores_case) {
            true => told(DIGITS, &format!("--tolerance {tolerance:e}")),
            false => told(
                &format!("{CASE} and {DIGITS}"),
                &format!("--ignore-case --tolerance {tolerance:e}"),
            ),
        })
    }
}

impl fmt::Display for Strictness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tokens => f.write_str("tokens"),
            Self::Bytes => f.write_str("bytes"),
            Self::Tolerance(tolerance) => write!(f, "absolute or relative error {tolerance:e}"),
        }
    }
}

fn number(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn token_difference(
    got: &[u8],
    want: &[u8],
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    /// Each token, with its line and its place in the line.
    fn tokens(text: &[u8]) -> impl Iterator<Item = (&[u8], usize, usize)> {
        text.split(|&byte| byte == b'\n').zip(1..).flat_map(|(line, number)| {
            let tokens = line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
            tokens.zip(1..).map(move |(token, place)| (token, number, place))
        })
    }
    let offset = |text: &[u8], token: Option<&[u8]>| {
        let start =
            token.map_or(text.len(), |token| token.as_ptr() as usize - text.as_ptr() as usize);
        with_lf(&text[..start]).len()
    };
    let (mut got_tokens, mut want_tokens) = (tokens(got), tokens(want));
    loop {
        let next = [want_tokens.next(), got_tokens.next()];
        let (_, line, place) = next[0].or(next[1])?;
        let [wanted, found] = next.map(|token| token.map(|token| token.0));
        let [wanted_text, found_text] = [wanted, found].map(Option::unwrap_or_default);
        if !agree(found_text, wanted_text) {
            let words =
                format!("line {line}, token {place}: {}", contrast(found_text, wanted_text));
            let (in_output, in_answer) = (offset(got, found), offset(want, wanted));
            let places =
                Offsets { line, in_output, in_answer, cut: Cut::between(found_text, wanted_text) };
            return Some(Difference { places, words });
        }
    }
}

fn byte_difference(
    got: &[u8],
    want: &[u8],
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    if same(got, want) {
        return None;
    }
    let at = got.iter().zip(want).take_while(|&(&got, &want)| same(&[got], &[want])).count();
    let line = 1 + want[..at].iter().filter(|&&byte| byte == b'\n').count();
    let column = 1 + want[..at].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let start = start_of_character(want, at - (column - 1).min(CONTEXT)).min(at);
    let [got, want] = [got, want]
        .map(|text| text[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or(b""));
    let words = format!("line {line}, column {column}: {}", contrast(got, want));
    Some(Difference { places: Offsets { line, in_output: at, in_answer: at, cut: None }, words })
}

fn contrast(got: &[u8], want: &[u8]) -> String {
    let shown = |text: &[u8]| match text {
        [] => "the end of the output".to_owned(),
        _ => excerpt(text),
    };
    format!("expected {}, found {}", shown(want), shown(got))
}
