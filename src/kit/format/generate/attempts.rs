//! The attempts at one input, and how its aim is lowered when they fail.
//!
//! *Patience* is how much may fail: one attempt has some, and all of them together have some. A count
//! that cannot be filled falls to the rows that did fit, and bisection raises it again.

use super::super::{Format, Mistake};
use super::maker::Maker;
use super::tables::Stuck;
use super::{Aim, Generated, MOST_BYTES};
use crate::dice::{Dice, Size};

/// How many values may be tried in vain, over all attempts, before the rules count as hopeless. It
/// takes a second or two.
const PATIENCE: i64 = 6_000_000;
/// About as long as a tiny input gets.
const TINY_BYTES: usize = 100;

pub struct Attempts<'a> {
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

impl<'a> Attempts<'a> {
    pub fn new(format: &'a Format, dice: Dice) -> Self {
        let ceilings = vec![i128::MAX; format.scopes.len()];
        Self { format, dice, ceilings, room: MOST_BYTES, patience: PATIENCE, obstacles: Vec::new() }
    }

    /// An input of this aim, or else the nearest that can be found.
    pub fn reach_for(mut self, aim: Aim) -> Result<Generated, Mistake> {
        let found = match aim.is_large() {
            true => self.step_down(aim),
            false => self.persist(aim).ok(),
        };
        match found.or_else(|| self.any_size(aim)) {
            Some(found) if found.was_lowered => Ok(self.look_among_the_tiny(found)),
            Some(found) => Ok(found),
            None => Err(self.hopeless()),
        }
    }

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
        let generated =
            made.and_then(|text| format.as_generated(text).filter(|_| !is_too_long).ok_or(None));
        if generated.is_err() {
            self.obstacles.push(obstacle);
            // A failure to make a large input must leave some patience for making a small one.
            self.patience -= spent.clamp(20, PATIENCE / 48);
            self.room -= if is_too_long { self.room / 3 } else { 0 };
        }
        generated
    }

    /// A failure may be bad luck, so those that cost little are tried again.
    fn persist(&mut self, aim: Aim) -> Result<Generated, Option<Stuck>> {
        let enough = self.patience - PATIENCE / 300;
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
        while self.patience >= 0 {
            match (self.persist(aim), latest) {
                (Ok(found), None) => return Some(found),
                (Ok(found), Some(stuck)) => return Some(self.step_back_up(aim, found, stuck)),
                (Err(Some(stuck)), _) if stuck.rows as i128 <= self.ceilings[stuck.scope] => {
                    let fewer = stuck.rows.saturating_sub(step).max(stuck.rows / 2);
                    let ceiling = if stuck.made > 0 { stuck.made.min(fewer) } else { fewer };
                    self.ceilings[stuck.scope] = ceiling as i128;
                    (step, latest) = ((2 * step).max(stuck.rows / 128), Some(stuck));
                }
                // The rules keep the table above its ceiling, so a lower one would not help.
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
        let mut distance = 0;
        while self.patience >= 0 {
            let counts =
                self.dice.size().0.clamp(start.saturating_sub(distance), start + distance / 4);
            let values = self.dice.size();
            if let Ok(found) = self.make(Aim::Varied { counts: Size(counts), values }) {
                return Some(Generated { was_lowered: aim.is_large(), ..found });
            }
            distance += 1;
        }
        None
    }

    /// Stepping down keeps the manner and the other sizes, and those may be what is in the way. So
    /// if it has left only a few values, a tiny input of any kind that is larger takes its place.
    fn look_among_the_tiny(&mut self, mut found: Generated) -> Generated {
        let values = |made: &Generated| made.text.split(u8::is_ascii_whitespace).count();
        if found.text.len() > TINY_BYTES {
            return found;
        }
        self.ceilings.fill(i128::MAX);
        self.patience = PATIENCE / 60;
        for tiny in (0..400).filter_map(|_| self.make(Aim::Tiny).ok()) {
            if values(&tiny) > values(&found) && tiny.text.len() > found.text.len() {
                found = Generated { was_lowered: true, ..tiny };
            }
        }
        found
    }

    fn hopeless(self) -> Mistake {
        let Self { format, mut obstacles, .. } = self;
        obstacles.sort_unstable();
        let longest_run = obstacles.chunk_by(PartialEq::eq).max_by_key(|same| same.len());
        let commonest = longest_run.and_then(|same| same[0]);
        let comparisons = format.rules.iter().map(|rule| (rule.line, &rule.text));
        let patterns = format.patterns.iter().map(|pattern| (pattern.line, &pattern.text));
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
