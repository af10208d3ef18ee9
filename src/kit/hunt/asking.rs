//! Decides for each input of a hunt whether the reference is asked, and how long it is waited for.

use super::queue::{Input, Queue};
use super::schedule::InputKind;
use crate::format::Bulk;
use crate::judging::case::Question;
use crate::judging::pace::Forecast;

/// The share of the time that may go to waiting for a reference that is slow on small inputs.
const SLOW_SHARE: f64 = 0.12;
/// One in so many small inputs that are far beyond the reference is run all the same, for crashes.
const UNCHECKED_ONE_IN: usize = 16;

impl Queue<'_> {
    /// Whether the reference's slow answers to small inputs take too much time from the others.
    pub fn is_losing_time(&self) -> bool {
        let all_time = self.workers.elapsed() * self.workers.jobs() as u32;
        self.pace.lost > all_time.mul_f64(SLOW_SHARE) && self.dry_rounds == 0
    }

    /// Whether the reference is to be asked about a small input.
    pub fn is_within_reach(&self, bulk: &Bulk) -> bool {
        match self.pace.forecast(bulk) {
            Forecast::Quick => true,
            Forecast::Slow => self.waiting_slow.is_none() && !self.is_losing_time(),
            Forecast::Beyond | Forecast::FarBeyond => false,
        }
    }

    /// `None` if the input is better left for later, when the reach may have grown.
    pub fn question(&self, Input { kind, answer, bulk, .. }: &Input) -> Option<Question> {
        let is_far = || self.pace.forecast(bulk) == Forecast::FarBeyond;
        let is_sampled = || self.seen.count() % UNCHECKED_ONE_IN == 0;
        let question = match (answer, kind) {
            (Some(answer), _) => Question::Answered(answer.clone()),
            (None, InputKind::Given) => self.pace.patient_question(bulk),
            (None, InputKind::Large) => self.pace.large_question(bulk, self.wait_left),
            _ if self.is_within_reach(bulk) => self.pace.brief_question(),
            (None, InputKind::Tiny)
                if self.dry_rounds >= 2 && self.pace.may_only_need_patience(bulk) =>
            {
                Question::PATIENT
            }
            (None, InputKind::Middling) if is_far() => Question::Spared,
            (None, InputKind::Wide) if is_sampled() && is_far() => Question::Spared,
            _ => return None,
        };
        // One crash that has no answer is enough, as each takes the reference's whole limit.
        Some(question).filter(|question| {
            !matches!(question, Question::Spared) || self.ledger.finding().is_none()
        })
    }
}
