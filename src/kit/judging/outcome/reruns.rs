//! Runs a failure again, until it is plain what it comes to.

use super::{Doubt, Outcome, TestResult};
use crate::cli::Fallible;
use crate::judging::reference::{Answer, PATIENT};
use crate::judging::trial::case::{Case, Question};
use crate::judging::trial::verdict::Verdict;
use crate::judging::trial::{Caveat, Trial};

/// How often a failure is given the chance to repeat.
const MOST_RERUNS: usize = 3;

/// Settles a case whose first try has been `seen`. A `rerun` tries one alone, in fresh processes.
pub fn settle(
    case: &Case,
    mut seen: Trial,
    mut rerun: impl FnMut(Case) -> Fallible<Trial>,
) -> Fallible<TestResult> {
    let result = |outcome, trial| Ok(TestResult { case: case.clone(), outcome, trial });
    let mut question = second_question(case, &seen);
    let is_a_sure_timeout =
        seen.is_timeout() && seen.caveat.is_none() && matches!(question, Question::Answered(_));
    if !seen.has_failed() || is_a_sure_timeout {
        return result(Outcome::of(&seen), seen);
    }
    for _ in 0..MOST_RERUNS {
        let again = rerun(case.with(question))?;
        let has_lost_its_answer = seen.answer().known().is_some()
            && matches!(again.answer(), Answer::OutOf(_) | Answer::Failed(_));
        if has_lost_its_answer {
            question = Question::Answered(seen.answer().clone());
            continue;
        }
        question = Question::Answered(again.answer().clone());
        match of_two_runs(&seen, &again) {
            Some(wavering @ Outcome::Doubtful(Doubt::Wavering)) => return result(wavering, seen),
            Some(outcome) => return result(outcome, again),
            None if is_better_evidence(&seen, &again) => seen = again,
            // The reference may not have been asked the first time.
            None => seen.reference.answer = again.reference.answer,
        }
    }
    match Outcome::of(&seen) {
        _ if seen.caveat == Some(Caveat::Warm) => result(Outcome::FailedOnlyWarm, seen),
        Outcome::Failed => result(Outcome::FailedOnce, seen),
        outcome => result(outcome, seen),
    }
}

/// No failure counts before the reference has had its whole time to call the input illegal.
fn second_question(case: &Case, seen: &Trial) -> Question {
    match (&case.question, seen.answer()) {
        (Question::Answered(_), answer) | (Question::Asked(PATIENT), answer @ Answer::OutOf(_)) => {
            Question::Answered(answer.clone())
        }
        (_, answer) if seen.is_timeout() && answer.known().is_some() => {
            Question::Answered(answer.clone())
        }
        // If the timeout goes away, there is no cause to ask the reference beyond its reach.
        (Question::Beyond(_), _) if seen.is_timeout() => Question::AskedOnFailure(PATIENT),
        _ => Question::Asked(PATIENT),
    }
}

/// What a failure that was `seen` comes to, once it has been run `again`. `None` if it needs
/// another run.
fn of_two_runs(seen: &Trial, again: &Trial) -> Option<Outcome> {
    Some(match Outcome::of(again) {
        Outcome::Illegal if seen.answer().known().is_some() => Outcome::Doubtful(Doubt::Wavering),
        outcome @ (Outcome::Illegal | Outcome::Doubtful(Doubt::FaultyReference)) => outcome,
        outcome if again.verdict() == seen.verdict() => outcome,
        _ if is_better_evidence(seen, again) => return None,
        Outcome::Passed | Outcome::Unchecked if seen.is_timeout() => {
            Outcome::SlowOnce(again.verdict()?)
        }
        outcome if seen.is_timeout() => outcome,
        _ if has_a_helper_wavered(seen, again) => Outcome::Doubtful(Doubt::Wavering),
        _ => return None,
    })
}

/// A fresh failure says more than a timeout or one with a caveat, so it is the one that must repeat.
fn is_better_evidence(seen: &Trial, again: &Trial) -> bool {
    again.has_failed() && (seen.is_timeout() || seen.caveat.is_some())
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
