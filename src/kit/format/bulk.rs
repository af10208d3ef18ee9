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

    /// At least the items of all its tests.
    pub fn all_items(&self) -> u64 {
        self.tests.saturating_mul(self.items)
    }

    pub fn greatest_size(&self) -> u64 {
        self.sizes.iter().copied().max().unwrap_or(0)
    }

    pub fn greatest_value(&self) -> u64 {
        self.values.iter().copied().max().unwrap_or(0)
    }

    /// Whether it has at least the tests, the items and the sizes of `other`.
    pub fn has_the_sizes_of(&self, other: &Self) -> bool {
        self.tests >= other.tests
            && self.items >= other.items
            && zip(&self.sizes, &other.sizes).all(|(own, other)| own >= other)
    }

    /// The same, and about its values too.
    pub fn covers(&self, other: &Self) -> bool {
        self.has_the_sizes_of(other)
            && zip(&self.values, &other.values).all(|(&own, &other)| rounded_up(own) >= other)
    }

    /// Whether it is at most a `step` larger than `known` in each way.
    pub fn is_one_step_from(&self, known: &Self, do_values_matter: bool) -> bool {
        let sizes = || zip(&self.sizes, &known.sizes);
        let mut values = zip(&self.values, &known.values);
        // One more row may bring many items, and no step is smaller than that.
        let more_rows: u64 = sizes().map(|(own, known)| own.saturating_sub(*known)).sum();
        let is_one_more_row = more_rows == 1 && self.items <= 2 * known.items + 2;
        self.tests <= step(known.tests)
            && (self.items <= step(known.items) || is_one_more_row)
            && sizes().all(|(&own, &known)| own <= step(known))
            && (!do_values_matter || values.all(|(&own, &known)| own <= value_step(known)))
    }
}

/// How far a size may grow at once. A brute force that has come to a large one in good time is
/// not exponential in it, so the steps get longer.
pub fn step(known: u64) -> u64 {
    match known {
        0..64 => known + 1 + known / 8,
        64..1000 => 2 * known,
        1000..1_000_000 => 8 * known,
        _ => known.saturating_mul(64),
    }
}

/// The same for a value. Few brute forces are exponential in one, so it may always double.
pub fn value_step(known: u64) -> u64 {
    step(known).max(known.saturating_mul(2))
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
        let is_a_value = |&id: &Id| self.role(id) == Role::Value && self.is_free(id);
        let scope = analysis.tests.unwrap_or(ROOT);
        let is_in_a_test = |&id: &Id| self.encloses(scope, self.names[id].scope);
        Bulk {
            tests: values.height(scope).max(1) as u64,
            items: (0..values.height(scope))
                .map(|test| self.items(values, scope, test))
                .max()
                .unwrap_or(0),
            sizes: analysis.main_sizes.iter().copied().filter(is_in_a_test).map(greatest).collect(),
            values: (0..self.names.len()).filter(is_a_value).map(greatest).collect(),
        }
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
