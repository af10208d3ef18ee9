//! What a hunt needs of the world: something that tries inputs, and the time.

use crate::cli::Fallible;
use crate::judging::answers::Answer;
use crate::judging::verdict::{Trial, Verdict};
use std::sync::Arc;
use std::time::Duration;

/// An input to try.
#[derive(Clone)]
pub struct Case {
    pub input: Arc<[u8]>,
    pub answer: Source,
}

/// Where the answer to a case comes from.
#[derive(Clone)]
pub enum Source {
    Given(Answer),
    /// The reference, or whatever stands for it, within this time.
    Asked(Duration),
}

pub struct Tried {
    pub answer: Answer,
    /// `None` if the reference would not have the input.
    pub trial: Option<Trial>,
    pub answer_time: Duration,
    /// What the answer and the trial took together.
    pub time: Duration,
    pub doubt: Option<Doubt>,
}

impl Tried {
    pub fn verdict(&self) -> Option<Verdict> {
        self.trial.as_ref().map(|trial| trial.verdict)
    }
}

/// Why a failure must be seen again before it counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// A warm runner took part.
    Warm,
    /// Other runs may have slowed it, or disturbed its files.
    Crowded,
}

/// Tries cases, perhaps several at once, and gives their results in order.
pub trait Trials {
    /// How many cases it works on at once.
    fn jobs(&self) -> usize;

    /// The time since the hunt began.
    fn elapsed(&self) -> Duration;

    fn push(&mut self, case: Case);

    /// The result of the oldest case, or `None` if there is no case. With `room_for` so many bytes,
    /// it gives `None` too, rather than wait, once it could take an input of that size.
    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Tried>>;

    /// Drops the cases whose results have not been taken.
    fn clear(&mut self);

    /// Drops them too, and tries a case again that has `failed`: alone, and in fresh processes. If
    /// it no longer fails, later cases are spared what misled it.
    fn confirm(&mut self, case: Case, failed: &Tried) -> Fallible<Tried>;

    /// What the generator prints for each seed. No case may be waiting.
    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>>;
}
