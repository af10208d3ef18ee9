//! Learns the reference's reach: from each of its answers, and from inputs that only it is given.

use super::case::{Case, Question, Trial};
use super::settle::Examiner;
use crate::cli::terminal::Progress;
use crate::cli::Fallible;
use crate::dice::Size;
use crate::format::generate::Aim;
use crate::judging::referee::answers::Answer;
use crate::judging::referee::ladder::{self, Rung};
use crate::judging::referee::reach::{BRIEF, ENOUGH_INPUTS, PATIENT};
use crate::programs::Findings;
use std::mem::replace;

impl Examiner<'_> {
    /// Comes before the first question to the reference.
    pub fn take_a_first_look(&mut self) -> Fallible {
        let can_climb = self.ledger.has_a_reference && self.task.rules.is_some();
        if can_climb && !replace(&mut self.ledger.reach.has_a_ladder, true) {
            ladder::first_look(&mut |aim| self.probe(aim, 0))?;
        }
        self.survey_if_slow()
    }

    /// A reference that is never slow is spared the ladder.
    pub fn survey_if_slow(&mut self) -> Fallible {
        let reach = &self.ledger.reach;
        if reach.has_a_ladder && reach.has_been_slow && !reach.is_surveyed {
            let _progress = Progress::of("finding how far the reference reaches");
            let bounds = self.ledger.legend.bounds();
            let caps = ladder::survey(&bounds, &mut |aim| self.probe(aim, 0))?;
            self.ledger.reach.hold_to(caps, &bounds);
        }
        Ok(())
    }

    /// Asks about small inputs, until it is plain whether the reference refuses those too.
    fn sound_out(&mut self) -> Fallible {
        let aims = [
            Aim::Varied { counts: Size(1), values: Size::FULL },
            Aim::Tiny,
            Aim::Huddled,
            Aim::Tiny,
        ];
        for (seed, aim) in (0..2 * ENOUGH_INPUTS as u64).zip(aims.into_iter().cycle()) {
            if self.ledger.reach.has_heard_enough() || self.probe(aim, seed)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn probe(&mut self, aim: Aim, seed: u64) -> Fallible<Option<Rung>> {
        let made = self.task.rules.as_ref().and_then(|rules| rules.generate(seed, aim).ok());
        let Some(made) = made else { return Ok(None) };
        let case = Case::new(aim.origin(), made.text.into(), made.bulk, Question::Probe(BRIEF));
        self.has_rerun = true;
        let trial = self.workers.try_at_once(case.clone())?;
        let trial = self.taught(&case, trial, None)?.0;
        Ok(Some(Rung {
            bytes: case.input.len(),
            is_out_of_reach: matches!(trial.answer(), Answer::OutOfReach),
            effort: trial.reference.effort,
            delay: trial.delay(&case),
        }))
    }

    /// Teaches the reach a trial, and tells whether to take the reference at its word.
    fn taught(
        &mut self,
        case: &Case,
        mut trial: Trial,
        right: Option<&[u8]>,
    ) -> Fallible<(Trial, bool)> {
        let Some(wait) = case.question.wait() else { return Ok((trial, true)) };
        if wait != PATIENT && self.ledger.reach.is_surprised_by(&case.bulk, trial.delay(case)) {
            self.has_rerun = true;
            let again = self.workers.try_at_once(case.clone())?;
            match (again.reference.effort < trial.reference.effort / 2, trial.has_failed()) {
                // The machine had stalled, which tells nothing of the reach.
                (true, true) => return Ok((trial, true)),
                (true, false) => trial = again,
                (false, _) => {}
            }
        }
        if trial.answer().is_a_refusal()
            && wait == PATIENT
            && !replace(&mut self.has_sounded_out, true)
        {
            self.sound_out()?;
        }
        self.ledger.has_reference_read =
            self.ledger.has_reference_read.max(trial.reference.has_read_input);
        let (reach, bulk) = (&mut self.ledger.reach, &case.bulk);
        let rival = right.or(trial.output().filter(|_| trial.has_failed()));
        if trial.answer().known().is_some_and(|answer| reach.is_cut_short(bulk, answer, rival)) {
            reach.has_fallen_silent = true;
            return Ok((trial, false));
        }
        // A shift by the size of so large an input is a loop over masks that has met its reach.
        let has_wrapped =
            trial.reference_s_checks.complaints.iter().any(|it| it.what.contains("shift"));
        if has_wrapped
            && bulk.sizes().iter().map(|&size| size as f64).product::<f64>() >= i32::BITS.into()
        {
            return Ok((trial, false));
        }
        reach.note(bulk, trial.answer(), wait, trial.delay(case));
        let is_past_its_limit = trial.answer().is_a_refusal() && reach.has_a_limit();
        Ok((trial, !is_past_its_limit))
    }

    /// Teaches the reach a trial, and gives that back without any answer that is not believed. An
    /// answer that contradicts a sample comes with the `right` one.
    pub fn believed(&mut self, case: &Case, trial: Trial, right: Option<&[u8]>) -> Fallible<Trial> {
        let (mut trial, is_believed) = self.taught(case, trial, right)?;
        let was_only_screened =
            matches!(case.question, Question::Screened(_)) && trial.judgement.is_none();
        if is_believed || was_only_screened {
            return Ok(trial);
        }
        let had_an_answer = trial.answer().known().is_some();
        if had_an_answer && trial.has_failed_by_its_output() && !trial.is_wrong_by_comparison() {
            // The checker or the interactor may object without an answer too.
            return self.rerun(case.with(Question::Answered(Answer::OutOfReach)));
        } else if trial.is_wrong_by_comparison() || !trial.has_failed() {
            trial.leave_unchecked();
        }
        (trial.reference.answer, trial.reference_s_checks) =
            (Answer::OutOfReach, Findings::default());
        Ok(trial)
    }
}
