//! What becomes of one input.

use crate::judging::trial::case::{Case, Doubt, Question, Trial};
use crate::judging::trial::verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    /// The attempt kept to the limits, and there was no answer to check it against.
    Unchecked,
    /// It timed out, and then earned this verdict in a second run.
    SlowOnce(Verdict),
    /// The reference refused the input.
    Refused,
    /// The attempt failed, and the reference then refused the input.
    Excused,
    /// The attempt failed, and a reference that refuses some inputs was too slow for this one.
    Unproven,
    /// The attempt failed, and that proves nothing.
    Doubtful(Doubt),
    /// The attempt failed in a fresh process, and that did not repeat.
    FailedOnce,
    Failed,
    TooSlow,
    /// One of the user's tests cannot be read, or can get no answer.
    Unusable,
    /// The checker or the interactor is at fault, so the run cannot go on.
    HelperFailed,
}

impl Outcome {
    /// Whether the attempt failed at first, whatever came of that.
    pub fn is_of_a_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Unchecked | Self::Refused | Self::Unusable)
    }
}

/// An input with its outcome, and the try that shows it.
pub struct Entry {
    pub case: Case,
    pub outcome: Outcome,
    pub trial: Trial,
    /// Whether the answer is the reference's, or that of whatever stands for it.
    pub was_asked: bool,
}

impl Entry {
    /// Its answer, unless that is in doubt.
    pub fn trusted_answer(&self) -> Option<&[u8]> {
        let is_doubted =
            matches!(self.outcome, Outcome::Doubtful(Doubt::Helper | Doubt::Reference));
        self.trial.answer.known().filter(|_| !is_doubted)
    }

    /// Its case for the build with checks, where an interactor may need the answer.
    pub fn for_the_checks(&self) -> Case {
        let known = self.trial.answer.known().map(|_| self.trial.answer.clone());
        self.case.with(known.map_or(Question::Spared, Question::Answered))
    }
}
