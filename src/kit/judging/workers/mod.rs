//! What `judge` and `stress` need of the world: something that tries inputs, and the time.

mod pool;
pub mod programs;
mod threads;

use crate::cli::{Failure, Fallible};
use crate::judging::trial::{case::Case, Trial};
use crate::programs::Findings;
use std::time::Duration;

/// Tries cases, perhaps several at once, and gives their results in order.
pub trait Workers {
    /// How many cases it works on at once.
    fn jobs(&self) -> usize;

    /// The time since the work began.
    fn elapsed(&self) -> Duration;

    fn push(&mut self, case: Case);

    /// The result of the oldest case, or `None` if there is no case. With `room_for` so many bytes,
    /// it gives `None` too, rather than wait, once it could take an input of that size.
    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Trial>>;

    /// How many cases it holds whose results have not been taken.
    fn held(&self) -> usize;

    /// Drops the cases whose results have not been taken.
    fn clear(&mut self);

    /// Drops them too, and tries a case in the quickest way.
    fn try_at_once(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        self.push(case);
        self.pop(None).unwrap_or(Err(Failure::Interrupted))
    }

    /// Drops them too, and tries a case alone and in fresh processes.
    fn try_alone(&mut self, case: Case) -> Fallible<Trial>;

    /// From now on every run is a fresh process.
    fn stop_warm_runs(&mut self);

    /// What is wrong with the reference's answer to a sample, given the input, that answer and the
    /// sample's own.
    fn flaw(&mut self, texts: [&[u8]; 3]) -> Fallible<Option<String>>;

    /// What the generator prints for each seed. No case may be waiting.
    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>>;

    /// What the build with checks finds wrong on each input. Once `time` has passed, it begins on
    /// no more, and the list ends. No case may be waiting.
    fn check(&mut self, cases: &[Case], time: Duration) -> Fallible<Vec<Findings>>;
}
