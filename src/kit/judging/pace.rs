//! Learns how far a reference can follow, from the times of its answers.
//!
//! An answer is *quick* if it took little more than the reference needs to start and to read. As
//! long as all are quick, any input is worth asking about. Once some are slow, inputs may go only
//! one step beyond those that were answered in good time, so timeouts are rare.

use super::answers::Answer;
use super::case::{Question, Tried};
use crate::format::Bulk;
use std::time::Duration;

/// A quick answer takes this much effort, and so much more for each byte of its input.
const QUICK: Duration = Duration::from_millis(2);
const FOR_A_BYTE: Duration = Duration::from_micros(10);
/// Less delay than this, over all the inputs of a size, may be chance.
const CHANCE: Duration = Duration::from_millis(30);
/// An answer that is slower than this is no base for a further step.
const BEARABLE: Duration = Duration::from_millis(60);
/// Short of a large input, the reference gets a few times as long as it has needed, and at least this.
pub const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// A reference that is too slow for an input is taken to be hopeless at so many times the size.
const HOPELESS: u64 = 8;
/// Only a brute force is slow for so few items.
const FEW_ITEMS: u64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Forecast {
    Quick,
    /// It will probably answer, but slowly.
    Slow,
    Beyond,
    /// So far beyond that growing will never reach it.
    FarBeyond,
}

/// An input on which the reference was slow.
struct Slow {
    bulk: Bulk,
    /// What it took beyond a quick answer. Each quick answer to an input as large takes some off.
    delay: Duration,
    has_timed_out: bool,
    /// Whether its values are to blame, as a larger input was quick.
    is_by_values: bool,
}

#[derive(Default)]
pub struct Pace {
    /// The largest inputs that were quick, and the largest that were answered at all.
    quick: Vec<Bulk>,
    answered: Vec<Bulk>,
    slow: Vec<Slow>,
    /// The most effort that a small input's answer has taken.
    slowest: Option<Duration>,
    /// The delays of all small inputs.
    pub lost: Duration,
}

impl Pace {
    /// `is_small` says that the input was not meant to reach the limits.
    pub fn note(&mut self, bulk: &Bulk, bytes: usize, is_small: bool, tried: &Tried) {
        let has_timed_out = matches!(tried.answer, Answer::OutOfReach);
        // A reference that is about as fast as the attempt holds nothing up.
        let like_the_attempt = 2 * tried.attempt_time.saturating_sub(2 * QUICK);
        let allowance = (QUICK + FOR_A_BYTE * bytes as u32).max(like_the_attempt);
        let delay = match tried.answer {
            Answer::OutOfReach => tried.answer_time.max(LEAST_PATIENCE),
            Answer::Known(_) | Answer::Missing | Answer::Unknown => {
                tried.effort.saturating_sub(allowance)
            }
            // A refusal may come before any work.
            Answer::Refused(_) | Answer::Illegal(_) => return,
        };
        if !has_timed_out {
            keep_the_largest(&mut self.answered, bulk);
            self.slowest = self.slowest.max(is_small.then_some(tried.effort));
        }
        if delay.is_zero() {
            keep_the_largest(&mut self.quick, bulk);
            self.slow.retain_mut(|slow| {
                slow.delay = slow.delay.saturating_sub(if slow.is_below(bulk) {
                    QUICK
                } else {
                    Duration::ZERO
                });
                !slow.delay.is_zero()
            });
        } else {
            let is_by_values = self.quick.iter().any(|quick| has_the_shape_of(quick, bulk))
                && !self.quick.iter().any(|quick| covers(quick, bulk));
            self.slow.push(Slow { bulk: bulk.clone(), delay, has_timed_out, is_by_values });
            self.lost += if is_small { delay } else { Duration::ZERO };
        }
    }

    /// Whether the reference has been slow on inputs of about this many items.
    pub fn is_wary(&self, items: u64) -> bool {
        let near = self.slow.iter().filter(|slow| slow.bulk.all_items() / HOPELESS <= items);
        near.map(|slow| slow.delay).sum::<Duration>() > CHANCE
    }

    pub fn forecast(&self, bulk: &Bulk) -> Forecast {
        if !self.is_wary(bulk.all_items()) {
            return Forecast::Quick;
        }
        let do_values_matter = self.slow.iter().any(|slow| slow.is_by_values);
        let is_near = |known: &Bulk| is_one_step_from(known, bulk, do_values_matter);
        let is_near_quick = self.quick.iter().any(is_near);
        let worst =
            self.slow.iter().filter(|slow| slow.is_below(bulk)).map(|slow| slow.delay).max();
        let is_known = || self.answered.iter().any(|answered| covers(answered, bulk));
        let is_near_bearable =
            || self.slow.iter().any(|slow| slow.delay < BEARABLE && is_near(&slow.bulk));
        match worst {
            None if is_near_quick => Forecast::Quick,
            Some(delay) if delay < LEAST_PATIENCE && is_known() => Forecast::Slow,
            _ if worst < Some(BEARABLE) && (is_near_quick || is_near_bearable()) => Forecast::Slow,
            _ if self.is_far(bulk) => Forecast::FarBeyond,
            _ => Forecast::Beyond,
        }
    }

    fn is_far(&self, bulk: &Bulk) -> bool {
        let most = |measure: fn(&Bulk) -> u64| self.answered.iter().map(measure).max().unwrap_or(0);
        let is_far_in = |measure: fn(&Bulk) -> u64| measure(bulk) / HOPELESS > most(measure);
        is_far_in(Bulk::all_items) || is_far_in(Bulk::greatest_value)
    }

    /// The question for a small input that is within reach.
    pub fn brief_question(&self) -> Question {
        Question::Asked(self.slowest.map_or(Duration::MAX, |time| LEAST_PATIENCE.max(3 * time)))
    }

    /// The question for an input that must be run, whatever the reference makes of it. One timeout
    /// at a size settles nothing. Two do, and so does one at a far smaller size.
    pub fn patient_question(&self, bulk: &Bulk) -> Question {
        let timeouts = || self.slow.iter().filter(|slow| slow.has_timed_out && slow.is_like(bulk));
        let is_hopeless = timeouts().count() >= 2 || timeouts().any(|slow| slow.is_far_below(bulk));
        match is_hopeless && !self.answered.iter().any(|answered| covers(answered, bulk)) {
            true => Question::Spared,
            false => Question::PATIENT,
        }
    }

    /// The same, but a reference that was slow on far smaller inputs gets only one brief chance.
    pub fn large_question(&self, bulk: &Bulk) -> Question {
        let far_smaller = self
            .slow
            .iter()
            .filter(|slow| slow.bulk.all_items() < FEW_ITEMS && slow.is_far_below(bulk));
        let is_a_brute_force = far_smaller.map(|slow| slow.delay).sum::<Duration>() > CHANCE;
        match self.patient_question(bulk) {
            _ if is_a_brute_force
                && self.slow.iter().any(|slow| slow.has_timed_out)
                && self.forecast(bulk) == Forecast::FarBeyond =>
            {
                Question::Spared
            }
            Question::Asked(_) if is_a_brute_force => self.brief_question(),
            question => question,
        }
    }

    /// The most tests that a quick input has had.
    pub fn most_tests(&self) -> u64 {
        self.quick.iter().map(|quick| quick.tests).max().unwrap_or(1)
    }

    /// If the reference is slow on a few items: the greatest size that it has been quick on.
    pub fn brute_force_reach(&self) -> Option<u64> {
        let is_a_brute_force = self.is_wary(FEW_ITEMS / HOPELESS)
            && self.quick.iter().all(|quick| quick.items < FEW_ITEMS);
        // Rows that look like tests may be the list.
        let size =
            |quick: &Bulk| if quick.sizes.is_empty() { quick.tests } else { quick.greatest_size() };
        self.quick.iter().map(size).filter(|&size| is_a_brute_force && size < FEW_ITEMS / 4).max()
    }
}

impl Slow {
    /// Whether an input has all that made this one slow.
    fn is_below(&self, bulk: &Bulk) -> bool {
        has_the_shape_of(bulk, &self.bulk) && (!self.is_by_values || covers(bulk, &self.bulk))
    }

    fn is_like(&self, bulk: &Bulk) -> bool {
        let has_nearly_as_many = bulk.all_items() >= self.bulk.all_items() / 4 * 3;
        // With only a few items, it may have been the values that took the time.
        let may_be_by_values = self.is_by_values
            || (self.bulk.all_items() < FEW_ITEMS && self.bulk.greatest_value() > FEW_ITEMS);
        has_nearly_as_many
            && (!may_be_by_values || bulk.greatest_value() >= self.bulk.greatest_value() / 2)
    }

    fn is_far_below(&self, bulk: &Bulk) -> bool {
        let is_far_in =
            |measure: fn(&Bulk) -> u64| measure(bulk) / HOPELESS >= measure(&self.bulk).max(1);
        match self.is_by_values {
            true => is_far_in(Bulk::greatest_value),
            false => is_far_in(Bulk::all_items) || is_far_in(Bulk::greatest_size),
        }
    }
}

fn each(known: &[u64], other: &[u64], holds: impl Fn(u64, u64) -> bool) -> bool {
    known.iter().zip(other).all(|(&known, &other)| holds(known, other))
}

/// Whether `large` has at least the tests, the items and the sizes of `small`.
fn has_the_shape_of(large: &Bulk, small: &Bulk) -> bool {
    large.tests >= small.tests
        && large.items >= small.items
        && each(&large.sizes, &small.sizes, |a, b| a >= b)
}

fn covers(large: &Bulk, small: &Bulk) -> bool {
    has_the_shape_of(large, small) && each(&large.values, &small.values, |a, b| rounded_up(a) >= b)
}

/// Large values count as equal if their first two bits are, which keeps the lists short.
fn rounded_up(value: u64) -> u64 {
    value | if value < 32 { 0 } else { u64::MAX >> (value.leading_zeros() + 2) }
}

fn keep_the_largest(largest: &mut Vec<Bulk>, bulk: &Bulk) {
    if !largest.iter().any(|known| covers(known, bulk)) {
        largest.retain(|known| !covers(bulk, known));
        largest.push(bulk.clone());
    }
}

/// How far a size or a value may grow at once. A brute force that has come to a large one in good
/// time is not exponential in it, so the steps get longer.
pub fn step(known: u64) -> u64 {
    match known {
        0..32 => known + 1 + known / 8,
        32..1000 => 2 * known,
        1000..1_000_000 => 8 * known,
        _ => known.saturating_mul(64),
    }
}

fn is_one_step_from(known: &Bulk, bulk: &Bulk, do_values_matter: bool) -> bool {
    let is_near = |known, other| other <= step(known);
    // One more row may bring many items, and no step is smaller than that.
    let growth: u64 =
        known.sizes.iter().zip(&bulk.sizes).map(|(&known, size)| size.saturating_sub(known)).sum();
    let has_few_more_items =
        is_near(known.items, bulk.items) || (growth == 1 && bulk.items <= 2 * known.items + 2);
    is_near(known.tests, bulk.tests)
        && has_few_more_items
        && each(&known.sizes, &bulk.sizes, is_near)
        && (!do_values_matter || each(&known.values, &bulk.values, is_near))
}
