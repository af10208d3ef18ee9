//! An input to try, and what one try of it gave.

use super::answers::Answer;
use super::verdict::{Judgement, Verdict};
use crate::process::Run;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Case {
    pub input: Arc<[u8]>,
    pub question: Question,
}

/// How the answer to a case is found.
#[derive(Clone)]
pub enum Question {
    /// It came with the input, or was found before.
    Answered(Answer),
    /// The reference, or whatever stands for it, is asked first, and gets this long.
    Asked(Duration),
    /// The same, but only once the attempt has failed without an answer.
    AskedOnFailure(Duration),
    /// The reference is too slow for such an input.
    Spared,
}

impl Question {
    /// The reference gets its whole limit.
    pub const PATIENT: Self = Self::Asked(Duration::MAX);
}

pub struct Trial {
    pub answer: Answer,
    /// `None` if the attempt was not run, as the input was refused.
    pub judgement: Option<Judgement>,
    pub answer_time: Duration,
    /// The part of that which the input cost the reference, as far as can be told.
    pub effort: Duration,
    /// `None` if the reference was not asked, or that cannot be told.
    pub has_reference_read: Option<bool>,
    pub attempt_time: Duration,
    pub doubt: Option<Doubt>,
}

impl Trial {
    pub fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().map(|judgement| judgement.verdict)
    }

    pub fn has_failed(&self) -> bool {
        self.verdict().is_some_and(Verdict::is_failure)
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

/// Why a failure that was seen only once proves nothing against the attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The attempt ran in a warm runner.
    Warm,
    /// Other processes may have slowed it.
    Crowded,
    /// The reference or the checker said something else the second time.
    Helper,
}
