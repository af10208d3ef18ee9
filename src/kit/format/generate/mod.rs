//! Makes legal inputs that are likely to find bugs.
//!
//! In each row the sizes are settled first, from what the rules allow, and then the values. Each
//! starts as a *wish*, from the style of its name, and a search finds a legal value near that.

mod maker;
mod outlook;
mod plan;
mod reach;
mod rows;
mod search;
mod shapes;
mod sizes;
mod strings;
mod styles;
mod tables;
mod wishes;

pub(super) use outlook::Outlook;
pub(super) use plan::Building;
pub use reach::Reach;
pub use shapes::Shape;
pub(super) use strings::Spelling;
pub use styles::Manner;
pub(super) use wishes::{different, uniform};

use super::{Format, Id, Mistake, Values};
use crate::dice::{Dice, Size};
use maker::Maker;
use tables::Stuck;

pub const MOST_BYTES: usize = 64 << 20;
/// How many values may be tried in vain before the rules count as hopeless.
const PATIENCE: i64 = 6_000_000;
/// How many before one size of a large input does.
const PATIENCE_FOR_A_SIZE: i64 = 20_000;
const MOST_ATTEMPTS: u32 = 3000;
/// How often a small aim is tried before it is given up.
const ATTEMPTS_FOR_AN_AIM: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Smallest,
    /// A handful of items from a handful of values, for all names at once, so that they collide.
    Tiny,
    /// The same, with the values huddled anywhere in their ranges, and not where they are least.
    Huddled,
    /// Up to this many tests, each tiny in a way of its own.
    Pack(usize),
    /// Counts and values grow independently.
    Varied {
        counts: Size,
        values: Size,
    },
    /// The same, with sizes that the seed chooses.
    Random,
    /// Every count as large as it may be, and the lists in one manner.
    Largest(Manner, Spend),
    /// Large, with each name at its least, at its greatest or in order, whatever the others are.
    Mixed,
}

/// What a limit that several counts share is spent on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spend {
    /// The counts of a test alike, in as few tests as can use up a total.
    Evenly,
    On(Id),
    OnTests,
    /// The number of tests and their counts alike.
    OnTestsToo,
}

impl Aim {
    pub fn is_large(self) -> bool {
        matches!(self, Self::Largest(..) | Self::Mixed)
    }

    /// Where an input of this aim is said to come from.
    pub fn origin(self) -> &'static str {
        match self {
            Self::Smallest => "shape smallest",
            Self::Tiny | Self::Huddled => "the tiny inputs",
            Self::Pack(_) => "a pack of tiny tests",
            Self::Varied { .. } | Self::Random => "shape random",
            Self::Largest(..) => "shape largest",
            Self::Mixed => "shape mixed",
        }
    }
}

pub struct Generated {
    pub text: Vec<u8>,
    pub reach: Reach,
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
        let ceilings = vec![i128::MAX; self.scopes.len()];
        let (patience, room, obstacles) = (PATIENCE, MOST_BYTES, Vec::new());
        let mut attempts = Attempts { format: self, dice, ceilings, room, patience, obstacles };
        let found = match aim.is_large() {
            true => attempts.step_down(aim),
            false => (0..ATTEMPTS_FOR_AN_AIM).find_map(|_| attempts.make(aim).ok()),
        };
        found.or_else(|| attempts.any_size(aim)).ok_or_else(|| self.hopeless(attempts.obstacles))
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

/// The attempts at one input.
struct Attempts<'a> {
    format: &'a Format,
    dice: Dice,
    /// For each scope, the most rows to aim at.
    ceilings: Vec<i128>,
    /// The most bytes to aim at.
    room: usize,
    patience: i64,
    /// For each failure, the line of the rule that stood in the way last.
    obstacles: Vec<Option<usize>>,
}

impl Attempts<'_> {
    /// A failure names the table that could not be filled, if it was one.
    fn make(&mut self, aim: Aim) -> Result<Generated, Option<Stuck>> {
        if self.patience < 0 {
            return Err(None);
        }
        let format = self.format;
        let mut maker = Maker::new(format, &mut self.dice, aim, &self.ceilings);
        let made = maker.input(self.room);
        let Maker { obstacle, spent, values, .. } = maker;
        let made = made.map(|()| format.write(&values));
        drop(values);
        let is_too_long = made.as_ref().is_ok_and(|text| text.len() > MOST_BYTES);
        let generated = made.and_then(|text| {
            let values: Values = format.read(&text).ok().filter(|_| !is_too_long).ok_or(None)?;
            Ok(Generated { reach: format.reach(&values), text, was_lowered: false })
        });
        if generated.is_err() {
            self.obstacles.push(obstacle);
            // A large failure says little about small inputs, so it costs only a share.
            self.patience -= spent.clamp(1, PATIENCE / 48);
            self.room -= if is_too_long { self.room / 3 } else { 0 };
        }
        generated
    }

    /// Makes a large input. A failure may be bad luck, so those that cost little are tried again.
    fn persist(&mut self, aim: Aim) -> Result<Generated, Option<Stuck>> {
        let enough = self.patience - PATIENCE_FOR_A_SIZE;
        loop {
            let made = self.make(aim);
            if made.is_ok() || self.patience < enough.max(0) {
                return made;
            }
        }
    }

    /// Lowers the count of a table that is stuck to the rows that did fit, and by at least a step
    /// that doubles each time.
    fn step_down(&mut self, aim: Aim) -> Option<Generated> {
        let (mut step, mut latest) = (1, None);
        for _ in 0..24 {
            match (self.persist(aim), latest) {
                (Ok(found), None) => return Some(found),
                (Ok(found), Some(stuck)) => return Some(self.step_back_up(aim, found, stuck)),
                (Err(Some(stuck)), _) if stuck.rows as i128 <= self.ceilings[stuck.scope] => {
                    let fewer = stuck.rows.saturating_sub(step).max(stuck.rows / 2);
                    let ceiling = if stuck.made > 0 { stuck.made.min(fewer) } else { fewer };
                    self.ceilings[stuck.scope] = ceiling as i128;
                    (step, latest) = ((2 * step).max(stuck.rows / 128), Some(stuck));
                }
                // No count can fall as far as its ceiling.
                (Err(Some(_)), _) => break,
                (Err(None), _) => {}
            }
        }
        None
    }

    /// Bisects between the rows that were `found` and those that were `stuck`. The first try has
    /// just one more, as a table that is stuck has often found every row that there is.
    fn step_back_up(&mut self, aim: Aim, mut found: Generated, stuck: Stuck) -> Generated {
        let (mut fits, mut fails) = (self.ceilings[stuck.scope], stuck.rows as i128);
        let mut next = fits + 1;
        while fails - fits > 1 + fits / 64 {
            self.ceilings[stuck.scope] = next;
            match self.persist(aim) {
                Ok(larger) => (found, fits) = (larger, next),
                Err(_) => fails = next,
            }
            next = (fits + fails) / 2;
        }
        Generated { was_lowered: true, ..found }
    }

    /// Gives up the aim, and tries sizes that lie ever further from it.
    fn any_size(&mut self, aim: Aim) -> Option<Generated> {
        self.ceilings.fill(i128::MAX);
        self.patience = self.patience.max(PATIENCE / 4);
        let start = match aim {
            Aim::Varied { counts, .. } => counts.0,
            _ if aim.is_large() => Size::FULL.0,
            _ => 1,
        };
        let found = (0..MOST_ATTEMPTS).find_map(|attempt| {
            let near = start.saturating_sub(attempt)..=start + attempt / 4;
            let counts = Size(self.dice.size().0.clamp(*near.start(), *near.end()));
            let values = self.dice.size();
            self.make(Aim::Varied { counts, values }).ok()
        });
        found.map(|found| Generated { was_lowered: aim.is_large(), ..found })
    }
}
