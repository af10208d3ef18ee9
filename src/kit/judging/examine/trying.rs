//! One try of a case. This is the only place where the reference and the attempt meet.
//!
//! The attempt is run and judged whatever the reference says. An answer is only something more to
//! hold its output against.

use super::case::{Case, Question, Trial};
use crate::cli::Fallible;
use crate::judging::referee::answers::{Answer, Response};
use crate::judging::trial::verdict::Verdict;
use crate::programs::Findings;
use std::time::Duration;

/// The programs of a run: real ones, or the scripts of a test.
pub trait Programs {
    fn ask_the_reference(&mut self, input: &[u8], wait: Duration) -> Fallible<Response>;

    /// Runs the attempt with any interactor and checker, and fills in its part of a trial.
    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial>;

    /// What the reference's own build with checks finds wrong, if that is worth running now.
    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings>;
}

pub fn try_case(programs: &mut dyn Programs, case: &Case) -> Fallible<Trial> {
    let reference = match case.question {
        Question::Answered(ref answer) => answer.clone().into(),
        Question::AskedOnFailure(_) | Question::Spared => Answer::Unknown.into(),
        Question::Asked(wait) | Question::Screened(wait) | Question::Probe(wait) => {
            programs.ask_the_reference(&case.input, case.time_for(wait))?
        }
    };
    let answer = &reference.answer;
    if let (Question::Probe(_), _)
    | (Question::Screened(_), Answer::Refused(_))
    | (_, Answer::Illegal(_)) = (&case.question, answer)
    {
        return Ok(Trial { reference, ..Trial::default() });
    }
    let mut trial = programs.judge_the_attempt(&case.input, answer.known())?;
    match (&case.question, answer) {
        (&Question::AskedOnFailure(wait), _) if trial.has_failed() => {
            return try_case(programs, &case.with(Question::Screened(wait)));
        }
        (_, Answer::Known(_))
            if trial.has_failed_by_its_output() && case.question.wait().is_some() =>
        {
            trial.reference_s_checks = programs.check_the_reference(&case.input)?;
        }
        (_, Answer::Known(_) | Answer::Missing) => {}
        // A checker may accept any output that is well formed, for want of an answer.
        _ if trial.verdict() == Some(Verdict::Accepted) => trial.leave_unchecked(),
        _ => {}
    }
    Ok(Trial { reference, ..trial })
}
