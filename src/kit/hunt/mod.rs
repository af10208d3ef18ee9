//! Looks for an input that an attempt fails on, and makes it small.
//!
//! A hunt is given workers that try inputs, and takes the results in order. So a seed finds the
//! same input however many are tried at once, unless time runs out.

mod corpus;
mod queue;
mod rounds;
mod samples;
mod schedule;
mod seeds;
mod shrinking;
#[cfg(test)]
mod tests;
mod timetable;

pub use shrinking::{shrink, Shrunk};

use crate::cli::Fallible;
use crate::judging::examine::settle::Examiner;
use crate::judging::trial::case::BRIEF;
use crate::process;
use crate::task::Task;
use queue::Queue;
use rounds::Rounds;
use std::time::Duration;
use timetable::InputKind;

/// A finding of more bytes than this may shrink badly, so some more inputs are tried below it.
const LARGE_FINDING: usize = 500;

pub struct Hunt<'a> {
    pub task: &'a Task,
    /// How many of the samples are the user's own tests. Those come first.
    pub own_tests: usize,
    pub seed: u64,
    pub duration: Duration,
    /// What the user's generator is called, if the inputs come from one.
    pub generator: Option<String>,
    /// Whether the attempt has a build with the compiler's checks.
    pub has_checks: bool,
}

impl Hunt<'_> {
    /// Tries the samples, and then inputs from the generator or from the format. What was learnt
    /// stands, however it ends.
    pub fn search<'e>(&self, examiner: Examiner<'e>) -> (Examiner<'e>, Fallible) {
        let mut queue = Queue::new(examiner);
        let ending = self.try_inputs(&mut queue);
        queue.examiner.workers.clear();
        let ending = ending.and_then(|()| self.run_checks(&mut queue));
        (queue.examiner, ending)
    }

    fn try_inputs(&self, queue: &mut Queue) -> Fallible {
        queue.examiner.climb(BRIEF)?;
        self.try_samples(queue)?;
        (queue.time.uncounted, queue.time.waited) = (queue.elapsed(), Duration::ZERO);
        match &self.generator {
            _ if has_enough(queue) => Ok(()),
            Some(name) => self.try_seeds(queue, name),
            None => Rounds::new(self, self.task.rules()?, queue).run(),
        }
    }

    /// The checks come after the search, so that they delay no wrong answer.
    fn run_checks(&self, queue: &mut Queue) -> Fallible {
        let time = self.time_for_checks(queue);
        if time.is_zero() || queue.ledger().finding().is_some() {
            return Ok(());
        }
        queue.checks.run(queue.examiner.workers, &mut queue.examiner.ledger, time).map(drop)
    }

    fn time_for_checks(&self, queue: &Queue) -> Duration {
        let time = if self.has_checks { self.duration } else { Duration::ZERO };
        InputKind::Checked.share_of(time, queue.ledger().unchecked() > 0)
    }

    /// The checks and the waits for timeouts may make a hunt half as long again.
    fn is_late(&self, queue: &Queue) -> Fallible<bool> {
        process::check_interruption()?;
        let most_for_waits = self.duration / 2 - self.time_for_checks(queue);
        Ok(queue.counted() >= self.duration + queue.time.waited.min(most_for_waits))
    }
}

/// Whether there is a finding that is small enough to shrink well.
fn has_enough(queue: &Queue) -> bool {
    queue.finding_bytes().is_some_and(|bytes| bytes <= LARGE_FINDING)
}
