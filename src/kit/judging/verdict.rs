//! Decides what one run of an attempt has earned.

use super::answers::Answer;
use super::checker::{Checker, Ruling};
use super::compare::{Comparison, Difference};
use crate::cli::Fallible;
use crate::process::{Run, MOST_OUTPUT};
use crate::programs::{Bench, Program, Start};
use crate::text::{with_crlf, with_lf};
use std::borrow::Cow;

const USES_FILES: &str =
    "it printed nothing, and its source opens a file: the judge uses stdin and stdout";
const STDERR_LINES: usize = 8;
const STDERR_WIDTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// It ran within the limits, and nothing is known of its answer.
    Unchecked,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// The checker is at fault, so nothing is known of the answer, and the run cannot go on.
    CheckerFailed,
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
            Self::CheckerFailed => "???",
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

impl Trial {
    pub fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, details, wrong_line: None, run: None }
    }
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
    ignores_case: bool,
    checker: Option<Checker>,
}

impl Judge {
    pub fn new(
        attempt: Program,
        line_ends: LineEnds,
        comparison: Comparison,
        ignores_case: bool,
        checker: Option<Program>,
    ) -> Self {
        Self { attempt, line_ends, comparison, ignores_case, checker: checker.map(Checker) }
    }

    pub fn checker(&self) -> Option<&Program> {
        self.checker.as_ref().map(|checker| &checker.0)
    }

    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.line_ends {
            LineEnds::Crlf => with_crlf(input).into(),
            LineEnds::Lf if input.contains(&b'\r') => with_lf(input).into(),
            _ => input.into(),
        }
    }

    pub fn trial(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        answer: &Answer,
    ) -> Fallible<Trial> {
        if let Some(excess) = self.excess_of_static_data() {
            return Ok(Trial::new(Verdict::MemoryLimit, vec![excess]));
        }
        let run = self.attempt.run(bench, start, &[], &self.as_given(input))?;
        let mut trial = match (self.broken_limit(&run), answer) {
            (Some((verdict, reason)), _) => Trial::new(verdict, vec![reason]),
            (None, Answer::Known(_) | Answer::Missing) => {
                self.assess(bench, start, input, &run.stdout, answer.known())?
            }
            (None, _) => Trial::new(Verdict::Unchecked, Vec::new()),
        };
        let is_silent = trial.verdict == Verdict::WrongAnswer && run.stdout.trim_ascii().is_empty();
        if is_silent && self.attempt.source.as_ref().is_some_and(|source| source.opens_a_file) {
            trial.details.push(USES_FILES.to_owned());
        }
        if trial.verdict.is_failure() && trial.verdict != Verdict::CheckerFailed {
            trial.details.extend(tail("stderr", &run.stderr));
        }
        Ok(Trial { run: Some(run), ..trial })
    }

    fn excess_of_static_data(&self) -> Option<String> {
        let (bytes, limit) = (self.attempt.static_bytes, self.attempt.limits.memory_bytes);
        let size =
            if bytes == u64::MAX { "over 2048".to_owned() } else { (bytes >> 20).to_string() };
        let figures = format!("{size} MB of static data, and the limit is {} MB", limit >> 20);
        (bytes > limit).then(|| format!("{figures}: the judge charges it, touched or not"))
    }

    /// Passing a limit gets a program killed, so the limits come before the exit status.
    fn broken_limit(&self, Run { usage, stdout, stderr }: &Run) -> Option<(Verdict, String)> {
        let limits = self.attempt.limits;
        let is_out_of_heap = !usage.status.success()
            && String::from_utf8_lossy(stderr).contains("java.lang.OutOfMemoryError");
        if stdout.len() > MOST_OUTPUT {
            Some((Verdict::OutputLimit, format!("over {} MB of output", MOST_OUTPUT >> 20)))
        } else if usage.peak_bytes > Some(self.attempt.most_resident_bytes()) || is_out_of_heap {
            Some((Verdict::MemoryLimit, format!("over {} MB of memory", limits.memory_bytes >> 20)))
        } else if usage.time > limits.time {
            Some((Verdict::TimeLimit, format!("over {} s", limits.time.as_secs_f64())))
        } else {
            (!usage.status.success()).then(|| (Verdict::RuntimeError, usage.status.to_string()))
        }
    }

    /// What an output earns beside an answer.
    pub fn assess(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Trial> {
        let Some(checker) = &self.checker else {
            return Ok(self.compare(output, answer.unwrap_or_default()));
        };
        Ok(match checker.rule(bench, start, input, output, answer)? {
            Ruling::Accepts => Trial::new(Verdict::Accepted, Vec::new()),
            Ruling::Rejects(why) => Trial::new(Verdict::WrongAnswer, why),
            Ruling::Fails(why) => Trial::new(Verdict::CheckerFailed, why),
        })
    }

    fn compare(&self, output: &[u8], answer: &[u8]) -> Trial {
        let Some(Difference { line, words }) =
            self.comparison.difference(output, answer, self.ignores_case)
        else {
            return Trial::new(Verdict::Accepted, Vec::new());
        };
        let remedy = self.comparison.remedy(output, answer, self.ignores_case);
        let details = [words].into_iter().chain(remedy).collect();
        Trial { wrong_line: Some(line), ..Trial::new(Verdict::WrongAnswer, details) }
    }
}

/// How a reference or a generator failed.
pub fn last_words(run: &Run) -> String {
    [vec![run.usage.status.to_string()], tail("stderr", &run.stderr)].concat().join("\n      ")
}

/// The last lines of a message, each after a `label`, cut to its end, and with nothing that could
/// steer a terminal.
pub(super) fn tail(label: &str, message: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(message);
    let lines: Vec<_> = text.trim().lines().collect();
    let shown = |line: &&str| {
        let excess = line.chars().count().saturating_sub(STDERR_WIDTH);
        let end = line.chars().skip(excess).map(|c| if c.is_control() { ' ' } else { c });
        format!("{label}: {}{}", if excess > 0 { "..." } else { "" }, String::from_iter(end))
    };
    let start = lines.len().saturating_sub(STDERR_LINES);
    // Java and Go name the cause of a crash first, and Python last.
    let first = lines
        .first()
        .filter(|_| start > 0)
        .into_iter()
        .flat_map(|first| [first, &"..."].into_iter().take(start));
    first.chain(&lines[start..]).map(shown).collect()
}
