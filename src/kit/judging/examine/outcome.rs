//! What becomes of one input. These tables run nothing, and see only the trials.

use super::case::{Case, Doubt, Question, Trial};
use crate::judging::referee::answers::Answer;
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
    /// The same, and the attempt failed on it.
    Excused,
    /// The attempt failed, and that may be another program's doing.
    Doubtful(Doubt),
    /// The attempt and the reference both crashed, so the input may be illegal.
    BothCrashed,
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
    /// `None` if the attempt has failed, and must be run again.
    pub fn of_one_run(trial: &Trial) -> Option<Self> {
        Some(match (trial.answer(), trial.verdict()) {
            (Answer::Illegal(_), _) => Self::Unusable,
            (_, None) | (Answer::Refused(_), Some(Verdict::HelperFailed)) => Self::Refused,
            (Answer::Refused(_), _) if trial.has_failed() => Self::Excused,
            (Answer::Refused(_), _) => Self::Refused,
            (_, Some(Verdict::Accepted)) => Self::Passed,
            (_, Some(Verdict::Unchecked)) => Self::Unchecked,
            _ if !trial.reference_s_checks.complaints.is_empty() => {
                Self::Doubtful(Doubt::Reference)
            }
            _ => return None,
        })
    }

    /// What a failure that was `seen` comes to, once it has been run `again`. `None` if it needs
    /// another run.
    pub fn of_two_runs(seen: &Trial, again: &Trial) -> Option<Self> {
        let has_repeated = again.verdict() == seen.verdict();
        Some(match Self::of_one_run(again) {
            _ if seen.answer().known().is_some() && again.answer().is_a_refusal() => {
                Self::Doubtful(Doubt::Helper)
            }
            Some(Self::Refused | Self::Excused) => Self::Excused,
            Some(doubtful @ Self::Doubtful(_)) => doubtful,
            _ if has_repeated => Self::of_a_sure_failure(again),
            _ if is_better_evidence(seen, again) => return None,
            _ if seen.is_timeout() => Self::SlowOnce(again.verdict()?),
            _ if has_a_helper_wavered(seen, again) => Self::Doubtful(Doubt::Helper),
            _ => return None,
        })
    }

    pub fn of_a_sure_failure(trial: &Trial) -> Self {
        match (trial.verdict(), trial.answer()) {
            (Some(Verdict::TimeLimit), _) => Self::TooSlow,
            (Some(Verdict::HelperFailed), _) => Self::HelperFailed,
            (Some(Verdict::RuntimeError), Answer::Crashed(_)) => Self::BothCrashed,
            _ => Self::Failed,
        }
    }

    /// Whether the attempt failed at first, whatever came of that.
    pub fn is_of_a_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Unchecked | Self::Refused | Self::Unusable)
    }
}

/// A fresh failure says more than a timeout or a failure in doubt, so it is the one that must repeat.
pub fn is_better_evidence(seen: &Trial, again: &Trial) -> bool {
    again.has_failed() && (seen.is_timeout() || seen.doubt.is_some())
}

/// Whether a failure went away because the reference or the checker changed, and not the attempt.
fn has_a_helper_wavered(seen: &Trial, again: &Trial) -> bool {
    let is_the_same_output =
        !again.has_failed() && seen.output().is_some() && seen.output() == again.output();
    match seen.verdict() {
        Some(Verdict::HelperFailed) => true,
        Some(Verdict::WrongAnswer) => {
            is_the_same_output || seen.answer().known() != again.answer().known()
        }
        _ => false,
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
        self.trial.answer().known().filter(|_| !is_doubted)
    }

    /// Its case for the build with checks, where an interactor may need the answer.
    pub fn for_the_checks(&self) -> Case {
        let known = self.trial.answer().known().map(|_| self.trial.answer().clone());
        self.case.with(known.map_or(Question::Spared, Question::Answered))
    }
}
