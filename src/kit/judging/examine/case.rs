//! An input to try, and what one try of it gave.

use crate::format::Bulk;
use crate::judging::referee::answers::{Answer, Response};
use crate::judging::referee::reach::LONG_DELAY;
use crate::judging::trial::verdict::{Judgement, Verdict};
use crate::process::Run;
use crate::programs::Findings;
use std::sync::Arc;
use std::time::Duration;

/// An answer has no delay if it takes no more than this, beyond starting and reading.
const QUICK: Duration = Duration::from_millis(2);
/// What the reference may take to read and to answer each byte, on top of any wait.
const FOR_A_BYTE: Duration = Duration::from_micros(10);
const MOST_FOR_THE_LENGTH: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Case {
    /// Where the input came from.
    pub origin: Arc<str>,
    pub input: Arc<[u8]>,
    pub bulk: Bulk,
    pub question: Question,
}

impl Case {
    pub fn new(origin: &str, input: Arc<[u8]>, bulk: Bulk, question: Question) -> Self {
        Self { origin: origin.into(), input, bulk, question }
    }

    pub fn with(&self, question: Question) -> Self {
        Self { question, ..self.clone() }
    }

    /// The time that the reference gets after a `wait`.
    pub fn time_for(&self, wait: Duration) -> Duration {
        wait.saturating_add(self.time_for_its_length().min(MOST_FOR_THE_LENGTH))
    }

    fn time_for_its_length(&self) -> Duration {
        FOR_A_BYTE * self.input.len() as u32
    }
}

/// How the answer to a case is found.
#[derive(Clone)]
pub enum Question {
    /// It came with the input, or was found before.
    Answered(Answer),
    /// The reference, or whatever stands for it, is asked with this wait.
    Asked(Duration),
    /// The same, and the attempt is spared an input that is refused.
    Screened(Duration),
    /// The same, but the reference is asked only once the attempt has failed without an answer.
    AskedOnFailure(Duration),
    /// The reference is asked, and the attempt is not run.
    Probe(Duration),
    /// The input is beyond the reference's reach.
    Spared,
}

impl Question {
    /// `None` if the reference is not asked.
    pub fn wait(&self) -> Option<Duration> {
        match *self {
            Self::Answered(_) | Self::Spared => None,
            Self::Asked(wait)
            | Self::Screened(wait)
            | Self::AskedOnFailure(wait)
            | Self::Probe(wait) => Some(wait),
        }
    }
}

#[derive(Default)]
pub struct Trial {
    pub reference: Response,
    /// What the reference's own build with checks has found, if its answer accuses the attempt.
    pub reference_s_checks: Findings,
    /// `None` if the attempt was not run.
    pub judgement: Option<Judgement>,
    pub attempt_time: Duration,
    /// The part of that which the input cost the attempt.
    pub attempt_effort: Duration,
    pub doubt: Option<Doubt>,
}

impl Trial {
    pub fn answer(&self) -> &Answer {
        &self.reference.answer
    }

    /// Takes back whatever was said of the attempt's output.
    pub fn leave_unchecked(&mut self) {
        let run = self.judgement.take().map(|judgement| judgement.run);
        self.judgement =
            run.map(|run| Judgement { run, ..Judgement::new(Verdict::Unchecked, Vec::new()) });
    }

    /// What the reference took on a `case` beyond a quick answer.
    pub fn delay(&self, case: &Case) -> Duration {
        // A reference that is about as fast as the attempt holds nothing up.
        let allowance = (QUICK + case.time_for_its_length()).max(2 * self.attempt_effort);
        match self.answer() {
            Answer::OutOfReach => self.reference.effort.max(LONG_DELAY),
            _ => self.reference.effort.saturating_sub(allowance),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_failure)
    }

    /// Whether it failed by what it printed, and so might not have with another answer.
    pub fn has_failed_by_its_output(&self) -> bool {
        self.has_failed() && !self.verdict().is_some_and(Verdict::is_a_crash)
    }

    pub fn is_timeout(&self) -> bool {
        self.verdict() == Some(Verdict::TimeLimit)
    }

    /// Whether its output was found wrong by comparison with the answer, and not by a checker.
    pub fn is_wrong_by_comparison(&self) -> bool {
        self.judgement.as_ref().is_some_and(|judgement| judgement.difference.is_some())
    }

    pub fn time(&self) -> Duration {
        self.reference.time + self.attempt_time
    }

    pub fn run(&self) -> Option<&Run> {
        self.judgement.as_ref()?.run.as_ref()
    }

    /// `None` if the attempt was not run, or spoke only to an interactor.
    pub fn output(&self) -> Option<&[u8]> {
        Some(&self.run().filter(|run| run.conversation.is_none())?.stdout)
    }

    /// Lines that say what went wrong.
    pub fn details(&self) -> &[String] {
        self.judgement.as_ref().map_or(&[], |judgement| &judgement.details)
    }
}

/// Why a failure may not be what it seems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The attempt ran in a warm runner, where runs share a process.
    Warm,
    /// It ran in a fork. Its failure counts, but a fresh run tells more about it.
    Forked,
    /// Other processes may have slowed it.
    Crowded,
    /// The reference or the checker said something else the second time.
    Helper,
    /// The reference has a bug, such as an overflow, that its own checks can show.
    Reference,
}
