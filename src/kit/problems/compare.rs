//! Compares an answer with the right one, as the judges do.

use std::fmt;

const LONGEST_EXCERPT: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Tokens,
    /// Every byte counts, except that CRLF is LF.
    Bytes,
    /// Numbers, up to this absolute or relative error.
    Tolerance(f64),
}

impl Comparison {
    /// Describes where `got` first differs from `want`, on one line.
    pub fn first_difference(self, got: &[u8], want: &[u8]) -> Option<String> {
        match self {
            Self::Bytes => byte_difference(&with_lf(got), &with_lf(want)),
            Self::Tokens => token_difference(got, want, |got, want| got == want),
            Self::Tolerance(tolerance) => token_difference(got, want, |got, want| {
                number(got).zip(number(want)).is_some_and(|(got, want)| {
                    // The slack lets an error of exactly the tolerance pass despite rounding.
                    (got - want).abs() <= (tolerance + 1e-15) * want.abs().max(1.0)
                })
            }),
        }
    }
}

impl fmt::Display for Comparison {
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
) -> Option<String> {
    /// Each token, with its line and its place in the line.
    fn tokens(text: &[u8]) -> impl Iterator<Item = (&[u8], usize, usize)> {
        text.split(|&byte| byte == b'\n').zip(1..).flat_map(|(line, number)| {
            let tokens = line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
            tokens.zip(1..).map(move |(token, place)| (token, number, place))
        })
    }
    let (mut got, mut want) = (tokens(got), tokens(want));
    loop {
        let (want, got) = (want.next(), got.next());
        let (_, line, place) = want.or(got)?;
        let [want, got] = [want, got].map(|token| token.map_or(&b""[..], |token| token.0));
        if !agree(got, want) {
            return Some(format!("line {line}, token {place}: {}", contrast(got, want)));
        }
    }
}

fn byte_difference(got: &[u8], want: &[u8]) -> Option<String> {
    if got == want {
        return None;
    }
    let at = got.iter().zip(want).take_while(|(got, want)| got == want).count();
    let line = 1 + want[..at].iter().filter(|&&byte| byte == b'\n').count();
    let column = 1 + want[..at].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let start = at - (column - 1).min(LONGEST_EXCERPT / 2);
    let [got, want] = [got, want]
        .map(|text| text[start..].split_inclusive(|&byte| byte == b'\n').next().unwrap_or(b""));
    Some(format!("line {line}, column {column}: {}", contrast(got, want)))
}

fn contrast(got: &[u8], want: &[u8]) -> String {
    let [got, want] = [got, want].map(|text| {
        if text.is_empty() {
            "the end of the output".to_owned()
        } else {
            excerpt(text)
        }
    });
    format!("expected {want}, found {got}")
}

/// The start of `text` in quotes, with white space and unprintable bytes made visible.
pub fn excerpt(text: &[u8]) -> String {
    let shown = &text[..text.len().min(LONGEST_EXCERPT)];
    format!("\"{}\"{}", visible(shown), if shown == text { "" } else { "..." })
}

pub fn visible(text: &[u8]) -> String {
    printable(text).replace(' ', "·")
}

pub fn printable(text: &[u8]) -> String {
    let shown = |&byte: &u8| match byte {
        b'"' | b'\'' => char::from(byte).to_string(),
        _ => byte.escape_ascii().to_string(),
    };
    text.iter().map(shown).collect()
}

pub fn with_lf(text: &[u8]) -> Vec<u8> {
    let is_kept = |&at: &usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}
