//! Makes legal inputs that are likely to find bugs.
//!
//! Each value starts as a *wish*, from the manner that the input has picked for its name. The
//! rules narrow its range, given what is drawn already, and it becomes a legal value near that wish.

mod budget;
mod graphs;
mod hints;
mod manners;
mod plan;
mod rows;
mod strings;
mod values;

use super::{Format, Mistake};
use crate::dice::{Dice, Size};
pub use manners::Manner;

pub const MOST_BYTES: usize = 64 << 20;
/// How many values a search may try in vain before it gives up.
const PATIENCE: i64 = 3_000_000;
const MOST_TRIES: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Smallest,
    /// Counts and values grow independently.
    Varied {
        counts: Size,
        values: Size,
    },
    /// Every count as large as it may be. A total is spent on few tests, unless `many_tests`.
    Largest {
        manner: Manner,
        many_tests: bool,
    },
}

/// A kind of input that every format has.
pub struct Shape {
    pub name: &'static str,
    pub attacks: &'static str,
    pub aim: fn(&mut Dice) -> Aim,
}

impl Shape {
    pub fn is_largest(&self) -> bool {
        matches!((self.aim)(&mut Dice::new(0, Size::FULL)), Aim::Largest { .. })
    }
}

const fn largest(manner: Manner) -> Aim {
    Aim::Largest { manner, many_tests: false }
}

const SHAPES: [Shape; 6] = [
    Shape { name: "smallest", attacks: "the least of everything", aim: |_| Aim::Smallest },
    Shape {
        name: "random",
        attacks: "a size and a manner for each seed",
        aim: |dice| Aim::Varied { counts: dice.size(), values: dice.size() },
    },
    Shape { name: "largest", attacks: "time and memory", aim: |_| largest(Manner::Uniform) },
    Shape {
        name: "greatest",
        attacks: "overflow: values at their upper bounds, and stars",
        aim: |_| largest(Manner::Greatest),
    },
    Shape {
        name: "sorted",
        attacks: "depth: values in order, and paths",
        aim: |_| largest(Manner::Sorted),
    },
    Shape {
        name: "many-tests",
        attacks: "work for each test",
        aim: |_| Aim::Largest { manner: Manner::Uniform, many_tests: true },
    },
];

impl Format {
    /// The shapes that differ for this format.
    pub fn shapes(&self) -> &'static [Shape] {
        let has_tests = !hints::Hints::of(self).few_tests.is_empty();
        let [all_but_many_tests @ .., _] = &SHAPES;
        if has_tests {
            &SHAPES
        } else {
            all_but_many_tests
        }
    }

    /// A legal input, the same for a seed on every platform. If the rules leave none that fits
    /// the aim, it is smaller. The mistake names the rule that stood in the way most.
    pub fn generate(&self, seed: u64, mut aim: Aim) -> Result<Vec<u8>, Mistake> {
        let (mut dice, hints) = (Dice::new(seed, Size::FULL), hints::Hints::of(self));
        let (mut patience, mut obstacles) = (PATIENCE, Vec::new());
        for tries in 0..MOST_TRIES {
            // Hints only guess at what the rules imply, so some late tries do without them.
            let hints = Some(&hints).filter(|_| tries < 20 || tries % 4 != 0);
            let mut maker = rows::Maker::new(self, hints, &mut dice, aim, tries);
            let text = maker.input().map(|input| self.write(&input));
            let (obstacle, spent) = (maker.obstacle, maker.spent);
            match text {
                Some(text) if text.len() <= MOST_BYTES && self.read(&text).is_ok() => {
                    return Ok(text)
                }
                _ => obstacles.push(obstacle),
            }
            // A large failure says little about small inputs, so it costs only a share.
            patience -= spent.min(PATIENCE / 12);
            if patience < 0 {
                break;
            }
            aim = next_aim(aim, tries, spent > PATIENCE / 100, &mut dice);
        }
        Err(self.hopeless(obstacles))
    }

    fn hopeless(&self, mut obstacles: Vec<Option<usize>>) -> Mistake {
        obstacles.sort_unstable();
        let longest_run = obstacles.chunk_by(PartialEq::eq).max_by_key(|same| same.len());
        let commonest = longest_run.and_then(|same| same[0]);
        let comparisons = self.rules.iter().map(|rule| (rule.line, &rule.text));
        let patterns = self.patterns.iter().map(|pattern| (pattern.line, &pattern.text));
        let (line, cause) =
            match comparisons.chain(patterns).find(|(line, _)| Some(*line) == commonest) {
                Some((line, text)) => {
                    (line, format!("no input was found that can meet {text} with the other rules"))
                }
                None => (1, "no input of up to 64 MB was found that can meet the rules".to_owned()),
            };
        Mistake { line, cause }
    }
}

/// After a failure the aim is kept for a while, and then given up step by step.
fn next_aim(aim: Aim, tries: u32, was_costly: bool, dice: &mut Dice) -> Aim {
    let tries_with_this_aim = if was_costly { 1 } else { 12 };
    if tries < tries_with_this_aim {
        return aim;
    }
    let (counts, values) = match aim {
        Aim::Largest { .. } => (Size::FULL, Size::FULL),
        Aim::Smallest => (Size(1), Size(1)),
        Aim::Varied { counts: Size(counts), .. } if was_costly => {
            (Size((counts * 3 / 4).max(1)), dice.size())
        }
        // The counts fall slowly, while the values start again from the smallest.
        Aim::Varied { counts: Size(counts), .. } if tries < 60 => {
            let most = tries + 1 - tries_with_this_aim;
            (Size((counts - tries % 2).max(1)), Size(dice.size().0.min(most)))
        }
        Aim::Varied { .. } => (dice.size(), dice.size()),
    };
    Aim::Varied { counts, values }
}
