//! The inputs that a hunt mutates: the samples, and some that the reference has accepted.

use crate::dice::Dice;
use crate::format::generate::Generated;
use crate::format::{Format, Values};
use std::sync::Arc;

const MOST_BYTES: usize = 2 << 10;
const MOST_SAMPLE_BYTES: usize = 32 << 10;
const MOST_KEPT: usize = 512;

#[derive(Default)]
pub struct Corpus {
    samples: Vec<Values>,
    /// The latest of them, oldest first.
    accepted: Vec<Arc<[u8]>>,
    /// These join the others when the round ends. Within it, what has come back depends on timing.
    pending: Vec<Arc<[u8]>>,
}

impl Corpus {
    pub fn add_sample(&mut self, format: &Format, input: &[u8]) {
        self.samples
            .extend(format.read_leniently(input).ok().filter(|_| input.len() <= MOST_SAMPLE_BYTES));
    }

    pub fn add(&mut self, input: &Arc<[u8]>) {
        self.pending.extend((input.len() <= MOST_BYTES).then(|| Arc::clone(input)));
    }

    pub fn end_round(&mut self) {
        self.accepted.append(&mut self.pending);
        if self.accepted.len() > MOST_KEPT {
            // The longest are the hardest to come by, so a quarter of them stay whatever their age.
            let mut lengths = Vec::from_iter(self.accepted.iter().map(|input| input.len()));
            lengths.sort_unstable();
            let (long, mut excess) =
                (lengths[lengths.len() - MOST_KEPT / 4], self.accepted.len() - MOST_KEPT);
            self.accepted.retain(|input| {
                let goes = excess > 0 && input.len() <= long;
                excess -= usize::from(goes);
                !goes
            });
        }
    }

    pub fn has_samples(&self) -> bool {
        !self.samples.is_empty()
    }

    pub fn mutant(&self, format: &Format, dice: &mut Dice) -> Option<Generated> {
        if self.has_samples() && (self.accepted.is_empty() || dice.one_in(2)) {
            return format.mutate(&self.samples[dice.index(self.samples.len())], dice);
        }
        let parent = self.accepted.get(dice.index(self.accepted.len().max(1)))?;
        format.mutate(&format.read(parent).ok()?, dice)
    }
}
