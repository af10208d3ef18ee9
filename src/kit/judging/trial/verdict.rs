//! What one run of an attempt has earned, and the words for what went wrong.

use crate::compare::Offsets;
use crate::process::Run;

const STDERR_LINES: usize = 8;
const STDERR_WIDTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    /// It ran within the limits, and nothing is known of its answer.
    Unchecked,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// The checker or the interactor is at fault, so nothing is known of the answer, and the run
    /// cannot go on.
    HelperFailed,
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
            Self::HelperFailed => "???",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }

    /// Whether the attempt failed whatever the answer is.
    pub fn is_a_crash(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::RuntimeError | Self::OutputLimit)
    }
}

pub struct Judgement {
    pub verdict: Verdict,
    /// Lines that say what went wrong.
    pub details: Vec<String>,
    /// Where the output first differs from the answer, if the two were compared.
    pub difference: Option<Offsets>,
    /// `None` if the attempt could not even be loaded.
    pub run: Option<Run>,
}

impl Judgement {
    /// The words of its details, without what tells one input from another.
    pub fn gist(&self) -> String {
        let said = self.details.iter().filter(|line| !line.starts_with("stderr: "));
        let unquoted = said.flat_map(|line| line.split(['"', '\'']).step_by(2));
        unquoted.flat_map(|part| part.matches(char::is_alphabetic)).collect()
    }

    pub fn new(verdict: Verdict, details: Vec<String>) -> Self {
        Self { verdict, details, difference: None, run: None }
    }
}

/// How a reference or a generator failed.
pub fn last_words(run: &Run) -> String {
    [vec![run.ending()], tail("stderr", &run.stderr)].concat().join("\n      ")
}

/// The last lines of a message, each after a `label`, cut to its end, and with nothing that could
/// steer a terminal.
pub fn tail(label: &str, message: &[u8]) -> Vec<String> {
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
