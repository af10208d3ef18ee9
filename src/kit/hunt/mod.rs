//! Looks for an input that an attempt fails on, and makes it small.
//!
//! A hunt is given something that tries inputs, and takes the results in order. So a seed finds the
//! same input however many are tried at once, unless time runs out.

mod asking;
mod checks;
mod corpus;
mod queue;
mod rounds;
mod schedule;
mod seeds;
mod shrinking;
#[cfg(test)]
mod tests;

pub use checks::shrink_warnings;
pub use shrinking::{shrink, Shrunk};

use crate::cli::Fallible;
use crate::judging::answers::Answer;
use crate::judging::ledger::{Inputs, Ledger};
use crate::judging::workers::Workers;
use crate::process;
use crate::task::{Sample, Task};
use queue::{Input, Queue};
use rounds::Rounds;
use schedule::InputKind;
use std::time::Duration;

/// A finding of more bytes than this may shrink badly, so some more inputs are tried below it.
const LARGE_FINDING: usize = 500;
/// The share of the time that large inputs may wait in vain for a reference that has been slow.
const VAIN_WAIT_SHARE: f64 = 0.25;

pub struct Hunt<'a> {
    pub task: &'a Task,
    pub seed: u64,
    pub duration: Duration,
    /// What the user's generator is called, if the inputs come from one.
    pub generator: Option<String>,
    /// Whether anything gives answers, or checks outputs without one.
    pub has_answers: bool,
    /// Whether the attempt has a build with the compiler's checks.
    pub has_checks: bool,
}

impl Hunt<'_> {
    /// Tries the samples, and then inputs from the generator or from the format. What was learnt
    /// stands, however it ends.
    pub fn search(&self, workers: &mut dyn Workers) -> (Ledger, Fallible) {
        let inputs = if self.generator.is_some() { Inputs::Generator } else { Inputs::Format };
        let ledger = Ledger::new(inputs, self.has_answers);
        let mut queue = Queue::new(workers, ledger, self.duration.mul_f64(VAIN_WAIT_SHARE));
        let ending = self.try_samples(&mut queue).and_then(|()| match &self.generator {
            _ if has_enough(&queue) => Ok(()),
            Some(name) => self.try_seeds(&mut queue, name),
            None => Rounds::new(self, self.task.rules()?, &mut queue).run(),
        });
        queue.workers.clear();
        let ending = ending.and_then(|()| self.run_checks(&mut queue));
        (queue.ledger, ending)
    }

    fn try_samples(&self, queue: &mut Queue) -> Fallible {
        for Sample { name, input, answer } in &self.task.samples {
            self.task.rules.iter().for_each(|rules| queue.corpus.add_sample(&rules.format, input));
            if queue.ledger.finding().is_none() {
                // The editorial needs a tidy input, which a test of the user's may not be.
                let by_the_editorial = || self.task.editorial?.editorial(&input[..]).ok();
                let (origin, answer) = (
                    format!("sample {name}"),
                    answer.clone().or_else(by_the_editorial).map(Answer::Known),
                );
                queue.offer(Input {
                    origin,
                    text: input[..].into(),
                    kind: InputKind::Given,
                    answer,
                    extent: Default::default(),
                    bulk: self.task.bulk(input),
                })?;
                // Samples are few, and a later one must not overtake the first that fails.
                queue.drain()?;
            }
        }
        Ok(())
    }

    /// The checks come after the search, so that they delay no wrong answer.
    fn run_checks(&self, queue: &mut Queue) -> Fallible {
        let time = self.time_for_checks(queue);
        if time.is_zero() || queue.ledger.finding().is_some() {
            return Ok(());
        }
        // The wait for the build is not the checks' own time.
        queue.workers.wait_for_the_build();
        queue.checks.run(queue.workers, &mut queue.ledger, time)
    }

    fn time_for_checks(&self, queue: &Queue) -> Duration {
        // Where there are answers, an overflow that matters shows as a wrong one.
        let share = if queue.ledger.unchecked() > 0 { 0.3 } else { 0.04 };
        self.duration.mul_f64(if self.has_checks { share } else { 0.0 })
    }

    /// The checks and the waits for timeouts may make a hunt half as long again. Proving a failure
    /// comes on top of that, as shrinking does.
    fn is_late(&self, queue: &Queue) -> Fallible<bool> {
        process::check_interruption()?;
        let most_for_waits = self.duration / 2 - self.time_for_checks(queue);
        let extension = queue.proving + queue.wasted.min(most_for_waits);
        Ok(queue.workers.elapsed() >= self.duration + extension)
    }
}

/// Whether there is a finding that is small enough to shrink well.
fn has_enough(queue: &Queue) -> bool {
    queue.finding_bytes().is_some_and(|bytes| bytes <= LARGE_FINDING)
}
