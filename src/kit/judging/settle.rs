//! Gives each input its one outcome. Nobody is blamed here without proof.

use super::answers::Answer;
use super::case::{Case, Doubt, Question, Trial};
use super::verdict::Verdict;
use crate::cli::Fallible;
use std::sync::Arc;
use std::time::Duration;

/// How often a failure is given the chance to repeat. A timeout is costly, so it gets only one.
const MOST_RERUNS: usize = 3;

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
    /// The attempt failed, and that neither repeated nor proves anything.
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

/// An input with its outcome, and the try that shows it.
pub struct Entry {
    /// Where the input came from.
    pub origin: String,
    pub input: Arc<[u8]>,
    pub outcome: Outcome,
    pub trial: Trial,
    /// Whether the answer is the reference's, or that of whatever stands for it.
    pub was_asked: bool,
}

impl Entry {
    /// Its answer, unless that is in doubt.
    pub fn trusted_answer(&self) -> Option<&[u8]> {
        self.trial.answer.known().filter(|_| self.outcome != Outcome::Doubtful(Doubt::Helper))
    }
}

/// Tries a case again, alone and in fresh processes.
pub type Rerun<'a> = dyn FnMut(Case) -> Fallible<Trial> + 'a;

/// `has_promises` says that the reference has refused some input, so a legal one may still be
/// unfair.
pub fn settle(
    origin: &str,
    case: &Case,
    first: Trial,
    has_promises: bool,
    rerun: &mut Rerun,
) -> Fallible<Entry> {
    let was_asked = match case.question {
        Question::Answered(_) => false,
        Question::Asked(_) => true,
        Question::AskedOnFailure(_) | Question::Spared => first.has_failed(),
    };
    let (mut outcome, trial) = match (first.verdict(), &first.answer) {
        (None, Answer::Illegal(_)) => (Outcome::Unusable, first),
        (None, _) => (Outcome::Refused, first),
        (Some(Verdict::Accepted), _) => (Outcome::Passed, first),
        (Some(Verdict::Unchecked), _) => (Outcome::Unchecked, first),
        _ => examine_failure(case, first, rerun)?,
    };
    let accuses = matches!(outcome, Outcome::Failed | Outcome::FailedOnce | Outcome::TooSlow);
    if accuses && has_promises && matches!(trial.answer, Answer::OutOfReach) {
        outcome = Outcome::Unproven;
    }
    Ok(Entry {
        origin: origin.to_owned(),
        input: Arc::clone(&case.input),
        outcome,
        trial,
        was_asked,
    })
}

fn examine_failure(case: &Case, mut seen: Trial, rerun: &mut Rerun) -> Fallible<(Outcome, Trial)> {
    let has_had_its_time = matches!(case.question, Question::Asked(Duration::MAX));
    let mut question = match (&case.question, &seen.answer) {
        (Question::Answered(answer), _) => Question::Answered(answer.clone()),
        (_, Answer::OutOfReach) if has_had_its_time => Question::Answered(Answer::OutOfReach),
        // A timeout stands whatever the answer is, and the reference has accepted the input.
        (_, Answer::Known(_)) if seen.is_timeout() => Question::Answered(seen.answer.clone()),
        _ => Question::PATIENT,
    };
    if seen.is_timeout() && seen.doubt.is_none() && matches!(question, Question::Answered(_)) {
        return Ok((Outcome::TooSlow, seen));
    }
    let mut reruns = 0;
    loop {
        let again = rerun(Case { input: Arc::clone(&case.input), question })?;
        question = Question::Answered(again.answer.clone());
        reruns += 1;
        let Some(verdict) = again.verdict() else { return Ok((Outcome::Excused, again)) };
        let is_weak = seen.is_timeout() || seen.doubt.is_some();
        if Some(verdict) == seen.verdict() {
            return Ok((repeated(verdict), again));
        } else if is_weak && verdict.is_failure() && reruns < MOST_RERUNS {
            // The fresh failure is the better evidence, so it is the one that must repeat.
            seen = again;
        } else if seen.is_timeout() && !verdict.is_failure() {
            return Ok((Outcome::SlowOnce(verdict), again));
        } else if has_a_helper_wavered(&seen, &again) {
            return Ok((Outcome::Doubtful(Doubt::Helper), seen));
        } else if reruns == MOST_RERUNS {
            return Ok(unrepeated(seen, again));
        }
    }
}

fn repeated(verdict: Verdict) -> Outcome {
    match verdict {
        Verdict::TimeLimit => Outcome::TooSlow,
        Verdict::HelperFailed => Outcome::HelperFailed,
        _ => Outcome::Failed,
    }
}

fn unrepeated(seen: Trial, again: Trial) -> (Outcome, Trial) {
    let outcome = match seen.doubt {
        Some(Doubt::Warm) => Outcome::Doubtful(Doubt::Warm),
        _ => Outcome::FailedOnce,
    };
    // The reference may not have been asked the first time.
    (outcome, Trial { answer: again.answer, ..seen })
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
