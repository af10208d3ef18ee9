//! Looks for an input that an attempt fails on, and makes it small.

use super::answers::{Answer, Answers};
use super::program::Program;
use super::schedule::Climbs;
use super::verdict::{last_words, Judge, Trial, Verdict};
use crate::cli::terminal::Progress;
use crate::cli::{Failure, Outcome};
use crate::format::Format;
use crate::process;
use crate::task::{Sample, Task};
use crate::text::{decoded, with_lf};
use std::time::{Duration, Instant};

/// With no format to shrink by, so many more of a generator's inputs are looked through.
const SEEDS_AFTER_A_FIND: u64 = 2000;
/// A finding of more bytes than this may shrink badly, so some more inputs are tried below it.
const LARGE_FINDING: usize = 500;
const ROUNDS_AFTER_A_LARGE_FINDING: u64 = 200;

/// An input that the attempt failed on.
pub struct Finding {
    pub origin: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub trial: Trial,
}

pub struct Hunt<'a> {
    pub task: &'a Task,
    pub judge: &'a Judge,
    pub answers: Answers,
    pub runs: usize,
    pub largest_passed: usize,
    /// How many inputs ran with no answer to check, and the bytes of the smallest.
    pub unchecked: usize,
    pub smallest_unchecked: usize,
    /// The smallest input that timed out.
    pub slow: Option<Finding>,
    pub wrong: Option<Finding>,
}

impl<'a> Hunt<'a> {
    pub fn new(task: &'a Task, judge: &'a Judge, answers: Answers) -> Self {
        Self {
            task,
            judge,
            answers,
            runs: 0,
            largest_passed: 0,
            unchecked: 0,
            smallest_unchecked: usize::MAX,
            slow: None,
            wrong: None,
        }
    }

    /// Tries the samples, and then inputs from the generator, or else from the task's shapes.
    pub fn search(
        &mut self,
        generator: Option<&Program>,
        seed: u64,
        duration: Duration,
    ) -> Outcome {
        let (task, mut progress, started) = (self.task, Progress::default(), Instant::now());
        for Sample { name, input, answer } in &task.samples {
            if self.wrong.is_none() {
                self.try_input(format!("sample {name}"), input.clone(), Some(answer.clone()))?;
            }
        }
        let mut climbs = task.rules.as_ref().map(|rules| Climbs::new(task, rules, seed));
        let mut last_round = u64::MAX;
        for round in 0.. {
            process::check_interruption()?;
            if let Some(wrong) = &self.wrong {
                let more = match &mut climbs {
                    None => SEEDS_AFTER_A_FIND,
                    Some(climbs) if wrong.input.len() > LARGE_FINDING => {
                        climbs.stay_below(wrong.input.len());
                        ROUNDS_AFTER_A_LARGE_FINDING
                    }
                    Some(_) => 0,
                };
                last_round = last_round.min(round + more);
            }
            // Waiting for a reference is not the hunt's time.
            let is_late = started.elapsed() >= duration + self.answers.wasted.min(duration / 2);
            let has_begun = self.runs > 0 || round > 0;
            if round >= last_round || (is_late && has_begun) {
                break;
            }
            progress.show(|| {
                format!("hunting: {} inputs in {} s", self.runs, started.elapsed().as_secs())
            });
            let next = match (generator, &mut climbs) {
                (Some(generator), _) => self.generated(generator, seed.wrapping_add(round))?,
                (None, climbs) => climbs.as_mut().and_then(Climbs::next_input),
            };
            if let Some((origin, input)) = next {
                self.try_input(origin, input, None)?;
            }
        }
        Ok(())
    }

    fn generated(&self, generator: &Program, seed: u64) -> Outcome<Option<(String, Vec<u8>)>> {
        let run = generator.run(&[seed.to_string().into()], b"")?;
        if !run.usage.status.success() || run.stdout.len() > process::MOST_OUTPUT {
            let why = last_words(&run);
            return Err(Failure::Usage(format!("the generator failed on seed {seed}, with {why}")));
        }
        let input = with_lf(&decoded(run.stdout));
        if let Some(rules) = &self.task.rules {
            if let Err(fault) = rules.format.read(&input) {
                if rules.rule_out(&input) {
                    return Ok(None);
                }
                let complaint =
                    format!("the generator's input for seed {seed} is illegal: {fault}");
                return Err(Failure::Usage(complaint));
            }
        }
        Ok(Some((format!("the generator's seed {seed}"), input)))
    }

    fn try_input(&mut self, origin: String, input: Vec<u8>, known: Option<Vec<u8>>) -> Outcome {
        // Staying well below a timeout leaves time for other inputs.
        let is_like_a_timeout =
            self.slow.as_ref().is_some_and(|slow| 4 * input.len() > 3 * slow.input.len());
        let is_no_smaller =
            self.wrong.as_ref().is_some_and(|wrong| input.len() >= wrong.input.len());
        if is_like_a_timeout || is_no_smaller {
            return Ok(());
        }
        let answer = match known {
            Some(known) => Answer::Known(known),
            None => self.answers.of(&input, true)?,
        };
        let answer = match answer {
            Answer::Known(answer) => Some(answer),
            Answer::Unknown => None,
            Answer::Refused | Answer::Illegal(_) => return Ok(()),
        };
        let trial = self.judge.trial(&input, answer.as_deref())?;
        self.runs += 1;
        match trial.verdict {
            Verdict::Accepted => self.largest_passed = self.largest_passed.max(input.len()),
            Verdict::Unchecked => {
                self.unchecked += 1;
                self.smallest_unchecked = self.smallest_unchecked.min(input.len());
            }
            Verdict::TimeLimit => self.slow = Some(Finding { origin, input, answer, trial }),
            _ => self.wrong = Some(Finding { origin, input, answer, trial }),
        }
        Ok(())
    }

    /// Makes `best` smaller in place, so that an interruption loses nothing. Returns the number of
    /// runs, and how it ended: whether it finished within the budget, or what stopped it.
    pub fn shrink(
        &mut self,
        format: &Format,
        best: &mut Finding,
        budget: Duration,
    ) -> (usize, Outcome<bool>) {
        let Ok(values) = format.read(&best.input) else { return (0, Ok(true)) };
        let (mut progress, deadline) = (Progress::default(), Instant::now() + budget);
        let (mut runs, mut failure) = (0, None);
        let goes_on = || process::check_interruption().is_ok() && Instant::now() < deadline;
        let finished = format.shrink(values, &goes_on, &mut |input| {
            progress.show(|| format!("shrinking: {} bytes after {runs} runs", best.input.len()));
            runs += 1;
            self.replace_if_alike(best, input).map_err(|stop| failure = Some(stop)).ok()
        });
        match failure {
            Some(failure) => (runs, Err(failure)),
            None => (runs, process::check_interruption().map(|()| finished)),
        }
    }

    fn replace_if_alike(&mut self, best: &mut Finding, input: &[u8]) -> Outcome<bool> {
        // A crash needs no answer, so a slow reference is asked only where it has kept up before.
        let is_beyond_reference =
            best.answer.is_none() && input.len() > self.answers.largest_answered;
        let answer =
            if is_beyond_reference { Answer::Unknown } else { self.answers.of(input, true)? };
        let answer = match answer {
            Answer::Known(answer) => Some(answer),
            Answer::Unknown if best.trial.verdict != Verdict::WrongAnswer => None,
            _ => return Ok(false),
        };
        let trial = self.judge.trial(input, answer.as_deref())?;
        let is_alike = trial.verdict == best.trial.verdict;
        if is_alike {
            (best.input, best.answer, best.trial) = (input.to_vec(), answer, trial);
        }
        Ok(is_alike)
    }
}
