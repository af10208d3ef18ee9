//! A hunt through the inputs that a format and a problem's shapes give.

use super::queue::{Input, Queue};
use super::schedule::{Lane, Recipe, Round, Schedule};
use super::{has_enough, Hunt};
use crate::cli::Fallible;
use crate::dice::{Dice, Size};
use crate::format::generate::Generated;
use crate::format::Listing;
use crate::rules::Rules;
use std::time::Duration;

/// The share of the time after which larger inputs get their turn, however few small ones have run.
const OPENING_SHARE: f64 = 0.25;
/// After this many inputs in a row that are not new, the lanes that have had their share go on.
const DRY_SPELL: usize = 50;
/// After such a spell, this many places in the list of all inputs are looked at.
const LISTED_AT_ONCE: usize = 4096;
/// A large finding may shrink badly, so for this many rounds a smaller one is looked for.
const ROUNDS_AFTER_A_LARGE_FINDING: usize = 4;

pub struct Rounds<'h, 'q> {
    hunt: &'h Hunt<'h>,
    rules: &'h Rules,
    queue: &'h mut Queue<'q>,
    schedule: Schedule<'h>,
    /// How many inputs in a row have not been new.
    dry: usize,
    /// The legal inputs in order, for when chance gives no new ones.
    listing: Listing<'h>,
}

impl<'h, 'q> Rounds<'h, 'q> {
    pub fn new(hunt: &'h Hunt, rules: &'h Rules, queue: &'h mut Queue<'q>) -> Self {
        let (schedule, listing) = (Schedule::new(hunt.task, hunt.seed), rules.format.listing());
        Self { hunt, rules, queue, schedule, dry: 0, listing }
    }

    pub fn run(&mut self) -> Fallible {
        let mut rounds_left = ROUNDS_AFTER_A_LARGE_FINDING;
        loop {
            let answers = &self.queue.ledger.answers;
            // Where most inputs are refused, edits of those that were not are the way forward.
            let mutants = if answers.refused > answers.count / 2 {
                6
            } else {
                2 + usize::from(self.queue.corpus.has_samples())
            };
            let round = self
                .schedule
                .next_round(mutants, self.has_used(OPENING_SHARE, self.queue.trials.elapsed()));
            let is_small = round.first().is_some_and(|(lane, ..)| !lane.is_heavy());
            let findings = self.queue.findings;
            self.play(round)?;
            let is_exhausted = self.dry >= DRY_SPELL && self.try_listed()?;

            if self.queue.ledger.finding().is_some() {
                // A pack is long, but loses its other tests in a few steps.
                let will_shrink = is_small && self.queue.findings > findings;
                if has_enough(self.queue) || will_shrink || rounds_left == 0 {
                    return Ok(());
                }
                rounds_left -= 1;
            }
            if is_exhausted {
                // After a costly input, those like it are left out.
                self.queue.ledger.is_exhausted = self.queue.wants(usize::MAX / 4);
                return Ok(());
            } else if self.hunt.is_late(self.queue)? {
                return Ok(());
            }
        }
    }

    /// Goes on through the list of all legal inputs, and tells whether it has come to the end.
    fn try_listed(&mut self) -> Fallible<bool> {
        let findings = self.queue.findings;
        let mut has_ended = false;
        for _ in 0..LISTED_AT_ONCE {
            if self.queue.findings > findings || self.hunt.is_late(self.queue)? {
                break;
            }
            let Some(place) = self.listing.next() else {
                has_ended = true;
                break;
            };
            if let Some(Generated { text, reach, .. }) = place {
                let origin = "the list of all inputs".to_owned();
                self.queue.offer(Input {
                    origin,
                    text: text.into(),
                    lane: Lane::Given,
                    answer: None,
                    reach,
                })?;
            }
        }
        self.queue.drain().map(|()| has_ended)
    }

    fn has_used(&self, share: f64, time: Duration) -> bool {
        time.as_secs_f64() > share * self.hunt.duration.as_secs_f64()
    }

    /// Tries a round's inputs up to the first that fails.
    fn play(&mut self, round: Round) -> Fallible {
        let (began, spent, findings) =
            (self.queue.trials.elapsed(), self.queue.spent, self.queue.findings);
        // Other threads may idle beside a heavy input, so its round is charged all that it lasts.
        let heavy = round.first().map(|&(lane, ..)| lane).filter(|lane| lane.is_heavy());
        let charge = |queue: &mut Queue| {
            heavy.into_iter().for_each(|lane| {
                queue.spent[lane as usize] = spent[lane as usize] + (queue.trials.elapsed() - began)
            })
        };
        for (lane, recipe, seed) in round {
            if lane == Lane::Large {
                // Whether there is still time for it is best known at the last moment.
                self.queue.wait_for_room(usize::MAX)?;
            }
            let is_first = self.queue.different() == 0 && self.dry == 0;
            let has_overrun_the_opening = self.schedule.is_opening()
                && heavy.is_none()
                && self.has_used(OPENING_SHARE, self.queue.trials.elapsed())
                && !self.has_used(OPENING_SHARE, began);
            if self.queue.findings > findings
                || (!is_first && (has_overrun_the_opening || self.hunt.is_late(self.queue)?))
            {
                break;
            }
            charge(self.queue);
            let has_had_its_share = self.has_used(lane.share(), self.queue.spent[lane as usize]);
            if (has_had_its_share && self.dry < DRY_SPELL)
                || (lane == Lane::Large && self.queue.ledger.finding().is_some())
            {
                continue;
            }
            let input = self.make(lane, recipe, seed);
            if lane == Lane::Large {
                self.schedule.charge(input.as_ref().map_or(0, |input| input.text.len()));
            }
            let input = input.filter(|input| self.queue.wants(input.text.len()));
            let is_new = input.map_or(Ok(false), |input| self.queue.offer(input))?;
            self.dry = if is_new { 0 } else { self.dry + 1 };
        }
        self.queue.drain()?;
        self.queue.corpus.end_round();
        charge(self.queue);
        Ok(())
    }

    /// `None` if the rules leave no such input.
    fn make(&self, lane: Lane, recipe: Recipe, seed: u64) -> Option<Input> {
        let (origin, Generated { text, reach, .. }) = match recipe {
            Recipe::Drawn(aim) => (aim.origin().to_owned(), self.rules.generate(seed, aim).ok()?),
            Recipe::Shape(shape, size) => (
                format!("shape {}", shape.name()),
                self.hunt.task.generate_at(shape, seed, size).ok()??,
            ),
            Recipe::Mutant => {
                let text = self
                    .queue
                    .corpus
                    .mutant(&self.rules.format, &mut Dice::new(seed, Size::FULL))?;
                (
                    "an edit of an earlier input".to_owned(),
                    Generated { text, reach: Default::default(), was_lowered: false },
                )
            }
        };
        Some(Input { origin, text: text.into(), lane, answer: None, reach })
    }
}
