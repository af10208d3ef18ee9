//! Where right answers come from. A slow or broken source of them is never the attempt's fault.

use super::verdict::last_words;
use crate::cli::Fallible;
use crate::problems::Problem;
use crate::process::MOST_OUTPUT;
use crate::programs::{Bench, Program, Start};
use crate::text::{decoded, with_lf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

#[derive(Clone)]
pub enum Answer {
    Known(Vec<u8>),
    /// There is none, and the checker is to do without.
    Missing,
    /// Nobody was asked.
    Unknown,
    /// The reference ran out of time or memory.
    OutOfReach,
    /// The reference ended with an error, and these were its last words.
    Refused(String),
    /// The input is outside the problem's limits, or cannot be read.
    Illegal(String),
}

impl Answer {
    pub fn known(&self) -> Option<&[u8]> {
        match self {
            Self::Known(answer) => Some(answer),
            _ => None,
        }
    }

    /// Whether the attempt is to be run on its input.
    pub fn allows_a_trial(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::Illegal(_))
    }
}

pub enum Origin {
    Editorial(&'static Problem),
    Reference(Box<Reference>),
    /// A checker is on its own.
    Checker,
    Nowhere,
}

pub struct Reference {
    pub program: Program,
    has_run: AtomicBool,
}

impl Origin {
    pub fn reference(program: Program) -> Self {
        Self::Reference(Box::new(Reference { program, has_run: AtomicBool::new(false) }))
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Reference(reference) => Some(&reference.program),
            _ => None,
        }
    }

    /// The answer to an input that the format has accepted, within `patience` if that is shorter
    /// than the reference's limit.
    pub fn answer(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        patience: Duration,
    ) -> Fallible<Answer> {
        match self {
            Self::Nowhere => Ok(Answer::Unknown),
            Self::Checker => Ok(Answer::Missing),
            Self::Editorial(problem) => Ok(Answer::Known((problem.answer)(input))),
            Self::Reference(reference) => {
                // A first run may be slow for once, as when it compiles itself or fills a table.
                let is_first = !reference.has_run.swap(true, Relaxed);
                match reference.answer(bench, start, input, patience)? {
                    Answer::OutOfReach if is_first => {
                        reference.answer(bench, start, input, patience)
                    }
                    answer => Ok(answer),
                }
            }
        }
    }

    /// The answer to an input that may be untidy or illegal, if answers come from an editorial.
    pub fn by_the_editorial(&self, input: &[u8]) -> Option<Answer> {
        let Self::Editorial(problem) = self else { return None };
        let refused = |fault| {
            Answer::Illegal(format!(
                "it has no answer, and the editorial's method refuses it: {fault}"
            ))
        };
        Some(problem.editorial(input).map_or_else(refused, Answer::Known))
    }
}

impl Reference {
    fn answer(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        patience: Duration,
    ) -> Fallible<Answer> {
        let (program, time) = (&self.program, patience.min(self.program.limits.time));
        let run = program.run_within(time, bench, start, &[], &with_lf(input))?;
        let is_too_large = run.usage.peak_bytes > Some(program.most_resident_bytes())
            || run.stdout.len() > MOST_OUTPUT;
        Ok(if run.usage.time > time || is_too_large {
            Answer::OutOfReach
        } else if run.has_succeeded() {
            Answer::Known(decoded(run.stdout))
        } else {
            Answer::Refused(last_words(&run))
        })
    }
}
