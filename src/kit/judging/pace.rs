//! Learns how far a reference can follow, from the times of its answers.
//!
//! An answer is *quick* if it took little more than the reference needs to start and to read. As
//! long as all are quick, any input is worth asking about. Once some are slow, inputs may go only
//! one step beyond those that were answered in good time, so timeouts are rare.

use super::answers::Answer;
use super::case::{Question, Trial};
use super::setback::{Cause, Setback, FAR, FEW_ITEMS};
use crate::format::Bulk;
use std::time::Duration;

/// A quick answer takes this much effort, and so much more for each byte of its input.
const QUICK: Duration = Duration::from_millis(2);
const FOR_A_BYTE: Duration = Duration::from_micros(10);
/// Less delay than this, over all the inputs of a size, may be chance.
const CHANCE: Duration = Duration::from_millis(30);
/// An answer that is slower than this is no base for a further step.
const BEARABLE: Duration = Duration::from_millis(60);
/// How long a small input waits for the reference, beyond the time that it needs for any input.
pub const BRIEF_PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq)]
pub enum Forecast {
    Quick,
    /// It will probably answer, but slowly.
    Slow,
    Beyond,
    /// So far beyond that growing will never reach it.
    FarBeyond,
}

#[derive(Default)]
pub struct Pace {
    /// The largest inputs that were quick, and the largest that were answered at all.
    quick: Vec<Bulk>,
    answered: Vec<Bulk>,
    setbacks: Vec<Setback>,
    /// The delays of all small inputs.
    pub lost: Duration,
}

impl Pace {
    /// `is_small` says that the input was not meant to reach the limits.
    pub fn note(&mut self, bulk: &Bulk, bytes: usize, is_small: bool, trial: &Trial) {
        let Some(delay) = delay_of(trial, bytes) else { return };
        let has_timed_out = matches!(trial.answer, Answer::OutOfReach);
        if !has_timed_out {
            keep_the_largest(&mut self.answered, bulk);
            // An input that got only a brief wait may just have needed a longer one.
            for setback in self.setbacks.iter_mut().filter(|setback| bulk.covers(&setback.bulk)) {
                setback.has_timed_out = false;
            }
        }
        if delay.is_zero() {
            keep_the_largest(&mut self.quick, bulk);
            for setback in self.setbacks.iter_mut().filter(|setback| setback.bears_on(bulk)) {
                setback.delay = setback.delay.saturating_sub(QUICK);
            }
            self.setbacks.retain(|setback| !setback.delay.is_zero());
        } else {
            let cause = Cause::of(bulk, &self.quick);
            self.setbacks.push(Setback { bulk: bulk.clone(), delay, has_timed_out, cause });
            self.lost += if is_small { delay } else { Duration::ZERO };
        }
    }

    /// Whether the reference has been slow on inputs that are not far larger than this many items.
    pub fn is_wary(&self, items: u64) -> bool {
        self.is_beyond_chance(|setback| setback.bulk.all_items() / FAR <= items)
    }

    fn is_beyond_chance(&self, counts: impl Fn(&&Setback) -> bool) -> bool {
        self.setbacks.iter().filter(counts).map(|setback| setback.delay).sum::<Duration>() > CHANCE
    }

    pub fn forecast(&self, bulk: &Bulk) -> Forecast {
        if !self.is_wary(bulk.all_items()) {
            return Forecast::Quick;
        }
        let do_values_matter = self.setbacks.iter().any(|setback| setback.cause == Cause::Values);
        let is_near = |known: &Bulk| bulk.is_one_step_from(known, do_values_matter);
        let is_bearable = |setback: &Setback| setback.delay < BEARABLE;
        let may_be_passing =
            |setback: &Setback| setback.delay < BRIEF_PATIENCE || setback.cause == Cause::Unclear;
        let warnings = || self.setbacks.iter().filter(|setback| setback.bears_on(bulk));

        let is_near_quick = self.quick.iter().any(is_near);
        let is_near_bearable =
            || self.setbacks.iter().any(|it| is_bearable(it) && is_near(&it.bulk));
        let is_a_small_step =
            || warnings().all(is_bearable) && (is_near_quick || is_near_bearable());
        let is_known_ground = || warnings().all(may_be_passing) && self.has_answered(bulk);
        if is_near_quick && warnings().next().is_none() {
            Forecast::Quick
        } else if is_a_small_step() || is_known_ground() {
            Forecast::Slow
        } else if self.is_far_above_all_answers(bulk) {
            Forecast::FarBeyond
        } else {
            Forecast::Beyond
        }
    }

    fn has_answered(&self, bulk: &Bulk) -> bool {
        self.answered.iter().any(|answered| answered.covers(bulk))
    }

    fn is_far_above_all_answers(&self, bulk: &Bulk) -> bool {
        let most = |measure: fn(&Bulk) -> u64| self.answered.iter().map(measure).max().unwrap_or(0);
        let is_far_in = |measure: fn(&Bulk) -> u64| measure(bulk) / FAR > most(measure);
        is_far_in(Bulk::all_items) || is_far_in(Bulk::greatest_value)
    }

    /// The question for a small input that is within reach.
    pub fn brief_question(&self) -> Question {
        if self.answered.is_empty() {
            Question::PATIENT
        } else {
            Question::Asked(BRIEF_PATIENCE)
        }
    }

    /// The question for an input that must be run, whatever the reference makes of it.
    pub fn patient_question(&self, bulk: &Bulk) -> Question {
        if self.is_hopeless(bulk) {
            Question::Spared
        } else {
            Question::PATIENT
        }
    }

    /// One timeout at a size settles nothing. Two do, and so does one at a far smaller size.
    fn is_hopeless(&self, bulk: &Bulk) -> bool {
        let timeouts = || self.setbacks.iter().filter(|it| it.has_timed_out && it.is_like(bulk));
        let is_settled = timeouts().count() >= 2 || timeouts().any(|it| it.is_far_below(bulk));
        is_settled && !self.has_answered(bulk)
    }

    /// Whether the reference has had no more than a brief wait for any input like this one.
    pub fn may_only_need_patience(&self, bulk: &Bulk) -> bool {
        let had_long = |it: &Setback| it.has_timed_out && it.delay > 3 * BRIEF_PATIENCE;
        !self.setbacks.iter().any(|it| had_long(it) && it.is_like(bulk))
    }

    /// The question for a large input of a hunt, which has better uses for its time than to wait. A
    /// reference that has been slow gets the `wait_left` at most, and only a brief chance if it is
    /// bound to need more.
    pub fn large_question(&self, bulk: &Bulk, wait_left: Duration) -> Question {
        let forecast = self.forecast(bulk);
        if forecast == Forecast::Quick {
            return self.patient_question(bulk);
        }
        let needs_more = !self.has_answered(bulk)
            && self.is_beyond_chance(|setback| setback.rules_out(bulk, wait_left));
        let has_had_its_chance = forecast == Forecast::FarBeyond
            && self.setbacks.iter().any(|setback| setback.has_timed_out);
        if self.is_hopeless(bulk) || wait_left.is_zero() || (needs_more && has_had_its_chance) {
            Question::Spared
        } else if needs_more {
            Question::Asked(BRIEF_PATIENCE)
        } else {
            Question::Asked(wait_left.max(BRIEF_PATIENCE))
        }
    }

    /// The most tests that a quick input has had.
    pub fn most_tests(&self) -> u64 {
        self.quick.iter().map(|quick| quick.tests).max().unwrap_or(1)
    }

    /// If the reference is slow on large values: the greatest that it has been quick on.
    pub fn value_reach(&self) -> Option<u64> {
        // At the edge of its reach in sizes it is a little slow on some values and not on others.
        let is_by_values = |Setback { bulk, delay, cause, .. }: &Setback| {
            *cause != Cause::Sizes && *delay > CHANCE && bulk.all_items() < FEW_ITEMS
        };
        let greatest = self.quick.iter().map(Bulk::greatest_value).max()?;
        (greatest > 0 && self.setbacks.iter().any(is_by_values)).then_some(greatest)
    }

    /// If the reference is slow on a few items: the greatest size that it has been quick on.
    pub fn size_reach(&self) -> Option<u64> {
        let is_a_brute_force =
            self.is_wary(FEW_ITEMS / FAR) && self.quick.iter().all(|quick| quick.items < FEW_ITEMS);
        // Rows that look like tests may be the list.
        let size =
            |quick: &Bulk| if quick.sizes.is_empty() { quick.tests } else { quick.greatest_size() };
        self.quick.iter().map(size).filter(|&size| is_a_brute_force && size < FEW_ITEMS / 4).max()
    }
}

/// What an answer took beyond a quick one. `None` for a refusal, which may come before any work.
fn delay_of(trial: &Trial, bytes: usize) -> Option<Duration> {
    // A reference that is about as fast as the attempt holds nothing up.
    let like_the_attempt = 2 * trial.attempt_time.saturating_sub(2 * QUICK);
    let allowance = (QUICK + FOR_A_BYTE * bytes as u32).max(like_the_attempt);
    match trial.answer {
        Answer::OutOfReach => Some(trial.answer_time.max(BRIEF_PATIENCE)),
        Answer::Known(_) | Answer::Missing | Answer::Unknown => {
            Some(trial.effort.saturating_sub(allowance))
        }
        Answer::Refused(_) | Answer::Illegal(_) => None,
    }
}

fn keep_the_largest(largest: &mut Vec<Bulk>, bulk: &Bulk) {
    if !largest.iter().any(|known| known.covers(bulk)) {
        largest.retain(|known| !bulk.covers(known));
        largest.push(bulk.clone());
    }
}
