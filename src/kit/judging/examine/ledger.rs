//! Everything that a run of `judge` or `stress` has seen. Each input is in it once.

use super::case::Case;
use super::outcome::{Entry, Outcome};
use crate::format::generate::Extent;
use crate::format::{Bulk, Legend};
use crate::judging::referee::answers::{Answer, Answerer};
use crate::judging::referee::reach::Reach;
use crate::judging::trial::verdict::Verdict;
use crate::programs::Complaint;
use std::collections::BTreeMap;
use std::time::Duration;

/// Where a run's inputs come from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Inputs {
    /// `judge` runs the user's tests.
    Files,
    /// `judge` runs the samples and the shapes.
    Shapes,
    /// `stress` makes them from a format.
    #[default]
    Format,
    /// `stress` gets them from the user's generator.
    Generator,
}

/// The inputs that had one outcome.
pub struct Tally {
    pub count: usize,
    /// The shortest of them.
    pub example: Entry,
}

/// How the reference has dealt with the inputs that it was given.
#[derive(Default)]
pub struct Answers {
    pub count: usize,
    /// The first of them, and whether any has differed from it.
    first: Option<Vec<u8>>,
    pub have_varied: bool,
    /// How many of them were more than white space.
    pub printed: usize,
    pub refusals: Mishaps,
    pub crashes: Mishaps,
}

/// The inputs on which the reference has ended badly in one way.
#[derive(Default)]
pub struct Mishaps {
    pub count: usize,
    /// The shortest of them, with the reference's last words.
    pub example: Option<(Case, String)>,
}

/// Where the time went, added up over all jobs.
#[derive(Default)]
pub struct Times {
    pub reference: Duration,
    pub attempt: Duration,
    pub generator: Duration,
}

/// A complaint of the compiler's checks. A hash may wrap on purpose, so it accuses nobody.
pub struct Warning {
    pub complaint: Complaint,
    pub case: Case,
}

#[derive(Default)]
pub struct Ledger {
    pub inputs: Inputs,
    /// Whether anything gives answers, or checks outputs without one.
    pub has_answers: bool,
    pub has_a_reference: bool,
    pub reach: Reach,
    pub tallies: BTreeMap<Outcome, Tally>,
    pub answers: Answers,
    /// How many outputs that passed were more than white space.
    pub printed: usize,
    /// Whether each has ever read its input. `None` if that is not known.
    pub has_attempt_read: Option<bool>,
    pub has_reference_read: Option<bool>,
    /// The largest input that passed, other than a sample.
    pub checked: Bulk,
    pub legend: Legend,
    /// What the checker printed when it accepted: for each first word, an example and a count.
    pub checker_said: BTreeMap<String, (String, usize)>,
    pub times: Times,
    /// How far the inputs that were run took the format's counts.
    pub extent: Extent,
    /// How many seeds the generator was given.
    pub seeds: usize,
    /// Whether every legal input has been tried.
    pub is_exhausted: bool,
    /// How many shapes had no input that the reference would take.
    pub refused_shapes: usize,
    pub large_shapes_run: usize,
    /// What the build with checks has found, once for each line.
    pub warnings: Vec<Warning>,
    /// What has kept that build from checking everything.
    pub lapse_of_the_checks: Option<String>,
    /// How many of the user's tests were not run, as they are not for this problem.
    pub left_out: usize,
}

impl Ledger {
    /// An empty one, for a run that has these answers.
    pub fn new(inputs: Inputs, answerer: &Answerer) -> Self {
        let has_answers = !matches!(answerer, Answerer::Nowhere);
        Self {
            inputs,
            has_answers,
            has_a_reference: answerer.program().is_some(),
            ..Self::default()
        }
    }

    pub fn is_a_hunt(&self) -> bool {
        matches!(self.inputs, Inputs::Format | Inputs::Generator)
    }

    pub fn add(&mut self, entry: Entry, extent: &Extent) {
        let trial = &entry.trial;
        self.times.reference += trial.reference.time;
        self.times.attempt += trial.attempt_time;
        self.printed +=
            usize::from(entry.outcome == Outcome::Passed && !trial.output().is_some_and(is_blank));
        let has_attempt_read = trial.run().and_then(|run| run.has_read_input);
        self.has_attempt_read = self.has_attempt_read.max(has_attempt_read);
        if entry.was_asked {
            self.answers.add(&entry.case, trial.answer());
        }
        if entry.outcome == Outcome::Passed {
            self.note_a_pass(&entry);
        }
        if trial.judgement.is_some() && !trial.answer().is_a_refusal() {
            self.extent.add(extent);
        }
        let Some(tally) = self.tallies.get_mut(&entry.outcome) else {
            self.tallies.insert(entry.outcome, Tally { count: 1, example: entry });
            return;
        };
        tally.count += 1;
        // A failure against an empty answer may be the reference's fault, so any other goes first.
        let rank = |entry: &Entry| (differs_from_nothing(entry), entry.case.input.len());
        if rank(&entry) < rank(&tally.example) {
            tally.example = entry;
        }
    }

    fn note_a_pass(&mut self, Entry { case, trial, was_asked, .. }: &Entry) {
        const MOST_KINDS: usize = 4;
        if *was_asked && self.legend.rank(&case.bulk) > self.legend.rank(&self.checked) {
            self.checked = case.bulk.clone();
        }
        let Some(line) = trial.details().last() else { return };
        let first_word = String::from_iter(line.split(' ').take(2)).replace(char::is_numeric, "");
        if self.checker_said.len() < MOST_KINDS || self.checker_said.contains_key(&first_word) {
            self.checker_said.entry(first_word).or_insert((line.clone(), 0)).1 += 1;
        }
    }

    /// Puts a shrunk input in the place of the failure that it came from.
    pub fn replace_failure(&mut self, shrunk: Entry) {
        if let Some(tally) = self.tallies.get_mut(&shrunk.outcome) {
            tally.example = shrunk;
        }
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.count_where(|each| each == outcome)
    }

    pub fn count_where(&self, is_wanted: impl Fn(Outcome) -> bool) -> usize {
        let wanted = self.tallies.iter().filter(|(outcome, _)| is_wanted(**outcome));
        wanted.map(|(_, tally)| tally.count).sum()
    }

    pub fn example(&self, outcome: Outcome) -> Option<&Entry> {
        self.tallies.get(&outcome).map(|tally| &tally.example)
    }

    /// How many legal inputs the attempt was run on.
    pub fn tried(&self) -> usize {
        self.count_where(|outcome| {
            !matches!(outcome, Outcome::Refused | Outcome::Excused | Outcome::Unusable)
        })
    }

    pub fn passed(&self) -> usize {
        self.count(Outcome::Passed) + self.count(Outcome::SlowOnce(Verdict::Accepted))
    }

    pub fn unchecked(&self) -> usize {
        self.count(Outcome::Unchecked) + self.count(Outcome::SlowOnce(Verdict::Unchecked))
    }

    /// Whether the reference has answered, and has never printed anything.
    pub fn are_all_answers_empty(&self) -> bool {
        self.answers.count > 0 && self.answers.printed == 0
    }

    /// The failure to show, other than a timeout. A reference that has never printed anything
    /// proves no answer wrong.
    pub fn wrong(&self) -> Option<&Entry> {
        let is_proved =
            |entry: &&Entry| !(self.are_all_answers_empty() && differs_from_nothing(entry));
        let failures = [Outcome::Failed, Outcome::FailedOnce];
        failures.into_iter().filter_map(|outcome| self.example(outcome)).find(is_proved)
    }

    /// The input that ends a hunt.
    pub fn finding(&self) -> Option<&Entry> {
        self.wrong().or(self.example(Outcome::HelperFailed))
    }

    /// Whether the finding is on an input that the reference cannot answer.
    pub fn is_finding_unanswered(&self) -> bool {
        self.wrong().is_some_and(|wrong| {
            matches!(wrong.trial.answer(), Answer::OutOfReach | Answer::Crashed(_))
        })
    }

    pub fn slow(&self) -> Option<&Entry> {
        self.example(Outcome::TooSlow)
    }
}

impl Answers {
    fn add(&mut self, case: &Case, answer: &Answer) {
        match answer {
            Answer::Known(text) => {
                self.count += 1;
                self.have_varied |= self.first.get_or_insert_with(|| text.clone()) != text;
                self.printed += usize::from(!is_blank(text));
            }
            Answer::Refused(why) => self.refusals.add(case, why),
            Answer::Crashed(why) => self.crashes.add(case, why),
            Answer::OutOfReach | Answer::Missing | Answer::Unknown | Answer::Illegal(_) => {}
        }
    }
}

impl Mishaps {
    pub fn add(&mut self, case: &Case, last_words: &str) {
        self.count += 1;
        if self.example.as_ref().is_none_or(|(shortest, _)| case.input.len() < shortest.input.len())
        {
            self.example = Some((case.clone(), last_words.to_owned()));
        }
    }
}

fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

/// Whether it is a wrong answer by the word of a reference that printed nothing.
fn differs_from_nothing(Entry { trial, was_asked, .. }: &Entry) -> bool {
    *was_asked && trial.is_wrong_by_comparison() && trial.answer().known().is_some_and(is_blank)
}
