//! How large an input is, in each of the ways that can make a brute force slow.

use super::analysis::Role;
use super::{Format, Id, Interval, Values};
use std::iter::zip;

/// An input's *measures*: the greatest magnitude that each of its names has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputSize {
    pub measures: Vec<u64>,
    /// So many of the first are sizes, and the rest are values.
    pub sizes: usize,
}

impl InputSize {
    /// For an input that has no format: its numbers and characters, and its greatest number.
    pub fn of_text(input: &[u8]) -> Self {
        let (mut items, mut greatest) = (0, 0);
        for token in input.split(u8::is_ascii_whitespace) {
            let number = std::str::from_utf8(token).ok().and_then(|text| text.parse::<i64>().ok());
            items += if number.is_some() { 1 } else { token.len() as u64 };
            greatest = number.map_or(0, i64::unsigned_abs).max(greatest);
        }
        Self { measures: vec![items, greatest], sizes: 1 }
    }

    pub fn sizes(&self) -> &[u64] {
        &self.measures[..self.sizes]
    }

    pub fn values(&self) -> &[u64] {
        &self.measures[self.sizes..]
    }

    /// Whether it is at least as large as `other` in every measure.
    pub fn covers(&self, other: &Self) -> bool {
        self.measures.len() >= other.measures.len()
            && zip(&self.measures, &other.measures).all(|(own, other)| own >= other)
    }

    /// The same, with 0 for each measure whose place is not wanted.
    pub fn only(&self, is_wanted: impl Fn(usize) -> bool) -> Self {
        let kept = |(place, &measure)| if is_wanted(place) { measure } else { 0 };
        Self { measures: self.measures.iter().enumerate().map(kept).collect(), ..*self }
    }
}

/// The names of an input's measures. The default is for inputs that have no format.
#[derive(Clone, Default)]
pub struct Dimensions {
    names: Vec<(String, Interval)>,
    pub sizes: usize,
    /// Whether the first is the number of tests.
    pub has_tests: bool,
}

impl Format {
    pub fn size_of(&self, values: &Values) -> InputSize {
        let greatest = |id: Id| {
            let rows = 0..values.height(self.names[id].scope);
            let numbers = rows.filter_map(|row| values.number(id, row));
            numbers.map(|number| number.unsigned_abs() as u64).max().unwrap_or(0)
        };
        let measures = self.measured_names().into_iter().map(greatest).collect();
        InputSize { measures, sizes: self.analysis().main_sizes.len() }
    }

    pub fn dimensions(&self) -> Dimensions {
        let (ids, analysis) = (self.measured_names(), self.analysis());
        let named = |&id: &Id| (self.label(id).to_owned(), self.names[id].range);
        let count_of_tests = analysis.tests.map(|tests| self.scopes[tests].count.names()[0]);
        Dimensions {
            names: ids.iter().map(named).collect(),
            sizes: analysis.main_sizes.len(),
            has_tests: count_of_tests.is_some_and(|id| ids.first() == Some(&id)),
        }
    }

    /// The main sizes, and then the values.
    pub(super) fn measured_names(&self) -> Vec<Id> {
        let is_a_value = |&id: &Id| self.role(id) == Role::Value && self.is_free(id);
        let values = (0..self.names.len()).filter(is_a_value);
        self.analysis().main_sizes.iter().copied().chain(values).collect()
    }
}

impl Dimensions {
    /// The size of an input that has every name at its bound.
    pub fn bounds(&self) -> InputSize {
        let bound = |(_, range): &(_, Interval)| range.greatest.max(-range.least) as u64;
        InputSize { measures: self.names.iter().map(bound).collect(), sizes: self.sizes }
    }

    /// Such as `n = 18, a = 10^9`.
    pub fn told(&self, size: &InputSize) -> String {
        const MOST_NAMES: usize = 8;
        if let ([], &[items, value]) = (&self.names[..], &size.measures[..]) {
            return format!("{items} items, with values of {}", short(value));
        }
        let told =
            size.measures.iter().enumerate().map(|(place, &most)| self.told_one(place, most));
        Vec::from_iter(told.take(MOST_NAMES)).join(", ")
    }

    pub fn told_one(&self, place: usize, measure: u64) -> String {
        format!("{} = {}", self.names[place].0, short(measure))
    }

    /// The rule that holds the measure at this `place` to `most`, or as near to that as it can go.
    pub fn rule(&self, place: usize, most: u64) -> String {
        let (name, range) = &self.names[place];
        let [least, greatest] = [-1, 1].map(|sign| range.nearest(sign * i128::from(most)));
        format!("{least} <= {name} <= {greatest}")
    }

    /// Orders inputs by their sizes, then by their values, and last by their number of tests.
    pub fn rank(&self, size: &InputSize) -> [u64; 3] {
        let digits = |measures: &[u64]| {
            (1e6 * measures.iter().map(|&measure| (measure as f64).ln_1p()).sum::<f64>()) as u64
        };
        let (tests, sizes) = size.sizes().split_at(usize::from(self.has_tests).min(size.sizes));
        // A test that has no sizes may really be one item of a list.
        [if sizes.is_empty() { tests } else { sizes }, size.values(), tests].map(digits)
    }
}

fn short(number: u64) -> String {
    match number.checked_ilog10() {
        Some(digits @ 5..) if number == 10_u64.pow(digits) => format!("10^{digits}"),
        _ => number.to_string(),
    }
}
