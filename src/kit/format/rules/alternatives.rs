//! `x != 0 or y != 0`: chains of comparisons, of which at least one holds.

use super::super::{Comparison, Expression, Id, Interval, Ranges};

/// The comparisons of each chain.
pub struct Alternatives(pub Vec<Vec<Comparison>>);

impl Alternatives {
    pub fn names(&self) -> Vec<Id> {
        self.0.iter().flatten().flat_map(Comparison::names).collect()
    }

    pub fn holds(&self, known: &[Option<i128>]) -> bool {
        self.0.iter().any(|chain| chain.iter().all(|comparison| comparison.holds(known)))
    }

    pub fn surely_holds(&self, ranges: &[Interval]) -> bool {
        self.0.iter().any(|chain| chain.iter().all(|comparison| comparison.surely_holds(ranges)))
    }

    /// Constructive disjunction: a name keeps the values that any possible chain leaves it.
    pub fn narrow(&self, ranges: &mut Ranges, is_open: fn(&Expression) -> bool) -> bool {
        let possible = self.0.iter().filter_map(|chain| {
            let narrow =
                |ranges: &mut Ranges| chain.iter().all(|each| each.narrow(ranges, is_open));
            let (may_hold, changes) = ranges.suppose(narrow);
            may_hold.then_some(changes)
        });
        let Some(changes) = possible.reduce(|a, b| in_both(&a, &b)) else { return false };
        changes.into_iter().all(|(id, range)| ranges.narrow(id, range))
    }
}

/// The names that both chains narrow, each with a range that holds what either leaves.
fn in_both(first: &[(Id, Interval)], second: &[(Id, Interval)]) -> Vec<(Id, Interval)> {
    let joined = |&(id, range): &(Id, Interval)| {
        let (_, other) = second.iter().find(|(other, _)| *other == id)?;
        Some((id, range.join(*other)))
    };
    first.iter().filter_map(joined).collect()
}
