//! `s is balanced`: its brackets match and nest. Any other character is free.

use super::super::{Expression, Format, Id, Kind, Operator, Table, Value, Values};
use super::{each_alone, Comparison, Law, Pattern, Relation, Sentence, Spelling};
use crate::dice::{Dice, Size};

pub const WORDS: &[Sentence] = &[("balanced", &Balanced)];

/// An opening bracket and its closing one.
type Pair = [u8; 2];

const PAIRS: [Pair; 3] = [*b"()", *b"[]", *b"{}"];

struct Balanced;

fn pair_of(letter: u8) -> Option<Pair> {
    PAIRS.into_iter().find(|pair| pair.contains(&letter))
}

fn letters(format: &Format, id: Id) -> &[u8] {
    match &format.names[id].kind {
        Kind::Text(letters) => letters,
        _ => &[],
    }
}

impl Law for Balanced {
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String> {
        match names.iter().find(|&&id| letters(format, id).is_empty()) {
            Some(&id) => {
                let name = &format.names[id].text;
                Err(format!("{name} is no string; add a rule such as {name} is n of \"()\""))
            }
            None => Ok(each_alone(names)),
        }
    }

    fn flaw(&self, text: &[u8]) -> Option<&'static str> {
        let mut awaited = Vec::new();
        for &letter in text {
            match pair_of(letter) {
                Some([opening, closing]) if letter == opening => awaited.push(closing),
                Some(_) if awaited.pop() != Some(letter) => {
                    return Some("has a closing bracket that matches none")
                }
                _ => {}
            }
        }
        (!awaited.is_empty()).then_some("leaves a bracket open")
    }

    /// A string of brackets alone has an even length.
    fn counts_allowed(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        let id = pattern.names[0];
        let length = Expression::Name(format.length_of(id));
        let left = Operator::Remainder.of(length, Expression::Number(2));
        let is_even = Comparison { left, relation: Relation::Equal, right: Expression::Number(0) };
        let has_only_brackets = letters(format, id).iter().all(|&letter| pair_of(letter).is_some());
        Vec::from_iter(has_only_brackets.then_some(is_even))
    }

    fn named_letters(&self) -> &'static [u8] {
        PAIRS.as_flattened()
    }

    fn respell(&self, text: &mut [u8], spelling: &mut Spelling) {
        let Spelling { dice, letters, counted, opening_quarters } = spelling;
        let (pairs, places) = keep_pairs(text, letters, counted, dice);
        nest(text, pairs, &places, |_| dice.index(4) < *opening_quarters);
    }

    /// Each bracket keeps its direction as far as it can.
    fn mend(&self, format: &Format, pattern: &Pattern, values: &mut Values, table: Table) {
        let (id, mut dice) = (pattern.names[0], Dice::new(0, Size::FULL));
        for row in values.rows(table) {
            let Some(text) = values.text(id, row).filter(|text| self.flaw(text).is_some()) else {
                continue;
            };
            let mut text = text.to_vec();
            let (pairs, places) = keep_pairs(&mut text, letters(format, id), &[], &mut dice);
            nest(&mut text, pairs, &places, |old| pair_of(old).is_some_and(|pair| pair[0] == old));
            values.set(id, row, Some(Value::Text(text.into())));
        }
    }
}

/// The pairs that a text is to have, and the places for their brackets. Every other place gets a
/// free letter. A bracket that a rule has `counted` stays as frequent as it is.
fn keep_pairs(
    text: &mut [u8],
    letters: &[u8],
    counted: &[u8],
    dice: &mut Dice,
) -> (Vec<Pair>, Vec<usize>) {
    let usable = Vec::from_iter(
        PAIRS.into_iter().filter(|pair| pair.iter().all(|end| letters.contains(end))),
    );
    let free = letters.iter().filter(|&&letter| pair_of(letter).is_none());
    let filler = free.min_by_key(|letter| counted.contains(letter));
    let mut pairs = Vec::new();
    for &pair in &usable {
        let [opened, closed] = pair.map(|end| text.iter().filter(|&&letter| letter == end).count());
        let count = match pair.map(|end| counted.contains(&end)) {
            [true, false] => opened,
            [false, true] => closed,
            _ => (opened + closed) / 2,
        };
        pairs.extend(std::iter::repeat_n(pair, count));
    }
    let spare = usable.iter().min_by_key(|pair| pair.iter().any(|end| counted.contains(end)));
    match spare.filter(|_| filler.is_none()) {
        Some(&spare) => pairs.resize(text.len() / 2, spare),
        None => pairs.truncate(text.len() / 2),
    }
    dice.shuffle(&mut pairs);

    // Brackets keep their places first, and counted letters lose theirs last.
    let mut places = Vec::from_iter(0..text.len());
    places.sort_by_key(|&place| (pair_of(text[place]).is_none(), counted.contains(&text[place])));
    for place in places.split_off(2 * pairs.len()) {
        if let (Some(_), Some(&filler)) = (pair_of(text[place]), filler) {
            text[place] = filler;
        }
    }
    places.sort_unstable();
    (pairs, places)
}

/// Puts the pairs' brackets in their places.
/// Where either will do, `opens` is asked, with the letter that was there.
fn nest(
    text: &mut [u8],
    mut pairs: Vec<Pair>,
    places: &[usize],
    mut opens: impl FnMut(u8) -> bool,
) {
    let mut awaited = Vec::new();
    for &place in places {
        let is_opening = awaited.is_empty() || opens(text[place]);
        if let Some([opening, closing]) = pairs.pop_if(|_| is_opening) {
            text[place] = opening;
            awaited.push(closing);
        } else if let Some(closing) = awaited.pop() {
            text[place] = closing;
        }
    }
}
