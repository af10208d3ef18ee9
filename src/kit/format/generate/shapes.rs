//! The kinds of input that a format has, each named for what it attacks.

use super::super::{Format, Id, Kind};
use super::collisions::Collisions;
use super::{Aim, Manner, Priority};

#[derive(Clone)]
pub struct FormatShape {
    pub name: String,
    pub attacks: String,
    pub aim: Aim,
}

const fn largest(manner: Manner) -> Aim {
    Aim::Largest(manner, Priority::Balance)
}

const OF_EVERY_FORMAT: [(&str, &str, Aim); 12] = [
    ("smallest", "the least of everything", Aim::Smallest),
    ("random", "a size and a manner for each seed", Aim::Random),
    ("largest", "time and memory", largest(Manner::Uniform)),
    ("greatest", "overflow: values at their upper bounds, and stars", largest(Manner::Greatest)),
    ("sorted", "depth: values in order, and paths", largest(Manner::Sorted)),
    (
        "least",
        "values at their lower bounds, and stars at the first vertex",
        largest(Manner::Least),
    ),
    ("positions", "lists of their own positions, and paths in order", largest(Manner::Positions)),
    ("backwards", "the same from last to first", largest(Manner::Backwards)),
    ("turns", "two values in turns", largest(Manner::Turns(2))),
    ("blocks", "three values, in a block each", largest(Manner::Blocks(3))),
    ("just-below", "parity: one less than each limit, and wide ranges", largest(Manner::JustBelow)),
    ("mixed", "each name at a bound of its own, for each seed", Aim::Mixed),
];

const COLLIDING: (&str, &str, Aim) = (
    "colliding",
    "unordered_map and unordered_set of a recent GCC: one full bucket",
    largest(Manner::Colliding),
);

impl Format {
    pub fn shapes(&self) -> Vec<FormatShape> {
        let shape = |(name, attacks, aim): (&str, &str, Aim)| FormatShape {
            name: name.into(),
            attacks: attacks.into(),
            aim,
        };
        let spent = self.priorities().into_iter().filter_map(|priority| {
            let aim = Aim::Largest(Manner::Uniform, priority);
            Some(match priority {
                Priority::Balance => return None,
                Priority::Tests => shape(("many-tests", "work for each test", aim)),
                Priority::TestsAndSizes => {
                    shape(("balanced", "as many tests as each has items", aim))
                }
                Priority::Name(id) => {
                    let name = self.label(id).replace('(', "-").replace(')', "");
                    let attacks = format!("a shared limit, spent on {}", self.label(id));
                    shape((&format!("most-{name}"), &attacks, aim))
                }
            })
        });
        let colliding = self.can_collide().then_some(COLLIDING);
        OF_EVERY_FORMAT.into_iter().chain(colliding).map(shape).chain(spent).collect()
    }

    /// Whether some list is long enough, with a wide enough range, to fill a bucket.
    fn can_collide(&self) -> bool {
        let ranges = self.ranges();
        self.names.iter().any(|name| {
            let rows = self.scopes[name.scope].count.range(&ranges).greatest.min(i32::MAX.into());
            name.kind == Kind::Integer
                && !name.is_count
                && Collisions::among(name.range, rows).is_some()
        })
    }

    pub(super) fn priorities(&self) -> Vec<Priority> {
        let analysis = self.analysis();
        let has_tests = analysis
            .shared_totals
            .iter()
            .any(|shared| shared.is_of_sizes || analysis.tests == Some(shared.scope));
        let on_tests = [Priority::Tests, Priority::TestsAndSizes].into_iter().filter(|_| has_tests);
        let on_one = analysis.rivals.iter().map(|&id: &Id| Priority::Name(id));
        [Priority::Balance].into_iter().chain(on_tests).chain(on_one).collect()
    }

    /// The names that a corner takes to either bound: the main sizes, or else all the numbers.
    pub(super) fn names_of_corners(&self) -> Vec<Id> {
        match &self.analysis().main_sizes[..] {
            [] => (0..self.names.len()).filter(|&id| self.is_free(id)).collect(),
            sizes => sizes.to_vec(),
        }
    }

    /// The inputs in which some of those are least and the others greatest, fewest least first.
    pub fn corners(&self) -> Vec<Aim> {
        const MOST_NAMES: usize = 6;
        const MOST_LONG_CORNERS: usize = 8;
        let all_least = (1_u64 << self.names_of_corners().len().min(MOST_NAMES)) - 1;
        let mut corners = Vec::from_iter(1..all_least);
        corners.sort_by_key(|least| least.count_ones());
        if !self.analysis().main_sizes.is_empty() {
            corners.truncate(MOST_LONG_CORNERS);
        }
        corners.into_iter().map(Aim::Corner).collect()
    }

    /// Whether one input can hold many tests that have nothing to do with one another.
    pub fn has_tests(&self) -> bool {
        self.analysis().tests.is_some()
    }
}
