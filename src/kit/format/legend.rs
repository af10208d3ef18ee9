//! The names of a bulk's measures, so that a report can speak as the format does.

use super::{Bulk, Format, Id, Interval};
use std::iter::zip;

/// The default is for inputs that have no format.
#[derive(Default)]
pub struct Legend {
    /// The number of tests if there is one, the sizes and the values: each with its range.
    names: Vec<(String, Interval)>,
    has_tests: bool,
}

impl Format {
    pub fn legend(&self) -> Legend {
        let tests = self.analysis().tests.map(|tests| self.scopes[tests].count.names());
        let ids = tests.iter().flatten().copied().chain(self.names_in_a_bulk().concat());
        let named = |id: Id| (self.label(id).to_owned(), self.names[id].range);
        Legend { names: ids.map(named).collect(), has_tests: tests.is_some() }
    }
}

impl Legend {
    /// Such as `n = 18, a = 10^9`.
    pub fn told(&self, bulk: &Bulk) -> String {
        const MOST_NAMES: usize = 8;
        if self.names.is_empty() {
            return format!(
                "{} items, with values of {}",
                bulk.items,
                short(bulk.greatest_value())
            );
        }
        let tests = self.has_tests.then_some(&bulk.tests);
        let measures = tests.into_iter().chain(&bulk.sizes).chain(&bulk.values);
        let told = zip(&self.names, measures)
            .map(|((name, _), &most)| format!("{name} = {}", short(most)));
        Vec::from_iter(told.take(MOST_NAMES)).join(", ")
    }

    /// A rule that makes the inputs small, such as `n <= 6`.
    pub fn rule_for_small_inputs(&self) -> Option<String> {
        const SMALL: i128 = 6;
        // The number of tests goes last, as it is seldom what takes the time.
        let (tests, others) = self.names.split_at(usize::from(self.has_tests));
        let can_be_cut = |(name, range): &&(String, Interval)| {
            name != "lines" && range.greatest > range.least.max(SMALL)
        };
        let (name, range) = others.iter().chain(tests).find(can_be_cut)?;
        Some(format!("{name} <= {}", range.least.max(SMALL)))
    }
}

fn short(number: u64) -> String {
    match number.checked_ilog10() {
        Some(digits @ 5..) if number == 10_u64.pow(digits) => format!("10^{digits}"),
        _ => number.to_string(),
    }
}
