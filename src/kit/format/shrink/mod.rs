//! Makes a failing input as small as it can, knowing only its format and "does it still fail?".
//!
//! Each pass offers changes. One is kept when it is smaller, legal, and still fails. Smaller means
//! fewer parts, then less variety in long lists, then smaller numbers, then plainer characters.

mod candidate;
mod edges;
mod make_up;
mod numbers;
mod parts;
mod symbols;
mod together;

use super::{Format, Values};
use candidate::Candidate;
use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// A list this short is searched more thoroughly, and may hold any values.
const SHORT: usize = 12;
/// With more parts than this, making a candidate costs more than running it. So none is made early,
/// and at first only long runs are tried.
const LARGE: usize = 20_000;
/// In how many places along a list a pass tries each change. It starts low, so that an input that
/// must stay large gets to every pass before time is up.
const EFFORTS: [usize; 5] = [3, 12, 64, 512, 4096];

/// `None` ends the shrinking early.
type Step<T = ()> = Option<T>;

/// Tells whether inputs still fail. It may work on several at once, but answers in order.
pub trait Oracle {
    fn goes_on(&mut self) -> bool;
    /// Whether it could start on one more input now.
    fn has_room(&self) -> bool;
    fn ask(&mut self, input: Vec<u8>);
    /// Whether the oldest input that has no answer yet still fails. `None` ends the shrinking.
    fn answer(&mut self) -> Option<bool>;
    /// Drops the inputs that have no answer yet.
    fn forget(&mut self);
}

impl Format {
    /// Shrinks `input`, and tells whether it finished. The result is the last input for which the
    /// oracle said yes, and it does not depend on how many the oracle has room for.
    pub fn shrink(&self, input: Values, oracle: &mut dyn Oracle) -> bool {
        let (best, (tried, hasher)) = (Candidate::of(self, input), Default::default());
        Shrinker { format: self, best, oracle, tried, hasher, effort: 0 }.run().is_some()
    }
}

struct Shrinker<'a> {
    format: &'a Format,
    best: Candidate,
    oracle: &'a mut dyn Oracle,
    /// The hashes of the texts that are known to be of no use.
    tried: HashSet<u64>,
    hasher: RandomState,
    effort: usize,
}

/// What follows a change that was kept.
#[derive(Clone, Copy, PartialEq)]
enum Then {
    TheSameAgain,
    TheNext,
}

impl Shrinker<'_> {
    /// Each pass runs until it stops gaining, and they all go round until none gains.
    fn run(&mut self) -> Step {
        let passes = [
            Self::remove_rows,
            Self::remove_characters,
            Self::remove_together,
            Self::plainer_symbols,
            Self::remove_rows_and_make_up,
            Self::lower_columns,
            Self::drop_digits,
            Self::lower_each_number,
            Self::lower_numbers_together,
            Self::shorten_paths,
            Self::remove_and_change,
        ];
        for effort in EFFORTS {
            self.effort = effort;
            let (mut passes_in_turn, mut idle) = (passes.iter().cycle(), 0);
            while let Some(pass) = passes_in_turn.next().filter(|_| idle < passes.len()) {
                while self.gains(pass)? {
                    idle = 0;
                }
                idle += 1;
            }
        }
        Some(())
    }

    fn gains(&mut self, pass: impl Fn(&mut Self) -> Step) -> Step<bool> {
        let before = self.best.weight;
        pass(self).map(|()| self.best.weight < before)
    }

    /// Tries each step in turn on the best input so far. A `change` that gives `None` does not
    /// apply. Later steps are asked about early, as if none before them will be kept, and are made
    /// afresh if one is.
    fn offer<T>(
        &mut self,
        steps: impl IntoIterator<Item = T>,
        then: Then,
        change: impl Fn(&Candidate, &T) -> Option<Values>,
    ) -> Step {
        let (steps, mut next) = (Vec::from_iter(steps), 0);
        let mut asked = VecDeque::new();
        loop {
            self.oracle.goes_on().then_some(())?;
            if let Some(step) = steps
                .get(next)
                .filter(|_| asked.is_empty() || (self.oracle.has_room() && !self.is_large()))
            {
                if let Some(text) =
                    change(&self.best, step).map(|changed| self.format.write(&changed))
                {
                    let hash = self.hasher.hash_one(&text);
                    let is_asked = asked.iter().any(|&(_, other, _)| other == hash);
                    if let Some(candidate) = self.if_smaller(&text, hash).filter(|_| !is_asked) {
                        self.oracle.ask(text);
                        asked.push_back((next, hash, candidate));
                    }
                }
                next += 1;
                continue;
            }
            let Some((step, hash, candidate)) = asked.pop_front() else { return Some(()) };
            self.tried.insert(hash);
            if self.oracle.answer()? {
                self.oracle.forget();
                asked.clear();
                (self.best, next) = (candidate, step + usize::from(then == Then::TheNext));
            }
        }
    }

    fn if_smaller(&mut self, text: &[u8], hash: u64) -> Option<Candidate> {
        if self.tried.contains(&hash) {
            return None;
        }
        let legal = self.format.read(text).ok().map(|values| Candidate::of(self.format, values));
        let smaller = legal.filter(|candidate| candidate.weight < self.best.weight);
        if smaller.is_none() {
            self.tried.insert(hash);
        }
        smaller
    }

    fn is_large(&self) -> bool {
        self.best.weight.parts > LARGE
    }

    /// At most `effort` of `0..count`, evenly spread and with both ends, last first.
    fn places(&self, count: usize) -> impl Iterator<Item = usize> {
        let taken = count.min(self.effort);
        (0..taken).rev().map(move |place| place * (count - 1) / (taken - 1).max(1))
    }

    /// Tries `change` on runs along some list of the input, from long runs to single entries.
    fn each_run(
        &mut self,
        length: impl Fn(&Candidate) -> usize,
        change: impl Fn(&Candidate, Range<usize>) -> Option<Values>,
    ) -> Step {
        let mut size = length(&self.best);
        while size > 0 {
            let total = length(&self.best);
            let stride = if total <= SHORT { 1 } else { size };
            let starts = total.saturating_sub(size).div_ceil(stride) + 1;
            self.offer(self.places(starts), Then::TheSameAgain, |best, place| {
                // The list may have grown shorter since.
                let start = length(best).checked_sub(size)?.min(place * stride);
                change(best, start..start + size)
            })?;
            if self.is_large() && self.effort == EFFORTS[0] && size < total / 8 {
                break;
            }
            size = if size <= SHORT { size - 1 } else { size.next_power_of_two() / 2 };
        }
        Some(())
    }
}
