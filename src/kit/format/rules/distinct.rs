//! `a is distinct`, and `x y are distinct`: no value, or no tuple, comes twice.

use super::super::draw::different;
use super::super::hash::QuickHash;
use super::super::{Expression, Format, Id, Interval, Kind, Operator, Value};
use super::{
    ends, must_repeat_together, span, Comparison, Draft, Law, Outside, Pattern, Sentence, Sequence,
    Tracker,
};
use std::collections::HashSet;

pub const WORDS: &[Sentence] = &[("distinct", &Distinct)];

pub struct Distinct;

impl Law for Distinct {
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String> {
        must_repeat_together(format, &names).map(|()| vec![names])
    }

    fn tracker(&self, _: &Format, _: &Pattern, _: Outside) -> Option<Box<dyn Tracker>> {
        Some(Box::<Taken>::default())
    }

    /// There are no more rows than tuples. The rules of a row may leave fewer, as `u < v` does.
    fn counts_allowed(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        let choices = pattern.names.iter().map(|&id| match &format.names[id].kind {
            Kind::OneOf(values) => Expression::Number(values.len() as i128),
            Kind::Text(letters) => {
                let length = format.length_of(id);
                let [_, longest] = ends(format, length);
                // With one letter more, to pad with, shorter strings are counted too.
                let padding = usize::from(format.names[length].range.size() > 1);
                Operator::Power.of(Expression::Number((letters.len() + padding) as i128), longest)
            }
            _ => span(ends(format, id)),
        });
        let tuples = choices.reduce(|a, b| Operator::Multiply.of(a, b));
        let tuples = tuples.filter(|_| pattern.names.len() <= 8);
        Vec::from_iter(tuples.map(|tuples| Comparison::at_most(pattern.count(format), tuples)))
    }

    fn keeps_apart(&self) -> bool {
        true
    }

    /// Different tuples are different numbers, whose digits are the members.
    fn build(&self, pattern: &Pattern, draft: &mut dyn Draft) {
        let (rows, width) = (draft.rows() as i128, pattern.names.len() as u32);
        let parts_with =
            |side| Vec::from_iter(pattern.names.iter().map(|&id| draft.part(id, side)));
        let volume = |parts: &[Interval]| {
            parts.iter().fold(1_i128, |all, part| all.saturating_mul(part.size()))
        };
        // A member that has few values leaves the others to have more.
        let sides = [(1..rows).find(|side| side.saturating_pow(width) >= rows), Some(rows)];
        let mut boxes = sides.into_iter().flatten().map(parts_with);
        let Some(parts) = boxes.find(|parts| volume(parts) >= rows) else { return };

        let (count, sequence) = (draft.rows(), draft.arrangement(pattern.names[0]).sequence);
        let mut codes = different(draft.dice(), Interval::new(0, volume(&parts) - 1), count);
        if sequence != Sequence::Shuffled {
            codes.sort_unstable();
        }
        match sequence {
            Sequence::Falling => codes.reverse(),
            Sequence::Rotated => codes.rotate_left(draft.dice().index(count)),
            Sequence::Shuffled | Sequence::Rising => {}
        }
        for (&id, part) in pattern.names.iter().zip(parts).rev() {
            draft.set(id, codes.iter().map(|code| part.least + code % part.size()).collect());
            codes.iter_mut().for_each(|code| *code /= part.size());
        }
        if let [id] = pattern.names[..] {
            draft.fit_to_total(id, 1);
        }
    }
}

#[derive(Default)]
struct Taken {
    /// Tuples of one or two numbers, which are most of them, need no memory of their own.
    pairs: HashSet<(i128, i128), QuickHash>,
    others: HashSet<Vec<Value>>,
    /// All that the range has outside this has been taken.
    free: Option<Interval>,
}

fn as_pair(tuple: &[Value]) -> Option<(i128, i128)> {
    match *tuple {
        [Value::Number(x)] => Some((x, 0)),
        [Value::Number(x), Value::Number(y)] => Some((x, y)),
        _ => None,
    }
}

impl Tracker for Taken {
    fn objection(&mut self, tuple: &[Value]) -> Option<&'static str> {
        let is_seen = match as_pair(tuple) {
            Some(pair) => self.pairs.contains(&pair),
            None => self.others.contains(tuple),
        };
        is_seen.then_some("has come before")
    }

    fn add(&mut self, tuple: &[Value]) {
        match as_pair(tuple) {
            Some(pair) => self.pairs.insert(pair),
            None => self.others.insert(tuple.to_vec()),
        };
    }

    fn room(&mut self, whole: Interval) -> Interval {
        let free = self.free.get_or_insert(whole);
        while self.pairs.contains(&(free.least, 0)) {
            free.least += 1;
        }
        while self.pairs.contains(&(free.greatest, 0)) {
            free.greatest -= 1;
        }
        *free
    }
}
