//! Finds out which names make the reference slow, and how far it can follow each.
//!
//! A *rung* is an input in which some names are raised to one height, and the others stay small.
//! Only the reference is given these.

use super::reach::LONG_DELAY;
use crate::cli::Fallible;
use crate::format::generate::Aim;
use crate::format::Bulk;
use std::time::Duration;

/// At one of these heights a shift by n, by 2n, by n * n or by the pairs of n is slow, and has not
/// wrapped yet. From the last, each rung is eight times as high as the one before.
const HEIGHTS: [u64; 7] = [3, 5, 8, 14, 28, 64, 256];
/// A reference that follows a name so far is not exponential in it.
const POLYNOMIAL: u64 = 64;
/// A climb takes small steps after a rung that took `NOTICEABLE`, and ends with one that took `ENOUGH`.
const NOTICEABLE: Duration = Duration::from_millis(10);
const ENOUGH: Duration = LONG_DELAY;

/// How the reference did on a rung.
pub struct Rung {
    pub bytes: usize,
    pub is_out_of_reach: bool,
    pub effort: Duration,
    /// The part of the effort that the input's length does not explain.
    pub delay: Duration,
}

/// Puts an input of this aim to the reference. `None` if there is no such input.
pub type Ask<'a> = dyn FnMut(Aim) -> Fallible<Option<Rung>> + 'a;

/// The reference follows these names together up to `most`.
pub struct Cap {
    /// A bit for the place of each in a bulk.
    pub names: u64,
    pub most: u64,
    /// Up to here it was quick.
    pub quick: u64,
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

/// Raises all names together over the first few heights. That shows an exponential reference to be
/// slow before any of its answers is used.
pub fn first_look(ask: &mut Ask) -> Fallible {
    const LONG_RUNG: usize = 2 << 10;
    for height in HEIGHTS {
        let Some(rung) = ask(Aim::Rung { raised: u64::MAX, height, base: height })? else { break };
        // An answer to so long an input has shown as much as the higher rungs would.
        let has_shown_enough = height >= HEIGHTS[4] && rung.bytes > LONG_RUNG;
        if rung.delay >= ENOUGH || has_shown_enough {
            break;
        }
    }
    Ok(())
}

/// Raises each name alone, and then those that slow the reference together.
pub fn survey(bounds: &Bulk, ask: &mut Ask) -> Fallible<Vec<Cap>> {
    let mut base = 2;
    while base < HEIGHTS[1] {
        match ask(Aim::Rung { raised: 0, height: 0, base: base + 1 })? {
            Some(rung) if rung.delay.is_zero() => base += 1,
            _ => break,
        }
    }
    let mut caps = Vec::new();
    for (place, &bound) in bounds.measures.iter().enumerate().take(64) {
        caps.extend(climb(1 << place, base, bound, ask)?);
    }
    if let [_, _, ..] = caps[..] {
        let names = caps.iter().map(|cap| cap.names).sum();
        let highest = caps.iter().map(|cap| cap.most).min().unwrap_or(base);
        caps.extend(climb(names, base, highest, ask)?);
    }
    Ok(caps)
}

/// `None` if these `names` can go up to the `bound` without a delay.
fn climb(names: u64, base: u64, bound: u64, ask: &mut Ask) -> Fallible<Option<Cap>> {
    let (mut most, mut quick, mut too_high) = (base, base, None);
    while most < bound {
        let height = match too_high {
            Some(too_high) if too_high - most <= 1 + most / 32 => break,
            Some(too_high) => most.midpoint(too_high),
            None if quick < most => step(most).min(most.saturating_mul(2)),
            None => {
                HEIGHTS.into_iter().find(|&height| height > most).unwrap_or(most.saturating_mul(8))
            }
        };
        let height = height.min(bound);
        let Some(rung) = ask(Aim::Rung { raised: names, height, base })? else { break };
        if rung.is_out_of_reach {
            too_high = Some(height);
            continue;
        }
        most = height;
        quick = if rung.effort < NOTICEABLE { height } else { quick };
        if rung.effort >= ENOUGH {
            let is_slowed = most < bound && !rung.delay.is_zero();
            return Ok(is_slowed.then_some(Cap { names, most, quick }));
        }
    }
    Ok(too_high.map(|_| Cap { names, most, quick }))
}
