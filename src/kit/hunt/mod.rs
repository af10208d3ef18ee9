//! Looks for an input that an attempt fails on, and makes it small.
//!
//! A hunt is given workers that try inputs, and takes the results in order. So a seed finds the
//! same input however many are tried at once, unless time runs out.

mod corpus;
mod fit;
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
use crate::judging::checks::Checks;
use crate::judging::examiner::Examiner;
use crate::process;
use crate::task::Task;
use queue::Queue;
use rounds::Rounds;
use samples::Samples;
use std::time::Duration;
use timetable::Timetable;

/// A finding of more bytes than this may shrink badly, so some more inputs are tried below it.
const LARGE_FINDING: usize = 500;
/// So much of the first inputs' time goes to starting the warm runners, and is not counted.
const TIME_TO_START: Duration = Duration::from_secs(1);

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
    /// How long calibration may take, on top of a hunt of this `duration`.
    pub fn time_to_calibrate(duration: Duration) -> Duration {
        (duration / 2).max(Duration::from_secs(2))
    }

    /// Tries the samples, and then inputs from the generator or from the format. What was learnt
    /// stands, however it ends.
    pub fn search<'e>(&self, examiner: Examiner<'e>) -> (Examiner<'e>, Checks, Fallible) {
        let mut queue = Queue::new(examiner, self.duration);
        let ending = self.try_inputs(&mut queue);
        queue.examiner.workers.clear();
        let ending = ending.and_then(|()| self.run_checks(&mut queue));
        (queue.examiner, queue.checks, ending)
    }

    fn try_inputs(&self, queue: &mut Queue) -> Fallible {
        // A plain bug needs no calibration, and a slow reference makes that long.
        let mut samples = Samples::of(self);
        samples.try_those_with_answers(queue)?;
        if let Some(rules) = &self.task.rules {
            fit::must_fit(&rules.format, &self.task.samples[..self.own_tests])?;
        }
        queue.time = Timetable::after(queue.elapsed());
        if self.generator.is_none() && queue.statistics().finding().is_none() {
            Rounds::new(self, self.task.rules()?, queue).try_the_smallest()?;
            queue.time.uncounted += queue.counted().min(TIME_TO_START);
        }
        let began = queue.elapsed();
        samples.test_the_reference(queue)?;
        if has_enough(queue) {
            return Ok(());
        }
        queue.examiner.calibrate()?;
        samples.try_the_others(queue)?;
        queue.time.uncounted += queue.elapsed() - began;
        match &self.generator {
            _ if has_enough(queue) => Ok(()),
            Some(name) => self.try_seeds(queue, name),
            None => Rounds::new(self, self.task.rules()?, queue).run(),
        }
    }

    /// The checks come after the search, so that they delay no wrong answer.
    fn run_checks(&self, queue: &mut Queue) -> Fallible {
        let time = self.time_for_checks(queue);
        if time.is_zero() || queue.statistics().finding().is_some() {
            return Ok(());
        }
        queue.checks.run(queue.examiner.workers, time).map(drop)
    }

    /// Where there are answers, an overflow that matters shows as a wrong one.
    fn time_for_checks(&self, queue: &Queue) -> Duration {
        let share = if queue.statistics().unchecked() > 0 { 0.3 } else { 0.04 };
        if self.has_checks {
            self.duration.mul_f64(share)
        } else {
            Duration::ZERO
        }
    }

    /// The checks, the waits and the inputs that have no answer may make a hunt half as long again.
    fn is_late(&self, queue: &Queue) -> Fallible<bool> {
        const HOPELESS_REJECTIONS: usize = 2000;
        process::check_interruption()?;
        let (statistics, time) = (queue.statistics(), &queue.time);
        let extra =
            (time.waited + time.unanswered).min(self.duration / 2 - self.time_for_checks(queue));
        let is_reference_broken =
            statistics.answered() == 0 && statistics.rejected() >= HOPELESS_REJECTIONS;
        Ok(queue.counted() >= self.duration + extra || is_reference_broken)
    }
}

/// Whether there is a finding that is small enough to shrink well.
fn has_enough(queue: &Queue) -> bool {
    queue.finding_bytes().is_some_and(|bytes| bytes <= LARGE_FINDING)
}
