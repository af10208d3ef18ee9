//! An input to try, and what one try of it gave.

use super::answer::Answer;
use super::verdict::{Judgement, Verdict};
use crate::format::Bulk;
use crate::process::Run;
use crate::programs::Complaint;
use std::sync::Arc;
use std::time::Duration;

/// The wait that gives the reference its whole limit.
pub const PATIENT: Duration = Duration::MAX;
/// The wait for an input that is meant to be small. The reference's start comes on top of it.
pub const BRIEF: Duration = Duration::from_millis(100);
/// What the reference may take to read and to answer each byte, on top of any wait.
pub const FOR_A_BYTE: Duration = Duration::from_micros(10);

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
        wait.saturating_add(FOR_A_BYTE * self.input.len() as u32)
    }
}

/// How the answer to a case is found.
#[derive(Clone)]
pub enum Question {
    /// It came with the input, or was found before.
    Answered(Answer),
    /// The reference, or whatever stands for it, is asked first, with this wait.
    Asked(Duration),
    /// The same, but only once the attempt has failed without an answer.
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
            Self::Asked(wait) | Self::AskedOnFailure(wait) | Self::Probe(wait) => Some(wait),
            Self::Answered(_) | Self::Spared => None,
        }
    }
}

pub struct Trial {
    pub answer: Answer,
    /// `None` if the attempt was not run, as the input was refused or only a probe.
    pub judgement: Option<Judgement>,
    pub answer_time: Duration,
    /// The part of that which the input cost the reference, as far as can be told.
    pub effort: Duration,
    /// `None` if the reference was not asked, or that cannot be told.
    pub has_reference_read: Option<bool>,
    /// What the reference's own build with checks finds wrong, if its answer accuses the attempt.
    pub fault_of_the_reference: Option<Complaint>,
    pub attempt_time: Duration,
    /// The part of that which the input cost the attempt.
    pub attempt_effort: Duration,
    pub doubt: Option<Doubt>,
}

impl Trial {
    /// The same, as if the reference had given no answer.
    pub fn without_its_answer(self) -> Self {
        let unchecked = |judgement: Judgement| match judgement.verdict.is_a_crash() {
            true => judgement,
            false => {
                Judgement { run: judgement.run, ..Judgement::new(Verdict::Unchecked, Vec::new()) }
            }
        };
        let judgement = self.judgement.map(unchecked);
        Self { answer: Answer::OutOfReach, judgement, fault_of_the_reference: None, ..self }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_failure)
    }

    /// Whether it would not have failed with another answer.
    pub fn has_failed_by_its_answer(&self) -> bool {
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
        self.answer_time + self.attempt_time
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
