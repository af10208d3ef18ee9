//! One try of a case. This is the only place where the reference and the attempt meet.
//!
//! An answer is only something more to hold the attempt's output against.

use super::case::{Case, Question};
use super::verdict::{Judgement, Verdict};
use super::Trial;
use crate::cli::Fallible;
use crate::judging::reference::{time_for, Answer, Response};
use crate::programs::Findings;
use std::time::Duration;

/// The programs of a run: real ones, or the scripts of a test.
pub trait TrialRunner {
    fn ask_the_reference(&mut self, input: &[u8], wait: Duration) -> Fallible<Response>;

    /// Runs the attempt with any interactor and checker, and fills in its part of a trial.
    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial>;

    /// What the reference's own build with checks finds wrong, if that is worth running now.
    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings>;
}

pub fn try_case(programs: &mut dyn TrialRunner, case: &Case) -> Fallible<Trial> {
    let Case { input, question, .. } = case;
    let mut reference = match *question {
        Question::Answered(ref answer) => answer.clone().into(),
        Question::Beyond(lack) => Answer::OutOf(lack).into(),
        Question::AskedOnFailure(_) | Question::Spared => Answer::Unknown.into(),
        Question::Asked(wait) | Question::Screened(wait) | Question::Probe(wait) => {
            programs.ask_the_reference(input, time_for(input, wait))?
        }
    };
    if let (Question::Probe(_), _)
    | (Question::Screened(_), Answer::Failed(_))
    | (_, Answer::Illegal(_) | Answer::Unusable(_)) = (question, &reference.answer)
    {
        return Ok(Trial { reference, ..Trial::default() });
    }
    let mut trial = programs.judge_the_attempt(input, reference.answer.known())?;
    if let (&Question::AskedOnFailure(wait), true) = (question, trial.has_failed()) {
        reference = programs.ask_the_reference(input, time_for(input, wait))?;
    }
    let is_answered = reference.answer.known().is_some();
    if is_answered && trial.has_failed_by_its_output() && question.wait().is_some() {
        trial.reference_s_checks = programs.check_the_reference(input)?;
    }
    // A checker may accept any output that is well formed, for want of an answer.
    let lacks_its_answer = !is_answered && !matches!(reference.answer, Answer::Missing);
    if let Some(accepted) =
        trial.judgement.take_if(|it| lacks_its_answer && it.verdict == Verdict::Accepted)
    {
        let unchecked = Judgement::new(Verdict::Unchecked, Vec::new());
        trial.judgement = Some(Judgement { run: accepted.run, ..unchecked });
    }
    Ok(Trial { reference, ..trial })
}
