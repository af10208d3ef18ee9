//! Where right answers come from. A slow or broken source of them is never the attempt's fault.

use super::clues::NAME_THE_FILES;
use super::verdict::last_words;
use crate::cli::{Failure, Fallible};
use crate::problems::Problem;
use crate::process::{Run, Usage, MOST_OUTPUT};
use crate::programs::{Bench, Program, Start};
use crate::text::decoded;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

#[derive(Clone)]
pub enum Answer {
    Known(Vec<u8>),
    /// There is none, and the checker is to do without.
    Missing,
    /// Nobody was asked.
    Unknown,
    /// The reference ran out of time or memory.
    OutOfReach,
    /// The reference ended with an error, and these were its last words.
    Refused(String),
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

    /// Whether the attempt is to be run on its input.
    pub fn allows_a_trial(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::Illegal(_))
    }
}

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
    Reference(Box<Reference>),
    /// A checker or an interactor is on its own.
    Checker,
    Nowhere,
}

pub struct Reference {
    pub program: Program,
    has_run: AtomicBool,
    /// The least that a fresh and a warm run have cost, in nanoseconds.
    cheapest: [AtomicU64; 2],
}

impl Answerer {
    pub fn reference(program: Program) -> Self {
        Self::Reference(Box::new(Reference {
            program,
            has_run: AtomicBool::new(false),
            cheapest: [u64::MAX; 2].map(AtomicU64::new),
        }))
    }

    pub fn program(&self) -> Option<&Program> {
        match self {
            Self::Reference(reference) => Some(&reference.program),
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
                // A first run may be slow for once, as when it compiles itself or fills a table.
                let is_first = !reference.has_run.swap(true, Relaxed);
                match reference.answer(bench, start, input, wait)? {
                    Response { answer: Answer::OutOfReach, .. } if is_first => {
                        reference.answer(bench, start, input, wait)
                    }
                    answer => Ok(answer),
                }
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

impl Reference {
    fn answer(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        wait: Duration,
    ) -> Fallible<Response> {
        let program = &self.program;
        let run = program.run_within(wait, bench, start, &[], input)?;
        let is_too_large = run.usage.peak_bytes > Some(program.most_resident_bytes())
            || run.output_file.as_ref().unwrap_or(&run.stdout).len() > MOST_OUTPUT;
        let (effort, has_read_input) = (self.effort(&run), run.has_read_input);
        if has_read_input == Some(false) && !run.has_timed_out && program.opens_a_file() {
            return Err(Failure::Usage(format!(
                "the reference did not read its input, and its source opens a file: \
                 {NAME_THE_FILES}\n      it ended with {}",
                last_words(&run)
            )));
        }
        let answer = if run.has_timed_out || is_too_large {
            Answer::OutOfReach
        } else if run.has_succeeded() {
            // Where the problem names a file, a reference may still print its answer.
            let written = run.output_file.filter(|text| !text.is_empty());
            Answer::Known(decoded(written.unwrap_or(run.stdout)))
        } else {
            Answer::Refused(last_words(&run))
        };
        Ok(Response { answer, effort, has_read_input })
    }

    /// What a run cost beyond twice the cheapest answer of its kind, which stands for the start.
    fn effort(&self, run: &Run) -> Duration {
        let Usage { time, processor_time, .. } = run.usage;
        // Time without the processor is mostly the machine's doing, so only a long wait counts.
        let waiting = time.saturating_sub(Duration::from_millis(10)) / 4;
        let cost = processor_time.map_or(time, |busy| busy.max(waiting));
        let cheapest = &self.cheapest[usize::from(run.is_warm)];
        if run.has_succeeded() {
            cheapest.fetch_min(cost.as_nanos() as u64, Relaxed);
        }
        cost.saturating_sub(2 * Duration::from_nanos(cheapest.load(Relaxed)))
    }
}
