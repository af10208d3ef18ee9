//! What a hunt needs of the world: something that tries inputs, and the time.

use super::case::{Case, Doubt, Trial};
use super::settle::{settle, Entry, Outcome};
use crate::cli::Fallible;
use crate::programs::Complaint;
use std::sync::Arc;
use std::time::Duration;

/// Tries cases, perhaps several at once, and gives their results in order.
pub trait Workers {
    /// How many cases it works on at once.
    fn jobs(&self) -> usize;

    /// The time since the hunt began.
    fn elapsed(&self) -> Duration;

    fn push(&mut self, case: Case);

    /// The result of the oldest case, or `None` if there is no case. With `room_for` so many bytes,
    /// it gives `None` too, rather than wait, once it could take an input of that size.
    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Trial>>;

    /// Drops the cases whose results have not been taken.
    fn clear(&mut self);

    /// Drops them too, and tries a case alone and in fresh processes.
    fn rerun(&mut self, case: Case) -> Fallible<Trial>;

    /// Spares later cases what has misled the hunt.
    fn distrust(&mut self, doubt: Doubt);

    /// What the generator prints for each seed. No case may be waiting.
    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>>;

    /// What the build with checks finds wrong on each input. Once `time` has passed, it begins on
    /// no more, and finds nothing for them. No case may be waiting.
    fn check(&mut self, inputs: &[Arc<[u8]>], time: Duration) -> Fallible<Vec<Vec<Complaint>>>;

    /// Waits until that build no longer takes a core.
    fn wait_for_the_build(&mut self);

    /// Settles a case. If it has failed, the cases that wait are dropped.
    fn settle(
        &mut self,
        origin: &str,
        case: &Case,
        first: Trial,
        has_promises: bool,
    ) -> Fallible<Entry> {
        if first.has_failed() {
            self.clear();
        }
        if first.is_timeout() {
            self.wait_for_the_build();
        }
        let entry = settle(origin, case, first, has_promises, &mut |case| self.rerun(case))?;
        if let Outcome::Doubtful(doubt) = entry.outcome {
            self.distrust(doubt);
        }
        Ok(entry)
    }
}
