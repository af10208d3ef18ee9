//! Lets an attempt talk to an interactor, and says whose fault a bad ending is.

use super::checker::{are_alike, testlib_files, HelperExit};
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::{Conversation, FalseStart, Launch, Recording, Run, Wiring};
use crate::programs::{Cause, Program, Start, Worker};
use crate::text::tail;
use std::time::Duration;

/// How long an interactor is watched when it runs alone.
const ALONE: Duration = Duration::from_millis(200);

pub struct Interactor(pub Program);

/// What an interactor is told, and how it is heard.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
    pub recording: Recording,
}

impl Interactor {
    /// The run's output is what the interactor has written to its own file.
    pub fn talk_to(
        &self,
        attempt: &Program,
        worker: &mut Worker,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        let files = testlib_files(worker, [brief.input, b"", brief.answer.unwrap_or_default()])?;
        let command = self.0.words(&files)?;
        let partner = Launch::new(&command, self.0.limits_within(Duration::MAX));
        let wiring = Wiring::Conversation { partner, recording: brief.recording };
        let mut run = attempt.run_fresh(wait, &mut worker.runner, start, &[], wiring)?;
        run.stdout = std::fs::read(&files[1]).unwrap_or_default();
        if let Some(conversation) = &mut run.conversation {
            self.0.must_have_started(&conversation.partner)?;
            if !conversation.partner.has_succeeded() && !conversation.course.was_partner_stopped {
                conversation.false_start = self.false_start(worker, brief)?;
            }
        }
        Ok(run)
    }

    /// Nobody listens in on a conversation, so a run alone shows whether it begins one.
    fn false_start(&self, worker: &mut Worker, brief: Brief) -> Fallible<Option<FalseStart>> {
        let mut alone = |answer| {
            let files = testlib_files(worker, [brief.input, b"", answer])?;
            self.0.run_within(ALONE, worker, Start::Fresh, &files, b"\n")
        };
        let run = alone(brief.answer.unwrap_or_default())?;
        let has_failed = !run.has_succeeded() && !run.has_timed_out;
        if !has_failed || !run.stdout.is_empty() || run.has_read_input != Some(false) {
            return Ok(None);
        }
        // If it ends in another way with any text for the answer, that is what it has missed.
        let needs_the_answer = brief.answer.is_none() && !are_alike(&alone(brief.input)?, &run);
        Ok(Some(if needs_the_answer { FalseStart::ForWantOfAnAnswer } else { FalseStart::Broken }))
    }
}

/// A malformed line of the attempt's may make an interactor die as it parses that.
fn exit_of(run: &Run) -> HelperExit {
    HelperExit::of(run, &[Cause::Parsing])
}

impl Conversation {
    /// What the interactor holds against the attempt, or `None` if it accepts.
    pub fn objection(&self) -> Option<Judgement> {
        let run = &self.partner;
        let (verdict, headline) = match exit_of(run) {
            _ if self.course.was_partner_stopped => (
                Verdict::HelperFailed,
                "the interactor failed: it did not end, or took too much memory".to_owned(),
            ),
            HelperExit::Accepts => return None,
            // It has seen nothing of the attempt.
            _ if self.false_start == Some(FalseStart::ForWantOfAnAnswer) => {
                (Verdict::Unchecked, "the interactor cannot begin without an answer".to_owned())
            }
            HelperExit::Rejects | HelperExit::GivesPoints if self.false_start.is_some() => (
                Verdict::HelperFailed,
                format!("the interactor failed ({}) before it read or wrote a byte", run.ending()),
            ),
            HelperExit::Rejects | HelperExit::GivesPoints => {
                (Verdict::WrongAnswer, "the interactor rejects it".to_owned())
            }
            _ => (Verdict::HelperFailed, format!("the interactor failed ({})", run.ending())),
        };
        Some(Judgement::new(verdict, [vec![headline], self.last_words()].concat()))
    }

    pub fn last_words(&self) -> Vec<String> {
        tail("interactor", &self.partner.stderr)
    }
}
