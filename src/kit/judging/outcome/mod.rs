//! What one input comes to. This sees the runs on that input, and no reach, no count and no other
//! input, so nothing that was seen can be explained away.

mod reruns;

pub use reruns::settle;

use super::reference::Answer;
use super::trial::case::{Case, Question};
use super::trial::verdict::Verdict;
use super::trial::Trial;
use crate::text::is_blank;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    /// The attempt kept to the limits, and there was no answer to check it against.
    Unchecked,
    /// It timed out, and then earned this verdict in a second run.
    SlowOnce(Verdict),
    /// It failed only in a runner whose runs share a process.
    FailedOnlyWarm,
    /// The reference says that the input is no test.
    Illegal,
    /// The reference failed, and the attempt was not run.
    Skipped,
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

/// Why the attempt may not be the one at fault. The one that tells the most goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The reference's own checks complain of a bug, such as an overflow.
    FaultyReference,
    /// The reference or the checker said something else the second time.
    Wavering,
    /// The reference printed nothing, and the attempt printed something.
    EmptyAnswer,
    /// The reference failed too, so the input may be illegal.
    BothFailed,
    /// What the interactor recorded differs from the answer, and there is no checker.
    Unjudged,
}

impl Outcome {
    /// What one try comes to, if another would go the same way.
    pub fn of(trial: &Trial) -> Self {
        let has_printed = trial.output().is_some_and(|output| !is_blank(output));
        match (trial.answer(), trial.verdict()) {
            (Answer::Unusable(_), _) => Self::Unusable,
            (Answer::Illegal(_), _) => Self::Illegal,
            (_, None) => Self::Skipped,
            (_, Some(Verdict::Accepted)) => Self::Passed,
            (Answer::Known(_) | Answer::Blank(_), Some(Verdict::Unchecked)) => {
                Self::Doubtful(Doubt::Unjudged)
            }
            (_, Some(Verdict::Unchecked)) => Self::Unchecked,
            (Answer::Failed(_), _) => Self::Doubtful(Doubt::BothFailed),
            _ if !trial.reference_s_checks.complaints.is_empty() => {
                Self::Doubtful(Doubt::FaultyReference)
            }
            (Answer::Blank(_), _) if has_printed && trial.has_failed_by_its_output() => {
                Self::Doubtful(Doubt::EmptyAnswer)
            }
            (_, Some(Verdict::HelperFailed)) => Self::HelperFailed,
            (_, Some(Verdict::TimeLimit)) => Self::TooSlow,
            _ => Self::Failed,
        }
    }

    /// Whether the attempt is surely at fault.
    pub fn is_a_failure(self) -> bool {
        matches!(self, Self::Failed | Self::FailedOnce | Self::TooSlow)
    }

    /// Whether the attempt failed, and that proves nothing.
    pub fn is_in_doubt(self) -> bool {
        matches!(self, Self::Doubtful(_) | Self::FailedOnlyWarm)
    }
}

/// An input with its outcome, and the try that shows it.
pub struct TestResult {
    pub case: Case,
    pub outcome: Outcome,
    pub trial: Trial,
}

impl TestResult {
    /// Its answer, unless that is in doubt.
    pub fn trusted_answer(&self) -> Option<&[u8]> {
        self.trial.answer().known().filter(|_| !matches!(self.outcome, Outcome::Doubtful(_)))
    }

    /// Its case for the build with checks, where an interactor may need the answer.
    pub fn for_the_checks(&self) -> Case {
        let known = self.trial.answer().known().map(|_| self.trial.answer().clone());
        self.case.with(known.map_or(Question::Spared, Question::Answered))
    }
}
