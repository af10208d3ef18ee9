//! Finds out which names make the reference slow, and how far it can follow each.
//!
//! A *probe* is an input in which some names are raised to one height, and the others stay small.
//! Only the reference is given these.

use crate::cli::Fallible;
use crate::format::generate::Aim;
use crate::format::InputSize;
use crate::judging::reference::{Resource, LONG_DELAY};
use std::ops::Range;
use std::time::Duration;

/// At one of these heights a shift by n, by 2n, by n * n or by the pairs of n is slow, and has not
/// wrapped yet. From the last, each probe is eight times as high as the one before.
const HEIGHTS: [u64; 8] = [3, 5, 6, 8, 14, 28, 64, 256];
/// While one name is raised, the others stay at this height at most.
const HIGHEST_BASE: u64 = 5;
/// Below this a climb takes small steps, as a shift by the base times the height soon wraps.
pub const LOWEST_LEAP: u64 = 8;
/// A reference that follows a name so far is not exponential in it.
const POLYNOMIAL: u64 = 64;
/// A climb takes small steps after a probe that took `NOTICEABLE`, and ends with one that took `ENOUGH`.
const NOTICEABLE: Duration = Duration::from_millis(10);
const ENOUGH: Duration = LONG_DELAY;

/// How the reference did on a probe.
pub struct Probe {
    pub bytes: usize,
    /// What it ran out of, if anything.
    pub lack: Option<Resource>,
    pub effort: Duration,
    /// The part of the effort that the input's length does not explain.
    pub delay: Duration,
}

impl Probe {
    fn is_quick(&self) -> bool {
        self.lack.is_none() && self.effort < NOTICEABLE
    }

    fn is_delayed(&self) -> bool {
        !self.delay.is_zero()
    }
}

pub trait Prober {
    fn has_time(&self) -> bool;

    /// Puts an input of this aim to the reference. `None` if there is no such input.
    fn probe(&mut self, aim: Aim) -> Fallible<Option<Probe>>;
}

/// The reference follows these names together up to `most`.
#[derive(Clone)]
pub struct Cap {
    /// A bit for the place of each among the measures.
    pub names: u64,
    pub most: u64,
    /// Up to here it was quick.
    pub quick: u64,
    /// What it runs out of beyond that.
    pub lack: Resource,
}

impl Cap {
    pub fn holds(&self, place: usize) -> bool {
        place < 64 && self.names >> place & 1 == 1
    }

    pub fn is_exponential(&self) -> bool {
        self.most < POLYNOMIAL
    }

    /// The place of its name, if it has only one.
    pub fn lone_name(&self) -> Option<usize> {
        self.names.is_power_of_two().then_some(self.names.ilog2() as usize)
    }
}

/// How far a name may grow at once, where the reference is already slow.
pub fn step(known: u64) -> u64 {
    match known {
        0..POLYNOMIAL => known + 1 + known / 16,
        POLYNOMIAL..1000 => 2 * known,
        _ => known.saturating_mul(8),
    }
}

#[derive(Clone, Copy)]
pub struct FirstLook {
    /// How far the reference quickly followed all names at once.
    pub quick: u64,
    /// Whether a handful of items delayed it, twice.
    pub is_steep: bool,
}

/// Raises all names together over the first few heights. That shows an exponential reference to be
/// slow before it is asked about an input on which it wraps.
pub fn first_look(prober: &mut dyn Prober) -> Fallible<FirstLook> {
    const LONG_PROBE: usize = 2 << 10;
    let mut quick = 0;
    for height in HEIGHTS {
        let aim = Aim::Probe { raised: u64::MAX, height, base: height };
        let Some(probe) = prober.probe(aim)? else { break };
        quick = if probe.is_quick() { height } else { quick };
        // An answer to so long an input has shown as much as the higher probes would.
        let has_shown_enough = height > POLYNOMIAL / 4 && probe.bytes > LONG_PROBE;
        if probe.delay >= ENOUGH || has_shown_enough || !prober.has_time() {
            break;
        }
        let looks_steep = height <= HIGHEST_BASE && probe.is_delayed();
        if looks_steep && prober.probe(aim)?.is_some_and(|again| again.is_delayed()) {
            return Ok(FirstLook { quick, is_steep: true });
        }
    }
    Ok(FirstLook { quick, is_steep: false })
}

/// Raises each name alone, and then those that slow the reference together. All of them are known
/// to be `quick` up to that height.
pub fn caps(bounds: &InputSize, quick: u64, prober: &mut dyn Prober) -> Fallible<Vec<Cap>> {
    let mut base = 2;
    while base < HIGHEST_BASE && prober.has_time() {
        match prober.probe(Aim::Probe { raised: 0, height: 0, base: base + 1 })? {
            Some(probe) if !probe.is_delayed() => base += 1,
            _ => break,
        }
    }
    let (mut caps, start) = (Vec::new(), base.max(quick));
    for (place, &bound) in bounds.measures.iter().enumerate().take(64) {
        // With no time to try it, a size is the likelier cause of the delay, and a value is not.
        if prober.has_time() || place < bounds.sizes {
            caps.extend(climb(1 << place, base, start..bound, prober)?);
        }
    }
    if let [_, _, ..] = caps[..] {
        let names = caps.iter().map(|cap| cap.names).sum();
        let highest = caps.iter().map(|cap| cap.most).min().unwrap_or(start);
        caps.extend(climb(names, base, start..highest, prober)?);
    }
    Ok(caps)
}

/// `None` if these `names` can go through all the `heights` without a delay. When time runs out,
/// they are held to what has been shown.
fn climb(
    names: u64,
    base: u64,
    heights: Range<u64>,
    prober: &mut dyn Prober,
) -> Fallible<Option<Cap>> {
    let mut cap = Cap { names, most: heights.start, quick: heights.start, lack: Resource::Time };
    let mut too_high = None;
    while cap.most < heights.end {
        let most = cap.most;
        let height = match too_high {
            _ if !prober.has_time() => return Ok(Some(cap)),
            Some(too_high) if too_high - most <= 1 + most / 32 => break,
            Some(too_high) => most.midpoint(too_high),
            None if cap.quick < most || most < LOWEST_LEAP => {
                step(most).min(most.saturating_mul(2))
            }
            None => {
                HEIGHTS.into_iter().find(|&height| height > most).unwrap_or(most.saturating_mul(8))
            }
        };
        let height = height.min(heights.end);
        let Some(probe) = prober.probe(Aim::Probe { raised: names, height, base })? else { break };
        if let Some(lack) = probe.lack {
            (too_high, cap.lack) = (Some(height), lack);
            continue;
        }
        cap.most = height;
        cap.quick = if probe.is_quick() { height } else { cap.quick };
        if probe.effort >= ENOUGH {
            let is_slowed = height < heights.end && probe.is_delayed();
            return Ok(is_slowed.then_some(Cap { lack: Resource::Time, ..cap }));
        }
    }
    Ok(too_high.map(|_| cap))
}
