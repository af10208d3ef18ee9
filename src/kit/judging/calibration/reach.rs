//! The reference's *reach*: the inputs that it can answer in good time.
//!
//! A *wall* is an input that it could not answer. No input that is as large in every measure is put
//! to it again. The [probes](super::probes) add a wall for each name that slows it, in which all
//! other measures are 0. So a wall holds back only what makes the reference slow.

use super::probes::{step, Cap, LOWEST_LEAP};
use crate::format::InputSize;
use crate::judging::reference::{Answer, Resource, BRIEF, LONG_DELAY};
use std::iter::zip;
use std::time::Duration;

/// A loop over `1 << n` masks wraps beyond this, and then answers at once.
const MOST_BITS: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forecast {
    Quick,
    Untried,
    Slow,
    /// It would run out of this.
    Beyond(Resource),
}

#[derive(Clone)]
struct Wall {
    size: InputSize,
    /// How long the answer was waited for.
    wait: Duration,
    lack: Resource,
}

impl Wall {
    /// A longer `wait` may get over it, but only by a step.
    fn blocks(&self, size: &InputSize, wait: Duration) -> bool {
        let mut measures = zip(&size.measures, &self.size.measures);
        size.covers(&self.size)
            && (wait <= self.wait || measures.any(|(&own, &wall)| wall > 0 && own > step(wall)))
    }
}

#[derive(Clone, Default)]
pub struct Reach {
    /// The largest inputs that were answered with no delay, and the smallest that were not.
    quick: Vec<InputSize>,
    slow: Vec<InputSize>,
    walls: Vec<Wall>,
    /// For each name that slows the reference, how far it follows. `None` until that is probed.
    caps: Option<Vec<Cap>>,
    can_be_probed: bool,
    has_been_slow: bool,
}

impl Reach {
    pub(super) fn new(can_be_probed: bool) -> Self {
        Self { can_be_probed, ..Self::default() }
    }

    pub fn caps(&self) -> &[Cap] {
        self.caps.as_deref().unwrap_or_default()
    }

    pub fn has_been_slow(&self) -> bool {
        self.has_been_slow
    }

    pub(super) fn has_its_caps(&self) -> bool {
        self.caps.is_some()
    }

    /// What comes of asking about an input, if the answer is waited for so long.
    pub fn forecast(&self, size: &InputSize, wait: Duration) -> Forecast {
        let telling = self.telling_part_of(size);
        let may_wrap = self.may_wrap_on(size);
        let wait = if may_wrap { wait.min(BRIEF) } else { wait };
        if let Some(wall) = self.walls.iter().find(|wall| wall.blocks(size, wait)) {
            Forecast::Beyond(wall.lack)
        } else if may_wrap && self.is_exponential_in_a_product() {
            Forecast::Beyond(Resource::Time)
        } else if !self.has_been_slow {
            Forecast::Quick
        } else if self.slow.iter().any(|slow| size.covers(slow)) {
            Forecast::Slow
        } else if self.quick.iter().any(|quick| quick.covers(&telling)) {
            Forecast::Quick
        } else {
            Forecast::Untried
        }
    }

    /// Whether a loop over masks of the names in which the reference is exponential would wrap.
    fn may_wrap_on(&self, size: &InputSize) -> bool {
        let exponential = self.caps().iter().filter(|cap| cap.is_exponential());
        let measures = exponential.filter_map(|cap| size.measures.get(cap.lone_name()?));
        measures.fold(1, |bits, &measure| measure.saturating_mul(bits)) > MOST_BITS
    }

    /// As a loop over the cells of a grid is: each of two names stops it within a few steps.
    fn is_exponential_in_a_product(&self) -> bool {
        let is_low = |cap: &&Cap| cap.lone_name().is_some() && cap.most < LOWEST_LEAP;
        self.caps().iter().filter(is_low).count() > 1
    }

    /// Whether a `delay` may be the machine's doing, as nothing so far would explain it.
    pub(super) fn is_surprised_by(&self, size: &InputSize, delay: Duration) -> bool {
        let is_known_to_be_fast = self.caps.as_ref().is_some_and(Vec::is_empty);
        let is_expected = self.has_been_slow && self.slow.iter().any(|slow| size.covers(slow));
        delay >= LONG_DELAY && (is_known_to_be_fast || !is_expected)
    }

    /// Learns from an `answer` that was waited for so long, and came with this `delay`.
    pub(super) fn note(
        &mut self,
        size: &InputSize,
        answer: &Answer,
        wait: Duration,
        delay: Duration,
    ) {
        match *answer {
            _ if size.measures.is_empty() => return,
            Answer::Known(_) | Answer::Blank(_) => self.move_the_walls_past(size),
            Answer::OutOf(lack) => self.walls.push(Wall { size: self.to_blame(size), wait, lack }),
            _ => return,
        }
        self.has_been_slow |= delay >= LONG_DELAY;
        if delay.is_zero() {
            keep(&mut self.quick, size, InputSize::covers);
            self.slow.retain(|slow| !size.covers(slow));
        } else {
            let blamed = self.to_blame(size);
            keep(&mut self.slow, &blamed, |kept, new| new.covers(kept));
        }
    }

    /// Takes in what the probes have found.
    pub(super) fn hold_to(&mut self, caps: Vec<Cap>, bounds: &InputSize) {
        for cap in &caps {
            let mut size = bounds.only(|place| cap.holds(place));
            size.measures.iter_mut().for_each(|bound| *bound = (cap.most + 1).min(*bound));
            self.walls.push(Wall { size, wait: BRIEF, lack: cap.lack });
        }
        self.caps = Some(caps);
    }

    /// Its sizes, and those of its values that are known to slow the reference.
    fn telling_part_of(&self, size: &InputSize) -> InputSize {
        size.only(|place| place < size.sizes || self.caps().iter().any(|cap| cap.holds(place)))
    }

    /// The other values are blamed for a delay only if that part has been quick, or if the probes
    /// are still to try them.
    fn to_blame(&self, size: &InputSize) -> InputSize {
        let telling = self.telling_part_of(size);
        let is_unexplained = self.quick.iter().any(|quick| quick.covers(&telling));
        if is_unexplained || (self.can_be_probed && self.caps.is_none()) {
            size.clone()
        } else {
            telling
        }
    }

    fn move_the_walls_past(&mut self, answered: &InputSize) {
        for wall in self.walls.iter_mut().filter(|wall| answered.covers(&wall.size)) {
            wall.size = answered.only(|place| wall.size.measures[place] > 0);
        }
    }
}

/// Adds a size to a list in which none `stands_for` another.
fn keep(
    list: &mut Vec<InputSize>,
    size: &InputSize,
    stands_for: fn(&InputSize, &InputSize) -> bool,
) {
    if !list.iter().any(|kept| stands_for(kept, size)) {
        list.retain(|kept| !stands_for(size, kept));
        list.push(size.clone());
    }
}
