//! Where right answers come from.

use crate::cli::{Failure, Fallible};
use crate::judging::trial::clues::NAME_THE_FILES;
use crate::judging::trial::verdict::last_words;
use crate::problems::Problem;
use crate::process::{Run, MOST_OUTPUT};
use crate::programs::{Bench, Cause, Program, Start};
use crate::text::decoded;
use std::time::{Duration, Instant};

const ASSERTIONS_ARE_ON: &str =
    "\n      it runs with -ea, which some templates take for a sign to \
    use local files; JAVA='java -da' turns that off";

#[derive(Clone, Default)]
pub enum Answer {
    Known(Vec<u8>),
    /// There is no reference, and a checker or an interactor is to do without.
    Missing,
    /// Nobody was asked.
    #[default]
    Unknown,
    /// The reference ran out of time or memory, or is not believed on such an input.
    OutOfReach,
    /// The reference rules the input out on purpose, with these last words.
    Refused(String),
    /// The reference died of anything else, with these last words.
    Crashed(String),
    /// The input is outside the problem's limits, or cannot be read.
    Illegal(String),
}

impl Answer {
    pub fn known(&self) -> Option<&[u8]> {
        match self {
            Self::Known(answer) => Some(answer),
            _ => None,
        }
    }

    pub fn is_a_refusal(&self) -> bool {
        matches!(self, Self::Refused(_))
    }
}

/// An answer, and what the reference did to give it.
#[derive(Default)]
pub struct Response {
    pub answer: Answer,
    pub time: Duration,
    /// The part of that time which the input cost, as far as can be told.
    pub effort: Duration,
    /// `None` if that cannot be told.
    pub has_read_input: Option<bool>,
}

impl From<Answer> for Response {
    fn from(answer: Answer) -> Self {
        Self { answer, ..Self::default() }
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
    /// than the reference's limit.
    pub fn answer(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        wait: Duration,
    ) -> Fallible<Response> {
        let started = Instant::now();
        let response = match self {
            Self::Nowhere => Answer::Unknown.into(),
            Self::Checker => Answer::Missing.into(),
            Self::Editorial(problem) => Answer::Known((problem.answer)(input)).into(),
            Self::Reference(reference) => {
                response(reference, reference.run_within(wait, bench, start, &[], input)?)?
            }
        };
        Ok(Response { time: started.elapsed(), ..response })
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
    let (effort, has_read_input) = (reference.effort(&run), run.has_read_input);
    let hint = if reference.runs_assertions() { ASSERTIONS_ARE_ON } else { "" };
    if has_read_input == Some(false) && !run.has_timed_out && reference.opens_a_file() {
        return Err(Failure::Usage(format!(
            "the reference did not read its input, and its source opens a file: \
             {NAME_THE_FILES}\n      it ended with {}{hint}",
            last_words(&run)
        )));
    }
    let is_too_large = run.usage.peak_bytes > Some(reference.most_resident_bytes())
        || run.output_file.as_ref().unwrap_or(&run.stdout).len() > MOST_OUTPUT;
    let answer = match reference.cause_of(&run) {
        _ if run.has_timed_out || is_too_large => Answer::OutOfReach,
        None => {
            // Where the problem names a file, a reference may still print its answer.
            let written = run.output_file.filter(|text| !text.is_empty());
            Answer::Known(decoded(written.unwrap_or(run.stdout)))
        }
        Some(Cause::OutOfMemory | Cause::OutOfStack) => Answer::OutOfReach,
        Some(Cause::Exit | Cause::Assertion) => Answer::Refused(last_words(&run)),
        Some(_) => Answer::Crashed(last_words(&run) + hint),
    };
    Ok(Response { effort, has_read_input, ..answer.into() })
}
