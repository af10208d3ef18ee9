//! The passes that make characters and words plainer.

use super::super::*;
use super::{Shrinker, Step};
use std::collections::BTreeSet;
use std::ops::Range;

/// How many of the plainest characters are tried in place of others.
pub const PLAIN: usize = 3;

/// For a string, each character's place among its letters.
pub fn ranks(kind: &Kind) -> Vec<u8> {
    let Kind::Text(letters) = kind else { return Vec::new() };
    let mut ranks = vec![0; 256];
    (0..=u8::MAX).zip(letters).for_each(|(rank, &letter)| ranks[usize::from(letter)] = rank);
    ranks
}

/// The characters that are worth a try. A space is hard to read, but often a case of its own.
fn plainest(letters: &[u8]) -> impl Iterator<Item = &u8> {
    letters.iter().take(PLAIN).chain(letters.iter().skip(PLAIN).filter(|&&letter| letter == b' '))
}

impl Format {
    /// Visits each character of each string that `id` has, with its place among them all.
    fn edit_characters(
        &self,
        input: &mut Table,
        id: Id,
        mut edit: impl FnMut(usize, &mut u8),
    ) -> usize {
        let mut count = 0;
        input.visit(self, &mut |name, value| {
            if let (Value::Text(text), true) = (&*value, name == id) {
                let mut letters = text.to_vec();
                (count..).zip(&mut letters).for_each(|(place, letter)| edit(place, letter));
                (count, *value) = (count + letters.len(), Value::Text(letters.into()));
            }
        });
        count
    }

    /// Gives the character or free number at `place`, among all the input's, its value of this `rank`.
    pub(super) fn set_plain(&self, input: &mut Table, place: usize, rank: usize) -> Option<()> {
        let mut count = 0;
        input.visit(self, &mut |id, value| match (&self.names[id].kind, &*value) {
            (Kind::Text(letters), Value::Text(text)) => {
                let plain = |(at, &old)| {
                    *plainest(letters).nth(rank).filter(|_| count + at == place).unwrap_or(&old)
                };
                let text: Vec<_> = text.iter().enumerate().map(plain).collect();
                (count, *value) = (count + text.len(), Value::Text(text.into()));
            }
            (_, Value::Number(_)) if self.is_free(id) => {
                if count == place {
                    *value = Value::Number(self.names[id].range.nearest(0) + rank as i128);
                }
                count += 1;
            }
            _ => {}
        });
        (place < count).then_some(())
    }
}

impl Shrinker<'_> {
    pub(super) fn plainer_symbols(&mut self) -> Step {
        self.format.names.iter().enumerate().try_for_each(|(id, name)| match &name.kind {
            Kind::Text(letters) => self.plainer_characters(id, letters),
            Kind::OneOf(words) if words[0].number().is_none() => self.plainer_words(id, words),
            _ => Some(()),
        })
    }

    fn plainer_characters(&mut self, id: Id, letters: &[u8]) -> Step {
        let (format, mut used) = (self.format, BTreeSet::new());
        let count =
            format.edit_characters(&mut self.best.input, id, |_, letter| _ = used.insert(*letter));
        let edit = |input: &mut Table, change: &dyn Fn(usize, u8) -> u8| {
            format.edit_characters(input, id, |place, letter| *letter = change(place, *letter));
            Some(())
        };
        // Equal characters may have to stay equal, and different ones different.
        for old in used {
            for &new in plainest(letters) {
                let replaced = |_, letter| if letter == old { new } else { letter };
                let swapped =
                    |place, letter| if letter == new { old } else { replaced(place, letter) };
                self.offer(|input| edit(input, &swapped))?;
                self.offer(|input| edit(input, &replaced))?;
            }
        }
        for (rank, &plain) in letters.iter().enumerate().take(PLAIN) {
            self.each_run(
                |_| count,
                |this, run| {
                    let stays =
                        |place, letter| !run.contains(&place) || letters[..rank].contains(&letter);
                    let changed = |place, letter| if stays(place, letter) { letter } else { plain };
                    this.offer(|input| edit(input, &changed))
                },
            )?;
        }
        Some(())
    }

    fn plainer_words(&mut self, id: Id, words: &[Value]) -> Step {
        let (format, mut count) = (self.format, 0);
        self.best.input.visit(format, &mut |name, _| count += usize::from(name == id));
        for word in words.iter().take(PLAIN) {
            let replace = |input: &mut Table, run: Range<usize>| {
                let mut place = 0;
                input.visit(format, &mut |name, value| {
                    if name == id && run.contains(&place) && *value != Value::Missing {
                        *value = word.clone();
                    }
                    place += usize::from(name == id);
                });
                Some(())
            };
            self.each_run(|_| count, |this, run| this.offer(|input| replace(input, run)))?;
        }
        Some(())
    }
}
