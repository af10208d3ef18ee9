//! The attempt, with the checker and the interactor that judge it.

use super::case::Doubt;
use super::checker::Checker;
use super::interactor::{Brief, Interactor};
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::judging::compare::Strictness;
use crate::process::Run;
use crate::programs::{Bench, Checked, Program, Start};
use crate::text::with_crlf;
use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

pub struct Judge {
    pub attempt: Program,
    pub checked: Arc<Checked>,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether the attempt gets CRLF. Every other program gets LF.
    pub gives_crlf: bool,
    pub strictness: Strictness,
    pub ignores_case: bool,
}

impl Judge {
    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.gives_crlf {
            true => with_crlf(input).into(),
            false => input.into(),
        }
    }

    pub fn doubt(&self, judgement: &Judgement) -> Option<Doubt> {
        let run = judgement.run.as_ref()?;
        // A timeout with the processor to spare may be the machine's doing.
        let was_idle = run.usage.processor_time < Some(self.attempt.limits.time * 3 / 4);
        let may_be_crowded = judgement.verdict == Verdict::TimeLimit && was_idle;
        let warm = if self.attempt.has_a_faithful_runner() { Doubt::Forked } else { Doubt::Warm };
        run.is_warm.then_some(warm).or(may_be_crowded.then_some(Doubt::Crowded))
    }

    /// Runs the attempt, or its build with checks, in the way that the problem wants.
    pub fn run(
        &self,
        program: &Program,
        bench: &mut Bench,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        if let Some(interactor) = &self.interactor {
            return interactor.talk_to(program, bench, start, wait, brief);
        }
        let run = program.run_within(wait, bench, start, &[], &self.as_given(brief.input))?;
        // What it prints is no part of an answer that belongs in a file.
        let stdout = if self.output_name().is_some() {
            run.output_file.clone().unwrap_or_default()
        } else {
            run.stdout
        };
        Ok(Run { stdout, ..run })
    }

    pub(super) fn output_name(&self) -> Option<&OsString> {
        self.attempt.files.output.as_ref()
    }
}
