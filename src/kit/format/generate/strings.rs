//! Spells strings in a style.

use super::super::rules::Spelling;
use super::super::{Id, Interval};
use super::maker::Maker;
use super::styles::Style;
use super::tactics::Tactic;
use super::wishes::variation;
use super::Manner;
use super::MOST_BYTES;
use crate::dice::{Dice, Size};
use std::rc::Rc;

/// A set of characters, and how many of them a string must have.
type Quota<'a> = (&'a [u8], usize);

impl Maker<'_, '_> {
    /// Spells the string of a name, whose length and counts are found already.
    pub fn string(
        &mut self,
        id: Id,
        letters: &[u8],
        style: Style,
        tactic: Tactic,
    ) -> Option<Rc<[u8]>> {
        let format = self.format;
        let length = usize::try_from(self.ranges[format.length_of(id)].least).ok();
        let length = length.filter(|&length| length < MOST_BYTES - self.bytes)?;
        let quota =
            |(count, set): (Id, _)| (set, self.ranges[count].least.min(length as i128) as usize);
        let quotas: Vec<(&[u8], _)> = format.counted_sets(id).map(quota).collect();
        let counted = Vec::from_iter(quotas.iter().flat_map(|(set, _)| set.iter().copied()));
        let style =
            if let Tactic::Redrawn(times) = tactic { Tactic::widened(style, times) } else { style };

        let recent =
            self.strings.len() - self.dice.index(self.strings.len() + 1) * self.dice.index(2);
        let other =
            self.strings[..recent].last().or(self.strings.first()).map_or(&[][..], |other| other);
        let other = if other
            .iter()
            .take(64)
            .all(|letter| letters.contains(letter) && !counted.contains(letter))
        {
            other
        } else {
            &[]
        };
        let patterns = || format.patterns.iter().filter(|pattern| pattern.names == [id]);
        let named =
            Vec::from_iter(patterns().flat_map(|pattern| pattern.law.named_letters()).copied());
        let favourites = favourites(style, letters, &counted, &named);
        let mut text = spell(self.dice, style.manner, &favourites, length, other);
        fill_quotas(self.dice, &mut text, letters, &quotas);
        for pattern in patterns() {
            pattern.law.respell(
                &mut text,
                &mut Spelling {
                    dice: self.dice,
                    opening_quarters: style.manner.opening_quarters(),
                    letters,
                    counted: &counted,
                },
            );
            if pattern.law.flaw(&text).is_some() {
                self.obstacle = Some(pattern.line);
                return None;
            }
        }
        // Sets that overlap may not have got just their quotas. The rules will say if that matters.
        for (count, _) in format.counted_sets(id) {
            self.ranges.set(count, Interval::point(format.measured(count, &text)));
        }
        self.spent += length as i64 / 16;
        self.strings.push(text.into());
        self.strings.last().cloned()
    }
}

/// The letters that a style favours. The `counted` ones come only where a quota asks for them, and
/// those that a pattern has `named` are always among them.
fn favourites(style: Style, letters: &[u8], counted: &[u8], named: &[u8]) -> Vec<u8> {
    let mut favourites =
        Vec::from_iter(letters.iter().copied().filter(|letter| !counted.contains(letter)));
    if favourites.is_empty() {
        favourites = letters.to_vec();
    }
    if let Some(seed) = style.alphabet {
        Dice::new(seed, Size::FULL).shuffle(&mut favourites);
    }
    let most = if let Manner::Few(count) = style.manner { count } else { 256 };
    let (mut chosen, mut others): (Vec<u8>, Vec<u8>) =
        favourites.iter().partition(|letter| named.contains(letter));
    others.truncate(style.width.min(most as i128) as usize);
    // Among many other letters, the named ones come as often as all of those together.
    chosen = chosen.repeat(others.len().div_ceil(chosen.len().max(1)).max(1));
    others.append(&mut chosen);
    others
}

/// A string of the `favourites`. An echo or a copy is of the `other` string, if there is one.
fn spell(
    dice: &mut Dice,
    manner: Manner,
    favourites: &[u8],
    length: usize,
    other: &[u8],
) -> Vec<u8> {
    if manner == Manner::Variation && !other.is_empty() {
        return variation(dice, other, length, |dice| dice.pick(favourites));
    }
    let (first, last) = (favourites[0], favourites[favourites.len() - 1]);
    // One in so many characters departs from the rule.
    let (rarity, period) = (2 << dice.index(4), 1 + dice.index(4));
    let mut text = Vec::with_capacity(length);
    for place in 0..length {
        let any = dice.pick(favourites);
        let mut mostly =
            |usual: Option<&u8>| usual.copied().filter(|_| !dice.one_in(rarity)).unwrap_or(any);
        text.push(match manner {
            Manner::Least => first,
            Manner::Greatest => last,
            Manner::Positions | Manner::Backwards => favourites[place % favourites.len()],
            Manner::Turns(count) => favourites[place % count % favourites.len()],
            Manner::Blocks(count) => favourites[place * count / length % favourites.len()],
            Manner::Magnitudes | Manner::NearGreatest | Manner::JustBelow => mostly(Some(&first)),
            Manner::Runs => mostly(text.last()),
            Manner::Echo => mostly(other.get(place).or(text.get(place.wrapping_sub(2)))),
            Manner::Landmarks if place > period => text[place - period - 1],
            Manner::Edges if 2 * place >= length => text[length - 1 - place],
            _ => any,
        });
    }
    if matches!(manner, Manner::Sorted | Manner::Reversed) {
        text.sort_unstable();
    }
    if matches!(manner, Manner::Reversed | Manner::Backwards) {
        text.reverse();
    }
    text
}

fn fill_quotas(dice: &mut Dice, text: &mut [u8], letters: &[u8], quotas: &[Quota]) {
    if quotas.iter().all(|&(_, count)| count == 0) {
        return;
    }
    let mut places: Vec<_> = (0..text.len()).collect();
    dice.shuffle(&mut places);
    let mut placed: Vec<u8> = Vec::new();
    for &(set, count) in quotas {
        let usable: Vec<_> =
            set.iter().copied().filter(|letter| letters.contains(letter)).collect();
        let present = placed.iter().filter(|letter| set.contains(letter)).count();
        if !usable.is_empty() {
            placed.extend((present..count).map(|_| dice.pick(&usable)));
        }
    }
    places.into_iter().zip(placed).for_each(|(place, letter)| text[place] = letter);
}
