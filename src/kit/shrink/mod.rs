//! Makes a failing case as small as it can, knowing nothing of the problem.
//!
//! Each pass proposes changes. One is kept when it is smaller, legal, and still fails. Smaller
//! means fewer parts, then less variety in long lists, then smaller numbers, then plainer
//! characters.

mod numbers;
mod parts;

use crate::failure::{Failure, Outcome};
use crate::problems::{case::Case, Problem};
use crate::process;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// A list this short is searched more thoroughly, and may hold any values.
const SHORT: usize = 12;

/// Runs the attempt on a case and its text, and tells whether it fails in the same way.
pub type StillFails<'a> = dyn FnMut(&Case, &str) -> Outcome<bool> + 'a;

/// Shrinks `case` for at most `budget`, and tells whether it finished. The last case for which
/// `still_fails` said yes is the result.
pub fn shrink(
    problem: &Problem,
    case: Case,
    budget: Duration,
    still_fails: &mut StillFails,
) -> Outcome<bool> {
    let mut shrinker = Shrinker {
        problem,
        weight: Weight::of(problem, &case),
        best: case,
        still_fails,
        deadline: Instant::now() + budget,
        tried: HashSet::new(),
        hasher: RandomState::new(),
        effort: 0,
    };
    match shrinker.run() {
        Ok(()) => Ok(true),
        Err(Stop::OutOfTime) => Ok(false),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

enum Stop {
    OutOfTime,
    Failed(Failure),
}

type Step<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    parts: usize,
    /// The kinds of value in long columns, beyond two in each: a rule and an exception.
    variety: usize,
    numbers: u128,
    symbols: usize,
}

impl Weight {
    fn of(problem: &Problem, case: &Case) -> Self {
        let rows = || case.sheets.iter().flatten();
        let mut ranks = [problem.symbols.len(); 256];
        for (rank, &symbol) in problem.symbols.iter().enumerate() {
            ranks[usize::from(symbol)] = rank;
        }
        let numbers = case.scalars.iter().chain(case.columns.iter().flatten());
        let variety = |column: &Vec<i64>| HashSet::<_>::from_iter(column).len().saturating_sub(2);
        Self {
            parts: case.items()
                + case.sheets.len()
                + rows().map(|row| row.len() + 1).sum::<usize>(),
            variety: case.columns.iter().filter(|column| column.len() > SHORT).map(variety).sum(),
            numbers: numbers.map(|number| u128::from(number.unsigned_abs())).sum(),
            symbols: rows().flatten().map(|&symbol| ranks[usize::from(symbol)]).sum(),
        }
    }
}

struct Shrinker<'a, 'b> {
    problem: &'a Problem,
    best: Case,
    weight: Weight,
    still_fails: &'a mut StillFails<'b>,
    deadline: Instant,
    tried: HashSet<u64>,
    hasher: RandomState,
    /// In how many places along a list a pass tries each change.
    effort: usize,
}

impl Shrinker<'_, '_> {
    /// Each pass runs until it stops gaining, and they all go round until none gains. The effort
    /// starts low, so that a case that must stay large gets to every pass before time is up.
    fn run(&mut self) -> Step {
        let passes = [
            Self::remove_parts,
            Self::plainer_symbols,
            Self::remove_items_and_make_up,
            Self::lower_columns,
            Self::lower_each_number,
            Self::lower_numbers_together,
            Self::move_symbols,
            Self::redraw_numbers,
        ];
        for effort in [3, 12, 64, 512, 4096] {
            self.effort = effort;
            let (mut passes_in_turn, mut idle) = (passes.iter().cycle(), 0);
            while let Some(pass) = passes_in_turn.next().filter(|_| idle < passes.len()) {
                while self.gains(pass)? {
                    idle = 0;
                }
                idle += 1;
            }
        }
        Ok(())
    }

    fn gains(&mut self, pass: impl Fn(&mut Self) -> Step) -> Step<bool> {
        let before = self.weight;
        pass(self).map(|()| self.weight < before)
    }

    /// Tries a change to the best case, and tells whether it was kept.
    fn offer(&mut self, change: impl FnOnce(&mut Case)) -> Step<bool> {
        process::check_interruption().map_err(Stop::Failed)?;
        if Instant::now() > self.deadline {
            return Err(Stop::OutOfTime);
        }
        let mut case = self.best.clone();
        change(&mut case);
        let weight = Weight::of(self.problem, &case);
        if weight >= self.weight || !self.tried.insert(self.hasher.hash_one(&case)) {
            return Ok(false);
        }
        let text = (self.problem.write)(&case);
        let is_legal = self.problem.validate(text.as_bytes()).is_ok_and(|read| read == case);
        if !is_legal || !(self.still_fails)(&case, &text).map_err(Stop::Failed)? {
            return Ok(false);
        }
        (self.best, self.weight) = (case, weight);
        Ok(true)
    }

    /// At most `effort` of `0..count`, evenly spread and with both ends, last first.
    fn places(&self, count: usize) -> impl Iterator<Item = usize> {
        let taken = count.min(self.effort);
        (0..taken).rev().map(move |place| place * (count - 1) / (taken - 1).max(1))
    }
}
