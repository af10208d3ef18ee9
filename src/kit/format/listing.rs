//! Lists every legal input of a format, as an odometer counts. That proves when none is left.
//!
//! Each value is a *digit*, whose range follows from the values before it. The ranges may be too
//! wide but are never too narrow, and the reader has the last word.

use super::generate::{Generated, MOST_BYTES};
use super::rules::{Outside, Pattern};
use super::values::{Table, Value, Values};
use super::{Choices, Format, Id, Interval, Kind, ScopeId, ROOT};

/// Each item is one position of the odometer, with the input there if that is legal.
pub struct Listing<'a> {
    format: &'a Format,
    /// For each digit, its value and the values that it has still to take. `None` after the last.
    digits: Option<Vec<Interval>>,
}

/// Builds the input that the digits spell, and adds any digits that it lacks.
struct Speller<'a> {
    format: &'a Format,
    digits: &'a mut Vec<Interval>,
    used: usize,
    known: Vec<Option<i128>>,
    values: Values,
}

impl Format {
    pub fn listing(&self) -> Listing<'_> {
        Listing { format: self, digits: Some(Vec::new()) }
    }
}

impl Iterator for Listing<'_> {
    type Item = Option<Generated>;

    fn next(&mut self) -> Option<Self::Item> {
        let (format, digits) = (self.format, self.digits.as_mut()?);
        let (known, values) = (vec![None; format.names.len()], Values::new(format));
        let mut speller = Speller { format, digits, used: 0, known, values };
        let text = speller.row(ROOT, 0, 0).map(|()| format.write(&speller.values));
        while digits.pop_if(|digit| digit.size() <= 1).is_some() {}
        match digits.last_mut() {
            Some(digit) => digit.least += 1,
            None => self.digits = None,
        }
        Some(text.and_then(|text| format.as_generated(text)))
    }
}

impl<'a> Speller<'a> {
    /// `None` if a new digit has no values.
    fn digit(&mut self, range: impl FnOnce(&Self) -> Interval) -> Option<i128> {
        if self.used == self.digits.len() {
            let range = Some(range(self)).filter(|range| !range.is_empty())?;
            self.digits.push(range);
        }
        self.used += 1;
        Some(self.digits[self.used - 1].least)
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        let place = self.digit(|_| Interval::new(0, choices.len() as i128 - 1))?;
        Some(choices[place as usize].clone())
    }

    fn number(&mut self, id: Id) -> Option<i128> {
        self.known[id] = self.digit(|Self { format, known, .. }| {
            format.ranges_given(known, |&other| other == id || known[other].is_some())[id]
        });
        self.known[id]
    }

    fn is_chosen(&self, only_in: &Option<Choices>) -> bool {
        only_in.as_ref().is_none_or(|Choices { either, lines }| {
            self.known[*either].is_some_and(|line| lines.contains(&(line as usize)))
        })
    }

    fn value(&mut self, id: Id) -> Option<Value> {
        let format = self.format;
        Some(match &format.names[id].kind {
            Kind::OneOf(choices) => self.one_of(choices)?,
            Kind::Text(letters) => {
                let length = self.number(format.length_of(id))?.min(MOST_BYTES as i128);
                Value::Text((0..length).map(|_| self.one_of(letters)).collect::<Option<_>>()?)
            }
            _ => Value::Number(self.number(id)?),
        })
    }

    /// It stops at the first row that breaks a pattern, which skips all that could follow it.
    fn table(&mut self, table: Table, count: usize) -> Option<()> {
        let (format, mut tuple) = (self.format, Vec::new());
        let outside = Outside { known: &self.known, rows: None };
        let tracked =
            |pattern: &'a Pattern| Some((pattern, pattern.law.tracker(format, pattern, outside)?));
        let mut trackers = Vec::from_iter(format.patterns_in(table.scope).filter_map(tracked));
        for (place, row) in self.values.renew(format, table, count).enumerate() {
            self.row(table.scope, row, place)?;
            for (pattern, tracker) in &mut trackers {
                if pattern.load(&self.values, row, &mut tuple) {
                    tracker.objection(&tuple).is_none().then(|| tracker.add(&tuple))?;
                }
            }
        }
        Some(())
    }

    /// `place` is the row's place in its table.
    fn row(&mut self, scope: ScopeId, row: usize, place: usize) -> Option<()> {
        let format = self.format;
        let names = &format.scopes[scope].names;
        for &id in names.iter().filter(|&&id| format.names[id].kind == Kind::Index) {
            self.known[id] = Some(place as i128 + 1);
        }
        for &id in names {
            let name = &format.names[id];
            let follows = matches!(
                name.kind,
                Kind::Length(_) | Kind::Count(..) | Kind::Index | Kind::Total(..)
            );
            if !follows && self.is_chosen(&name.only_in) {
                let value = self.value(id)?;
                self.known[id] = value.number();
                self.values.set(id, row, Some(value));
            }
        }
        for &inner in &format.scopes[scope].children {
            if self.is_chosen(&format.scopes[inner].only_in) {
                let count = usize::try_from(format.scopes[inner].count.value(&self.known)?).ok();
                let count = count.filter(|&count| count <= MOST_BYTES / 2)?;
                self.table(Table { scope: inner, parent: row }, count)?;
            }
        }
        names.iter().for_each(|&id| self.known[id] = None);
        Some(())
    }
}
