//! Hands a hunt's inputs to the workers, and enters each result in the ledger in turn.

use super::corpus::Corpus;
use super::timetable::{InputKind, Timetable};
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::{Extent, Generated};
use crate::judging::examine::checks::Checks;
use crate::judging::examine::ledger::Ledger;
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::examine::seen::Seen;
use crate::judging::examine::settle::Examiner;
use crate::judging::referee::reach::{delay, Forecast};
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Question, Trial, BRIEF, PATIENT};
use std::collections::VecDeque;
use std::time::Duration;

/// After so many dry rounds, a brief wait has grown to the reference's whole limit.
pub const DRY_ROUNDS: u32 = 3;

/// An input for the hunt. Unless its case has an answer, the queue chooses the question.
#[derive(Clone)]
pub struct Offer {
    pub case: Case,
    pub kind: InputKind,
    pub extent: Extent,
}

impl Offer {
    pub fn new(
        origin: &str,
        kind: InputKind,
        Generated { text, extent, bulk, .. }: Generated,
    ) -> Self {
        Self { case: Case::new(origin, text.into(), bulk, Question::Spared), kind, extent }
    }

    pub fn given(case: Case) -> Self {
        Self { case, kind: InputKind::Given, extent: Extent::default() }
    }
}

pub struct Queue<'a> {
    pub examiner: Examiner<'a>,
    /// How often the ledger's finding has changed.
    pub findings: usize,
    pub corpus: Corpus,
    pub checks: Checks,
    pub time: Timetable,
    /// How many of the latest small rounds were *dry*: they had hardly any new input to check. Then
    /// no kind of input is held to its share, and the reference is waited for longer.
    pub dry_rounds: u32,
    waiting: VecDeque<Offer>,
    pub seen: Seen,
    progress: Progress,
}

impl<'a> Queue<'a> {
    pub fn new(examiner: Examiner<'a>) -> Self {
        let (findings, corpus, checks, time, dry_rounds, waiting, seen, progress) =
            Default::default();
        Self { examiner, findings, corpus, checks, time, dry_rounds, waiting, seen, progress }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.examiner.ledger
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
        // Each of these took a whole limit to settle. Staying well below leaves time for others.
        let mut costly =
            self.ledger().slow().into_iter().chain(self.ledger().example(Outcome::Unproven));
        let is_like_a_costly_one = costly.any(|entry| 4 * bytes > 3 * entry.case.input.len());
        !is_like_a_costly_one && self.finding_bytes().is_none_or(|found| bytes < found)
    }

    pub fn finding_bytes(&self) -> Option<usize> {
        self.ledger().finding().map(|finding| finding.case.input.len())
    }

    /// `None` if the input is better left for later, when the reach may have grown.
    fn question(&self, Offer { case, kind, .. }: &Offer) -> Option<Question> {
        let (reach, bulk) = (&self.ledger().reach, &case.bulk);
        let must_run = matches!(kind, InputKind::Given | InputKind::Large);
        let wait = match must_run || self.dry_rounds >= DRY_ROUNDS {
            true => PATIENT,
            false => BRIEF * 4_u32.pow(self.dry_rounds),
        };
        let has_time_for = |small: InputKind| {
            let is_rationed = wait == BRIEF && !kind.is_heavy();
            !is_rationed || !self.time.has_spent(small, small.share_of(self.counted(), true))
        };
        let is_hopeless = || reach.forecast(bulk, PATIENT) == Forecast::Beyond;
        // One crash that has no answer is enough, as each takes the reference's whole limit.
        let may_go_unchecked = || {
            self.ledger().finding().is_none()
                && has_time_for(InputKind::Unanswered)
                && is_hopeless()
        };
        match (&case.question, reach.forecast(bulk, wait)) {
            (answered @ Question::Answered(_), _) => Some(answered.clone()),
            (_, Forecast::Quick) => Some(Question::Asked(wait)),
            (_, Forecast::Slow) => {
                has_time_for(InputKind::SlowlyAnswered).then_some(Question::Asked(wait))
            }
            (_, Forecast::Beyond) => may_go_unchecked().then_some(Question::Spared),
        }
    }

    /// Tells whether the input is to be checked.
    fn push(&mut self, mut offer: Offer) -> bool {
        let question = self.question(&offer).filter(|_| self.wants(offer.case.input.len()));
        let Some(question) = question else {
            if offer.kind == InputKind::Wide {
                self.checks.add_wide(offer.case);
            }
            return false;
        };
        let is_checked = !matches!(question, Question::Spared);
        offer.case.question = question;
        self.seen.insert(&offer.case.input);
        self.examiner.workers.push(offer.case.clone());
        self.waiting.push_back(offer);
        is_checked
    }

    fn learn(&mut self, trial: Trial) -> Fallible {
        let Some(offer) = self.waiting.pop_front() else { return Ok(()) };
        let is_slow = trial.is_timeout();
        let has_met_a_wall =
            matches!(trial.answer, Answer::OutOfReach) && offer.kind != InputKind::Large;
        self.charge(&offer, &trial);
        let entry = self.settle(&offer.case, trial)?;
        self.keep_for_later(offer.kind, &entry);

        let before = self.finding_bytes();
        self.examiner.ledger.add(entry, &offer.extent);
        let has_found = self.finding_bytes() != before;
        self.findings += usize::from(has_found);
        if std::mem::take(&mut self.examiner.has_rerun) || has_found || has_met_a_wall {
            // After a timeout, another heavy input is likely to be one too.
            let would_time_out = |offer: &Offer| is_slow && offer.kind.is_heavy();
            self.think_again(|offer| !has_found && !would_time_out(offer));
        }
        let (tried, time) = (self.ledger().tried(), self.elapsed().as_secs_f64());
        let rate = tried as f64 / time;
        self.progress
            .show(|| format!("hunting: {tried} inputs in {time:.0} s, {rate:.0} a second"));
        Ok(())
    }

    /// Gives an input its outcome, and enters the time that this takes.
    fn settle(&mut self, case: &Case, trial: Trial) -> Fallible<Entry> {
        let timeout = if trial.is_timeout() { trial.attempt_time } else { Duration::ZERO };
        let (began, has_failed) = (self.elapsed() - timeout, trial.has_failed());
        let entry = self.examiner.settle(case, trial)?;
        let time = self.elapsed() - began;
        let has_no_failure = self.ledger().count_where(Outcome::is_of_a_failure) == 0;
        let is_the_first_proof = matches!(entry.outcome, Outcome::Failed | Outcome::TooSlow)
            && self.ledger().wrong().or(self.ledger().slow()).is_none();
        match (has_failed && has_no_failure) || is_the_first_proof {
            true => self.time.uncounted += time,
            false => self.time.waited += time,
        }
        Ok(entry)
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

    fn charge(&mut self, Offer { case, kind, .. }: &Offer, trial: &Trial) {
        let jobs = self.examiner.workers.jobs() as u32;
        *self.time.spent(*kind) += trial.time() / jobs;
        match case.question {
            Question::Spared if !kind.is_heavy() => {
                *self.time.spent(InputKind::Unanswered) += trial.time() / jobs
            }
            Question::Asked(BRIEF) if !kind.is_heavy() => {
                // Results are taken in order, so the other jobs soon wait for it too.
                *self.time.spent(InputKind::SlowlyAnswered) += delay(case, trial)
            }
            _ => {}
        }
        if matches!(trial.answer, Answer::OutOfReach) {
            self.time.waited += trial.answer_time / jobs;
        }
    }

    /// Keeps an input to be mutated, or to be run with the compiler's checks.
    fn keep_for_later(
        &mut self,
        kind: InputKind,
        entry @ Entry { case, outcome, trial, .. }: &Entry,
    ) {
        // Large values may be slow, so they are mutated only where any input is hard to come by.
        let is_a_parent = matches!(kind, InputKind::Given | InputKind::Tiny | InputKind::Mutant)
            || (kind != InputKind::Pack && self.ledger().reach.has_promises());
        if is_a_parent && matches!(trial.answer, Answer::Known(_) | Answer::Missing) {
            self.corpus.add(&case.input);
        }
        let has_run_well = matches!(outcome, Outcome::Passed | Outcome::Unchecked);
        match kind {
            InputKind::Large if has_run_well => self.checks.add_large(entry.for_the_checks()),
            InputKind::Wide | InputKind::Given if has_run_well => {
                self.checks.add_wide(entry.for_the_checks())
            }
            _ => {}
        }
    }
}
