//! Gives each input its one outcome. Nobody is blamed here without proof.

use super::ledger::Ledger;
use super::outcome::{is_better_evidence, Entry, Outcome};
use super::workers::Workers;
use crate::cli::Fallible;
use crate::format::Bulk;
use crate::judging::referee::reach::Forecast;
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Doubt, Question, Trial, BRIEF, PATIENT};
use crate::judging::trial::verdict::Verdict;
use crate::programs::Complaint;
use crate::task::Task;
use std::time::Duration;

/// How often a failure is given the chance to repeat. A timeout is costly, so it gets only one.
const MOST_RERUNS: usize = 3;
/// `judge` has only a few tests, so it can wait this long on each rung of the ladder.
const LADDER_WAIT: Duration = Duration::from_millis(500);

/// What `judge` and `stress` both work with.
pub struct Examiner<'a> {
    pub task: &'a Task,
    pub workers: &'a mut dyn Workers,
    pub ledger: Ledger,
    /// Whether it has run anything again. That drops the cases that were waiting.
    pub has_rerun: bool,
    has_climbed: bool,
    has_sounded_out: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(task: &'a Task, workers: &'a mut dyn Workers, ledger: Ledger) -> Self {
        let legend = task.rules.as_ref().map(|rules| rules.format.legend()).unwrap_or_default();
        let ledger = Ledger { legend, ..ledger };
        Self { task, workers, ledger, has_rerun: false, has_climbed: false, has_sounded_out: false }
    }

    /// Runs one of `judge`'s tests alone, and settles it. The reference gives any missing `answer`.
    pub fn test(&mut self, origin: &str, input: &[u8], answer: Option<Answer>) -> Fallible<Entry> {
        // Only the reference needs to know how large an input is.
        let is_asked = answer.is_none() && self.ledger.has_a_reference;
        if is_asked && !std::mem::replace(&mut self.has_climbed, true) {
            self.climb(LADDER_WAIT)?;
        }
        let bulk = if is_asked { self.task.bulk(input) } else { Bulk::default() };
        let question = match (answer, self.ledger.reach.forecast(&bulk, PATIENT)) {
            (Some(answer), _) => Question::Answered(answer),
            (None, Forecast::Beyond) => Question::Spared,
            (None, _) => Question::Asked(PATIENT),
        };
        let case = Case::new(origin, input.into(), bulk, question);
        let first = self.workers.try_alone(case.clone())?;
        self.settle(&case, first)
    }

    /// Settles a case, whose `first` trial is done.
    pub fn settle(&mut self, case: &Case, first: Trial) -> Fallible<Entry> {
        let first = self.believed(case, first)?;
        let was_asked = match case.question {
            Question::Answered(_) => false,
            Question::Asked(_) | Question::Probe(_) => true,
            Question::AskedOnFailure(_) | Question::Spared => first.has_failed(),
        };
        let (mut outcome, trial) = match (first.verdict(), &first.answer) {
            (None, Answer::Illegal(_)) => (Outcome::Unusable, first),
            (None, _) => (Outcome::Refused, first),
            (Some(Verdict::Accepted), _) => (Outcome::Passed, first),
            (Some(Verdict::Unchecked), _) => (Outcome::Unchecked, first),
            _ if first.fault_of_the_reference.is_some() => self.doubted(Doubt::Reference, first),
            _ => self.examine_failure(case, first)?,
        };
        let accuses = matches!(outcome, Outcome::Failed | Outcome::FailedOnce | Outcome::TooSlow);
        if accuses && self.ledger.reach.has_promises() && matches!(trial.answer, Answer::OutOfReach)
        {
            outcome = Outcome::Unproven;
        }
        Ok(Entry { case: case.clone(), outcome, trial, was_asked })
    }

    /// Teaches the reach a trial, and gives that back without any answer that is not believed.
    pub(super) fn believed(&mut self, case: &Case, trial: Trial) -> Fallible<Trial> {
        let rival = trial.output().filter(|_| trial.has_failed()).map(Vec::from);
        self.believed_against(case, trial, rival.as_deref())
    }

    /// The same, where the answer contradicts a `rival` output.
    pub fn believed_against(
        &mut self,
        case: &Case,
        mut trial: Trial,
        rival: Option<&[u8]>,
    ) -> Fallible<Trial> {
        let Some(wait) = case.question.wait() else { return Ok(trial) };
        self.ledger.has_reference_read =
            self.ledger.has_reference_read.max(trial.has_reference_read);
        if wait != PATIENT && self.ledger.reach.is_surprised_by(case, &trial) {
            self.has_rerun = true;
            let again = self.workers.try_at_once(case.clone())?;
            trial = if again.effort < trial.effort && !trial.has_failed() { again } else { trial };
        }
        // A shift by the size of so large an input is a loop over masks that has met its reach.
        let is_a_wrapped_shift = |fault: &Complaint| {
            fault.what.contains("shift")
                && case.bulk.counts().any(|count| count >= i32::BITS.into())
        };
        if trial.fault_of_the_reference.as_ref().is_some_and(is_a_wrapped_shift) {
            trial = trial.without_its_answer();
        }
        let is_refused = matches!(trial.answer, Answer::Refused(_));
        if is_refused && wait == PATIENT && !self.has_sounded_out {
            (self.has_sounded_out, self.has_rerun) = (true, true);
            self.sound_out(BRIEF)?;
        }
        match (self.ledger.reach.note(case, &trial, rival), &case.question) {
            (true, _) => Ok(trial),
            // An input that is meant to be small is not worth a run of its own.
            _ if is_refused && wait != PATIENT => Ok(trial),
            (false, Question::Asked(_) | Question::AskedOnFailure(_)) if is_refused => {
                self.rerun(case.with(Question::Answered(Answer::OutOfReach)))
            }
            (false, _) => Ok(trial.without_its_answer()),
        }
    }

    fn rerun(&mut self, case: Case) -> Fallible<Trial> {
        self.has_rerun = true;
        self.workers.try_alone(case)
    }

    fn examine_failure(&mut self, case: &Case, mut seen: Trial) -> Fallible<(Outcome, Trial)> {
        let mut question = match (&case.question, &seen.answer) {
            (Question::Answered(answer), _) => Question::Answered(answer.clone()),
            (Question::Asked(PATIENT), Answer::OutOfReach) => {
                Question::Answered(Answer::OutOfReach)
            }
            // A timeout stands whatever the answer is, and the reference has accepted the input.
            (_, Answer::Known(_)) if seen.is_timeout() => Question::Answered(seen.answer.clone()),
            _ => Question::Asked(PATIENT),
        };
        if seen.is_timeout() && seen.doubt.is_none() && matches!(question, Question::Answered(_)) {
            return Ok((Outcome::TooSlow, seen));
        }
        for reruns in 1.. {
            let case = case.with(question);
            let again = self.rerun(case.clone()).and_then(|again| self.believed(&case, again))?;
            question = Question::Answered(again.answer.clone());
            match Outcome::of_two_runs(&seen, &again) {
                Some(Outcome::Doubtful(Doubt::Helper)) => {
                    return Ok(self.doubted(Doubt::Helper, seen))
                }
                Some(Outcome::Doubtful(doubt)) => return Ok(self.doubted(doubt, again)),
                Some(outcome) => return Ok((outcome, again)),
                None if is_better_evidence(&seen, &again) => seen = again,
                // The reference may not have been asked the first time.
                None => seen.answer = again.answer,
            }
            if reruns == MOST_RERUNS {
                break;
            }
        }
        Ok(match seen.doubt {
            Some(Doubt::Warm) => self.doubted(Doubt::Warm, seen),
            _ => (Outcome::FailedOnce, seen),
        })
    }

    fn doubted(&mut self, doubt: Doubt, trial: Trial) -> (Outcome, Trial) {
        self.workers.distrust(doubt);
        (Outcome::Doubtful(doubt), trial)
    }
}
