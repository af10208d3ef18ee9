//! Lets an attempt talk to an interactor, and says whose fault a bad ending is.

use super::checker::{testlib_files, Ruling};
use super::verdict::{tail, Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::{Conversation, Launch, Recording, Run, Wiring};
use crate::programs::{Bench, Program, Start};
use crate::text::find;
use std::time::Duration;

/// Python exits with 1 on any exception. These are slips of the interactor, whatever it was told.
const OWN_SLIPS: [&str; 7] = [
    "\nNameError",
    "\nUnboundLocalError",
    "\nAttributeError",
    "\nTypeError",
    "\nImportError",
    "\nModuleNotFoundError",
    "\nFileNotFoundError",
];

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
        let run = attempt.run_fresh(wait, &mut bench.runner, start, &[], wiring)?;
        if let Some(conversation) = &run.conversation {
            self.0.must_have_started(&conversation.partner)?;
        }
        Ok(Run { stdout: std::fs::read(&files[1]).unwrap_or_default(), ..run })
    }
}

impl Conversation {
    /// What the interactor holds against the attempt, or `None` if it accepts.
    pub fn objection(&self) -> Option<Judgement> {
        let run = &self.partner;
        let has_slipped = OWN_SLIPS.iter().any(|slip| find(&run.stderr, slip).is_some());
        let (verdict, headline) = match Ruling::of(run) {
            _ if self.course.was_partner_stopped => (
                Verdict::HelperFailed,
                "the interactor failed: it did not end, or took too much memory".to_owned(),
            ),
            Ruling::Accepts => return None,
            Ruling::Rejects | Ruling::GivesPoints if !has_slipped => {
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
