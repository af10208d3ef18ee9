//! A legal input, and how small it is.

use super::super::hash::QuickHash;
use super::super::{Format, Id, Kind, Value, Values};
use super::SHORT;
use std::collections::HashSet;

/// Where a value is: its name and its row.
pub type Spot = (Id, usize);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    pub parts: usize,
    /// The kinds of value in long columns, beyond two in each: a rule and an exception.
    variety: usize,
    /// Their magnitudes. A minus sign adds a half.
    numbers: u128,
    symbols: usize,
}

/// Its values were just read, so every row of a scope is in some table.
pub struct Candidate {
    pub values: Values,
    pub weight: Weight,
}

impl Candidate {
    pub fn of(format: &Format, values: Values) -> Self {
        let mut weight = Weight::default();
        for (id, name) in format.names.iter().enumerate() {
            let rows = || 0..values.height(name.scope);
            let (numbers, texts) = (
                || rows().filter_map(|row| values.number(id, row)),
                rows().filter_map(|row| values.text(id, row)),
            );
            match &name.kind {
                Kind::Text(letters) => {
                    let mut ranks = [0; 256];
                    letters
                        .iter()
                        .enumerate()
                        .for_each(|(rank, &letter)| ranks[usize::from(letter)] = rank);
                    for text in texts {
                        weight.parts += 1 + text.len();
                        weight.symbols +=
                            text.iter().map(|&letter| ranks[usize::from(letter)]).sum::<usize>();
                    }
                }
                kind @ Kind::OneOf(words) if kind.is_text() => {
                    for text in texts {
                        weight.parts += 1;
                        weight.symbols += words
                            .iter()
                            .position(|word| *word == Value::Text(text.clone()))
                            .unwrap_or(0);
                    }
                }
                Kind::Integer | Kind::OneOf(_) => {
                    let count = numbers().count();
                    weight.parts += count;
                    weight.numbers += numbers()
                        .map(|number| 2 * number.unsigned_abs() + u128::from(number < 0))
                        .sum::<u128>();
                    if count > SHORT && format.is_free(id) {
                        weight.variety +=
                            HashSet::<_, QuickHash>::from_iter(numbers()).len().saturating_sub(2);
                    }
                }
                Kind::Choice(_) | Kind::Repetitions => weight.parts += numbers().count(),
                _ => {}
            }
        }
        Self { values, weight }
    }

    /// A copy of the values, changed by an edit that may not apply.
    pub fn edited(&self, edit: impl FnOnce(&mut Values) -> Option<()>) -> Option<Values> {
        let mut values = self.values.clone();
        edit(&mut values).map(|()| values)
    }

    /// The cells in which a name has a value.
    pub fn cells(&self, format: &Format, id: Id) -> Vec<Spot> {
        let rows = 0..self.values.height(format.names[id].scope);
        rows.filter(|&row| self.values.get(id, row).is_some()).map(|row| (id, row)).collect()
    }

    pub fn number(&self, (id, row): Spot) -> i128 {
        self.values.number(id, row).unwrap_or(0)
    }

    /// A copy with these numbers in these cells, unless they are there already.
    pub fn with_numbers(&self, changes: impl IntoIterator<Item = (Spot, i128)>) -> Option<Values> {
        let mut changes =
            changes.into_iter().filter(|&(cell, new)| self.number(cell) != new).peekable();
        changes.peek()?;
        self.edited(|values| {
            changes.for_each(|((id, row), new)| values.set_number(id, row, new));
            Some(())
        })
    }
}
