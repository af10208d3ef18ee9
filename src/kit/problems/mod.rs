//! The six problems: each one's editorial, shapes and explanation, and a copy of its folder.

pub mod picture;
#[cfg(test)]
mod tests;

use crate::dice::{Dice, Size};
use crate::format::Format;
use picture::Picture;
use std::io::Read;

/// Declares each problem's folder, and lists the `PROBLEM` in it.
macro_rules! problems {
    ($($name:ident),*) => {
        $(pub mod $name;)*
        pub static PROBLEMS: &[Problem] = &[$($name::PROBLEM),*];

        /// A module of its own, so that little else is compiled again after an edit to a solver.
        pub mod solvers {
            #[inline(never)]
            pub fn text_of(name: &str) -> &'static str {
                match name {
                    $(stringify!($name) => include_str!(concat!("../../bin/", stringify!($name), ".rs")),)*
                    _ => unreachable!("only the six are carried"),
                }
            }
        }
    };
}

problems!(grid_game, cf168a, cf168b, cf168c, cf168d, cf168e);

/// Carries a problem's files: its editorial, and its folder with these pairs.
macro_rules! files {
    ($problem:literal: $($sample:literal)*) => {
        super::Files {
            editorial: include_str!("editorial.rs"),
            format: include_str!(concat!("../../../../samples/", $problem, "/", $problem, ".format")),
            options: include_str!(concat!("../../../../samples/", $problem, "/options")),
            samples: &[$(super::EmbeddedSample {
                name: $sample,
                input: include_str!(concat!("../../../../samples/", $problem, "/", $sample, ".in")),
                answer: include_str!(concat!("../../../../samples/", $problem, "/", $sample, ".out")),
            }),*],
        }
    };
}
use files;

pub struct Problem {
    pub name: &'static str,
    /// Other names that people type, in lower case.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// Whether the judge's tests end their lines in CRLF.
    pub has_crlf: bool,
    pub untidy: Leniency,
    pub files: Files,
    pub shapes: &'static [OwnShape],
    /// The editorial's answer to a tidy input.
    pub answer: fn(&[u8]) -> Vec<u8>,
    /// Draws the editorial's reasoning on a tidy input: on all of it, or on one case from 0 on.
    pub explain: fn(&[u8], Option<usize>, &mut Picture),
    /// What `--case` counts.
    pub case_noun: &'static str,
    pub count_cases: fn(&[u8]) -> usize,
}

pub struct Files {
    pub editorial: &'static str,
    pub format: &'static str,
    pub options: &'static str,
    pub samples: &'static [EmbeddedSample],
}

pub struct EmbeddedSample {
    pub name: &'static str,
    pub input: &'static str,
    pub answer: &'static str,
}

/// What the solver takes beyond the format, and so the editorial does.
#[derive(Clone, Copy, PartialEq)]
pub enum Leniency {
    Tokens,
    TokensInAnyCase,
    AnyText { most_bytes: usize },
}

/// A generator of legal inputs of any size, named for what it attacks.
pub struct OwnShape {
    pub name: &'static str,
    pub attacks: &'static str,
    pub make: fn(&mut Dice) -> String,
}

impl OwnShape {
    /// The input, with LF line ends.
    pub fn generate(&self, seed: u64, size: Size) -> String {
        (self.make)(&mut Dice::new(seed, size))
    }
}

/// An input that is fit for the editorial.
pub struct Tidied {
    pub text: Vec<u8>,
    /// A warning about tokens that came after it.
    pub leftover: Option<String>,
}

impl Problem {
    pub fn format(&self) -> Format {
        Format::parse(self.files.format, &[]).expect("the tests parse every problem's format")
    }

    /// Reads an input that is within the judge's limits, however untidy.
    pub fn tidy(&self, source: impl Read) -> Result<Tidied, String> {
        if let Leniency::AnyText { most_bytes } = self.untidy {
            // No encoding takes more than four bytes for each that it gives.
            let enough = source.take(4 * most_bytes as u64 + 8);
            let text = crate::text::lines_of(enough).map_err(|error| error.to_string())?;
            if text.len() > most_bytes {
                return Err(format!("over {most_bytes} bytes in all"));
            }
            return Ok(Tidied { text, leftover: None });
        }
        let (format, mut input) = (self.format(), wizards::Input::new(source));
        let values = format.read_untidy(&mut input, self.untidy == Leniency::TokensInAnyCase)?;
        Ok(Tidied { text: format.write(&values), leftover: input.leftover() })
    }

    pub fn editorial(&self, source: impl Read) -> Result<Vec<u8>, String> {
        Ok((self.answer)(&self.tidy(source)?.text))
    }
}

/// A tidy input of tokens is ASCII.
fn ascii(input: &[u8]) -> &str {
    std::str::from_utf8(input).expect("the format allows only ASCII")
}

/// The number that an input starts with.
fn first_number(input: &[u8]) -> usize {
    ascii(input).split_whitespace().next().and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// The numbers on one line.
fn line(numbers: impl IntoIterator<Item = i64>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

/// A line with the number of pairs and the `others`, and then each pair on a line.
fn with_pairs(others: &[i64], pairs: impl Iterator<Item = (i64, i64)>) -> String {
    let lines: Vec<_> = pairs.map(|(first, second)| format!("{first} {second}\n")).collect();
    line([lines.len() as i64].into_iter().chain(others.iter().copied())) + &lines.concat()
}
