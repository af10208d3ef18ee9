//! Decides what one run of an attempt has earned.

use super::compare::{Comparison, Difference};
use super::program::Program;
use crate::cli::{Failure, Outcome};
use crate::process::{Run, MOST_OUTPUT};
use crate::text::{with_crlf, with_lf};
use std::borrow::Cow;

const USES_FILES: &str =
    "it printed nothing, and its source opens a file: the judge uses stdin and stdout";
const STDERR_LINES: usize = 8;
const STDERR_WIDTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// It ran within the limits, and nothing is known of its answer.
    Unchecked,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Unchecked => "RAN",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }
}

pub struct Trial {
    pub verdict: Verdict,
    /// Lines that say what went wrong.
    pub details: Vec<String>,
    /// The line of the right answer that was first missed.
    pub wrong_line: Option<usize>,
    /// `None` if the attempt could not even be loaded.
    pub run: Option<Run>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnds {
    AsTheyAre,
    Lf,
    Crlf,
}

pub struct Judge {
    pub attempt: Program,
    pub line_ends: LineEnds,
    pub comparison: Comparison,
    pub ignores_case: bool,
    pub checker: Option<Program>,
}

impl Judge {
    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.line_ends {
            LineEnds::Crlf => with_crlf(input).into(),
            LineEnds::Lf if input.contains(&b'\r') => with_lf(input).into(),
            _ => input.into(),
        }
    }

    pub fn trial(&self, input: &[u8], answer: Option<&[u8]>) -> Outcome<Trial> {
        let attempt = &self.attempt;
        let megabytes = attempt.limits.memory_bytes >> 20;
        if attempt.static_bytes > attempt.limits.memory_bytes {
            let size = match attempt.static_bytes {
                u64::MAX => "over 2048".to_owned(),
                bytes => (bytes >> 20).to_string(),
            };
            let details = vec![format!(
                "{size} MB of static data, and the limit is {megabytes} MB: \
                 the judge charges it, touched or not"
            )];
            return Ok(Trial {
                verdict: Verdict::MemoryLimit,
                details,
                wrong_line: None,
                run: None,
            });
        }
        let run = self.run(&self.as_given(input))?;
        let is_out_of_heap = !run.usage.status.success()
            && String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError");
        let mut wrong_line = None;
        // Passing a limit gets a program killed, so the limits come before the exit status.
        let (verdict, reason) = if run.stdout.len() > MOST_OUTPUT {
            (Verdict::OutputLimit, format!("over {} MB of output", MOST_OUTPUT >> 20))
        } else if run.usage.peak_bytes > Some(attempt.most_resident_bytes()) || is_out_of_heap {
            (Verdict::MemoryLimit, format!("over {megabytes} MB of memory"))
        } else if run.usage.time > attempt.limits.time {
            (Verdict::TimeLimit, format!("over {} s", attempt.limits.time.as_secs_f64()))
        } else if !run.usage.status.success() {
            (Verdict::RuntimeError, run.usage.status.to_string())
        } else if let Some(answer) = answer {
            match self.difference(input, &run.stdout, answer)? {
                None => (Verdict::Accepted, String::new()),
                Some(Difference { line, words }) => {
                    wrong_line = line;
                    (Verdict::WrongAnswer, words)
                }
            }
        } else {
            (Verdict::Unchecked, String::new())
        };
        let mut details = Vec::new();
        if verdict.is_failure() {
            details.push(reason);
            let is_silent = verdict == Verdict::WrongAnswer && run.stdout.trim_ascii().is_empty();
            if is_silent && attempt.opens_a_file() {
                details.push(USES_FILES.to_owned());
            }
            details.extend(tail(&run.stderr));
        }
        Ok(Trial { verdict, details, wrong_line, run: Some(run) })
    }

    /// A timeout with the processor to spare may be the machine's doing, so it gets a second chance.
    fn run(&self, input: &[u8]) -> Outcome<Run> {
        let (run, limit) = (self.attempt.run(&[], input)?, self.attempt.limits.time);
        let was_kept_waiting =
            run.usage.time > limit && run.usage.processor_time < Some(limit * 3 / 4);
        if was_kept_waiting {
            self.attempt.run(&[], input)
        } else {
            Ok(run)
        }
    }

    fn difference(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Outcome<Option<Difference>> {
        let Some(checker) = &self.checker else {
            return Ok(self.comparison.difference(output, answer, self.ignores_case));
        };
        let files = [("input", input), ("output", output), ("answer", answer)]
            .map(|(name, text)| checker.file(name, &with_lf(text)));
        let run = checker.run(&files.into_iter().collect::<Outcome<Vec<_>>>()?, b"")?;
        let said = tail(&[run.stdout, run.stderr].concat()).join(" ").replace("stderr: ", "");
        match run.usage.status.code() {
            Some(0) => Ok(None),
            // Python ends with 1 after any exception, which is no verdict.
            Some(1 | 2) if !said.contains("Traceback (most recent") => {
                Ok(Some(Difference { line: None, words: format!("the checker says: {said}") }))
            }
            _ => Err(Failure::Usage(format!("the checker failed ({}): {said}", run.usage.status))),
        }
    }
}

/// How a reference or a generator failed.
pub fn last_words(run: &Run) -> String {
    [vec![run.usage.status.to_string()], tail(&run.stderr)].concat().join("\n      ")
}

/// The last lines of stderr, each cut to its end, and with nothing that could steer a terminal.
fn tail(stderr: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(stderr);
    let lines: Vec<_> = text.trim().lines().collect();
    let shown = |line: &&str| {
        let excess = line.chars().count().saturating_sub(STDERR_WIDTH);
        let end = line.chars().skip(excess).map(|c| if c.is_control() { ' ' } else { c });
        format!("stderr: {}{}", if excess > 0 { "..." } else { "" }, String::from_iter(end))
    };
    lines[lines.len().saturating_sub(STDERR_LINES)..].iter().map(shown).collect()
}
