//! Makes legal inputs that are likely to find bugs.
//!
//! In each row the sizes are settled first, from what the rules allow, and then the values. Each
//! starts as a *wish*, from the style of its name, and a search finds a legal value near that.

mod attempts;
mod caps;
mod collisions;
mod columns;
mod extent;
mod maker;
mod manner;
mod packs;
mod plan;
mod retries;
mod rows;
mod search;
mod seen_tests;
mod shapes;
mod sizes;
mod strings;
mod styles;
mod tables;
mod tactics;
mod wishes;

pub use extent::Extent;
pub use manner::Manner;
pub use shapes::FormatShape;

use super::{Format, Id, InputSize, Mistake};
use crate::dice::{Dice, Size};
use attempts::Attempts;

pub const MOST_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Smallest,
    /// A handful of items from a handful of values, for all names at once, so that they collide.
    Tiny,
    /// The same, with the values huddled anywhere in their ranges, and not where they are least.
    Huddled,
    /// Like a tiny input, with about this many items.
    Sized(usize),
    /// The measures whose bits are set in `raised` are near to `height`, and the others to `base`.
    Probe {
        raised: u64,
        height: u64,
        base: u64,
    },
    /// Up to so many tests, each tiny in a way of its own.
    /// No size or value has more choices than `widest`.
    Pack {
        tests: usize,
        widest: usize,
    },
    /// Counts and values grow independently.
    Varied {
        counts: Size,
        values: Size,
    },
    /// The same, with sizes that the seed chooses.
    Random,
    /// Every count as large as it may be, and the lists in one manner.
    Largest(Manner, Priority),
    /// Large, with each name at its least, at its greatest or in order, whatever the others are.
    Mixed,
    /// Each main size is least if its bit is set, and else greatest, and all values are at one
    /// bound. If the format has no sizes, the bits stand for its numbers instead.
    Corner(u64),
}

/// What a limit that several names share is spent on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    /// The counts of a test alike, in as few tests as can use up a total.
    Balance,
    Name(Id),
    Tests,
    /// The number of tests and their counts alike.
    TestsAndSizes,
}

impl Aim {
    pub fn is_large(self) -> bool {
        matches!(self, Self::Largest(..) | Self::Mixed | Self::Corner(_))
    }

    /// Where an input of this aim is said to come from.
    pub fn origin(self) -> &'static str {
        match self {
            Self::Smallest => "shape smallest",
            Self::Tiny | Self::Huddled | Self::Sized(_) => "the tiny inputs",
            Self::Pack { .. } => "a pack of tiny tests",
            Self::Probe { .. } | Self::Varied { .. } | Self::Random => "shape random",
            Self::Largest(..) => "shape largest",
            Self::Mixed => "shape mixed",
            Self::Corner(_) => "a corner of the limits",
        }
    }
}

pub struct Generated {
    pub text: Vec<u8>,
    pub extent: Extent,
    pub size: InputSize,
    /// Whether an input with greater counts was aimed at, and could not be made.
    pub was_lowered: bool,
}

impl Format {
    /// A legal input, the same for a seed on every platform. If the rules leave none that fits
    /// the aim, it is another. The mistake names the rule that stood in the way most.
    pub fn generate(&self, seed: u64, aim: Aim) -> Result<Generated, Mistake> {
        let mut dice = Dice::new(seed, Size::FULL);
        let aim = match aim {
            Aim::Random => Aim::Varied { counts: dice.size(), values: dice.size() },
            aim => aim,
        };
        Attempts::new(self, dice).reach_for(aim)
    }

    /// `None` if the text is no legal input.
    pub fn as_generated(&self, text: Vec<u8>) -> Option<Generated> {
        let values = self.read(&text).ok()?;
        Some(Generated {
            extent: self.extent(&values, text.len()),
            size: self.size_of(&values),
            text,
            was_lowered: false,
        })
    }
}
