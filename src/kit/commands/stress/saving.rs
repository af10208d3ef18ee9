//! `--save`: writes the input that was found as a test, with its answer.

use crate::cli::{Failure, Fallible, Target};
use crate::judging::test_files::pairing::{usual_answer, Pairing};
use crate::programs::is_source;
use crate::text::has_byte_order_mark;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

const OPTION: &str = "--save";

/// What is to be saved.
pub struct Specimen {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub struct Saving {
    input: Target,
    /// Every file that `judge` could pair with the input.
    answers: Vec<Target>,
}

impl Saving {
    /// Refuses to replace a program, or any of the files that the run `reads`.
    pub fn new(path: PathBuf, reads: &[PathBuf]) -> Fallible<Self> {
        let guarded = |path: PathBuf| {
            let target = Target::new(OPTION, path)?;
            target.must_spare(reads)?;
            if target.real.exists() && (is_source(&target.named) || is_source(&target.real)) {
                Err(target.refusal("a source file; it needs the name of a file for the input"))
            } else if !target.is_special() && is_binary(&target.real) {
                Err(target.refusal("a file that is not text"))
            } else {
                Ok(target)
            }
        };
        let input = guarded(path)?;
        let mut answers = Pairing::default().answers_to(&input.named);
        answers.extend(answers.is_empty().then(|| usual_answer(&input.named)));
        answers.retain(|_| !input.is_special() && !input.named.starts_with("/dev"));
        let with_the_cause = |failure| match failure {
            Failure::Usage(why) => Failure::Usage(format!(
                "{why}\nthat is where the answer to {} goes",
                input.named.display()
            )),
            other => other,
        };
        let answers =
            answers.into_iter().map(guarded).collect::<Fallible<_>>().map_err(with_the_cause)?;
        Ok(Self { input, answers })
    }

    /// Writes the files, and says what it has done. No older answer stays beside the new input.
    pub fn write(&self, Specimen { input, answer }: &Specimen) -> Fallible<String> {
        let drafts = self.answers.iter().filter_map(|target| Some(target.draft(answer.as_ref()?)));
        let (answers, input) = (drafts.collect::<Fallible<Vec<_>>>()?, self.input.draft(input)?);
        let mut said = format!("saved: {}", self.input.named.display());
        for Target { named, .. } in &self.answers {
            if answer.is_some() {
                said += &format!(", with its answer in {}", named.display());
            } else if named.exists() {
                fs::remove_file(named).map_err(Failure::cannot("remove", named))?;
                said += &format!("; its answer is not known, so {} was removed", named.display());
            }
        }
        answers.into_iter().chain([input]).try_for_each(|draft| draft.finish())?;
        Ok(said)
    }
}

/// The answer to `a.in` goes in `a.out`, which may be a program that was built here.
fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1 << 10).read_to_end(&mut start));
    read.is_ok() && start.contains(&0) && !has_byte_order_mark(&start)
}
