//! Gets each test of `judge` its input, and its answer if it has one.

use crate::cli::{quoted, Fallible};
use crate::format::generate::{Extent, Generated};
use crate::judging::reference::{by_the_editorial, Answer, Reference};
use crate::rules::DEFAULT_SEED;
use crate::task::{Sample, Shape, Task};
use crate::test_files::folder::TestFiles;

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

    /// Its input, and then those that may stand in for one that the reference calls illegal. There is
    /// none if the rules from the command line leave it out.
    pub fn inputs(
        &'a self,
        task: &'a Task,
        reference: &'a Reference,
    ) -> impl Iterator<Item = Fallible<Loaded>> + 'a {
        let seeds = if matches!(self, Self::Shape(_)) { SEEDS } else { 1 };
        (DEFAULT_SEED..DEFAULT_SEED + seeds).map_while(move |seed| match self {
            Self::Sample(sample) => Some(Ok(of_sample(task, reference, sample))),
            Self::Shape(shape) => of_shape(task, shape, seed).transpose(),
            Self::Files(files) => Some(Ok(of_files(reference, files))),
        })
    }
}

fn of_sample(
    task: &Task,
    reference: &Reference,
    Sample { name, input, answer }: &Sample,
) -> Loaded {
    let is_ambiguous = task.shapes.iter().any(|shape| shape.name() == name);
    let words = quoted(if is_ambiguous { format!("sample/{name}") } else { name.clone() });
    let answer = answer.clone().map(Answer::Known).or_else(|| from_an_editorial(reference, input));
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
fn of_files(reference: &Reference, files: &TestFiles) -> Loaded {
    let (input, answer) = match Sample::read(files) {
        Ok(Sample { input, answer, .. }) => {
            let answer = answer.map(Answer::Known).or_else(|| from_an_editorial(reference, &input));
            (input, answer)
        }
        Err(why) => (Vec::new(), Some(Answer::Unusable(why))),
    };
    Loaded { input, answer, words: quoted(&files.input), extent: Extent::default() }
}

/// A test may be untidy or illegal, which the editorial's own method does not allow for.
fn from_an_editorial(reference: &Reference, input: &[u8]) -> Option<Answer> {
    let Reference::Editorial { problem, .. } = reference else { return None };
    Some(by_the_editorial(problem, input))
}
