//! Makes the second runs that an input needs, until the tables in `outcome` can settle it.

use super::case::{Case, Doubt, Question, Trial};
use super::ledger::Ledger;
use super::outcome::{is_better_evidence, Entry, Outcome};
use super::workers::Workers;
use crate::cli::Fallible;
use crate::format::Bulk;
use crate::judging::referee::answers::Answer;
use crate::judging::referee::reach::{Forecast, PATIENT};
use crate::judging::trial::checker::NO_ANSWER;
use crate::task::Task;

/// How often a failure is given the chance to repeat.
const MOST_RERUNS: usize = 3;

/// What `judge` and `stress` both work with.
pub struct Examiner<'a> {
    pub task: &'a Task,
    pub workers: &'a mut dyn Workers,
    pub ledger: Ledger,
    /// Whether it has run anything of its own. That drops the cases that were waiting.
    pub has_rerun: bool,
    pub(super) has_sounded_out: bool,
    /// An input that has passed with its answer, tried again without.
    control: Option<Trial>,
}

impl<'a> Examiner<'a> {
    pub fn new(task: &'a Task, workers: &'a mut dyn Workers, ledger: Ledger) -> Self {
        let ledger = Ledger { legend: task.legend(), ..ledger };
        let (has_rerun, has_sounded_out, control) = Default::default();
        Self { task, workers, ledger, has_rerun, has_sounded_out, control }
    }

    /// Runs one of `judge`'s tests alone, and settles it.
    pub fn test(&mut self, origin: &str, input: &[u8], mut question: Question) -> Fallible<Entry> {
        // Only the reference needs to know how large an input is.
        let mut bulk = Bulk::default();
        if question.wait().is_some() && self.ledger.has_a_reference {
            self.take_a_first_look()?;
            bulk = self.task.bulk(input);
            if self.ledger.reach.forecast(&bulk, PATIENT) == Forecast::Beyond {
                question = Question::Spared;
            }
        }
        let case = Case::new(origin, input.into(), bulk, question);
        let first = self.workers.try_alone(case.clone())?;
        self.settle(&case, first)
    }

    /// Settles a case, whose `first` trial is done.
    pub fn settle(&mut self, case: &Case, first: Trial) -> Fallible<Entry> {
        let first = self.weighed(case, first)?;
        let was_asked = match case.question {
            Question::Answered(_) => false,
            Question::AskedOnFailure(_) | Question::Spared => first.has_failed(),
            _ => true,
        };
        let (outcome, trial) = match Outcome::of_one_run(&first) {
            Some(outcome) => (outcome, first),
            None => self.run_again(case, first)?,
        };
        if let Outcome::Doubtful(doubt) = outcome {
            self.workers.distrust(doubt);
        }
        Ok(Entry { case: case.clone(), outcome, trial, was_asked })
    }

    pub(super) fn rerun(&mut self, case: Case) -> Fallible<Trial> {
        self.has_rerun = true;
        self.workers.try_alone(case)
    }

    fn run_again(&mut self, case: &Case, mut seen: Trial) -> Fallible<(Outcome, Trial)> {
        let is_the_answer_final = match (&case.question, seen.answer()) {
            (Question::Answered(_), _) | (Question::Asked(PATIENT), Answer::OutOfReach) => true,
            (_, Answer::Known(_)) => seen.is_timeout(),
            _ => false,
        };
        let is_sure = match Outcome::of_a_sure_failure(&seen) {
            Outcome::TooSlow => is_the_answer_final && seen.doubt.is_none(),
            // One of these has been proved, and the others are only counted.
            Outcome::BothCrashed => self.ledger.count(Outcome::BothCrashed) > 0,
            _ => false,
        };
        if is_sure {
            return Ok((Outcome::of_a_sure_failure(&seen), seen));
        }
        let mut question = match is_the_answer_final {
            true => Question::Answered(seen.answer().clone()),
            false => Question::Asked(PATIENT),
        };
        for _ in 0..MOST_RERUNS {
            let case = case.with(question);
            let again = self.rerun(case.clone()).and_then(|again| self.weighed(&case, again))?;
            let has_lost_its_answer = seen.answer().known().is_some()
                && matches!(again.answer(), Answer::OutOfReach | Answer::Crashed(_));
            if has_lost_its_answer {
                question = Question::Answered(seen.answer().clone());
                continue;
            }
            question = Question::Answered(again.answer().clone());
            match Outcome::of_two_runs(&seen, &again) {
                Some(outcome @ Outcome::Doubtful(Doubt::Helper)) => return Ok((outcome, seen)),
                Some(outcome) => return Ok((outcome, again)),
                None if is_better_evidence(&seen, &again) => seen = again,
                // The reference may not have been asked the first time.
                None => seen.reference.answer = again.reference.answer,
            }
        }
        Ok(match seen.doubt {
            Some(Doubt::Warm) => (Outcome::Doubtful(Doubt::Warm), seen),
            _ => (Outcome::FailedOnce, seen),
        })
    }

    /// A trial without any answer that is not believed, or any objection that only an answer could lift.
    fn weighed(&mut self, case: &Case, trial: Trial) -> Fallible<Trial> {
        let mut trial = self.believed(case, trial, None)?;
        let is_unanswered = self.ledger.has_a_reference && trial.answer().known().is_none();
        if is_unanswered
            && trial.has_failed_by_its_output()
            && self.is_for_want_of_an_answer(&trial)?
        {
            trial.leave_unchecked();
        }
        Ok(trial)
    }

    /// Whether a checker or an interactor has objected only because its answer file was empty. It
    /// has if it says the same of an output that it accepts when it has the answer.
    fn is_for_want_of_an_answer(&mut self, trial: &Trial) -> Fallible<bool> {
        let passed = self.ledger.example(Outcome::Passed).filter(|_| self.control.is_none());
        if let Some(case) = passed.map(|entry| entry.case.with(Question::Spared)) {
            self.control = Some(self.rerun(case)?);
        }
        let gist = |trial: &Trial| trial.judgement.as_ref().map(|judgement| judgement.gist());
        let has_said_so = trial.details().iter().any(|line| line.ends_with(NO_ANSWER));
        Ok(match &self.control {
            Some(control) => control.has_failed() && (has_said_so || gist(control) == gist(trial)),
            None => has_said_so,
        })
    }
}
