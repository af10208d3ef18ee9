//! Builds strings.

use super::manners::Manner;
use crate::dice::Dice;

/// A set of characters, and how many of them a string must have.
pub type Quota<'a> = (&'a [u8], usize);

/// The strings for one name in one table.
pub struct Speller {
    manner: Manner,
    /// The letters that this table favours, the commonest first.
    favourites: Vec<u8>,
    /// One in so many characters departs from the rule.
    rarity: usize,
    latest: Vec<u8>,
}

impl Speller {
    /// The `counted` letters come only where a quota asks for them.
    pub fn new(dice: &mut Dice, manner: Manner, letters: &[u8], counted: &[u8]) -> Self {
        let mut favourites: Vec<_> =
            letters.iter().copied().filter(|letter| !counted.contains(letter)).collect();
        if favourites.is_empty() {
            favourites = letters.to_vec();
        }
        let keeps_order =
            matches!(manner, Manner::Least | Manner::Greatest | Manner::Sorted) || dice.one_in(2);
        if !keeps_order {
            dice.shuffle(&mut favourites);
        }
        match manner {
            Manner::Few(count) => favourites.truncate(count),
            Manner::Magnitudes | Manner::Edges | Manner::Runs if dice.one_in(2) => {
                favourites.truncate(2)
            }
            _ => {}
        }
        Self { manner, favourites, rarity: 2 << dice.index(4), latest: Vec::new() }
    }

    /// `is_plain` gives up the manner, after a string that broke a rule.
    pub fn next(
        &mut self,
        dice: &mut Dice,
        length: usize,
        letters: &[u8],
        quotas: &[Quota],
        is_plain: bool,
    ) -> Vec<u8> {
        let (first, last) = (self.favourites[0], self.favourites[self.favourites.len() - 1]);
        let mut text = Vec::with_capacity(length);
        for place in 0..length {
            let any = dice.pick(&self.favourites);
            let mut mostly = |usual: Option<&u8>| {
                usual.copied().filter(|_| !dice.one_in(self.rarity)).unwrap_or(any)
            };
            text.push(match self.manner {
                Manner::Least if !is_plain => first,
                Manner::Greatest if !is_plain => last,
                Manner::Magnitudes | Manner::NearGreatest => mostly(Some(&first)),
                Manner::Runs => mostly(text.last()),
                Manner::Echo => mostly(self.latest.get(place).or(text.get(place.wrapping_sub(2)))),
                // A palindrome.
                Manner::Edges if 2 * place >= length => text[length - 1 - place],
                _ if is_plain && quotas.is_empty() => dice.pick(letters),
                _ => any,
            });
        }
        match self.manner {
            Manner::Sorted if !is_plain => text.sort_unstable(),
            Manner::Reversed if !is_plain => text.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        fill_quotas(dice, &mut text, letters, quotas);
        self.latest.clone_from(&text);
        text
    }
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
