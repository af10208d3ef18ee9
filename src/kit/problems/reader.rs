//! Reads an input against the judge's limits, with or without regard to its layout.

use super::compare::excerpt;
use std::io::Read;
use std::ops::RangeInclusive;
use wizards::{Error, Input, Result};

pub enum Reader<'a> {
    /// Wants single spaces, plain numbers, and LF or CRLF just where the format has them.
    Strict(Cursor<'a>),
    /// Accepts whatever the solvers do.
    Lenient(Input<'a>),
}

impl<'a> Reader<'a> {
    pub fn strict(text: &'a [u8]) -> Self {
        Self::Strict(Cursor { rest: text, line: 1, mid_line: false })
    }

    pub fn lenient(source: impl Read + 'a) -> Self {
        Self::Lenient(Input::new(source))
    }

    pub fn int(&mut self, name: &str, range: RangeInclusive<i64>) -> Result<i64> {
        match self {
            Self::Lenient(input) => input.int_in(name, range),
            Self::Strict(cursor) => cursor.int(
                || format!("{name} ({} to {})", range.start(), range.end()),
                |value| range.contains(&value),
            ),
        }
    }

    pub fn int_where(&mut self, wanted: &str, accept: impl Fn(i64) -> bool) -> Result<i64> {
        match self {
            Self::Lenient(input) => input.int_where(wanted, accept),
            Self::Strict(cursor) => cursor.int(|| wanted.to_owned(), accept),
        }
    }

    /// A line that is one token of `width` characters from `cells`.
    pub fn row(&mut self, width: usize, cells: &str) -> Result<Vec<u8>> {
        let wanted = || format!("a row of length {width} made of {cells:?}");
        let mut allowed = [false; 256];
        cells.bytes().for_each(|cell| allowed[usize::from(cell)] = true);
        let fits = |row: &[u8]| row.len() == width && row.iter().all(|&c| allowed[usize::from(c)]);
        let row = match self {
            Self::Strict(cursor) => cursor.token(wanted, |row| fits(row).then(|| row.to_vec()))?,
            Self::Lenient(input) => match input.word()?.to_ascii_uppercase() {
                row if fits(&row) => row,
                row => Err(Error::new(format!("expected {}, found {}", wanted(), excerpt(&row))))?,
            },
        };
        self.end_line()?;
        Ok(row)
    }

    /// All the remaining lines, of at most `most` bytes, each ended by LF. A strict reader wants
    /// one or more, all ended, and made of `characters`.
    pub fn text(&mut self, characters: RangeInclusive<u8>, most: usize) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        match self {
            Self::Lenient(input) => {
                while let Some(line) = input.line()? {
                    text.extend(line);
                    text.push(b'\n');
                    if text.len() > most {
                        return Err(Error::new(format!("over {most} bytes in all")));
                    }
                }
            }
            Self::Strict(cursor) => {
                let excess = cursor.rest.len().saturating_sub(most);
                while text.is_empty() || !cursor.rest.is_empty() {
                    let length = cursor.rest.iter().take_while(|c| characters.contains(c)).count();
                    text.extend(&cursor.rest[..length]);
                    text.push(b'\n');
                    cursor.rest = &cursor.rest[length..];
                    let (line, (least, greatest)) = (cursor.line, characters.clone().into_inner());
                    cursor.line_end(|| format!("codes {least} to {greatest}, then a line end"))?;
                    if cursor.rest.len() < excess {
                        return Err(Error::new(format!("line {line}: over {most} bytes in all")));
                    }
                }
            }
        }
        Ok(text)
    }

    /// The end of a line of tokens. The last one may be missing.
    pub fn end_line(&mut self) -> Result<()> {
        match self {
            Self::Strict(cursor) if !cursor.rest.is_empty() => {
                cursor.line_end(|| "the end of the line".to_owned())
            }
            _ => Ok(()),
        }
    }

    pub fn end(&self) -> Result<()> {
        match self {
            Self::Strict(cursor) if !cursor.rest.is_empty() => {
                Err(cursor.refuse("the end of the input"))
            }
            _ => Ok(()),
        }
    }
}

pub struct Cursor<'a> {
    rest: &'a [u8],
    line: usize,
    mid_line: bool,
}

impl Cursor<'_> {
    fn int(&mut self, wanted: impl Fn() -> String, accept: impl Fn(i64) -> bool) -> Result<i64> {
        self.token(wanted, |token| {
            let is_plain = !matches!(token, [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..]);
            std::str::from_utf8(token).ok()?.parse().ok().filter(|&n| is_plain && accept(n))
        })
    }

    fn token<T>(
        &mut self,
        wanted: impl Fn() -> String,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        if std::mem::replace(&mut self.mid_line, true) {
            self.rest = self.rest.strip_prefix(b" ").ok_or_else(|| self.refuse(&wanted()))?;
        }
        let value = parse(self.next_token()).ok_or_else(|| self.refuse(&wanted()))?;
        self.rest = &self.rest[self.next_token().len()..];
        Ok(value)
    }

    fn next_token(&self) -> &[u8] {
        self.rest.split(|byte| b" \r\n".contains(byte)).next().unwrap_or_default()
    }

    fn line_end(&mut self, wanted: impl Fn() -> String) -> Result<()> {
        let (rest, line) = match self.rest {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => (rest, self.line + 1),
            _ => return Err(self.refuse(&wanted())),
        };
        *self = Self { rest, line, mid_line: false };
        Ok(())
    }

    fn refuse(&self, wanted: &str) -> Error {
        let found = match self.rest {
            [] => "the end of the input".to_owned(),
            [b'\n', ..] | [b'\r', b'\n', ..] => "a line end".to_owned(),
            [b' ' | b'\r', ..] => excerpt(self.rest.split(|&c| c == b'\n').next().unwrap_or(b"")),
            _ => excerpt(self.next_token()),
        };
        Error::new(format!("line {}: expected {wanted}, found {found}", self.line))
    }
}
