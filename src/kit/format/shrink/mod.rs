//! Makes a failing input as small as it can, knowing only its format and "does it still fail?".
//!
//! Each pass proposes changes. One is kept when it is smaller, legal, and still fails. Smaller
//! means fewer parts, then less variety in long lists, then smaller numbers, then plainer
//! characters.

mod contract;
mod edits;
mod make_up;
mod numbers;
mod parts;
mod symbols;

use super::{Format, Id, Kind, Table, Value};
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// A list this short is searched more thoroughly, and may hold any values.
const SHORT: usize = 12;
/// In how many places along a list a pass tries each change. It starts low, so that an input that
/// must stay large gets to every pass before time is up.
const EFFORTS: [usize; 5] = [3, 12, 64, 512, 4096];

/// `None` ends the shrinking early.
type Step<T = ()> = Option<T>;

impl Format {
    /// Shrinks `input`, and tells whether it finished. The last text for which `still_fails` said
    /// yes is the result. It stops once that gives `None`, or `goes_on` is false.
    pub fn shrink(
        &self,
        input: Table,
        goes_on: &dyn Fn() -> bool,
        still_fails: &mut dyn FnMut(&[u8]) -> Option<bool>,
    ) -> bool {
        let (tried, hasher) = Default::default();
        let best = Candidate::of(self, input);
        let mut shrinker =
            Shrinker { format: self, best, goes_on, still_fails, tried, hasher, effort: 0 };
        shrinker.run().is_some()
    }

    /// Whether a name is a number that can change with no part added or removed.
    fn is_free(&self, id: Id) -> bool {
        let name = &self.names[id];
        !name.is_size && matches!(name.kind, Kind::Integer | Kind::OneOf(_))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    parts: usize,
    /// The kinds of value in long columns, beyond two in each: a rule and an exception.
    variety: usize,
    numbers: u128,
    symbols: usize,
}

struct Candidate {
    input: Table,
    weight: Weight,
    /// The free numbers, in the order of `Table::visit`.
    numbers: Vec<i128>,
    /// For each name, its places in `numbers`.
    columns: BTreeMap<Id, Vec<usize>>,
}

impl Candidate {
    fn of(format: &Format, mut input: Table) -> Self {
        let (mut weight, mut numbers, mut columns) =
            (Weight::default(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let ranks: Vec<_> = format.names.iter().map(|name| symbols::ranks(&name.kind)).collect();
        input.visit(format, &mut |id, value| match (&format.names[id].kind, &*value) {
            (Kind::Integer | Kind::OneOf(_), &Value::Number(number)) => {
                weight.parts += 1;
                weight.numbers += number.unsigned_abs();
                if format.is_free(id) {
                    columns.entry(id).or_default().push(numbers.len());
                    numbers.push(number);
                }
            }
            (Kind::OneOf(words), Value::Text(_)) => {
                weight.parts += 1;
                weight.symbols += words.iter().position(|word| word == value).unwrap_or(0);
            }
            (_, Value::Text(text)) => {
                weight.parts += 1 + text.len();
                let rank = |&letter: &u8| usize::from(ranks[id][usize::from(letter)]);
                weight.symbols += text.iter().map(rank).sum::<usize>();
            }
            (Kind::Choice(_) | Kind::Repetitions, &Value::Number(_)) => weight.parts += 1,
            _ => {}
        });
        for places in columns.values().filter(|places| places.len() > SHORT) {
            let kinds: HashSet<_> = places.iter().map(|&place| numbers[place]).collect();
            weight.variety += kinds.len().saturating_sub(2);
        }
        Self { input, weight, numbers, columns }
    }
}

struct Shrinker<'a> {
    format: &'a Format,
    best: Candidate,
    goes_on: &'a dyn Fn() -> bool,
    still_fails: &'a mut dyn FnMut(&[u8]) -> Option<bool>,
    /// The hashes of the texts that have been offered.
    tried: HashSet<u64>,
    hasher: RandomState,
    effort: usize,
}

impl Shrinker<'_> {
    /// Each pass runs until it stops gaining, and they all go round until none gains.
    fn run(&mut self) -> Step {
        let passes = [
            Self::remove_rows,
            Self::remove_characters,
            Self::plainer_symbols,
            Self::remove_rows_and_make_up,
            Self::lower_columns,
            Self::lower_equal_numbers,
            Self::lower_each_number,
            Self::lower_numbers_together,
            Self::remove_and_change,
            Self::redraw_numbers,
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

    /// Tries a change to the best input, and tells whether it was kept. A change that gives
    /// `None` does not apply.
    fn offer(&mut self, change: impl FnOnce(&mut Table) -> Option<()>) -> Step<bool> {
        (self.goes_on)().then_some(())?;
        let mut input = self.best.input.clone();
        if change(&mut input).is_none() {
            return Some(false);
        }
        let text = self.format.write(&input);
        if !self.tried.insert(self.hasher.hash_one(&text)) {
            return Some(false);
        }
        let Ok(legal) = self.format.read(&text) else { return Some(false) };
        let candidate = Candidate::of(self.format, legal);
        if candidate.weight >= self.best.weight {
            return Some(false);
        }
        let is_kept = (self.still_fails)(&text)?;
        if is_kept {
            self.best = candidate;
        }
        Some(is_kept)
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
        change: impl Fn(&mut Self, Range<usize>) -> Step<bool>,
    ) -> Step {
        let mut size = length(&self.best);
        while size > 0 {
            let total = length(&self.best);
            let stride = if total <= SHORT { 1 } else { size };
            let starts = total.saturating_sub(size).div_ceil(stride) + 1;
            for place in self.places(starts) {
                // The list may have grown shorter since.
                while let Some(last_start) = length(&self.best).checked_sub(size) {
                    let start = last_start.min(place * stride);
                    if !change(self, start..start + size)? {
                        break;
                    }
                }
            }
            size = if size <= SHORT { size - 1 } else { size.next_power_of_two() / 2 };
        }
        Some(())
    }
}
