//! The passes that make characters and words plainer.

use super::super::{Format, Id, Kind, Value, Values, ROOT};
use super::candidate::Candidate;
use super::{Shrinker, Step, Then};
use std::collections::BTreeSet;

/// How many of the plainest characters are tried in place of others.
pub const PLAIN: usize = 3;

/// The characters that are worth a try. A space is hard to read, but often a case of its own.
fn plainest(letters: &[u8]) -> impl Iterator<Item = &u8> {
    letters.iter().take(PLAIN).chain(letters.iter().skip(PLAIN).filter(|&&letter| letter == b' '))
}

impl Format {
    /// Changes each character of each string of these names, given its place among them all.
    fn edit_characters(
        &self,
        values: &mut Values,
        names: &[Id],
        change: impl Fn(usize, u8) -> u8,
    ) -> usize {
        let mut count = 0;
        for &id in names {
            for row in self.rows_below(values, (ROOT, 0), self.names[id].scope) {
                let Some(text) = values.text(id, row) else { continue };
                let new: Vec<_> = text
                    .iter()
                    .zip(count..)
                    .map(|(&letter, place)| change(place, letter))
                    .collect();
                count += new.len();
                values.set(id, row, Some(Value::Text(new.into())));
            }
        }
        count
    }

    /// Gives the character or free number at `place`, among all the input's, its value of this
    /// `rank`.
    pub(super) fn set_plain(&self, values: &mut Values, place: usize, rank: usize) -> Option<()> {
        let mut count = 0;
        for (id, name) in self.names.iter().enumerate() {
            if let Kind::Text(letters) = &name.kind {
                let plain = |at, old| {
                    *plainest(letters).nth(rank).filter(|_| count + at == place).unwrap_or(&old)
                };
                count += self.edit_characters(values, &[id], plain);
            } else if self.is_free(id) {
                for row in self.rows_below(values, (ROOT, 0), name.scope) {
                    if count == place && values.number(id, row).is_some() {
                        values.set_number(id, row, name.range.nearest(0) + rank as i128);
                    }
                    count += usize::from(values.number(id, row).is_some());
                }
            }
        }
        (place < count).then_some(())
    }
}

impl Shrinker<'_> {
    pub(super) fn plainer_symbols(&mut self) -> Step {
        let names = &self.format.names;
        for (id, name) in names.iter().enumerate() {
            match &name.kind {
                Kind::Text(letters) => {
                    // A letter may have to stay the same in several strings.
                    let alike = Vec::from_iter(
                        (0..names.len()).filter(|&other| names[other].kind == name.kind),
                    );
                    if alike.len() > 1 && alike[0] == id {
                        self.replace_letters(&alike, letters)?;
                    }
                    self.replace_letters(&[id], letters)?;
                    self.plainer_runs(id, letters)?;
                }
                kind @ Kind::OneOf(words) if kind.is_text() => self.plainer_words(id, words)?,
                _ => {}
            }
        }
        Some(())
    }

    fn with_characters(
        format: &Format,
        best: &Candidate,
        names: &[Id],
        change: impl Fn(usize, u8) -> u8,
    ) -> Option<Values> {
        best.edited(|values| (format.edit_characters(values, names, change) > 0).then_some(()))
    }

    fn characters(&self, names: &[Id]) -> Vec<u8> {
        let cells = names.iter().flat_map(|&id| self.best.cells(self.format, id));
        cells
            .filter_map(|(id, row)| self.best.values.text(id, row))
            .flat_map(|text| text.iter().copied())
            .collect()
    }

    /// Equal characters may have to stay equal, and different ones different.
    fn replace_letters(&mut self, names: &[Id], letters: &[u8]) -> Step {
        let (format, used) = (self.format, BTreeSet::from_iter(self.characters(names)));
        let pairs = used.into_iter().flat_map(|old| plainest(letters).map(move |&new| (old, new)));
        let steps = pairs.flat_map(|(old, new)| [(old, new, old), (old, new, new)]);
        self.offer(steps, Then::TheNext, |best, &(old, new, in_place_of_new)| {
            Self::with_characters(format, best, names, |_, letter| match letter {
                _ if letter == old => new,
                _ if letter == new => in_place_of_new,
                _ => letter,
            })
        })
    }

    fn plainer_runs(&mut self, id: Id, letters: &[u8]) -> Step {
        let (format, count) = (self.format, self.characters(&[id]).len());
        for (rank, &plain) in letters.iter().enumerate().take(PLAIN) {
            self.each_run(
                |_| count,
                |best, run| {
                    let stays =
                        |place, letter| !run.contains(&place) || letters[..rank].contains(&letter);
                    Self::with_characters(format, best, &[id], |place, letter| {
                        if stays(place, letter) {
                            letter
                        } else {
                            plain
                        }
                    })
                },
            )?;
        }
        Some(())
    }

    fn plainer_words(&mut self, id: Id, words: &[Value]) -> Step {
        let cells = self.best.cells(self.format, id);
        words.iter().take(PLAIN).try_for_each(|word| {
            self.each_run(
                |_| cells.len(),
                |best, run| {
                    best.edited(|values| {
                        cells[run]
                            .iter()
                            .for_each(|&(id, row)| values.set(id, row, Some(word.clone())));
                        Some(())
                    })
                },
            )
        })
    }
}
