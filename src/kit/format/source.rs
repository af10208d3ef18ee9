//! Where an input's tokens come from: a text that is laid out strictly, or an untidy stream.

use crate::text::excerpt;
use wizards::Input;

const END: &str = "the end of the input";

pub trait Tokens {
    /// The next token of the line, or all that is left of it. `None` if there is none.
    fn token(&mut self, to_line_end: bool) -> Option<&[u8]>;
    fn integer(token: &[u8]) -> Option<i128>;
    /// Tells whether the line ends here. `may_be_cut` lets the end of the input do so, once.
    fn end_line(&mut self, may_be_cut: bool) -> bool;
    fn at_end(&mut self) -> bool;
    /// The line of the latest token, or of the place where something else was expected.
    fn line(&mut self) -> u64;
    /// What stands there.
    fn found(&self) -> String;
}

/// Wants single spaces, plain numbers, and LF or CRLF just where the format has them.
pub struct Strict<'a> {
    text: &'a [u8],
    at: usize,
    /// Where the latest token starts, or where something else was expected.
    mark: usize,
    mid_line: bool,
    was_cut: bool,
}

impl<'a> Strict<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, mark: 0, mid_line: false, was_cut: false }
    }
}

fn length_until(text: &[u8], ends: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| ends(byte)).unwrap_or(text.len())
}

impl Tokens for Strict<'_> {
    fn token(&mut self, to_line_end: bool) -> Option<&[u8]> {
        self.mark = self.at;
        if std::mem::replace(&mut self.mid_line, true) {
            if self.text.get(self.at) != Some(&b' ') {
                return to_line_end.then_some(&[]);
            }
            self.at += 1;
        }
        let ends = |byte| byte == b'\n' || byte == b'\r' || (byte == b' ' && !to_line_end);
        self.mark = self.at;
        self.at += length_until(&self.text[self.at..], ends);
        Some(&self.text[self.mark..self.at]).filter(|token| to_line_end || !token.is_empty())
    }

    fn integer(token: &[u8]) -> Option<i128> {
        let (sign, digits) = token.strip_prefix(b"-").map_or((1, token), |digits| (-1, digits));
        let is_plain = matches!(digits, [b'1'..=b'9', ..]) || token == b"0";
        let append = |value: u64, digit: &u8| {
            value.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
        };
        Some(sign * i128::from(digits.iter().try_fold(0, append).filter(|_| is_plain)?))
    }

    fn end_line(&mut self, may_be_cut: bool) -> bool {
        let start = self.at;
        self.at += match self.text[self.at..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [] if may_be_cut && !std::mem::replace(&mut self.was_cut, true) => 0,
            _ => {
                self.mark = self.at;
                return false;
            }
        };
        if !std::mem::take(&mut self.mid_line) {
            self.mark = start;
        }
        true
    }

    fn at_end(&mut self) -> bool {
        if self.at < self.text.len() {
            self.mark = self.at;
        }
        self.at == self.text.len()
    }

    fn line(&mut self) -> u64 {
        1 + self.text[..self.mark].iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    fn found(&self) -> String {
        let rest = &self.text[self.mark..];
        let line = &rest[..length_until(rest, |byte| byte == b'\n')];
        match rest {
            [] => END.to_owned(),
            [b'\n', ..] | [b'\r', b'\n', ..] => "a line end".to_owned(),
            _ if self.mark == 0 && crate::text::has_byte_order_mark(rest) => {
                "a byte-order mark".to_owned()
            }
            _ if self.at > self.mark => excerpt(&self.text[self.mark..self.at]),
            [b' ' | b'\r', ..] => excerpt(line),
            _ => excerpt(&line[..length_until(line, |byte| b" \r".contains(&byte))]),
        }
    }
}

/// Takes whatever the solvers do, and waits for no more input than they would.
pub struct Untidy<'a, 'b> {
    pub input: &'a mut Input<'b>,
    pub in_capitals: bool,
    pub latest: Vec<u8>,
}

impl Tokens for Untidy<'_, '_> {
    fn token(&mut self, _: bool) -> Option<&[u8]> {
        self.latest = self.input.word().unwrap_or_default();
        if self.in_capitals {
            self.latest.make_ascii_uppercase();
        }
        Some(&self.latest[..]).filter(|token| !token.is_empty())
    }

    fn integer(token: &[u8]) -> Option<i128> {
        std::str::from_utf8(token).ok()?.parse().ok()
    }

    fn end_line(&mut self, _: bool) -> bool {
        true
    }

    fn at_end(&mut self) -> bool {
        self.input.at_end().unwrap_or(true)
    }

    fn line(&mut self) -> u64 {
        self.input.current_line()
    }

    fn found(&self) -> String {
        if self.latest.is_empty() {
            END.to_owned()
        } else {
            excerpt(&self.latest)
        }
    }
}
