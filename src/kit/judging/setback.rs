//! An input on which the reference was slow, and which other inputs that says something about.

use crate::format::Bulk;
use std::time::Duration;

/// An input is *far* larger than another if it has so many times the size.
pub const FAR: u64 = 8;
/// Only a brute force is slow for so few items.
pub const FEW_ITEMS: u64 = 200;

pub struct Setback {
    pub bulk: Bulk,
    /// What it took beyond a quick answer. Each quick answer that it bears on takes some off.
    pub delay: Duration,
    pub has_timed_out: bool,
    pub cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// No quick input has had such sizes.
    Sizes,
    /// One has, but with smaller values.
    Values,
    /// An input that is larger in every way was quick. So the machine was busy, or the time depends
    /// on how the values relate, as on `r - l`.
    Unclear,
}

impl Cause {
    pub fn of(slow: &Bulk, quick: &[Bulk]) -> Self {
        if quick.iter().any(|quick| quick.covers(slow)) {
            Self::Unclear
        } else if quick.iter().any(|quick| quick.has_the_sizes_of(slow)) {
            Self::Values
        } else {
            Self::Sizes
        }
    }
}

impl Setback {
    /// Whether an input has all that made this one slow.
    pub fn bears_on(&self, bulk: &Bulk) -> bool {
        let has_such_values = match self.cause {
            Cause::Sizes => true,
            Cause::Values => bulk.covers(&self.bulk),
            Cause::Unclear => bulk.greatest_value() >= self.least_suspect_value(),
        };
        bulk.has_the_sizes_of(&self.bulk) && has_such_values
    }

    /// A timeout does not say how much too large its values were. Suspecting all that have two
    /// thirds of their digits finds that out in a few more.
    fn least_suspect_value(&self) -> u64 {
        let value = self.bulk.greatest_value();
        let nearly = value / 4 * 3;
        if self.has_timed_out {
            (1 << (value.max(1).ilog2() * 2 / 3)).max(FEW_ITEMS).min(nearly)
        } else {
            nearly
        }
    }

    /// Whether an input is nearly as large as this one, or larger.
    pub fn is_like(&self, bulk: &Bulk) -> bool {
        let has_nearly_as_many = bulk.all_items() >= self.bulk.all_items() / 4 * 3;
        // With only a few items, it may have been the values that took the time.
        let may_be_by_values = self.cause == Cause::Values
            || (self.bulk.all_items() < FEW_ITEMS && self.bulk.greatest_value() > FEW_ITEMS);
        has_nearly_as_many
            && (!may_be_by_values || bulk.greatest_value() >= self.bulk.greatest_value() / 2)
    }

    pub fn is_far_below(&self, bulk: &Bulk) -> bool {
        let is_far_in =
            |measure: fn(&Bulk) -> u64| measure(bulk) / FAR >= measure(&self.bulk).max(1);
        match self.cause {
            Cause::Values => is_far_in(Bulk::greatest_value),
            Cause::Sizes | Cause::Unclear => {
                is_far_in(Bulk::all_items) || is_far_in(Bulk::greatest_size)
            }
        }
    }

    /// Whether a far larger input must take longer than `time`. It must if this one has only a few
    /// items, or if its delay would be longer even if it grew only in step with the items.
    pub fn rules_out(&self, bulk: &Bulk, time: Duration) -> bool {
        let items = self.bulk.all_items().max(1);
        let growth = bulk.all_items() as f64 / items as f64;
        let is_longer = self.delay.as_secs_f64() * growth > time.as_secs_f64();
        self.is_far_below(bulk) && (items < FEW_ITEMS || is_longer)
    }
}
