//! The start of a hunt: the samples test the attempt and the reference.

use super::queue::{Offer, Queue};
use super::Hunt;
use crate::cli::terminal::{warn, Progress};
use crate::cli::{Failure, Fallible};
use crate::judging::calibration::reach::Forecast;
use crate::judging::examiner::Examiner;
use crate::judging::reference::{by_the_editorial, Answer, PATIENT};
use crate::judging::trial::case::{Case, Question};
use crate::task::Sample;
use crate::text::{counted, excerpt, is_blank};
use std::time::Duration;

const NOTICEABLE: Duration = Duration::from_secs(1);

pub struct Samples<'a> {
    hunt: &'a Hunt<'a>,
    /// Each is `Answered`, or is for the reference to answer.
    cases: Vec<Case>,
    /// How much longer they may take before the user is told. `None` once that is done.
    patience: Option<Duration>,
}

impl<'a> Samples<'a> {
    pub fn of(hunt: &'a Hunt) -> Self {
        let case_of = |Sample { name, input, answer }: &Sample| {
            // The editorial needs a tidy input, which a test of the user's may not be.
            let tidied = || hunt.task.editorial.map(|problem| by_the_editorial(problem, input));
            let answer = answer.clone().map(Answer::Known).or_else(tidied);
            let question = answer.map_or(Question::Spared, Question::Answered);
            Case::new(
                &format!("sample {name}"),
                input[..].into(),
                hunt.task.size_of(input),
                question,
            )
        };
        let cases = hunt.task.samples.iter().map(case_of).collect();
        Self { hunt, cases, patience: Some(NOTICEABLE.max(hunt.duration / 2)) }
    }

    pub fn try_those_with_answers(&mut self, queue: &mut Queue) -> Fallible {
        self.try_where(queue, Case::has_its_own_answer)
    }

    pub fn try_the_others(&mut self, queue: &mut Queue) -> Fallible {
        self.try_where(queue, |case| !case.has_its_own_answer())
    }

    fn try_where(&mut self, queue: &mut Queue, is_wanted: fn(&Case) -> bool) -> Fallible {
        for case in self.cases.clone().into_iter().filter(is_wanted) {
            if let Some(rules) = &self.hunt.task.rules {
                queue.corpus.add_sample(&rules.format, &case.input);
            }
            if queue.statistics().finding().is_none() {
                let _progress = Progress::of(&format!("running {}", case.origin));
                // A later sample must not overtake the first that fails.
                self.timed(queue, |queue| queue.offer(Offer::given(case)).and(queue.drain()))?;
            }
        }
        Ok(())
    }

    /// Within its reach, the reference must get each sample right.
    pub fn test_the_reference(&mut self, queue: &mut Queue) -> Fallible {
        // Nothing tells whether one that the format does not fit is within that.
        let can_tell = |case: &Case| !case.size.measures.is_empty();
        let mut places =
            Vec::from_iter((0..self.cases.len()).filter(|&at| can_tell(&self.cases[at])));
        // The smaller ones go first, as they show whether the reference can follow to the larger.
        places.sort_by_key(|&place| self.cases[place].input.len());
        for place in places {
            let (case, is_the_user_s) = (self.cases[place].clone(), place < self.hunt.own_tests);
            let right = self.hunt.task.samples[place].answer.as_ref();
            if let Some(right) = right.filter(|_| queue.statistics().scope().has_a_reference) {
                queue.examiner.calibrate()?;
                let _progress = Progress::of(&format!("checking the reference on {}", case.origin));
                self.timed(queue, |queue| {
                    test_on(&mut queue.examiner, &case, right, is_the_user_s)
                })?;
            }
        }
        Ok(())
    }

    /// Does a `step`, and says so once the samples have been slow.
    fn timed(&mut self, queue: &mut Queue, step: impl FnOnce(&mut Queue) -> Fallible) -> Fallible {
        let began = queue.elapsed();
        step(queue)?;
        let Some(patience) = self.patience else { return Ok(()) };
        self.patience = patience.checked_sub(queue.elapsed() - began);
        if self.patience.is_none() {
            let (seconds, count) = (queue.elapsed().as_secs(), counted(self.cases.len(), "sample"));
            warn(&format!(
                "{seconds} s so far on the {count}; samples run first, on top of --seconds"
            ));
        }
        Ok(())
    }
}

/// The reference may be for a narrower problem, so it may call one of our samples illegal.
fn test_on(examiner: &mut Examiner, case: &Case, right: &[u8], is_the_user_s: bool) -> Fallible {
    if let Forecast::Beyond(_) = examiner.reach().forecast(&case.size, PATIENT) {
        return Ok(());
    }
    let (case, name) = (case.with(Question::Probe(PATIENT)), &case.origin);
    let trial = examiner.workers.try_at_once(case.clone())?;
    let complaint = match examiner.examine(&case, trial)?.trial.answer() {
        Answer::Illegal(why) if is_the_user_s => format!("calls {name} illegal, with {why}"),
        Answer::Failed(why) if is_the_user_s => {
            warn(&format!("the reference fails on {name}, with {why}"));
            return Ok(());
        }
        Answer::Known(given) | Answer::Blank(given) => {
            let Some(why) = examiner.workers.flaw([&case.input, given, right])? else {
                return Ok(());
            };
            let guard = "\n      if it gives up on such an input, take that guard out";
            format!("gets {name} wrong: {why}{}", if is_blank(given) { guard } else { "" })
        }
        _ => return Ok(()),
    };
    let input = excerpt(&case.input);
    Err(Failure::Usage(format!("the reference {complaint}\n      its input is {input}")))
}
