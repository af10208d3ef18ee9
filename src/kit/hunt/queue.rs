//! Hands a hunt's inputs to the workers, and enters each result in the statistics in turn.

use super::corpus::Corpus;
use super::timetable::{InputKind, Timetable};
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::{Extent, Generated};
use crate::judging::calibration::reach::Forecast;
use crate::judging::checks::Checks;
use crate::judging::examiner::Examiner;
use crate::judging::outcome::{Doubt, Outcome, TestResult};
use crate::judging::reference::{Answer, BRIEF, LONG_DELAY, PATIENT};
use crate::judging::seen::Seen;
use crate::judging::statistics::Statistics;
use crate::judging::trial::case::{Case, Question};
use crate::judging::trial::Trial;
use std::collections::VecDeque;
use std::time::Duration;

/// After so many dry rounds, the reference gets its whole limit for every input.
pub const DRY_ROUNDS: u32 = 3;

/// An input for the hunt. Unless its case has an answer, the queue chooses the question.
#[derive(Clone)]
pub struct Offer {
    pub case: Case,
    pub kind: InputKind,
    pub extent: Extent,
    /// The share of the time that pays for a delay of its answer.
    budget: InputKind,
}

impl Offer {
    pub fn new(
        origin: &str,
        kind: InputKind,
        Generated { text, extent, size, .. }: Generated,
    ) -> Self {
        Self {
            case: Case::new(origin, text.into(), size, Question::Spared),
            kind,
            extent,
            budget: kind,
        }
    }

    pub fn given(case: Case) -> Self {
        Self { case, kind: InputKind::Given, extent: Extent::default(), budget: InputKind::Given }
    }
}

pub struct Queue<'a> {
    pub examiner: Examiner<'a>,
    /// How often the statistics' finding has changed.
    pub findings: usize,
    pub corpus: Corpus,
    pub checks: Checks,
    pub time: Timetable,
    duration: Duration,
    /// How many of the latest small rounds were *dry*: they had hardly any new input to check. Then
    /// no kind of input is held to its share.
    pub dry_rounds: u32,
    waiting: VecDeque<Offer>,
    pub seen: Seen,
    progress: Progress,
}

impl<'a> Queue<'a> {
    pub fn new(examiner: Examiner<'a>, duration: Duration) -> Self {
        let (findings, corpus, checks, time, dry_rounds, waiting, seen, progress) =
            Default::default();
        Self {
            examiner,
            findings,
            corpus,
            checks,
            time,
            duration,
            dry_rounds,
            waiting,
            seen,
            progress,
        }
    }

    pub fn statistics(&self) -> &Statistics {
        &self.examiner.statistics
    }

    pub fn elapsed(&self) -> Duration {
        self.examiner.workers.elapsed()
    }

    /// How much of `--seconds` has passed.
    pub fn counted(&self) -> Duration {
        self.elapsed().saturating_sub(self.time.uncounted)
    }

    /// Tries an input if it is new and there is a point in it, and tells whether it was.
    ///
    /// A finding drops all that was offered after its input, as if it never had been. How much
    /// that is depends on the number of jobs, so the caller must not count on any of it.
    pub fn offer(&mut self, offer: Offer) -> Fallible<bool> {
        if self.seen.contains(&offer.case.input) {
            return Ok(false);
        }
        let findings = self.findings;
        self.wait_for_room(offer.case.input.len())?;
        Ok(self.findings > findings || self.push(offer))
    }

    /// Waits until an input of this size could be tried at once.
    fn wait_for_room(&mut self, bytes: usize) -> Fallible {
        while let Some(trial) = self.examiner.workers.pop(Some(bytes)) {
            self.learn(trial?)?;
        }
        Ok(())
    }

    /// Waits until an input of any size would not have to stand in line.
    pub fn wait_for_an_idle_job(&mut self) -> Fallible {
        self.wait_until_fewer_than(self.examiner.workers.jobs())?;
        self.wait_for_room(usize::MAX)
    }

    /// Waits for every result.
    pub fn drain(&mut self) -> Fallible {
        self.wait_until_fewer_than(1)
    }

    fn wait_until_fewer_than(&mut self, inputs: usize) -> Fallible {
        while self.waiting.len() >= inputs {
            let Some(trial) = self.examiner.workers.pop(None) else { break };
            self.learn(trial?)?;
        }
        Ok(())
    }

    /// Whether an input of this size could still tell anything new.
    pub fn wants(&self, bytes: usize) -> bool {
        // A timeout takes a whole limit to settle. Staying well below leaves time for others.
        let is_like_a_timeout =
            self.statistics().slow().is_some_and(|slow| 4 * bytes > 3 * slow.case.input.len());
        !is_like_a_timeout && self.finding_bytes().is_none_or(|found| bytes < found)
    }

    pub fn finding_bytes(&self) -> Option<usize> {
        self.statistics().finding().map(|finding| finding.case.input.len())
    }

    /// How to get an input's answer, and which share of the time pays for that. `None` if the input
    /// is better left for later.
    fn question(&self, Offer { case, kind, .. }: &Offer) -> Option<(Question, InputKind)> {
        let wait = match kind {
            _ if self.dry_rounds >= DRY_ROUNDS => PATIENT,
            InputKind::Given | InputKind::Large => PATIENT,
            InputKind::Edge => 2 * BRIEF,
            _ => BRIEF,
        };
        let forecast = |wait| self.examiner.reach().forecast(&case.size, wait);
        let budget = match forecast(wait) {
            Forecast::Beyond(_) => InputKind::Unanswered,
            Forecast::Slow if *kind == InputKind::Middling => InputKind::SlowAnswers,
            _ if kind.is_heavy() && self.statistics().scope().has_a_reference => {
                InputKind::HeavyAnswers
            }
            _ if wait == PATIENT || *kind == InputKind::Edge => InputKind::Given,
            Forecast::Slow => InputKind::SlowAnswers,
            Forecast::Untried => InputKind::UntriedAnswers,
            Forecast::Quick => InputKind::Given,
        };
        let lack =
            |wait| if let Forecast::Beyond(lack) = forecast(wait) { Some(lack) } else { None };
        // The small kinds have their shares of the time so far, so that they are spread over the hunt.
        let time = if kind.is_heavy() { self.duration } else { self.counted() };
        let can_pay = |budget| !self.time.has_spent(budget, time) || *kind == InputKind::Given;
        // One failure that has no answer is enough, as each takes the reference's whole limit.
        let may_go_unchecked = self.statistics().finding().is_none()
            && (kind.is_heavy() || (can_pay(InputKind::Unanswered) && lack(PATIENT).is_some()));
        let question = match &case.question {
            answered @ Question::Answered(_) => answered.clone(),
            _ if budget == InputKind::Unanswered || !can_pay(budget) => {
                may_go_unchecked.then_some(lack(wait).map_or(Question::Spared, Question::Beyond))?
            }
            // Where the reference fails, the attempt can only add one more doubt.
            _ if self.statistics().count(Outcome::Doubtful(Doubt::BothFailed)) > 0 => {
                Question::Screened(wait)
            }
            _ if kind.is_heavy() || can_pay(InputKind::Unanswered) => Question::Asked(wait),
            _ => Question::Screened(wait),
        };
        Some((question, budget))
    }

    /// Tells whether the input is to be checked.
    fn push(&mut self, mut offer: Offer) -> bool {
        let question = self.question(&offer).filter(|_| self.wants(offer.case.input.len()));
        let Some((question, budget)) = question else {
            if offer.kind == InputKind::Wide {
                self.checks.add_wide(offer.case);
            }
            return false;
        };
        let is_checked = !matches!(question, Question::Spared | Question::Beyond(_));
        (offer.case.question, offer.budget) = (question, budget);
        self.seen.insert(&offer.case.input);
        self.examiner.workers.push(offer.case.clone());
        self.waiting.push_back(offer);
        is_checked
    }

    fn learn(&mut self, trial: Trial) -> Fallible {
        let Some(offer) = self.waiting.pop_front() else { return Ok(()) };
        let is_slow = trial.is_timeout();
        // Those that wait were chosen before this was known, and before it was paid for.
        let delay = trial.reference.delay(&offer.case.input, trial.allowance());
        let delay = if offer.case.question.wait().is_some() { delay } else { Duration::ZERO };
        let was_delayed = delay > LONG_DELAY / 4 && offer.kind != InputKind::Large;
        self.charge(&offer, &trial, delay);
        let result = self.settle(&offer.case, trial)?;
        self.keep_for_later(offer.kind, &result);

        let before = self.finding_bytes();
        self.examiner.statistics.add(result, &offer.extent);
        if self.finding_bytes().is_none() {
            let began = self.elapsed();
            self.examiner.recalibrate()?;
            self.time.uncounted += self.elapsed() - began;
        }
        let has_found = self.finding_bytes() != before;
        self.findings += usize::from(has_found);
        // A second run or a probe drops the cases that the workers hold.
        let were_dropped = self.examiner.workers.held() < self.waiting.len();
        if were_dropped || has_found || was_delayed {
            // After a timeout, another heavy input is likely to be one too.
            let would_time_out = |offer: &Offer| is_slow && offer.kind.is_heavy();
            self.think_again(|offer| !has_found && !would_time_out(offer));
        }
        let (tried, time) = (self.statistics().tried(), self.elapsed().as_secs_f64());
        let rate = tried as f64 / time;
        self.progress
            .show(|| format!("hunting: {tried} inputs in {time:.0} s, {rate:.0} a second"));
        Ok(())
    }

    /// Gives an input its outcome, and enters the time that this takes.
    fn settle(&mut self, case: &Case, trial: Trial) -> Fallible<TestResult> {
        let timeout = if trial.is_timeout() { trial.attempt_time } else { Duration::ZERO };
        let (began, has_failed) = (self.elapsed() - timeout, trial.has_failed());
        let result = self.examiner.examine(case, trial)?;
        let time = self.elapsed() - began;
        let is_the_first_proof = has_failed && self.statistics().count(result.outcome) == 0;
        match result.outcome {
            // There may be no end of these, so their kind must pay for them.
            Outcome::Illegal => {}
            _ if is_the_first_proof => self.time.uncounted += time,
            _ => self.time.waited += time,
        }
        Ok(result)
    }

    /// Takes back the inputs that wait, and hands out again those that are still wanted.
    fn think_again(&mut self, is_wanted: impl Fn(&Offer) -> bool) {
        self.examiner.workers.clear();
        for offer in std::mem::take(&mut self.waiting) {
            self.seen.remove(&offer.case.input);
            if is_wanted(&offer) {
                self.push(offer);
            }
        }
    }

    fn charge(&mut self, Offer { case, kind, budget, .. }: &Offer, trial: &Trial, delay: Duration) {
        let jobs = self.examiner.workers.jobs() as u32;
        let is_unanswered = matches!(case.question, Question::Spared | Question::Beyond(_))
            || trial.answer().is_a_rejection();
        if *budget == InputKind::HeavyAnswers {
            // The attempt gets as many heavy inputs as it would with no reference.
            *self.time.spent(*budget) += trial.reference.time / jobs;
            self.time.waited += trial.reference.time / jobs;
        } else if is_unanswered && !kind.is_heavy() {
            *self.time.spent(InputKind::Unanswered) += trial.attempt_time / jobs;
            self.time.unanswered += trial.attempt_time / jobs;
        } else {
            *self.time.spent(*kind) += trial.time() / jobs;
            // Results are taken in order, so the other jobs soon wait for a delay too.
            *self.time.spent(*budget) += delay;
        }
    }

    /// Keeps an input to be mutated, or to be run with the compiler's checks.
    fn keep_for_later(
        &mut self,
        kind: InputKind,
        result @ TestResult { case, outcome, trial, .. }: &TestResult,
    ) {
        // Large values may be slow, so they are mutated only where any input is hard to come by.
        let is_a_parent = matches!(kind, InputKind::Given | InputKind::Tiny | InputKind::Mutant)
            || (kind != InputKind::Pack && self.statistics().rejected() > 0);
        if is_a_parent
            && matches!(trial.answer(), Answer::Known(_) | Answer::Blank(_) | Answer::Missing)
        {
            self.corpus.add(&case.input);
        }
        let has_run_well = matches!(outcome, Outcome::Passed | Outcome::Unchecked);
        match kind {
            InputKind::Large if has_run_well => self.checks.add_large(result.for_the_checks()),
            InputKind::Wide | InputKind::Given if has_run_well => {
                self.checks.add_wide(result.for_the_checks())
            }
            _ => {}
        }
    }
}
