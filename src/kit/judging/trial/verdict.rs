//! What one run of an attempt has earned.

use crate::compare::Offsets;
use crate::process::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// It ran within the limits, and nothing is known of its answer.
    Unchecked,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// The checker or the interactor is at fault, so nothing is known of the answer, and the run
    /// cannot go on.
    HelperFailed,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Unchecked => "RAN",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::HelperFailed => "???",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }

    /// Whether the attempt failed whatever the answer is.
    pub fn is_a_crash(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::RuntimeError | Self::OutputLimit)
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    /// Lines that say what went wrong.
    pub details: Vec<String>,
    /// Where the output first differs from the answer, if the two were compared.
    pub difference: Option<Offsets>,
    /// `None` if the attempt could not even be loaded.
    pub run: Option<Run>,
}

impl Judgement {
    pub fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, details, difference: None, run: None }
    }
}
