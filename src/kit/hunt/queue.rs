//! Hands a hunt's inputs to the trials, and learns from each result in turn.

use super::corpus::Corpus;
use super::record::{Finding, Record};
use super::schedule::Lane;
use super::trials::{Case, Doubt, Source, Trials, Tried};
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::format::generate::Reach;
use crate::judging::answers::Answer;
use crate::judging::experience::{Bulk, Pace};
use crate::judging::verdict::Verdict;
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

/// Short of a large input, the reference gets a few times as long as it has ever needed, and at
/// least this.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);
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
    pub record: Record,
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
    pub fn new(trials: &'a mut dyn Trials) -> Self {
        let (record, corpus, spent, wasted, waiting, seen, hasher, paces, progress) =
            Default::default();
        Self {
            trials,
            record,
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
        let (hash, findings) = (self.hasher.hash_one(&input.text), self.record.findings);
        if self.seen.contains(&hash) {
            return Ok(false);
        }
        self.wait_for_room(input.text.len())?;
        if self.record.findings > findings {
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

    fn push(&mut self, input: Input) {
        if !self.record.wants(input.text.len()) {
            return;
        }
        let bulk = Bulk::of(&input.text);
        let patience = self
            .slowest_answer
            .filter(|_| !matches!(input.lane, Lane::Large | Lane::Given))
            .map_or(Duration::MAX, |time| LEAST_PATIENCE.max(4 * time));
        let answer = match &input.answer {
            Some(answer) => Source::Given(answer.clone()),
            None if self.paces.of(input.lane).is_worth_asking(bulk) => Source::Asked(patience),
            None => Source::Given(Answer::Unknown),
        };
        let case = Case { input: Arc::clone(&input.text), answer };
        self.trials.push(case.clone());
        self.waiting.push_back((input, case, bulk));
    }

    fn learn(&mut self, mut tried: Tried) -> Fallible {
        let Some((input, case, bulk)) = self.waiting.pop_front() else { return Ok(()) };
        let (jobs, bytes) = (self.trials.jobs() as u32, input.text.len());
        self.spent[input.lane as usize] += tried.time / jobs;
        let has_failed = tried.verdict().is_some_and(Verdict::is_failure);
        let is_slow = tried.verdict() == Some(Verdict::TimeLimit);
        if is_slow {
            self.wasted += tried.time - tried.answer_time;
        }
        if has_failed && tried.doubt.is_some() {
            let began = self.trials.elapsed();
            tried = confirmed(self.trials, &case, &tried)?;
            self.wasted += self.trials.elapsed() - began;
        }
        if let Source::Asked(_) = case.answer {
            self.record.reference.note(bytes, &tried.answer);
            self.paces.note(input.lane, bulk, &tried.answer);
            match tried.answer {
                Answer::OutOfReach => self.wasted += tried.answer_time / jobs,
                Answer::Known(_) if input.lane != Lane::Large => {
                    self.slowest_answer = self.slowest_answer.max(Some(tried.answer_time))
                }
                _ => {}
            }
        }
        // Large values may be slow, so they are mutated only where any input is hard to come by.
        let is_a_parent = matches!(input.lane, Lane::Given | Lane::Tiny | Lane::Mutant)
            || (input.lane != Lane::Pack && self.record.reference.refused > 0);
        if is_a_parent && matches!(tried.answer, Answer::Known(_) | Answer::Missing) {
            self.corpus.add(&input.text);
        }
        let findings = self.record.findings;
        if let Some(finding) = Finding::of(&input.origin, &case, tried) {
            self.record.reach.add(&input.reach);
            self.record.add(finding);
        }
        if has_failed {
            self.trials.clear();
            for (input, ..) in std::mem::take(&mut self.waiting) {
                // After a timeout, another heavy input is likely to be one too.
                if self.record.findings > findings || (is_slow && input.lane.is_heavy()) {
                    self.seen.remove(&self.hasher.hash_one(&input.text));
                } else {
                    self.push(input);
                }
            }
        }
        let (tried, time) = (self.record.tried, self.trials.elapsed().as_secs_f64());
        self.progress.show(|| {
            format!("hunting: {tried} inputs in {time:.0} s, {:.0} a second", tried as f64 / time)
        });
        Ok(())
    }
}

/// Tries a case again, alone and fresh. An answer that no warm runner gave need not be found again.
pub fn confirmed(trials: &mut dyn Trials, case: &Case, failed: &Tried) -> Fallible<Tried> {
    let is_slow = failed.verdict() == Some(Verdict::TimeLimit);
    let answer = match case.answer {
        Source::Asked(_) if is_slow && failed.doubt != Some(Doubt::Warm) => {
            Source::Given(failed.answer.clone())
        }
        Source::Asked(_) if failed.answer.known().is_some() => Source::Asked(Duration::MAX),
        ref same => same.clone(),
    };
    trials.confirm(Case { input: Arc::clone(&case.input), answer }, failed)
}
