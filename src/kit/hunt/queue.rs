//! Hands a hunt's inputs to the trials, and enters each result in the ledger in turn.

use super::checks::Checks;
use super::corpus::Corpus;
use super::schedule::InputKind;
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::{Extent, Generated};
use crate::format::Bulk;
use crate::judging::answers::Answer;
use crate::judging::case::{Case, Trial};
use crate::judging::ledger::Ledger;
use crate::judging::pace::{Forecast, Pace};
use crate::judging::seen::Seen;
use crate::judging::settle::{Entry, Outcome};
use crate::judging::workers::Workers;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Input {
    pub origin: String,
    pub text: Arc<[u8]>,
    pub kind: InputKind,
    /// A sample comes with its answer.
    pub answer: Option<Answer>,
    pub extent: Extent,
    pub bulk: Bulk,
}

impl Input {
    pub fn new(
        origin: &str,
        kind: InputKind,
        Generated { text, extent, bulk, .. }: Generated,
    ) -> Self {
        Self { origin: origin.to_owned(), text: text.into(), kind, answer: None, extent, bulk }
    }
}

pub struct Queue<'a> {
    pub workers: &'a mut dyn Workers,
    pub ledger: Ledger,
    /// How often the ledger's finding has changed.
    pub findings: usize,
    pub pace: Pace,
    pub corpus: Corpus,
    pub checks: Checks,
    /// How many of the latest small rounds had hardly any use for their inputs. After one, slow
    /// answers have all the time that they need. After two, the reference is asked beyond its
    /// reach.
    pub dry_rounds: u32,
    /// For each lane, the time that it has taken.
    pub spent: [Duration; InputKind::COUNT],
    /// The time that was lost in waiting for timeouts and second runs.
    pub wasted: Duration,
    /// The time that it took to settle the first failure, and the first that was proved.
    pub proving: Duration,
    /// How much longer large inputs may wait in vain for a reference that has been slow.
    pub wait_left: Duration,
    waiting: VecDeque<(Input, Case)>,
    /// The small input that waits and is likely to be slow. What it costs is not known yet.
    pub waiting_slow: Option<Arc<[u8]>>,
    pub seen: Seen,
    progress: Progress,
}

impl<'a> Queue<'a> {
    pub fn new(workers: &'a mut dyn Workers, ledger: Ledger, wait_left: Duration) -> Self {
        Self {
            workers,
            ledger,
            findings: 0,
            pace: Pace::default(),
            corpus: Corpus::default(),
            checks: Checks::default(),
            dry_rounds: 0,
            spent: Default::default(),
            wasted: Duration::ZERO,
            proving: Duration::ZERO,
            wait_left,
            waiting: VecDeque::new(),
            waiting_slow: None,
            seen: Seen::default(),
            progress: Progress::default(),
        }
    }

    /// Tries an input if it is new and there is a point in it, and tells whether it was.
    ///
    /// A finding drops all that was offered after its input, as if it never had been. How much
    /// that is depends on the number of jobs, so the caller must not count on any of it.
    pub fn offer(&mut self, input: Input) -> Fallible<bool> {
        if self.seen.contains(&input.text) {
            return Ok(false);
        }
        let findings = self.findings;
        self.wait_for_room(input.text.len())?;
        let is_taken = self.findings > findings || self.push(input);
        // The first run is alone, as it may be the one in which a program sets itself up.
        if self.seen.count() == 1 {
            self.drain()?;
        }
        Ok(is_taken)
    }

    /// Waits until an input of this size could be tried at once.
    fn wait_for_room(&mut self, bytes: usize) -> Fallible {
        while let Some(trial) = self.workers.pop(Some(bytes)) {
            self.learn(trial?)?;
        }
        Ok(())
    }

    /// Waits until an input of any size would not have to stand in line.
    pub fn wait_for_an_idle_job(&mut self) -> Fallible {
        self.wait_until_fewer_than(self.workers.jobs())?;
        self.wait_for_room(usize::MAX)
    }

    /// Waits for every result.
    pub fn drain(&mut self) -> Fallible {
        self.wait_until_fewer_than(1)
    }

    fn wait_until_fewer_than(&mut self, inputs: usize) -> Fallible {
        while self.waiting.len() >= inputs {
            let Some(trial) = self.workers.pop(None) else { break };
            self.learn(trial?)?;
        }
        Ok(())
    }

    /// Whether an input of this size could still tell anything new.
    pub fn wants(&self, bytes: usize) -> bool {
        // Each of these took a whole limit to settle. Staying well below leaves time for others.
        let mut costly =
            self.ledger.slow().into_iter().chain(self.ledger.example(Outcome::Unproven));
        let is_like_a_costly_one = costly.any(|entry| 4 * bytes > 3 * entry.input.len());
        !is_like_a_costly_one && self.finding_bytes().is_none_or(|found| bytes < found)
    }

    pub fn finding_bytes(&self) -> Option<usize> {
        self.ledger.finding().map(|finding| finding.input.len())
    }

    fn push(&mut self, input: Input) -> bool {
        let question = self.question(&input).filter(|_| self.wants(input.text.len()));
        let Some(question) = question else {
            if input.kind == InputKind::Wide {
                self.checks.add_wide(&input.text);
            }
            return false;
        };
        if self.pace.forecast(&input.bulk) == Forecast::Slow {
            self.waiting_slow = Some(Arc::clone(&input.text));
        }
        let case = Case { input: Arc::clone(&input.text), question };
        self.seen.insert(&input.text);
        self.workers.push(case.clone());
        self.waiting.push_back((input, case));
        true
    }

    fn learn(&mut self, trial: Trial) -> Fallible {
        let Some((input, case)) = self.waiting.pop_front() else { return Ok(()) };
        self.waiting_slow.take_if(|slow| Arc::ptr_eq(slow, &input.text));
        let (has_failed, is_slow) = (trial.has_failed(), trial.is_timeout());
        self.charge(input.kind, &trial);
        let entry = self.settle(&input, &case, trial)?;
        let has_less_reach = self.note_pace(&input, &entry);
        self.keep_for_later(input.kind, &entry);

        let before = self.finding_bytes();
        self.ledger.add(entry, &input.extent);
        let has_found = self.finding_bytes() != before;
        self.findings += usize::from(has_found);
        if has_found {
            self.think_again(|_| false);
        } else if has_failed || has_less_reach {
            // After a timeout, another heavy input is likely to be one too.
            self.think_again(|input| !(is_slow && input.kind.is_heavy()));
        }
        let (ledger, time) = (&self.ledger, self.workers.elapsed().as_secs_f64());
        self.progress.show(|| {
            let trial = ledger.tried();
            format!("hunting: {trial} inputs in {time:.0} s, {:.0} a second", trial as f64 / time)
        });
        Ok(())
    }

    /// Gives an input its outcome, and enters the time that this takes.
    fn settle(&mut self, input: &Input, case: &Case, trial: Trial) -> Fallible<Entry> {
        let timeout = if trial.is_timeout() { trial.attempt_time } else { Duration::ZERO };
        let began = self.workers.elapsed() - timeout;
        let is_the_first_failure = trial.has_failed() && self.proving.is_zero();
        let entry = self.workers.settle(&input.origin, case, trial, self.ledger.has_promises())?;
        let is_the_first_proof = matches!(entry.outcome, Outcome::Failed | Outcome::TooSlow)
            && self.ledger.wrong().or(self.ledger.slow()).is_none();
        let time = self.workers.elapsed() - began;
        if is_the_first_failure || is_the_first_proof {
            self.proving += time;
        } else {
            self.wasted += time;
        }
        Ok(entry)
    }

    /// Takes back the inputs that wait, and hands out again those that are still wanted.
    fn think_again(&mut self, is_wanted: impl Fn(&Input) -> bool) {
        self.workers.clear();
        self.waiting_slow = None;
        for (input, _) in std::mem::take(&mut self.waiting) {
            self.seen.remove(&input.text);
            if is_wanted(&input) {
                self.push(input);
            }
        }
    }

    fn charge(&mut self, kind: InputKind, trial: &Trial) {
        let jobs = self.workers.jobs() as u32;
        self.spent[kind as usize] += trial.time() / jobs;
        if matches!(trial.answer, Answer::OutOfReach) {
            self.wasted += trial.answer_time / jobs;
            if kind == InputKind::Large {
                self.wait_left = self.wait_left.saturating_sub(trial.answer_time);
            }
        }
    }

    /// Tells whether the small inputs that wait may now be known to be beyond the reference.
    fn note_pace(&mut self, Input { bulk, kind, text, .. }: &Input, entry: &Entry) -> bool {
        let (is_small, was_wary) = (*kind != InputKind::Large, self.pace.is_wary(bulk.all_items()));
        if entry.was_asked {
            self.pace.note(bulk, text.len(), is_small, &entry.trial);
        }
        let has_timed_out = matches!(entry.trial.answer, Answer::OutOfReach);
        is_small && (has_timed_out || (!was_wary && self.pace.is_wary(bulk.all_items())))
    }

    /// Keeps an input to be mutated, or to be run with the compiler's checks.
    fn keep_for_later(&mut self, kind: InputKind, Entry { input, outcome, trial, .. }: &Entry) {
        // Large values may be slow, so they are mutated only where any input is hard to come by.
        let is_a_parent = matches!(kind, InputKind::Given | InputKind::Tiny | InputKind::Mutant)
            || (kind != InputKind::Pack && self.ledger.has_promises());
        if is_a_parent && matches!(trial.answer, Answer::Known(_) | Answer::Missing) {
            self.corpus.add(input);
        }
        let has_run_well = matches!(outcome, Outcome::Passed | Outcome::Unchecked);
        match kind {
            InputKind::Large if has_run_well => self.checks.add_large(input),
            InputKind::Wide | InputKind::Given if has_run_well => self.checks.add_wide(input),
            _ => {}
        }
    }
}
