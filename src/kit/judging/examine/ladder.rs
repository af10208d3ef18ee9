//! Inputs that only the reference is given, to learn its reach before it can accuse anybody.

use super::settle::Examiner;
use crate::cli::Fallible;
use crate::dice::Size;
use crate::format::generate::Aim;
use crate::format::Bulk;
use crate::judging::referee::reach::{step, ENOUGH_INPUTS};
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Question, Trial};
use std::time::Duration;

/// At one of these sizes a shift by n, by 2n, by n * n or by the pairs of n is slow, and has not
/// wrapped yet. The last two show that a reference is polynomial.
const RUNGS: [u64; 7] = [3, 5, 8, 14, 28, 64, 256];
const FIRST_POLYNOMIAL_RUNG: usize = 5;
/// Those two are left out after an input as long as this.
const LONG_RUNG_BYTES: usize = 2 << 10;

impl Examiner<'_> {
    /// Asks about ever larger inputs, with this `wait` for each, until one goes unanswered. It goes
    /// by the rungs while the answers are quick, and then step by step.
    pub fn climb(&mut self, wait: Duration) -> Fallible {
        let (mut size, mut below) = (RUNGS[0], Bulk::default());
        while let Some(case) = self.probe_of(Aim::Capped(size), size, wait) {
            // The values of a list grow with the ladder, and do not keep it going.
            let has_grown =
                !below.has_the_sizes_of(&case.bulk) || case.bulk.greatest_value() == size;
            if !has_grown && self.ledger.reach.has_a_wall() {
                break;
            }
            let bytes = case.input.len();
            let trial = self.probe(&case)?;
            self.ledger.reach.is_known_to_print = !matches!(trial.answer, Answer::OutOfReach);
            let rungs =
                if bytes > LONG_RUNG_BYTES { &RUNGS[..FIRST_POLYNOMIAL_RUNG] } else { &RUNGS };
            size = match rungs.iter().find(|&&rung| rung > size) {
                _ if matches!(trial.answer, Answer::OutOfReach) => break,
                _ if self.ledger.reach.has_a_wall() && trial.answer.known().is_some() => step(size),
                Some(&rung) => rung,
                None => break,
            };
            below = case.bulk;
        }
        Ok(())
    }

    /// Asks about small inputs, until it is plain whether the reference refuses those too.
    pub(super) fn sound_out(&mut self, wait: Duration) -> Fallible {
        for seed in 0..2 * ENOUGH_INPUTS as u64 {
            let aim = if seed % 3 > 0 {
                Aim::Tiny
            } else {
                Aim::Varied { counts: Size(1), values: Size::FULL }
            };
            match self.probe_of(aim, seed, wait) {
                Some(case) if !self.ledger.reach.has_heard_enough() => drop(self.probe(&case)?),
                _ => break,
            }
        }
        Ok(())
    }

    /// `None` unless there is a reference and a format.
    fn probe_of(&self, aim: Aim, seed: u64, wait: Duration) -> Option<Case> {
        let rules = self.task.rules.as_ref().filter(|_| self.ledger.has_a_reference)?;
        let made = rules.generate(seed, aim).ok()?;
        Some(Case::new(aim.origin(), made.text.into(), made.bulk, Question::Probe(wait)))
    }

    pub fn probe(&mut self, case: &Case) -> Fallible<Trial> {
        let trial = self.workers.try_at_once(case.clone())?;
        self.believed(case, trial)
    }
}
