//! Where right answers come from. A slow or broken source of them is never the attempt's fault.

use crate::cli::{Failure, Fallible};
use crate::judging::trial::answer::Answer;
use crate::judging::trial::clues::NAME_THE_FILES;
use crate::judging::trial::verdict::last_words;
use crate::problems::Problem;
use crate::process::{Run, MOST_OUTPUT};
use crate::programs::{Bench, Program, Start};
use crate::text::{decoded, find};
use std::time::Duration;

const ASSERTIONS_ARE_ON: &str =
    "\n      it runs with -ea, which some templates take for a sign to \
    use local files; JAVA='java -da' turns that off";

/// An answer, and what the reference did to give it.
pub struct Response {
    pub answer: Answer,
    pub effort: Duration,
    pub has_read_input: Option<bool>,
}

impl From<Answer> for Response {
    fn from(answer: Answer) -> Self {
        Self { answer, effort: Duration::ZERO, has_read_input: None }
    }
}

pub enum Answerer {
    Editorial(&'static Problem),
    Reference(Box<Program>),
    /// A checker or an interactor is on its own.
    Checker,
    Nowhere,
}

impl Answerer {
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Reference(reference) => Some(reference),
            _ => None,
        }
    }

    /// The answer to an input that the format has accepted, within `wait` if that is shorter
    /// than the reference's limit, and the effort that it took.
    pub fn answer(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        wait: Duration,
    ) -> Fallible<Response> {
        match self {
            Self::Nowhere => Ok(Answer::Unknown.into()),
            Self::Checker => Ok(Answer::Missing.into()),
            Self::Editorial(problem) => Ok(Answer::Known((problem.answer)(input)).into()),
            Self::Reference(reference) => {
                response(reference, reference.run_within(wait, bench, start, &[], input)?)
            }
        }
    }

    /// The answer to an input that may be untidy or illegal, if answers come from an editorial.
    pub fn by_the_editorial(&self, input: &[u8]) -> Option<Answer> {
        let Self::Editorial(problem) = self else { return None };
        let refused = |fault| {
            Answer::Illegal(format!(
                "it has no answer, and the editorial's method refuses it: {fault}"
            ))
        };
        Some(problem.editorial(input).map_or_else(refused, Answer::Known))
    }
}

fn response(reference: &Program, run: Run) -> Fallible<Response> {
    let last_words = |run: &Run| {
        let is_by_a_template =
            reference.runs_assertions() && find(&run.stderr, "AssertionError").is_none();
        format!("{}{}", last_words(run), if is_by_a_template { ASSERTIONS_ARE_ON } else { "" })
    };
    let (effort, has_read_input) = (reference.effort(&run), run.has_read_input);
    if has_read_input == Some(false) && !run.has_timed_out && reference.opens_a_file() {
        return Err(Failure::Usage(format!(
            "the reference did not read its input, and its source opens a file: \
             {NAME_THE_FILES}\n      it ended with {}",
            last_words(&run)
        )));
    }
    let is_too_large = run.usage.peak_bytes > Some(reference.most_resident_bytes())
        || run.output_file.as_ref().unwrap_or(&run.stdout).len() > MOST_OUTPUT;
    let answer = if run.has_timed_out || is_too_large {
        Answer::OutOfReach
    } else if run.has_succeeded() {
        // Where the problem names a file, a reference may still print its answer.
        let written = run.output_file.filter(|text| !text.is_empty());
        Answer::Known(decoded(written.unwrap_or(run.stdout)))
    } else if run.has_run_out_of_memory() || run.has_run_out_of_stack() {
        Answer::OutOfReach
    } else {
        Answer::Refused(last_words(&run))
    };
    Ok(Response { answer, effort, has_read_input })
}
