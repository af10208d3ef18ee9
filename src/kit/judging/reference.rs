//! Where right answers come from.

use crate::cli::{Failure, Fallible};
use crate::problems::Problem;
use crate::process::{Run, MOST_OUTPUT};
use crate::programs::{cause_of, Cause, Program, Start, Worker};
use crate::text::{decoded, is_blank};
use std::time::{Duration, Instant};

/// The wait that gives the reference all of its patience.
pub const PATIENT: Duration = Duration::MAX;
/// The wait for an input that is meant to be small. The reference's start comes on top of it.
pub const BRIEF: Duration = Duration::from_millis(100);
/// A reference that is delayed for so long has a reach that is worth measuring.
pub const LONG_DELAY: Duration = Duration::from_millis(60);
/// An answer has no delay if it takes no more than this, beyond starting and reading.
const QUICK: Duration = Duration::from_millis(2);
/// What the reference may take to read and to answer each byte, on top of any wait.
const FOR_A_BYTE: Duration = Duration::from_micros(10);
const MOST_FOR_THE_LENGTH: Duration = Duration::from_millis(400);

/// The words with which a reference rules an input out.
pub const ILLEGAL_INPUT: &str = "illegal input";
pub const NAME_THE_FILES: &str = "if the judge names files, give --input-file and --output-file";

#[derive(Clone, Default)]
pub enum Answer {
    Known(Vec<u8>),
    /// The user's reference printed no more than this white space.
    Blank(Vec<u8>),
    /// There is no reference, and a checker or an interactor is to do without.
    Missing,
    /// Nobody was asked.
    #[default]
    Unknown,
    OutOf(Resource),
    /// The reference failed and said `ILLEGAL_INPUT`. These were its last words.
    Illegal(String),
    /// The reference failed in any other way, with these last words.
    Failed(String),
    /// A test cannot be read, or is outside the editorial's limits.
    Unusable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Time,
    Memory,
    Stack,
    RoomForOutput,
}

impl Answer {
    /// What it means that the user's reference has printed this.
    pub fn printed(text: Vec<u8>) -> Self {
        match is_blank(&text) {
            true => Self::Blank(text),
            false => Self::Known(text),
        }
    }

    pub fn known(&self) -> Option<&[u8]> {
        match self {
            Self::Known(answer) | Self::Blank(answer) => Some(answer),
            _ => None,
        }
    }

    /// Whether the reference has failed, whatever it said.
    pub fn is_a_rejection(&self) -> bool {
        matches!(self, Self::Illegal(_) | Self::Failed(_))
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

impl Response {
    /// What it took beyond a quick answer to this `input`, and beyond an `allowance`.
    pub fn delay(&self, input: &[u8], allowance: Duration) -> Duration {
        match self.answer {
            Answer::OutOf(_) => self.effort.max(LONG_DELAY),
            _ => self.effort.saturating_sub(allowance.max(QUICK + time_to_read(input))),
        }
    }
}

fn time_to_read(input: &[u8]) -> Duration {
    FOR_A_BYTE * input.len() as u32
}

/// The time that the reference gets for an `input` after a `wait`.
pub fn time_for(input: &[u8], wait: Duration) -> Duration {
    wait.saturating_add(time_to_read(input).min(MOST_FOR_THE_LENGTH))
}

pub enum Reference {
    /// If its format has been edited, an input that this accepts may be outside the editorial's limits.
    Editorial {
        problem: &'static Problem,
        is_format_its_own: bool,
    },
    /// No input may cost it more than its `patience`, beyond what every input does.
    Program {
        program: Box<Program>,
        patience: Duration,
    },
    /// A checker or an interactor is on its own.
    Checker,
    Nowhere,
}

impl Reference {
    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Program { program, .. } => Some(program),
            _ => None,
        }
    }

    /// The answer to an input that the format has accepted, if that comes within a `wait`.
    pub fn answer(
        &self,
        worker: &mut Worker,
        start: Start,
        input: &[u8],
        wait: Duration,
    ) -> Fallible<Response> {
        let started = Instant::now();
        let response = match self {
            Self::Nowhere => Answer::Unknown.into(),
            Self::Checker => Answer::Missing.into(),
            Self::Editorial { problem, is_format_its_own: true } => {
                Answer::Known((problem.answer)(input)).into()
            }
            Self::Editorial { problem, .. } => by_the_editorial(problem, input).into(),
            Self::Program { program, patience } => {
                let run = program.run_within(wait.min(*patience), worker, start, &[], input)?;
                response(program, run)?
            }
        };
        Ok(Response { time: started.elapsed(), ..response })
    }
}

/// The editorial's answer to an input that may be untidy or illegal.
pub fn by_the_editorial(problem: &Problem, input: &[u8]) -> Answer {
    let refused =
        |fault| format!("it has no answer, and the editorial's method refuses it: {fault}");
    problem.editorial(input).map_err(refused).map_or_else(Answer::Unusable, Answer::Known)
}

fn response(reference: &Program, run: Run) -> Fallible<Response> {
    let (effort, has_read_input) = (reference.effort(&run), run.has_read_input);
    let hint = reference.hint();
    if has_read_input == Some(false) && !run.has_timed_out && reference.opens_a_file() {
        return Err(Failure::Usage(format!(
            "the reference did not read its input, and its source opens a file: \
             {NAME_THE_FILES}\n      it ended with {}{hint}",
            run.last_words()
        )));
    }
    let is_too_large = run.usage.peak_bytes > Some(reference.most_resident_bytes());
    let has_flooded = run.output_file.as_ref().unwrap_or(&run.stdout).len() > MOST_OUTPUT;
    let answer = match cause_of(&run) {
        _ if run.has_timed_out => Answer::OutOf(Resource::Time),
        _ if is_too_large => Answer::OutOf(Resource::Memory),
        _ if has_flooded || run.has_filled_stderr => Answer::OutOf(Resource::RoomForOutput),
        None => {
            // Where the problem names a file, a reference may still print its answer.
            let written = run.output_file.filter(|text| !text.is_empty());
            Answer::printed(decoded(written.unwrap_or(run.stdout)))
        }
        Some(_) if says_illegal_input(&run.stderr) => Answer::Illegal(run.last_words()),
        Some(Cause::OutOfMemory) => Answer::OutOf(Resource::Memory),
        Some(Cause::OutOfStack) => Answer::OutOf(Resource::Stack),
        Some(_) => Answer::Failed(run.last_words() + hint),
    };
    Ok(Response { effort, has_read_input, ..answer.into() })
}

/// Python indents the source that a traceback quotes, and a line that holds the words may have
/// died of something else.
fn says_illegal_input(stderr: &[u8]) -> bool {
    let said = String::from_utf8_lossy(stderr).to_lowercase();
    let quotes_its_source = said.contains("traceback (most recent call last)");
    let mut own_lines = said.lines().filter(|line| !(quotes_its_source && line.starts_with(' ')));
    own_lines.any(|line| line.contains(ILLEGAL_INPUT))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_words_count_only_where_the_reference_said_them() {
        let traceback = "Traceback (most recent call last):\n  File \"b.py\", line 3\n    \
                         assert a[i] > 0, \"illegal input\"\n";
        for (stderr, is_illegal) in [
            (format!("{traceback}AssertionError: illegal input\n"), true),
            (format!("{traceback}IndexError: list index out of range\n"), false),
            ("b: b.cpp:4: int main(): Assertion `x && \"illegal input\"' failed.".into(), true),
            ("terminate called\n  what():  Illegal input\n".into(), true),
            ("java.lang.IllegalArgumentException: input".into(), false),
        ] {
            assert_eq!(super::says_illegal_input(stderr.as_bytes()), is_illegal, "{stderr}");
        }
    }
}
