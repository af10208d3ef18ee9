//! A hunt through the inputs of the user's own generator.

use super::queue::{Offer, Queue};
use super::{has_enough, Hunt};
use crate::cli::{Failure, Fallible};
use crate::judging::trial::case::{Case, Question};
use crate::judging::workers::Workers;
use crate::text::{counted, excerpt, is_blank};
use std::sync::Arc;
use std::time::Duration;

/// After a failure that cannot be shrunk, or is large, the seeds are looked through for a smaller
/// one: up to this many, or to the next time that this has doubled.
const SEEDS_FOR_A_SMALLER_ONE: u64 = 2048;
/// A generator that has given no second input after so many seeds will give none.
const SEEDS_FOR_A_SECOND_INPUT: u64 = 100;
/// Seeds are run in batches, which double until one takes this many seeds, or this long.
const FULL_BATCH: (u64, Duration) = (128, Duration::from_millis(200));

/// What the seeds so far have given.
#[derive(Default)]
struct Yield {
    seeds: u64,
    /// The first input that was not empty, and whether any has differed from it.
    first: Option<Arc<[u8]>>,
    has_varied: bool,
}

impl Hunt<'_> {
    pub(super) fn try_seeds(&self, queue: &mut Queue, generator: &str) -> Fallible {
        let (mut given, mut batch) = (Yield::default(), 1);
        // Where to stop, or to look whether to. No batch crosses it, so their sizes do not matter.
        let mut milestone = SEEDS_FOR_A_SMALLER_ONE;
        while given.seeds < 2 || !self.is_late(queue)? {
            let began = queue.elapsed();
            let count = batch.min(milestone - given.seeds);
            let outcome = self.try_batch(queue, count, &mut given);
            let has_finding = queue.statistics().finding().is_some();
            if self.can_shrink(queue)
                || (has_finding && (outcome.is_err() || given.seeds == milestone))
            {
                return Ok(());
            }
            outcome?;
            if !given.has_varied && given.seeds >= SEEDS_FOR_A_SECOND_INPUT {
                break;
            }
            milestone *= if given.seeds == milestone { 2 } else { 1 };
            if queue.elapsed() - began < FULL_BATCH.1 {
                batch = FULL_BATCH.0.min(2 * batch);
            }
        }
        let has_found =
            queue.statistics().finding().is_some() || queue.statistics().slow().is_some();
        let what = match given {
            _ if has_found => return Ok(()),
            Yield { first: None, .. } => "printed nothing",
            Yield { has_varied: false, .. } => "printed the same input",
            _ => return Ok(()),
        };
        let seeds = counted(given.seeds as usize, "seed");
        Err(Failure::Usage(format!(
            "the generator {generator} {what} for each of {seeds}; it must print an input \
             that depends on the seed, which is its last argument"
        )))
    }

    /// Whether a seed would give this hunt again. A generator may take its chance from the clock.
    pub fn can_be_replayed(&self, workers: &mut dyn Workers) -> bool {
        const SEEDS: u64 = 16;
        let mut input_of = |seed| workers.generate(&[seed]).pop()?.ok();
        let Some(first) = self.generator.as_ref().and_then(|_| input_of(self.seed)) else {
            return true;
        };
        let mut others = (1..SEEDS).map(|more| self.seed.wrapping_add(more));
        others.any(|seed| input_of(seed).as_ref() != Some(&first))
            && (0..3).all(|_| input_of(self.seed).as_ref() == Some(&first))
    }

    /// Whether there is a failure that the shrinker can take over.
    fn can_shrink(&self, queue: &Queue) -> bool {
        self.task.rules.is_some() && has_enough(queue)
    }

    fn try_batch(&self, queue: &mut Queue, count: u64, given: &mut Yield) -> Fallible {
        let seeds = Vec::from_iter(
            (given.seeds..given.seeds + count).map(|done| self.seed.wrapping_add(done)),
        );
        let began = queue.elapsed();
        let (mut inputs, texts) = (Vec::new(), queue.examiner.workers.generate(&seeds));
        let busy_jobs = queue.examiner.workers.jobs().min(seeds.len()) as u32;
        let time = (queue.elapsed() - began) * busy_jobs;
        queue.examiner.statistics.add_seeds(seeds.len(), time);
        let generated = seeds.iter().zip(texts).try_for_each(|(&seed, text)| {
            inputs.extend(self.input_of(seed, text?, given)?);
            Ok(())
        });
        // After each finding they are offered again, which tries just those that it dropped.
        loop {
            let findings = queue.findings;
            for input in &inputs {
                if queue.findings == findings && !self.is_late_after_two(queue)? {
                    queue.offer(input.clone())?;
                }
            }
            queue.drain()?;
            if queue.findings == findings || self.can_shrink(queue) {
                return generated;
            }
        }
    }

    /// A generator is given the time to show that it has more than one input.
    fn is_late_after_two(&self, queue: &Queue) -> Fallible<bool> {
        Ok(self.is_late(queue)? && queue.seen.count() >= self.task.samples.len() + 2)
    }

    /// `None` if it is empty, or a rule from the command line leaves it out.
    fn input_of(&self, seed: u64, text: Vec<u8>, given: &mut Yield) -> Fallible<Option<Offer>> {
        let (rules, text) = (self.task.rules.as_ref(), Arc::<[u8]>::from(text));
        let fault = rules.and_then(|rules| rules.format.read(&text).err());
        given.seeds += 1;
        if is_blank(&text) && (rules.is_none() || fault.is_some()) {
            return Ok(None);
        }
        given.has_varied |= *given.first.get_or_insert_with(|| Arc::clone(&text)) != text;
        match fault {
            Some(_) if rules.is_some_and(|rules| rules.rule_out(&text)) => Ok(None),
            Some(fault) => Err(Failure::Usage(format!(
                "the generator's input for seed {seed} is illegal: {fault}\n      it is {}",
                excerpt(&text)
            ))),
            None => {
                let (origin, size) =
                    (format!("the generator's seed {seed}"), self.task.size_of(&text));
                Ok(Some(Offer::given(Case::new(&origin, text, size, Question::Spared))))
            }
        }
    }
}
