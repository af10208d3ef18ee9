//! A hunt through the inputs that a format and a problem's shapes give.

use super::queue::{Input, Queue};
use super::schedule::{Advice, InputKind, Phase, Recipe, Round, Schedule};
use super::{has_enough, Hunt};
use crate::cli::Fallible;
use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::format::{step, value_step, Listing};
use crate::rules::Rules;
use std::time::Duration;

/// The share of the time after which larger inputs get their turn, however few small ones have run.
const OPENING_SHARE: f64 = 0.25;
/// So many of the first rounds are tried from their smallest input to their largest.
const SORTED_ROUNDS: u32 = 3;
/// If a small round takes fewer than one in so many of its inputs, chance has little left to give.
const DRY: usize = 12;
/// After so many such rounds the list of all inputs is read on, for so many places or until so many
/// new inputs have come.
const DRY_ROUNDS: u32 = 3;
const LISTED_PLACES: usize = 4096;
const LISTED_INPUTS: usize = 64;
/// How many inputs are drawn to find one that is just within a brute force's reach.
const DRAWS: usize = 8;
/// A large finding may shrink badly, so for this many rounds a smaller one is looked for.
const ROUNDS_AFTER_A_LARGE_FINDING: usize = 4;

pub struct Rounds<'h, 'q> {
    hunt: &'h Hunt<'h>,
    rules: &'h Rules,
    queue: &'h mut Queue<'q>,
    schedule: Schedule<'h>,
    listing: Listing<'h>,
}

impl<'h, 'q> Rounds<'h, 'q> {
    pub fn new(hunt: &'h Hunt, rules: &'h Rules, queue: &'h mut Queue<'q>) -> Self {
        let (schedule, listing) = (Schedule::new(hunt.task, hunt.seed), rules.format.listing());
        Self { hunt, rules, queue, schedule, listing }
    }

    pub fn run(&mut self) -> Fallible {
        let mut rounds_left = ROUNDS_AFTER_A_LARGE_FINDING;
        loop {
            let (round, findings) = (self.next_round(), self.queue.findings);
            let phase = round.phase;
            match phase {
                Phase::Small => self.play_small(round)?,
                Phase::Middling | Phase::Large => self.play_heavy(round)?,
            }
            self.queue.corpus.end_round();
            let is_listing_due = phase == Phase::Large && self.queue.dry_rounds >= DRY_ROUNDS;
            let is_exhausted = is_listing_due && self.try_listed()?;

            // A pack is long, but loses its other tests in a few steps.
            if has_enough(self.queue) || (phase == Phase::Small && self.queue.findings > findings) {
                return Ok(());
            }
            // A large crash that has no answer is like a timeout: a wrong answer would say more.
            if self.queue.ledger.finding().is_some() && !self.queue.ledger.is_finding_unanswered() {
                let Some(fewer) = rounds_left.checked_sub(1) else { return Ok(()) };
                rounds_left = fewer;
            }
            // After a costly input, those like it are left out, so not all were tried.
            self.queue.ledger.is_exhausted = is_exhausted && self.queue.wants(usize::MAX / 4);
            if is_exhausted || self.hunt.is_late(self.queue)? {
                return Ok(());
            }
        }
    }

    fn next_round(&mut self) -> Round<'h> {
        let answers = &self.queue.ledger.answers;
        // Where most inputs are refused, edits of those that were not are the way forward.
        let are_most_refused = answers.refused > answers.count / 2;
        let mutants =
            if are_most_refused { 6 } else { 2 + usize::from(self.queue.corpus.has_samples()) };
        let is_late = self.has_used(OPENING_SHARE, self.queue.workers.elapsed());
        self.schedule.next_round(&Advice { mutants, is_late, pace: &self.queue.pace })
    }

    fn has_used(&self, share: f64, time: Duration) -> bool {
        time.as_secs_f64() > share * self.hunt.duration.as_secs_f64()
    }

    /// A lane keeps to its share of the time only while the others have new inputs.
    fn has_had_its_share(&self, kind: InputKind) -> bool {
        // With no answers and no checks they show only time and crashes, which needs fewer of them.
        let ledger = &self.queue.ledger;
        let is_blind = ledger.has_answers && ledger.unchecked() > 0 && !self.hunt.has_checks;
        let share = kind.share() * if kind.is_heavy() && is_blind { 0.4 } else { 1.0 };
        self.has_used(share, self.queue.spent[kind as usize]) && self.queue.dry_rounds == 0
    }

    /// Whether a round that began with so many findings must end.
    /// The very first input is always tried.
    fn must_stop(&self, findings: usize) -> Fallible<bool> {
        let has_begun = self.queue.seen.count() > 0 || self.schedule.small_rounds > 1;
        Ok(self.queue.findings > findings || (has_begun && self.hunt.is_late(self.queue)?))
    }

    fn offer(&mut self, input: Option<Input>) -> Fallible<bool> {
        input.map_or(Ok(false), |input| self.queue.offer(input))
    }

    fn play_small(&mut self, Round { mut inputs, .. }: Round) -> Fallible {
        if self.schedule.small_rounds <= SORTED_ROUNDS {
            inputs.sort_by_cached_key(|&(kind, recipe, seed)| {
                self.make(kind, recipe, seed).map(|input| rank(&input))
            });
        }
        let is_overdue =
            |rounds: &Self| rounds.has_used(OPENING_SHARE, rounds.queue.workers.elapsed());
        let (findings, is_in_the_opening) =
            (self.queue.findings, self.schedule.is_opening() && !is_overdue(self));
        let (mut offered, mut taken) = (0, 0);
        for (kind, recipe, seed) in inputs {
            if self.must_stop(findings)? || (is_in_the_opening && is_overdue(self)) {
                break;
            } else if !self.has_had_its_share(kind) {
                offered += 1;
                taken += usize::from(self.offer(self.make(kind, recipe, seed))?);
            }
        }
        self.queue.dry_rounds = if DRY * taken < offered { self.queue.dry_rounds + 1 } else { 0 };
        self.queue.drain()
    }

    /// Other threads may idle beside a heavy input, so its lane is charged all that the round
    /// lasts.
    fn play_heavy(&mut self, Round { phase, inputs }: Round) -> Fallible {
        let kind = if phase == Phase::Large { InputKind::Large } else { InputKind::Middling };
        // The wait for a reference that cannot answer is not the lane's doing.
        let clock = |queue: &Queue| queue.workers.elapsed().saturating_sub(queue.wasted);
        let (began, spent, findings) =
            (clock(self.queue), self.queue.spent[kind as usize], self.queue.findings);
        let charge = |queue: &mut Queue| {
            queue.spent[kind as usize] = spent + clock(queue).saturating_sub(began)
        };
        for (_, recipe, seed) in inputs {
            // Whether there is time for it, and whether to ask the reference, is best known late.
            self.queue.wait_for_an_idle_job()?;
            charge(self.queue);
            let has_a_large_finding =
                kind == InputKind::Large && self.queue.ledger.finding().is_some();
            if self.must_stop(findings)? || self.has_had_its_share(kind) || has_a_large_finding {
                break;
            }
            let input = self.make(kind, recipe, seed);
            if kind == InputKind::Large {
                self.schedule.charge(input.as_ref().map_or(0, |input| input.text.len()));
            }
            self.offer(input)?;
        }
        self.queue.drain()?;
        charge(self.queue);
        Ok(())
    }

    /// Goes on through the list of all legal inputs, and tells whether it has come to the end.
    fn try_listed(&mut self) -> Fallible<bool> {
        let (findings, enough, mut has_ended) =
            (self.queue.findings, self.queue.seen.count() + LISTED_INPUTS, false);
        for _ in 0..LISTED_PLACES {
            if has_ended || self.queue.seen.count() >= enough || self.must_stop(findings)? {
                break;
            }
            let place = self.listing.next();
            has_ended = place.is_none();
            self.offer(
                place
                    .flatten()
                    .map(|made| Input::new("the list of all inputs", InputKind::Given, made)),
            )?;
        }
        self.queue.drain().map(|()| has_ended)
    }

    /// `None` if the rules leave no such input.
    fn make(&self, kind: InputKind, recipe: Recipe, seed: u64) -> Option<Input> {
        let mut dice = Dice::new(seed, Size::FULL);
        match recipe {
            Recipe::Drawn(aim) => {
                Some(Input::new(aim.origin(), kind, self.rules.generate(seed, aim).ok()?))
            }
            Recipe::Shape(shape, size) => {
                let made = self.hunt.task.generate_at(shape, seed, size).ok()??;
                Some(Input::new(&format!("shape {}", shape.name()), kind, made))
            }
            Recipe::Mutant => {
                let made = self.queue.corpus.mutant(&self.rules.format, &mut dice)?;
                Some(Input::new("an edit of an earlier input", kind, made))
            }
            Recipe::SizesWithinReach => {
                // An input may be slow at a size where another was quick, so it can back off.
                let extent = self.queue.pace.size_reach().unwrap_or(0);
                let extent = if self.queue.is_losing_time() { extent * 3 / 4 } else { extent };
                let sizes = (extent * 7 / 8).max(2) as i64..=step(extent).max(2) as i64;
                let aims = [(); DRAWS].map(|()| Aim::Sized(dice.uniform(sizes.clone()) as usize));
                self.largest_within_reach(aims, dice)
            }
            Recipe::ValuesWithinReach => {
                // One quick answer to a great value may be luck, so each aim has fewer digits.
                let mut most = value_step(self.queue.pace.value_reach().unwrap_or(0));
                let aims = [(); DRAWS].map(|()| {
                    let (aim, bits) = (Aim::Valued(most), most.ilog2() as usize);
                    most = (most >> (1 + dice.index(1 + bits / 2))).max(2);
                    aim
                });
                self.largest_within_reach(aims, dice)
            }
        }
    }

    /// The largest of the first few new inputs that the reference can follow, or else any tiny one.
    fn largest_within_reach(&self, aims: [Aim; DRAWS], mut dice: Dice) -> Option<Input> {
        let mut draw = |aim| self.make(InputKind::Tiny, Recipe::Drawn(aim), dice.bits());
        let is_usable = |input: &Input| {
            !self.queue.seen.contains(&input.text) && self.queue.is_within_reach(&input.bulk)
        };
        let usable = aims.into_iter().filter_map(&mut draw).filter(is_usable);
        usable.take(3).max_by_key(rank).or_else(|| draw(Aim::Tiny))
    }
}

/// Orders inputs from those that any brute force can answer to those that few can.
fn rank(Input { bulk, .. }: &Input) -> u64 {
    let value = bulk.greatest_value();
    bulk.all_items() + bulk.greatest_size().min(16) + value.min(8 + u64::from(value.max(1).ilog2()))
}
