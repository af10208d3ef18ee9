//! How large an input is, in each of the ways that can make a brute force slow.

use super::analysis::Role;
use super::{Format, Id, Kind, ScopeId, Table, Values, ROOT};
use std::iter::zip;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bulk {
    pub tests: u64,
    /// The numbers and characters of its longest test. A product of sizes shows here.
    pub items: u64,
    /// The greatest that each main size is.
    pub sizes: Vec<u64>,
    /// The greatest magnitude that each other number has.
    pub values: Vec<u64>,
}

impl Bulk {
    /// For an input that has no format.
    pub fn of_text(input: &[u8]) -> Self {
        let (mut items, mut greatest) = (0, 0);
        for token in input.split(u8::is_ascii_whitespace) {
            let number = std::str::from_utf8(token).ok().and_then(|text| text.parse::<i64>().ok());
            items += if number.is_some() { 1 } else { token.len() as u64 };
            greatest = number.map_or(0, i64::unsigned_abs).max(greatest);
        }
        Self { tests: 1, items, sizes: Vec::new(), values: vec![greatest] }
    }

    /// About how long a program takes that is linear in everything.
    pub fn work(&self) -> u64 {
        let of_a_test = self.items.max(self.greatest_size());
        self.tests.saturating_mul(of_a_test)
    }

    pub fn greatest_size(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    pub fn greatest_value(&self) -> u64 {
        self.values.iter().copied().max().unwrap_or(0)
    }

    /// Its tests, its items and its sizes.
    pub fn counts(&self) -> impl Iterator<Item = u64> + '_ {
        [self.tests, self.items].into_iter().chain(self.sizes.iter().copied())
    }

    /// Whether it has at least the counts of `other`.
    pub fn has_the_sizes_of(&self, other: &Self) -> bool {
        zip(self.counts(), other.counts()).all(|(own, other)| own >= other)
    }

    /// The same, and about its values too.
    pub fn covers(&self, other: &Self) -> bool {
        self.has_the_sizes_of(other)
            && zip(&self.values, &other.values).all(|(&own, &other)| rounded_up(own) >= other)
    }

    /// Raises each measure to that of `other`, where that is greater.
    pub fn join(&mut self, other: &Self) {
        (self.tests, self.items) = (self.tests.max(other.tests), self.items.max(other.items));
        for (own, others) in [(&mut self.sizes, &other.sizes), (&mut self.values, &other.values)] {
            own.resize(own.len().max(others.len()), 0);
            zip(own, others).for_each(|(own, &other)| *own = other.max(*own));
        }
    }
}

/// Large values count as equal if their first two bits are, which keeps lists of the largest short.
fn rounded_up(value: u64) -> u64 {
    value | if value < 32 { 0 } else { u64::MAX >> (value.leading_zeros() + 2) }
}

impl Format {
    pub fn bulk(&self, values: &Values) -> Bulk {
        let analysis = self.analysis();
        let greatest = |id: Id| {
            let numbers =
                (0..values.height(self.names[id].scope)).filter_map(|row| values.number(id, row));
            numbers.map(|number| number.unsigned_abs() as u64).max().unwrap_or(0)
        };
        let (scope, [sizes, numbers]) = (analysis.tests.unwrap_or(ROOT), self.names_in_a_bulk());
        Bulk {
            tests: values.height(scope).max(1) as u64,
            items: (0..values.height(scope))
                .map(|test| self.items(values, scope, test))
                .max()
                .unwrap_or(0),
            sizes: sizes.into_iter().map(greatest).collect(),
            values: numbers.into_iter().map(greatest).collect(),
        }
    }

    /// The names of a bulk's sizes, and those of its values.
    pub(super) fn names_in_a_bulk(&self) -> [Vec<Id>; 2] {
        let analysis = self.analysis();
        let is_in_a_test =
            |&id: &Id| self.encloses(analysis.tests.unwrap_or(ROOT), self.names[id].scope);
        let is_a_value = |&id: &Id| self.role(id) == Role::Value && self.is_free(id);
        let sizes = analysis.main_sizes.iter().copied().filter(is_in_a_test);
        [sizes.collect(), (0..self.names.len()).filter(is_a_value).collect()]
    }

    /// The numbers and characters of a row, with those of its tables.
    fn items(&self, values: &Values, scope: ScopeId, row: usize) -> u64 {
        let own = self.scopes[scope].names.iter().map(|&id| match self.names[id].kind {
            Kind::Text(_) => values.text(id, row).map_or(0, |text| text.len() as u64),
            Kind::Integer | Kind::OneOf(_) => values.get(id, row).is_some().into(),
            _ => 0,
        });
        let inner = self.scopes[scope].children.iter().flat_map(|&scope| {
            values.rows(Table { scope, parent: row }).map(move |row| self.items(values, scope, row))
        });
        own.chain(inner).sum()
    }
}
