//! What all the inputs of a run have come to. Each is counted once.

use super::outcome::{Outcome, TestResult};
use super::reference::{Answer, Resource};
use super::trial::case::Case;
use super::trial::verdict::Verdict;
use crate::format::generate::Extent;
use crate::format::{Dimensions, InputSize};
use crate::text::is_blank;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// Where a run's inputs come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Inputs {
    /// `judge` runs the user's tests.
    Files,
    /// `judge` runs those, the samples and the shapes.
    Shapes,
    /// `stress` makes them from a format.
    #[default]
    Format,
    /// `stress` gets them from the user's generator.
    Generator,
}

/// What is known of a run before its first input.
#[derive(Default)]
pub struct Scope {
    pub inputs: Inputs,
    /// Whether anything gives answers, or checks outputs without one.
    pub has_answers: bool,
    pub has_a_reference: bool,
    /// For each kind of test that is not run, what the last line says of it.
    pub left_out: Vec<String>,
}

/// Why an output had no answer to be checked against.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lack {
    OutOf(Resource),
    ReferenceFailed,
    NotAsked,
    HelperNeedsAnswer,
}

/// The inputs that had one outcome.
struct Tally {
    count: usize,
    /// The shortest of them.
    example: TestResult,
}

/// How the reference has dealt with the inputs that it was given.
#[derive(Default)]
pub(super) struct Answers {
    pub count: usize,
    /// The first of them, and whether any has differed from it.
    first: Option<Vec<u8>>,
    pub have_varied: bool,
    /// How many of them were more than white space.
    pub printed: usize,
    pub illegal: Rejections,
    pub failures: Rejections,
    /// Whether it has ever read its input. `None` if that is not known.
    pub has_read: Option<bool>,
}

/// The inputs on which the reference has failed in one way.
#[derive(Default)]
pub(super) struct Rejections {
    pub count: usize,
    /// The shortest of them, with the reference's last words.
    pub example: Option<(Case, String)>,
}

/// What the attempt has been seen to do.
#[derive(Default)]
pub(super) struct Outputs {
    /// How many that passed were more than white space.
    pub printed: usize,
    /// Whether it has ever read its input. `None` if that is not known.
    pub has_read: Option<bool>,
    pub lacks: BTreeSet<Lack>,
    /// What the checker printed when it accepted: for each first word, an example and a count.
    pub checker_said: BTreeMap<String, (String, usize)>,
}

/// How much of the problem the inputs have covered.
#[derive(Default)]
pub struct Coverage {
    /// The largest input that passed by the reference's answer.
    pub checked: InputSize,
    /// How far the inputs that were run took the format's counts.
    pub extent: Extent,
    /// How many seeds the generator was given.
    pub seeds: usize,
    /// Whether every legal input has been tried.
    pub is_exhausted: bool,
    /// How many shapes had no input but illegal ones.
    pub illegal_shapes: usize,
    pub has_a_large_shape: bool,
}

/// Where the time went, added up over all jobs.
#[derive(Default)]
pub(super) struct Times {
    pub reference: Duration,
    pub attempt: Duration,
    pub generator: Duration,
}

/// Only its own methods change it. The report reads its parts.
#[derive(Default)]
pub struct Statistics {
    scope: Scope,
    dimensions: Dimensions,
    tallies: BTreeMap<Outcome, Tally>,
    pub(super) answers: Answers,
    pub(super) outputs: Outputs,
    coverage: Coverage,
    pub(super) times: Times,
}

impl Statistics {
    pub fn new(scope: Scope, dimensions: Dimensions) -> Self {
        Self { scope, dimensions, ..Self::default() }
    }

    pub fn add(&mut self, result: TestResult, extent: &Extent) {
        let TestResult { case, outcome, trial } = &result;
        self.times.reference += trial.reference.time;
        self.times.attempt += trial.attempt_time;
        self.outputs.add(&result);
        if !case.has_its_own_answer() {
            self.answers.add(case, trial.answer());
            self.answers.has_read = self.answers.has_read.max(trial.reference.has_read_input);
            let rank = |size| self.dimensions.rank(size);
            if *outcome == Outcome::Passed && rank(&case.size) > rank(&self.coverage.checked) {
                self.coverage.checked = case.size.clone();
            }
        }
        if trial.judgement.is_some() && *outcome != Outcome::Illegal {
            self.coverage.extent.add(extent);
        }
        let Some(tally) = self.tallies.get_mut(outcome) else {
            self.tallies.insert(*outcome, Tally { count: 1, example: result });
            return;
        };
        tally.count += 1;
        if case.input.len() < tally.example.case.input.len() {
            tally.example = result;
        }
    }

    pub fn add_seeds(&mut self, count: usize, time: Duration) {
        self.coverage.seeds += count;
        self.times.generator += time;
    }

    pub fn add_shape(&mut self, is_large: bool, is_legal: bool) {
        self.coverage.illegal_shapes += usize::from(!is_legal);
        self.coverage.has_a_large_shape |= is_large && is_legal;
    }

    /// Every legal input has been tried.
    pub fn mark_as_exhausted(&mut self) {
        self.coverage.is_exhausted = true;
    }

    /// Puts a shrunk input in the place of the one that it came from.
    pub fn replace_example(&mut self, shrunk: TestResult) {
        if let Some(tally) = self.tallies.get_mut(&shrunk.outcome) {
            tally.example = shrunk;
        }
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn dimensions(&self) -> &Dimensions {
        &self.dimensions
    }

    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    pub fn is_a_hunt(&self) -> bool {
        matches!(self.scope.inputs, Inputs::Format | Inputs::Generator)
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.count_where(|each| each == outcome)
    }

    pub fn count_where(&self, is_wanted: impl Fn(Outcome) -> bool) -> usize {
        let wanted = self.tallies.iter().filter(|(outcome, _)| is_wanted(**outcome));
        wanted.map(|(_, tally)| tally.count).sum()
    }

    pub fn example(&self, outcome: Outcome) -> Option<&TestResult> {
        self.tallies.get(&outcome).map(|tally| &tally.example)
    }

    /// One of each outcome.
    pub fn examples(&self) -> impl Iterator<Item = &TestResult> {
        self.tallies.values().map(|tally| &tally.example)
    }

    /// How many legal inputs the attempt was run on.
    pub fn tried(&self) -> usize {
        self.count_where(|it| {
            !matches!(it, Outcome::Illegal | Outcome::Skipped | Outcome::Unusable)
        })
    }

    pub fn passed(&self) -> usize {
        self.count(Outcome::Passed) + self.count(Outcome::SlowOnce(Verdict::Accepted))
    }

    pub fn unchecked(&self) -> usize {
        self.count(Outcome::Unchecked) + self.count(Outcome::SlowOnce(Verdict::Unchecked))
    }

    /// How many inputs the reference has answered.
    pub fn answered(&self) -> usize {
        self.answers.count
    }

    /// How many it has failed on, whatever it said.
    pub fn rejected(&self) -> usize {
        self.answers.illegal.count + self.answers.failures.count
    }

    /// The failure to show, other than a timeout.
    pub fn wrong(&self) -> Option<&TestResult> {
        self.example(Outcome::Failed).or(self.example(Outcome::FailedOnce))
    }

    /// The input that ends a hunt.
    pub fn finding(&self) -> Option<&TestResult> {
        self.wrong().or(self.example(Outcome::HelperFailed))
    }

    pub fn slow(&self) -> Option<&TestResult> {
        self.example(Outcome::TooSlow)
    }

    /// The doubt that tells the most.
    pub fn doubt(&self) -> Option<&TestResult> {
        self.examples().find(|result| matches!(result.outcome, Outcome::Doubtful(_)))
    }
}

impl Answers {
    fn add(&mut self, case: &Case, answer: &Answer) {
        match answer {
            Answer::Known(text) | Answer::Blank(text) => {
                self.count += 1;
                self.have_varied |= self.first.get_or_insert_with(|| text.clone()) != text;
                self.printed += usize::from(!is_blank(text));
            }
            Answer::Illegal(why) => self.illegal.add(case, why),
            Answer::Failed(why) => self.failures.add(case, why),
            Answer::OutOf(_) | Answer::Missing | Answer::Unknown | Answer::Unusable(_) => {}
        }
    }

    /// Whether there are some, and none is more than white space.
    pub fn are_all_blank(&self) -> bool {
        self.count > 0 && self.printed == 0
    }
}

impl Rejections {
    fn add(&mut self, case: &Case, last_words: &str) {
        self.count += 1;
        if self.example.as_ref().is_none_or(|(shortest, _)| case.input.len() < shortest.input.len())
        {
            self.example = Some((case.clone(), last_words.to_owned()));
        }
    }
}

impl Outputs {
    fn add(&mut self, TestResult { outcome, trial, .. }: &TestResult) {
        const MOST_KINDS: usize = 4;
        self.has_read = self.has_read.max(trial.run().and_then(|run| run.has_read_input));
        if let Outcome::Unchecked | Outcome::SlowOnce(Verdict::Unchecked) = outcome {
            self.lacks.insert(match *trial.answer() {
                Answer::OutOf(resource) => Lack::OutOf(resource),
                Answer::Failed(_) => Lack::ReferenceFailed,
                Answer::Missing => Lack::HelperNeedsAnswer,
                _ => Lack::NotAsked,
            });
        } else if *outcome == Outcome::Passed {
            self.printed += usize::from(!trial.output().is_some_and(is_blank));
            let Some(line) = trial.details().last() else { return };
            let kind = String::from_iter(line.split(' ').take(2)).replace(char::is_numeric, "");
            if self.checker_said.len() < MOST_KINDS || self.checker_said.contains_key(&kind) {
                self.checker_said.entry(kind).or_insert((line.clone(), 0)).1 += 1;
            }
        }
    }
}
