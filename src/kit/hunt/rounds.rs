//! A hunt through the inputs that a format and a problem's shapes give.

use super::queue::{Offer, Queue, DRY_ROUNDS};
use super::schedule::{Lessons, Recipe, Schedule};
use super::timetable::InputKind;
use super::{has_enough, Hunt};
use crate::cli::Fallible;
use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::format::{Format, InputSize, Listing};
use crate::judging::calibration::probes::Cap;
use crate::judging::reference::Answer;
use crate::rules::{Rules, DEFAULT_SEED};

/// So many of the first rounds are tried from their smallest input to their largest.
const SORTED_ROUNDS: u32 = 3;
/// So many of the first round's inputs come before calibration.
const BEFORE_CALIBRATION: usize = 4;
/// A small round is dry if it checks fewer than one in so many of its inputs.
const DRY: usize = 12;
/// After some dry rounds, the list of all inputs is read on: for so many places, or until so many
/// new inputs have come.
const LISTED_PLACES: usize = 4096;
const LISTED_INPUTS: usize = 64;
/// A large finding may shrink badly, so for this many rounds a smaller one is looked for.
const ROUNDS_AFTER_A_LARGE_FINDING: usize = 4;

pub struct Rounds<'h, 'q> {
    hunt: &'h Hunt<'h>,
    rules: &'h Rules,
    queue: &'h mut Queue<'q>,
    schedule: Schedule<'h>,
    listing: Listing<'h>,
    /// The format, with a rule for each name that slows the reference: to keep that quick, and to
    /// keep it answering.
    quick: Option<Format>,
    within_reach: Option<Format>,
}

impl<'h, 'q> Rounds<'h, 'q> {
    pub fn new(hunt: &'h Hunt, rules: &'h Rules, queue: &'h mut Queue<'q>) -> Self {
        let (schedule, listing) = (Schedule::new(hunt.task, hunt.seed), rules.format.listing());
        Self { hunt, rules, queue, schedule, listing, quick: None, within_reach: None }
    }

    /// Tries the smallest inputs of the first round. When that is played, they are passed over.
    pub fn try_the_smallest(&mut self) -> Fallible {
        let (_, dice) = self.schedule.begin_round(false);
        self.play_small(dice, BEFORE_CALIBRATION)
    }

    pub fn run(&mut self) -> Fallible {
        let mut rounds_left = ROUNDS_AFTER_A_LARGE_FINDING;
        // If even the smallest input is like one that has timed out, nothing is left to try.
        let least_bytes = self.rules.generate(DEFAULT_SEED, Aim::Smallest)?.text.len();
        loop {
            self.keep_within_reach();
            let (round, dice) = self.schedule.begin_round(self.is_the_opening_overdue());
            let findings = self.queue.findings;
            match round {
                InputKind::Tiny => self.play_small(dice, usize::MAX)?,
                InputKind::Edge if self.within_reach.is_none() => continue,
                _ => self.play_heavy(round, dice)?,
            }
            self.queue.corpus.end_round();
            let is_listing_due = round == InputKind::Large && self.queue.dry_rounds >= DRY_ROUNDS;
            let is_exhausted = is_listing_due && self.try_listed()?;

            // A pack is long, but loses its other tests in a few steps.
            if has_enough(self.queue)
                || (round == InputKind::Tiny && self.queue.findings > findings)
            {
                return Ok(());
            }
            // A large crash that has no answer is like a timeout: a wrong answer would say more.
            let finding = self.queue.statistics().finding();
            if finding.is_some_and(|it| !matches!(it.trial.answer(), Answer::OutOf(_))) {
                let Some(fewer) = rounds_left.checked_sub(1) else { return Ok(()) };
                rounds_left = fewer;
            }
            // After a costly input, those like it are left out, so not all were tried.
            if is_exhausted && self.queue.wants(usize::MAX / 4) {
                self.queue.examiner.statistics.mark_as_exhausted();
            }
            if is_exhausted || !self.queue.wants(least_bytes) || self.hunt.is_late(self.queue)? {
                return Ok(());
            }
        }
    }

    /// Adds the rules that a contestant would, once calibration has shown which.
    fn keep_within_reach(&mut self) {
        if self.within_reach.is_none() {
            let examiner = &self.queue.examiner;
            let narrowed = |height: fn(&Cap) -> u64| {
                let rule = |cap: &Cap| {
                    Some(examiner.statistics.dimensions().rule(cap.lone_name()?, height(cap)))
                };
                self.rules.narrowed_by(examiner.reach().caps().iter().filter_map(rule))
            };
            // Each of an exponential one's few sizes is worth trying, as far as there is time.
            self.quick = narrowed(|cap| if cap.is_exponential() { cap.most } else { cap.quick });
            self.within_reach = narrowed(|cap| cap.most);
        }
    }

    /// After a quarter of the time, larger inputs get their turn however few small ones have run.
    fn is_the_opening_overdue(&self) -> bool {
        self.schedule.is_opening() && self.queue.counted() > self.hunt.duration / 4
    }

    fn has_had_its_share(&self, kind: InputKind) -> bool {
        self.queue.time.has_spent(kind, self.hunt.duration) && self.queue.dry_rounds == 0
    }

    /// Whether a round that began with so many findings must end.
    /// The very first input is always tried.
    fn must_stop(&self, findings: usize) -> Fallible<bool> {
        let has_begun = self.queue.seen.count() > 0 || self.schedule.small_rounds > 1;
        Ok(self.queue.findings > findings || (has_begun && self.hunt.is_late(self.queue)?))
    }

    fn offer(&mut self, offer: Option<Offer>) -> Fallible<bool> {
        offer.map_or(Ok(false), |offer| self.queue.offer(offer))
    }

    fn play_small(&mut self, mut dice: Dice, most: usize) -> Fallible {
        let (statistics, findings) = (self.queue.statistics(), self.queue.findings);
        let lessons = Lessons {
            are_many_rejected: statistics.rejected() > statistics.answered() / 2,
            has_samples: self.queue.corpus.has_samples(),
        };
        let make = |rounds: &Self, &(place, seed): &(usize, u64)| {
            let mut dice = Dice::new(seed, Size::FULL);
            let (kind, recipe) =
                rounds.schedule.small(place, lessons, &rounds.queue.examiner, &mut dice);
            (!rounds.has_had_its_share(kind)).then(|| rounds.make(kind, recipe, dice.bits()))
        };
        let mut seeds =
            Vec::from_iter((0..self.schedule.small_inputs()).map(|place| (place, dice.bits())));
        if self.schedule.small_rounds <= SORTED_ROUNDS {
            seeds.sort_by_cached_key(|seed| make(self, seed).flatten().map(|offer| rank(&offer)));
        }
        let (was_overdue, mut offered, mut checked) = (self.is_the_opening_overdue(), 0, 0);
        for seed in seeds.iter().take(most) {
            if self.must_stop(findings)? || (self.is_the_opening_overdue() && !was_overdue) {
                break;
            } else if let Some(offer) = make(self, seed) {
                offered += 1;
                checked += usize::from(self.offer(offer)?);
            }
        }
        self.queue.dry_rounds = if DRY * checked < offered { self.queue.dry_rounds + 1 } else { 0 };
        self.queue.drain()
    }

    /// Other threads may idle beside a heavy input, so its kind is charged all that the round
    /// lasts, but for the waits for timeouts and for the reference.
    fn play_heavy(&mut self, kind: InputKind, mut dice: Dice) -> Fallible {
        let clock = |queue: &Queue| queue.elapsed().saturating_sub(queue.time.waited);
        let (began, spent, findings) =
            (clock(self.queue), *self.queue.time.spent(kind), self.queue.findings);
        let charge = |queue: &mut Queue| {
            *queue.time.spent(kind) = spent + clock(queue).saturating_sub(began)
        };
        for recipe in self.schedule.heavy(kind, &mut dice) {
            // Whether there is time for it, and whether to ask the reference, is best known late.
            self.queue.wait_for_an_idle_job()?;
            charge(self.queue);
            let has_a_large_finding =
                kind == InputKind::Large && self.queue.statistics().finding().is_some();
            if self.must_stop(findings)? || self.has_had_its_share(kind) || has_a_large_finding {
                break;
            }
            self.offer(self.make(kind, recipe, dice.bits()))?;
        }
        self.queue.drain()?;
        charge(self.queue);
        let statistics = self.queue.statistics();
        if kind.is_heavy() && statistics.scope().has_answers && statistics.unchecked() > 0 {
            self.queue.time.unanswered += clock(self.queue).saturating_sub(began);
        }
        Ok(())
    }

    /// Goes on through the list of all legal inputs, and tells whether it has come to the end.
    fn try_listed(&mut self) -> Fallible<bool> {
        let (findings, enough) = (self.queue.findings, self.queue.seen.count() + LISTED_INPUTS);
        let mut has_ended = false;
        for _ in 0..LISTED_PLACES {
            if has_ended || self.queue.seen.count() >= enough || self.must_stop(findings)? {
                break;
            }
            let place = self.listing.next();
            has_ended = place.is_none();
            let listed = |made| Offer::new("the list of all inputs", InputKind::Given, made);
            self.offer(place.flatten().map(listed))?;
        }
        self.queue.drain().map(|()| has_ended)
    }

    /// `None` if the rules leave no such input.
    fn make(&self, kind: InputKind, recipe: Recipe, seed: u64) -> Option<Offer> {
        Some(match recipe {
            Recipe::Drawn(aim) => {
                Offer::new(aim.origin(), kind, self.rules.generate(seed, aim).ok()?)
            }
            Recipe::WithinReach(aim) => {
                let narrowed =
                    if kind == InputKind::Edge { &self.within_reach } else { &self.quick };
                let Some(narrowed) = narrowed else {
                    return self.make(kind, Recipe::Drawn(aim), seed);
                };
                let text = narrowed.generate(seed, aim).ok()?.text;
                Offer::new(aim.origin(), kind, self.rules.format.as_generated(text)?)
            }
            Recipe::Shape(shape, size) => {
                let made = self.hunt.task.generate_at(shape, seed, size).ok()??;
                Offer::new(&format!("shape {}", shape.name()), kind, made)
            }
            Recipe::Mutant => {
                let made = self
                    .queue
                    .corpus
                    .mutant(&self.rules.format, &mut Dice::new(seed, Size::FULL))?;
                Offer::new("an edit of an earlier input", kind, made)
            }
        })
    }
}

/// Orders inputs from those that any brute force can answer to those that few can.
fn rank(Offer { case, .. }: &Offer) -> u64 {
    let greatest = |measures: &[u64]| measures.iter().copied().max().unwrap_or(0);
    let (size, value) = (greatest(case.size.sizes()), greatest(case.size.values()));
    let digits_or_value = value.min(8 + u64::from(value.max(1).ilog2()));
    InputSize::of_text(&case.input).measures[0] + size.min(16) + digits_or_value
}
