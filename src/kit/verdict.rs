//! Decides what one run of an attempt has earned.

use crate::attempt::Attempt;
use crate::failure::Outcome;
use crate::problems::Problem;
use crate::process::{Run, MOST_OUTPUT};

const STDERR_LINES: usize = 8;
const STDERR_WIDTH: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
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
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }
}

pub struct Trial {
    pub verdict: Verdict,
    /// Lines that say what went wrong.
    pub details: Vec<String>,
    pub run: Run,
}

impl Trial {
    pub fn new(problem: &Problem, attempt: &Attempt, input: &[u8], answer: &[u8]) -> Outcome<Self> {
        let (run, limits) = (attempt.run(input)?, attempt.limits);
        // Passing a limit gets a program killed, so the limits come before the exit status.
        let (verdict, details) = if run.stdout.len() > MOST_OUTPUT {
            (Verdict::OutputLimit, vec![format!("over {} MB of output", MOST_OUTPUT >> 20)])
        } else if run.usage.peak_bytes > Some(limits.memory_bytes) {
            (Verdict::MemoryLimit, vec![format!("over {} MB of memory", problem.memory_limit_mb)])
        } else if run.usage.time > limits.time {
            (Verdict::TimeLimit, vec![format!("over {} s", limits.time.as_secs_f64())])
        } else if !run.usage.status.success() {
            (
                Verdict::RuntimeError,
                [vec![run.usage.status.to_string()], tail(&run.stderr)].concat(),
            )
        } else if let Some(difference) = problem.comparison.first_difference(&run.stdout, answer) {
            (Verdict::WrongAnswer, vec![difference])
        } else {
            (Verdict::Accepted, Vec::new())
        };
        Ok(Self { verdict, details, run })
    }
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
