//! Lets an attempt talk to an interactor, and says whose fault a bad ending is.

use super::checker::{testlib_files, Ruling};
use super::verdict::{tail, Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::{Conversation, Launch, Recording, Run, Wiring};
use crate::programs::{Bench, Cause, Program, Start};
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
        bench: &mut Bench,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        let files = testlib_files(bench, [brief.input, b"", brief.answer.unwrap_or_default()])?;
        let command = self.0.words(&files)?;
        let partner = Launch::new(&command, self.0.limits_within(Duration::MAX));
        let wiring = Wiring::Conversation { partner, recording: brief.recording };
        let mut run = attempt.run_fresh(wait, &mut bench.runner, start, &[], wiring)?;
        run.stdout = std::fs::read(&files[1]).unwrap_or_default();
        if let Some(conversation) = &mut run.conversation {
            self.0.must_have_started(&conversation.partner)?;
            if ruling(&conversation.partner) == Ruling::Rejects {
                // Nobody listens in on a conversation, so a run alone shows whether it begins one.
                let alone = self.0.run_within(ALONE, bench, Start::Fresh, &files, b"\n")?;
                conversation.has_partner_never_begun = ruling(&alone) == Ruling::Rejects
                    && alone.stdout.is_empty()
                    && alone.has_read_input == Some(false);
            }
        }
        Ok(run)
    }
}

/// A malformed line of the attempt's may make an interactor die as it parses that.
fn ruling(run: &Run) -> Ruling {
    Ruling::of(run, &[Cause::Parsing])
}

impl Conversation {
    /// What the interactor holds against the attempt, or `None` if it accepts.
    pub fn objection(&self) -> Option<Judgement> {
        let run = &self.partner;
        let (verdict, headline) = match ruling(run) {
            _ if self.course.was_partner_stopped => (
                Verdict::HelperFailed,
                "the interactor failed: it did not end, or took too much memory".to_owned(),
            ),
            Ruling::Accepts => return None,
            Ruling::Rejects | Ruling::GivesPoints if self.has_partner_never_begun => (
                Verdict::HelperFailed,
                format!("the interactor failed ({}) before it read or wrote a byte", run.ending()),
            ),
            Ruling::Rejects | Ruling::GivesPoints => {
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
