//! The reference's *reach*: the inputs that it can answer in good time.
//!
//! A *wall* is an input that it could not answer. No input that is as large in every measure is put
//! to it again. The [ladder](super::ladder) adds a wall for each name that slows it, in which all
//! other measures are 0. So a wall holds back only what makes the reference slow.

use super::answers::Answer;
use super::ladder::{step, Cap};
use crate::format::Bulk;
use std::iter::zip;
use std::time::Duration;

/// The wait that gives the reference its whole limit.
pub const PATIENT: Duration = Duration::MAX;
/// The wait for an input that is meant to be small. The reference's start comes on top of it.
pub const BRIEF: Duration = Duration::from_millis(100);
/// A reference that is delayed for so long has a reach that is worth measuring.
pub const LONG_DELAY: Duration = Duration::from_millis(60);
/// It takes so many answers, among so many inputs, to tell a limit on size from a promise.
const ENOUGH_ANSWERS: usize = 8;
pub const ENOUGH_INPUTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forecast {
    Quick,
    Untried,
    Slow,
    Beyond,
}

struct Wall {
    bulk: Bulk,
    /// How long the answer was waited for.
    wait: Duration,
}

impl Wall {
    /// A longer `wait` may get over it, but only by a step.
    fn blocks(&self, bulk: &Bulk, wait: Duration) -> bool {
        let mut measures = zip(&bulk.measures, &self.bulk.measures);
        bulk.covers(&self.bulk)
            && (wait <= self.wait || measures.any(|(&own, &wall)| wall > 0 && own > step(wall)))
    }
}

#[derive(Default)]
pub struct Reach {
    /// The largest inputs that were answered with no delay, and the smallest that were not.
    quick: Vec<Bulk>,
    slow: Vec<Bulk>,
    walls: Vec<Wall>,
    /// For each name that slows the reference, how far it follows.
    pub caps: Vec<Cap>,
    /// Whether there is a format, from which rungs can be made.
    pub has_a_ladder: bool,
    pub has_been_slow: bool,
    pub is_surveyed: bool,
    /// The greatest that each measure has been in any answered input.
    greatest: Bulk,
    /// The smallest inputs that were refused.
    refused: Vec<Bulk>,
    answers: usize,
    refusals: usize,
    pub has_fallen_silent: bool,
}

impl Reach {
    /// What comes of asking about an input, if the answer is waited for so long.
    pub fn forecast(&self, bulk: &Bulk, wait: Duration) -> Forecast {
        let telling = self.telling_part_of(bulk);
        if self.walls.iter().any(|wall| wall.blocks(bulk, wait)) {
            Forecast::Beyond
        } else if !self.has_been_slow {
            Forecast::Quick
        } else if self.slow.iter().any(|slow| bulk.covers(slow)) {
            Forecast::Slow
        } else if self.quick.iter().any(|quick| quick.covers(&telling)) {
            Forecast::Quick
        } else {
            Forecast::Untried
        }
    }

    /// Whether a `delay` may be the machine's doing, as nothing so far would explain it.
    pub fn is_surprised_by(&self, bulk: &Bulk, delay: Duration) -> bool {
        let is_known_to_be_fast = self.is_surveyed && self.caps.is_empty();
        let is_expected = self.has_been_slow && self.slow.iter().any(|slow| bulk.covers(slow));
        delay >= LONG_DELAY && (is_known_to_be_fast || !is_expected)
    }

    /// Whether it refuses every input beyond some size and none below, as `assert n <= 20` does.
    pub fn has_a_limit(&self) -> bool {
        self.refusals > 0
            && self.has_heard_enough()
            && !self.refused.iter().any(|refused| self.greatest.covers(refused))
    }

    /// Whether it refuses other inputs, so that a legal one may break a promise of the statement.
    pub fn has_promises(&self) -> bool {
        self.refusals > 0 && !self.has_a_limit()
    }

    pub fn has_heard_enough(&self) -> bool {
        self.answers >= ENOUGH_ANSWERS && self.answers + self.refusals >= ENOUGH_INPUTS
    }

    /// Whether the reference has given up, as with `if n > 20: exit()`, on an input that is larger
    /// than any that it has answered. It may have answered the first few tests of that input, so
    /// an answer may also be held against a `rival` output that it contradicts.
    pub fn is_cut_short(&self, bulk: &Bulk, answer: &[u8], rival: Option<&[u8]>) -> bool {
        let tokens =
            |text: &[u8]| text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count();
        let may_stop_early = self.has_fallen_silent || !self.has_a_ladder;
        let is_shorter = |rival: &[u8]| may_stop_early && tokens(answer) < tokens(rival);
        let is_short = answer.trim_ascii().is_empty() || rival.is_some_and(is_shorter);
        is_short && self.answers > 0 && !self.greatest.covers(bulk)
    }

    /// Learns from an `answer` that was waited for so long, and came with this `delay`.
    pub fn note(&mut self, bulk: &Bulk, answer: &Answer, wait: Duration, delay: Duration) {
        match answer {
            _ if bulk.measures.is_empty() => return,
            Answer::Known(answer) => {
                if !answer.trim_ascii().is_empty() {
                    self.greatest.join(bulk);
                    self.answers += 1;
                }
                self.move_the_walls_past(bulk);
            }
            Answer::Refused(_) => {
                self.refusals += 1;
                return keep(&mut self.refused, bulk, |kept, new| new.covers(kept));
            }
            Answer::OutOfReach => self.walls.push(Wall { bulk: self.to_blame(bulk), wait }),
            _ => return,
        }
        self.has_been_slow |= delay >= LONG_DELAY;
        if delay.is_zero() {
            keep(&mut self.quick, bulk, Bulk::covers);
            self.slow.retain(|slow| !bulk.covers(slow));
        } else {
            let blamed = self.to_blame(bulk);
            keep(&mut self.slow, &blamed, |kept, new| new.covers(kept));
        }
    }

    /// Takes in what the ladder has found.
    pub fn hold_to(&mut self, caps: Vec<Cap>, bounds: &Bulk) {
        for cap in &caps {
            let mut bulk = bounds.only(|place| cap.holds(place));
            bulk.measures.iter_mut().for_each(|bound| *bound = (cap.most + 1).min(*bound));
            self.walls.push(Wall { bulk, wait: BRIEF });
        }
        (self.caps, self.is_surveyed) = (caps, true);
    }

    /// Its sizes, and those of its values that are known to slow the reference.
    fn telling_part_of(&self, bulk: &Bulk) -> Bulk {
        bulk.only(|place| place < bulk.sizes || self.caps.iter().any(|cap| cap.holds(place)))
    }

    /// The other values are blamed for a delay only if that part has been quick, or if the ladder
    /// is still to try them.
    fn to_blame(&self, bulk: &Bulk) -> Bulk {
        let telling = self.telling_part_of(bulk);
        let is_unexplained = self.quick.iter().any(|quick| quick.covers(&telling));
        if is_unexplained || (self.has_a_ladder && !self.is_surveyed) {
            bulk.clone()
        } else {
            telling
        }
    }

    fn move_the_walls_past(&mut self, answered: &Bulk) {
        for wall in self.walls.iter_mut().filter(|wall| answered.covers(&wall.bulk)) {
            wall.bulk = answered.only(|place| wall.bulk.measures[place] > 0);
        }
    }
}

/// Adds a bulk to a list in which none `stands_for` another.
fn keep(list: &mut Vec<Bulk>, bulk: &Bulk, stands_for: fn(&Bulk, &Bulk) -> bool) {
    if !list.iter().any(|kept| stands_for(kept, bulk)) {
        list.retain(|kept| !stands_for(bulk, kept));
        list.push(bulk.clone());
    }
}
