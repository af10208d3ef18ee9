//! Gets each test of `judge` its input, and its answer if it has one.

use crate::cli::{quoted, Fallible};
use crate::format::generate::{Extent, Generated};
use crate::judging::referee::answers::Answer;
use crate::judging::referee::answers::Answerer;
use crate::rules::DEFAULT_SEED;
use crate::task::{Sample, Shape, Task};
use crate::test_files::folder::TestFiles;
use crate::text::{as_lines, decoded};
use std::fs;
use std::path::Path;

/// How many seeds of a shape are tried for an input that the reference takes.
const SEEDS: u64 = 8;

pub enum Test<'a> {
    Sample(&'a Sample),
    Shape(&'a Shape),
    Files(TestFiles),
}

pub struct Loaded {
    pub input: Vec<u8>,
    /// `None` if the reference is to give it.
    pub answer: Option<Answer>,
    /// The last words of the command that gives this input.
    pub words: String,
    pub extent: Extent,
}

impl<'a> Test<'a> {
    pub fn name(&self) -> String {
        match self {
            Self::Sample(sample) => format!("sample {}", sample.name),
            Self::Shape(shape) => format!("shape {}", shape.name()),
            Self::Files(files) => files.name.clone(),
        }
    }

    /// Its input, and then those that may stand in for one that the reference refuses. There is
    /// none if the rules from the command line leave it out.
    pub fn inputs(
        &'a self,
        task: &'a Task,
        answerer: &'a Answerer,
    ) -> impl Iterator<Item = Fallible<Loaded>> + 'a {
        let seeds = if matches!(self, Self::Shape(_)) { SEEDS } else { 1 };
        (DEFAULT_SEED..DEFAULT_SEED + seeds).map_while(move |seed| match self {
            Self::Sample(sample) => Some(Ok(of_sample(task, answerer, sample))),
            Self::Shape(shape) => of_shape(task, shape, seed).transpose(),
            Self::Files(files) => of_files(task, answerer, files).map(Ok),
        })
    }
}

fn of_sample(task: &Task, answerer: &Answerer, Sample { name, input, answer }: &Sample) -> Loaded {
    let is_ambiguous = task.shapes.iter().any(|shape| shape.name() == name);
    let words = quoted(if is_ambiguous { format!("sample/{name}") } else { name.clone() });
    let answer = answer.clone().map(Answer::Known).or_else(|| answerer.by_the_editorial(input));
    Loaded { input: input.clone(), answer, words, extent: Extent::default() }
}

fn of_shape(task: &Task, shape: &Shape, seed: u64) -> Fallible<Option<Loaded>> {
    let words = match seed {
        DEFAULT_SEED => quoted(shape.name()),
        _ => format!("{} --seed {seed}", quoted(shape.name())),
    };
    let loaded =
        |Generated { text, extent, .. }| Loaded { input: text, answer: None, words, extent };
    Ok(task.generate(shape, seed)?.map(loaded))
}

/// A file that cannot be read fails its own test, and no other.
fn of_files(task: &Task, answerer: &Answerer, files: &TestFiles) -> Option<Loaded> {
    let unreadable =
        |path: &Path, error| Answer::Illegal(format!("cannot read {}: {error}", path.display()));
    let loaded = |input, answer| {
        Some(Loaded { input, answer, words: quoted(&files.input), extent: Extent::default() })
    };
    let input = match fs::read(&files.input) {
        Ok(input) => as_lines(&input),
        Err(error) => return loaded(Vec::new(), Some(unreadable(&files.input, error))),
    };
    if task.rules.as_ref().is_some_and(|rules| rules.rule_out(&input)) {
        return None;
    }
    let answer = match &files.answer {
        Some(path) => Some(
            fs::read(path).map(decoded).map_or_else(|error| unreadable(path, error), Answer::Known),
        ),
        None => answerer.by_the_editorial(&input),
    };
    loaded(input, answer)
}
