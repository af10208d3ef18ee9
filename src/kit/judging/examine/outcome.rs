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
    /// What a failure that was `seen` comes to, once it has been run `again`. `None` if it needs
    /// another run.
    pub fn of_two_runs(seen: &Trial, again: &Trial) -> Option<Self> {
        let has_repeated = again.verdict() == seen.verdict();
        Some(match again.verdict() {
            None => Self::Excused,
            _ if again.fault_of_the_reference.is_some() => Self::Doubtful(Doubt::Reference),
            Some(Verdict::TimeLimit) if has_repeated => Self::TooSlow,
            Some(Verdict::HelperFailed) if has_repeated => Self::HelperFailed,
            _ if has_repeated => Self::Failed,
            _ if is_better_evidence(seen, again) => return None,
            Some(verdict) if seen.is_timeout() => Self::SlowOnce(verdict),
            Some(Verdict::Unchecked) if seen.has_failed_by_its_answer() => Self::Unchecked,
            _ if has_a_helper_wavered(seen, again) => Self::Doubtful(Doubt::Helper),
            _ => return None,
        })
    }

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

/// A fresh failure says more than a timeout or a failure in doubt, so it is the one that must repeat.
pub fn is_better_evidence(seen: &Trial, again: &Trial) -> bool {
    again.has_failed() && (seen.is_timeout() || seen.doubt.is_some())
}

/// Whether a failure went away because the reference or the checker changed, and not the attempt.
fn has_a_helper_wavered(seen: &Trial, again: &Trial) -> bool {
    match seen.verdict() {
        Some(Verdict::HelperFailed) => true,
        Some(Verdict::WrongAnswer) => {
            let is_the_same_output =
                !again.has_failed() && seen.output().is_some() && seen.output() == again.output();
            is_the_same_output || seen.answer.known() != again.answer.known()
        }
        _ => false,
    }
}
