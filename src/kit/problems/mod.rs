//! What the kit knows of each problem: its limits, its editorial's method and its generators.
//!
//! Tests and benchmarks import this folder too, so it uses nothing else but the library.

pub mod case;
pub mod compare;
pub mod dice;
pub mod reader;

use case::Case;
use compare::Comparison;
use dice::{Dice, Size};
use reader::Reader;
use std::time::Duration;
use wizards::Result;

/// Declares each problem's folder, and lists the `PROBLEM` in it.
macro_rules! problems {
    ($($name:ident),*) => {
        $(pub mod $name;)*
        pub static PROBLEMS: &[Problem] = &[$($name::PROBLEM),*];
    };
}

problems!(grid_game, cf168a, cf168b, cf168c, cf168d, cf168e);

/// Carries the text of a problem's solver, which the kit bundles but never calls.
macro_rules! solver {
    ($name:literal) => {
        include_str!(concat!("../../../bin/", $name, ".rs"))
    };
}
use solver;

/// Carries the named pairs of a problem's sample folder.
macro_rules! samples {
    ($problem:literal: $($name:literal),*) => {
        &[$(super::Sample {
            name: $name,
            input: include_str!(concat!("../../../../samples/", $problem, "/", $name, ".in")),
            answer: include_str!(concat!("../../../../samples/", $problem, "/", $name, ".out")),
        }),*]
    };
}
use samples;

pub struct Problem {
    pub name: &'static str,
    /// Other names that people type, in lower case.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    /// The limits that `read` enforces, in words.
    pub limits: &'static str,
    pub time_limit: Duration,
    pub memory_limit_mb: u64,
    pub comparison: Comparison,
    pub solver: &'static str,
    pub samples: &'static [Sample],
    pub shapes: &'static [Shape],
    /// The characters that the shrinker may put in a sheet, plainest first.
    pub symbols: &'static [u8],
    pub read: fn(&mut Reader) -> Result<Case>,
    /// The input as text, with LF line ends.
    pub write: fn(&Case) -> String,
    /// The answer, by the editorial's method.
    pub answer: fn(&Case) -> Vec<u8>,
}

pub struct Sample {
    pub name: &'static str,
    pub input: &'static str,
    pub answer: &'static str,
}

/// A generator of legal inputs of any size, named for what it attacks.
pub struct Shape {
    pub name: &'static str,
    pub attacks: &'static str,
    pub make: fn(&mut Dice) -> Case,
}

impl Shape {
    pub fn generate(&self, seed: u64, size: Size) -> Case {
        (self.make)(&mut Dice::new(seed, size))
    }
}

impl Problem {
    /// Reads an input that is laid out as the judge's are, or gives its first fault.
    pub fn validate(&self, text: &[u8]) -> Result<Case> {
        let mut reader = Reader::strict(text);
        let case = (self.read)(&mut reader)?;
        reader.end()?;
        Ok(case)
    }

    /// Answers an input that is within the judge's limits, however untidy.
    pub fn editorial(&self, source: impl std::io::Read) -> Result<Vec<u8>> {
        Ok((self.answer)(&(self.read)(&mut Reader::lenient(source))?))
    }
}
