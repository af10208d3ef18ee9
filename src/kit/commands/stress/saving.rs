//! `--save`: writes the input that was found as a test, with its answer.

use crate::cli::{Failure, Fallible, Target};
use crate::programs::is_source;
use crate::test_files::folder::is_binary;
use crate::test_files::pairing::{usual_answer, Pairing};
use std::fs;
use std::path::PathBuf;

const OPTION: &str = "--save";

/// What is to be saved.
pub struct Specimen {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub struct Saving {
    input: Target,
    /// The file that `judge` would pair with the input. A device has none.
    answer: Option<Target>,
}

impl Saving {
    /// Refuses to replace a program, or any of the files that the run `reads`.
    pub fn new(path: PathBuf, reads: &[PathBuf]) -> Fallible<Self> {
        let guarded = |path: PathBuf| {
            let target = Target::in_any_folder(OPTION, path)?;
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
        let paired = Pairing::default().answers_to(&input.named).into_iter().next();
        let answer = paired.unwrap_or_else(|| usual_answer(&input.named));
        let has_an_answer = !input.is_special() && !input.named.starts_with("/dev");
        let with_the_cause = |failure| match failure {
            Failure::Usage(why) => Failure::Usage(format!(
                "{why}\nthat is where the answer to {} goes",
                input.named.display()
            )),
            other => other,
        };
        let answer = has_an_answer.then(|| guarded(answer).map_err(with_the_cause)).transpose()?;
        Ok(Self { input, answer })
    }

    /// Writes the files, and says what it has done. The old input's answer does not stay.
    pub fn write(&self, Specimen { input, answer }: &Specimen) -> Fallible<String> {
        let both = self.answer.as_ref().zip(answer.as_ref());
        let draft = both.map(|(target, answer)| target.draft(answer)).transpose()?;
        let drafts = draft.into_iter().chain([self.input.draft(input)?]);
        let mut said = format!("saved: {}", self.input.named.display());
        match self.answer.as_ref().map(|target| &target.named) {
            Some(named) if answer.is_some() => {
                said += &format!(", with its answer in {}", named.display())
            }
            Some(named) if named.exists() => {
                fs::remove_file(named).map_err(Failure::cannot("remove", named))?;
                said += &format!("; its answer is not known, so {} was removed", named.display());
                if let Some(next) = Pairing::default().answers_to(&self.input.named).first() {
                    said += &format!("; judge will now take {} for its answer", next.display());
                }
            }
            _ => {}
        }
        drafts.into_iter().try_for_each(|draft| draft.finish())?;
        Ok(said)
    }
}
