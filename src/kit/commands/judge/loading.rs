//! Gets each test of `judge` its input and its answer.

use crate::cli::{quoted, Fallible};
use crate::format::generate::{Generated, Reach};
use crate::judging::answers::{Answer, Origin};
use crate::judging::experience::{Bulk, Experience, Pace};
use crate::judging::folder::TestFiles;
use crate::programs::{Bench, Start};
use crate::rules::DEFAULT_SEED;
use crate::task::{Sample, Shape, Task};
use crate::text::decoded;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How many seeds of a shape are tried for an input that the reference takes.
const SEEDS: u64 = 8;

pub enum Test<'a> {
    Sample(&'a Sample),
    Shape(&'a Shape),
    Files(TestFiles),
}

impl Test<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Sample(sample) => format!("sample {}", sample.name),
            Self::Shape(shape) => format!("shape {}", shape.name()),
            Self::Files(files) => files.name.clone(),
        }
    }
}

pub struct Loaded {
    pub input: Vec<u8>,
    pub answer: Answer,
    /// The last words of the command that gives this input.
    pub words: String,
    pub reach: Reach,
}

pub struct Loader<'a> {
    task: &'a Task,
    pub origin: &'a Origin,
    pub bench: Bench,
    pub experience: Experience,
    pace: Pace,
}

impl<'a> Loader<'a> {
    pub fn new(task: &'a Task, origin: &'a Origin) -> Fallible<Self> {
        Ok(Self {
            task,
            origin,
            bench: Bench::new()?,
            experience: Experience::default(),
            pace: Pace::default(),
        })
    }

    /// `None` if the rules from the command line leave it out.
    pub fn load(&mut self, test: &Test) -> Fallible<Option<Loaded>> {
        match test {
            Test::Sample(sample) => Ok(Some(self.sample(sample))),
            Test::Shape(shape) => self.shape(shape),
            Test::Files(files) => self.files(files),
        }
    }

    fn ask(&mut self, input: &[u8]) -> Fallible<Answer> {
        let bulk = Bulk::of(input);
        if !self.pace.is_worth_asking(bulk) {
            return Ok(Answer::Unknown);
        }
        let answer = self.origin.answer(&mut self.bench, Start::Fresh, input, Duration::MAX)?;
        self.pace.note(bulk, &answer);
        self.experience.note(input.len(), &answer);
        Ok(answer)
    }

    fn sample(&self, Sample { name, input, answer }: &Sample) -> Loaded {
        let is_ambiguous = self.task.shapes.iter().any(|shape| shape.name() == name);
        let words = quoted(if is_ambiguous { format!("sample/{name}") } else { name.clone() });
        Loaded {
            input: input.clone(),
            answer: answer.clone().map_or(Answer::Unknown, Answer::Known),
            words,
            reach: Reach::default(),
        }
    }

    fn shape(&mut self, shape: &Shape) -> Fallible<Option<Loaded>> {
        let mut loaded = None;
        for seed in DEFAULT_SEED..DEFAULT_SEED + SEEDS {
            let Some(Generated { text: input, reach, .. }) = self.task.generate(shape, seed)?
            else {
                break;
            };
            if loaded.as_ref().is_some_and(|earlier: &Loaded| earlier.input == input) {
                break;
            }
            let words = match seed {
                DEFAULT_SEED => quoted(shape.name()),
                _ => format!("{} --seed {seed}", quoted(shape.name())),
            };
            let answer = self.ask(&input)?;
            if loaded.insert(Loaded { input, answer, words, reach }).answer.allows_a_trial() {
                break;
            }
        }
        Ok(loaded)
    }

    /// A file that cannot be read fails its own test, and no other.
    fn files(&mut self, files: &TestFiles) -> Fallible<Option<Loaded>> {
        let read = |path: &Path| match fs::read(path) {
            Ok(bytes) => Ok(decoded(bytes)),
            Err(error) => Err(Answer::Illegal(format!("cannot read {}: {error}", path.display()))),
        };
        let loaded = |input, answer| {
            Some(Loaded { input, answer, words: quoted(&files.input), reach: Reach::default() })
        };
        let input = match read(&files.input) {
            Ok(input) => input,
            Err(answer) => return Ok(loaded(Vec::new(), answer)),
        };
        if self.task.rules.as_ref().is_some_and(|rules| rules.rule_out(&input)) {
            return Ok(None);
        }
        let answer = match &files.answer {
            Some(path) => read(path).map_or_else(|unreadable| unreadable, Answer::Known),
            None => self.origin.by_the_editorial(&input).map_or_else(|| self.ask(&input), Ok)?,
        };
        Ok(loaded(input, answer))
    }
}
