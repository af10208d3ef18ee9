//! One try of an input. The attempt may be given an answer, and never asks for one.

pub mod case;
pub mod checker;
pub mod clues;
pub mod interactor;
pub mod judge;
pub mod trying;
pub mod verdict;

use super::reference::{Answer, Response};
use crate::process::Run;
use crate::programs::Findings;
use std::time::Duration;
use verdict::{Judgement, Verdict};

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
    pub caveat: Option<Caveat>,
}

impl Trial {
    pub fn answer(&self) -> &Answer {
        &self.reference.answer
    }

    /// A reference that is about as fast as the attempt holds nothing up.
    pub fn allowance(&self) -> Duration {
        2 * self.attempt_effort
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

/// Why a failure needs a fresh run on its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caveat {
    /// The attempt ran in a warm runner, where runs share a process.
    Warm,
    /// It ran in a fork. Its failure counts, but a fresh run tells more about it.
    Forked,
    /// Other processes may have slowed it.
    Crowded,
}
