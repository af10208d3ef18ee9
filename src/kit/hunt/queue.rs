//! Hands a hunt's inputs to the trials, and enters each result in the ledger in turn.

use super::corpus::Corpus;
use super::schedule::Lane;
use super::trials::Trials;
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::Reach;
use crate::judging::answers::Answer;
use crate::judging::case::{Case, Question, Tried};
use crate::judging::ledger::Ledger;
use crate::judging::pace::{Bulk, Pace};
use crate::judging::settle::{Entry, Outcome};
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

/// Short of a large input, the reference gets a few times as long as it has ever needed, and at
/// least this.
pub const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// A reference that runs out of that time is taken to need its whole limit on so many times the items.
const FROM_PATIENCE_TO_LIMIT: usize = 8;

#[derive(Clone)]
pub struct Input {
    pub origin: String,
    pub text: Arc<[u8]>,
    pub lane: Lane,
    /// A sample comes with its answer.
    pub answer: Option<Answer>,
    pub reach: Reach,
}

/// Where the reference keeps up.
#[derive(Default)]
struct Paces {
    /// With a short patience.
    usual: Pace,
    /// On packs, which are long but easy.
    packs: Pace,
    /// With its whole limit.
    patient: Pace,
}

impl Paces {
    fn of(&mut self, lane: Lane) -> &mut Pace {
        match lane {
            Lane::Large | Lane::Given => &mut self.patient,
            Lane::Pack => &mut self.packs,
            _ => &mut self.usual,
        }
    }

    fn note(&mut self, lane: Lane, bulk: Bulk, answer: &Answer) {
        self.of(lane).note(bulk, answer);
        if matches!(answer, Answer::OutOfReach)
            && matches!(lane, Lane::Tiny | Lane::Wide | Lane::Mutant | Lane::Middling)
        {
            self.patient.note(bulk.times(FROM_PATIENCE_TO_LIMIT), answer);
        }
    }
}

pub struct Queue<'a> {
    pub trials: &'a mut dyn Trials,
    pub ledger: Ledger,
    /// How often the ledger's finding has changed.
    pub findings: usize,
    pub corpus: Corpus,
    /// For each lane, the time that it has taken.
    pub spent: [Duration; Lane::COUNT],
    /// The time that was lost in waiting for timeouts.
    pub wasted: Duration,
    waiting: VecDeque<(Input, Case, Bulk)>,
    seen: HashSet<u64>,
    hasher: RandomState,
    paces: Paces,
    slowest_answer: Option<Duration>,
    progress: Progress,
}

impl<'a> Queue<'a> {
    pub fn new(trials: &'a mut dyn Trials, ledger: Ledger) -> Self {
        let (findings, corpus, spent, wasted, waiting, seen, hasher, paces, progress) =
            Default::default();
        Self {
            trials,
            ledger,
            findings,
            corpus,
            spent,
            wasted,
            waiting,
            seen,
            hasher,
            paces,
            slowest_answer: None,
            progress,
        }
    }

    /// How many different inputs it has been offered.
    pub fn different(&self) -> usize {
        self.seen.len()
    }

    /// Tells whether the input is new. If so it is tried, unless there is no longer any point.
    ///
    /// A wrong answer drops all that was offered after its input, as if it never had been. How much
    /// that is depends on the number of jobs, so the caller must not count on any of it.
    pub fn offer(&mut self, input: Input) -> Fallible<bool> {
        let (hash, findings) = (self.hasher.hash_one(&input.text), self.findings);
        if self.seen.contains(&hash) {
            return Ok(false);
        }
        self.wait_for_room(input.text.len())?;
        if self.findings > findings {
            return Ok(true);
        }
        self.seen.insert(hash);
        self.push(input);
        // The first run is alone, as it may be the one in which a program sets itself up.
        if self.seen.len() == 1 {
            self.drain()?;
        }
        Ok(true)
    }

    /// Waits until an input of this size could be tried at once.
    pub fn wait_for_room(&mut self, bytes: usize) -> Fallible {
        while let Some(tried) = self.trials.pop(Some(bytes)) {
            self.learn(tried?)?;
        }
        Ok(())
    }

    /// Waits for every result.
    pub fn drain(&mut self) -> Fallible {
        while let Some(tried) = self.trials.pop(None) {
            self.learn(tried?)?;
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

    fn push(&mut self, input: Input) {
        if !self.wants(input.text.len()) {
            return;
        }
        let bulk = Bulk::of(&input.text);
        let patience = self
            .slowest_answer
            .filter(|_| !matches!(input.lane, Lane::Large | Lane::Given))
            .map_or(Duration::MAX, |time| LEAST_PATIENCE.max(4 * time));
        let question = match &input.answer {
            Some(answer) => Question::Answered(answer.clone()),
            None if self.paces.of(input.lane).is_worth_asking(bulk) => Question::Asked(patience),
            None => Question::Spared,
        };
        let case = Case { input: Arc::clone(&input.text), question };
        self.trials.push(case.clone());
        self.waiting.push_back((input, case, bulk));
    }

    fn learn(&mut self, tried: Tried) -> Fallible {
        let Some((input, case, bulk)) = self.waiting.pop_front() else { return Ok(()) };
        let (has_failed, is_slow) = (tried.has_failed(), tried.is_timeout());
        self.charge(input.lane, &tried);
        let began = self.trials.elapsed();
        let entry = self.trials.settle(&input.origin, &case, tried, self.ledger.has_promises())?;
        self.wasted += self.trials.elapsed() - began;
        self.pace(input.lane, bulk, &entry);
        self.breed(input.lane, &entry);

        let before = self.finding_bytes();
        self.ledger.add(entry, &input.reach);
        let has_found = self.finding_bytes() != before;
        self.findings += usize::from(has_found);
        if has_failed || has_found {
            self.trials.clear();
            for (input, ..) in std::mem::take(&mut self.waiting) {
                // After a timeout, another heavy input is likely to be one too.
                if has_found || (is_slow && input.lane.is_heavy()) {
                    self.seen.remove(&self.hasher.hash_one(&input.text));
                } else {
                    self.push(input);
                }
            }
        }
        let (ledger, time) = (&self.ledger, self.trials.elapsed().as_secs_f64());
        self.progress.show(|| {
            let tried = ledger.tried();
            format!("hunting: {tried} inputs in {time:.0} s, {:.0} a second", tried as f64 / time)
        });
        Ok(())
    }

    fn charge(&mut self, lane: Lane, tried: &Tried) {
        let jobs = self.trials.jobs() as u32;
        self.spent[lane as usize] += tried.time() / jobs;
        if tried.is_timeout() {
            self.wasted += tried.attempt_time;
        }
        if matches!(tried.answer, Answer::OutOfReach) {
            self.wasted += tried.answer_time / jobs;
        }
    }

    fn pace(&mut self, lane: Lane, bulk: Bulk, Entry { tried, was_asked, .. }: &Entry) {
        if *was_asked {
            self.paces.note(lane, bulk, &tried.answer);
            if tried.answer.known().is_some() && lane != Lane::Large {
                self.slowest_answer = self.slowest_answer.max(Some(tried.answer_time));
            }
        }
    }

    fn breed(&mut self, lane: Lane, entry: &Entry) {
        // Large values may be slow, so they are mutated only where any input is hard to come by.
        let is_a_parent = matches!(lane, Lane::Given | Lane::Tiny | Lane::Mutant)
            || (lane != Lane::Pack && self.ledger.has_promises());
        if is_a_parent && matches!(entry.tried.answer, Answer::Known(_) | Answer::Missing) {
            self.corpus.add(&entry.input);
        }
    }
}
