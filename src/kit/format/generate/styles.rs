//! How each name is to look in one input: its manner, and the part of its range that it keeps to.

use super::super::{Expression, Format, Id, Interval, Kind, Name, ScopeId, ROOT};
use super::wishes::uniform;
use super::{Aim, Outlook, Spend};
use crate::dice::{Dice, Size};
use std::mem::replace;
use Manner::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Uniform,
    /// Each number of digits is as likely.
    Magnitudes,
    /// So many different values, however large. With one, all are equal.
    Few(usize),
    /// At and beside the bounds, and zero. A string is a palindrome.
    Edges,
    Least,
    Greatest,
    NearGreatest,
    /// At and beside squares, and powers of two and ten. A string has a short period.
    Landmarks,
    /// At or near another number of the input.
    Echo,
    /// Another list or string, a piece of it, or a small edit of it.
    Copy,
    Sorted,
    Reversed,
    Runs,
    /// Each value is its own position.
    Positions,
    /// The same, counted from the end.
    Backwards,
}

impl Manner {
    fn any(dice: &mut Dice) -> Self {
        const KINDS: [&[Manner]; 4] = [
            &[Uniform, Uniform, Uniform, Magnitudes],
            &[Few(1), Few(2), Few(4), Edges, Edges, Least, Greatest, NearGreatest, Landmarks],
            &[Uniform, Echo, Echo, Copy, Copy, Landmarks],
            &[Uniform, Uniform, Sorted, Reversed, Runs, Positions, Backwards],
        ];
        let kind = dice.pick(&KINDS);
        dice.pick(kind)
    }

    pub fn is_in_order(self) -> bool {
        matches!(self, Least | Sorted | Reversed | Positions | Backwards)
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub manner: Manner,
    /// The values keep as near to this as their range lets them.
    pub centre: i128,
    /// How many different numbers or letters they keep to.
    pub width: i128,
    /// Names with the same seed favour the same letters. With none, they favour the first.
    pub alphabet: Option<u64>,
}

impl Style {
    const fn whole(manner: Manner) -> Self {
        Self { manner, centre: 0, width: i128::MAX, alphabet: None }
    }

    /// The part of `range` that it keeps to.
    pub fn window(&self, range: Interval) -> Interval {
        if range.size() <= self.width {
            return range;
        }
        let starts = Interval::new(range.least, range.greatest - self.width + 1);
        let start = starts.nearest(range.nearest(self.centre) - (self.width - 1) / 2);
        Interval::new(start, start + self.width - 1)
    }

    pub fn with_width(self, width: i128) -> Self {
        Self { width, ..self }
    }
}

/// A style for each name.
pub fn choose(format: &Format, dice: &mut Dice, aim: Aim, spend: Option<Spend>) -> Vec<Style> {
    let all = 0..format.names.len();
    match aim {
        Aim::Smallest => vec![Style::whole(Least).with_width(1); all.len()],
        Aim::Tiny | Aim::Huddled | Aim::Pack(_) | Aim::Random => tiny(format, dice, aim),
        Aim::Varied { counts, values } => varied(format, dice, counts, values),
        Aim::Largest(manner, _) => {
            all.map(|id| largest(format, id, manner, spend)).map(Style::whole).collect()
        }
        Aim::Mixed => {
            // Of several counts, one may be least. The input is still large by the others.
            let counts = format.outlook().main_counts.iter().copied();
            let counts = Vec::from_iter(
                counts.filter(|&id| format.names[id].scope == ROOT && format.names[id].is_count),
            );
            let least = (counts.len() > 1 && dice.one_in(3)).then(|| dice.pick(&counts));
            let is_a_corner = dice.one_in(2);
            all.map(
                |id| if least == Some(id) { Least } else { mixed(format, id, dice, is_a_corner) },
            )
            .map(Style::whole)
            .collect()
        }
    }
}

/// Whether a number stands once for a whole test, and so may bound all that follows.
fn is_lone(format: &Format, Name { kind, scope, .. }: &Name) -> bool {
    let heads_a_test = *scope == ROOT || !format.scopes[*scope].children.is_empty();
    *kind == Kind::Integer && heads_a_test
}

fn largest(format: &Format, id: Id, manner: Manner, spend: Option<Spend>) -> Manner {
    let (outlook, name) = (format.outlook(), &format.names[id]);
    let is_spent_on =
        outlook.shared_totals.iter().any(|shared| shared.is_of_sizes && shared.names.contains(&id));
    // A value in each of many rows is no head of a test, even if lists stand beside it.
    let is_head =
        is_lone(format, name) && (name.scope == ROOT || Some(name.scope) == outlook.tests);
    if outlook.is_size[id]
        || is_spent_on
        || spend == Some(Spend::On(id))
        || (is_head && manner != Least)
    {
        Greatest
    } else {
        manner
    }
}

/// In a corner of the input's bounds, every name is at one extreme or the other.
fn mixed(format: &Format, id: Id, dice: &mut Dice, is_a_corner: bool) -> Manner {
    let extreme = dice.pick(&[Least, Greatest]);
    if format.outlook().is_size[id] {
        Greatest
    } else if is_a_corner {
        extreme
    } else if is_lone(format, &format.names[id]) {
        dice.pick(&[extreme, extreme, extreme, Magnitudes])
    } else {
        let other = Manner::any(dice);
        dice.pick(&[extreme, extreme, extreme, Positions, Backwards, Uniform, other, other])
    }
}

/// The style of a size that has `width` values to choose from.
fn of_a_size(dice: &mut Dice, width: i128) -> Style {
    Style::whole(dice.pick(&[Uniform, Uniform, Uniform, NearGreatest, Greatest, Echo]))
        .with_width(width)
}

/// Whether a name is drawn as a size. One that only makes room for others may also be a value.
fn acts_as_a_size(format: &Format, id: Id, dice: &mut Dice) -> bool {
    let Outlook { is_size, bounds_labels, .. } = format.outlook();
    format.names[id].is_count || ((is_size[id] || bounds_labels[id]) && !dice.one_in(4))
}

impl Format {
    /// How many tables of one test a scope lies in.
    fn depth(&self, scope: ScopeId) -> i128 {
        let is_a_test =
            self.outlook().tests == Some(scope) && !self.scopes[scope].children.is_empty();
        if scope == ROOT || is_a_test {
            0
        } else {
            1 + self.depth(self.scopes[scope].parent)
        }
    }
}

fn tiny(format: &Format, dice: &mut Dice, aim: Aim) -> Vec<Style> {
    // The few inputs that are smaller still have all been tried long before the first packs end.
    let (items, values, is_plain) = match aim {
        Aim::Pack(_) => {
            (dice.pick(&[4, 5, 6, 6, 7, 8]), dice.pick(&[2, 3, 3, 4, 4, 5, 6]), !dice.one_in(4))
        }
        _ => (
            dice.pick(&[2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 10]),
            dice.pick(&[2, 3, 3, 4, 4, 5, 5, 6, 8, 12]),
            dice.one_in(2),
        ),
    };
    let anywhere = dice.any_magnitude(0..=i64::MAX).into();
    let centre = if aim == Aim::Huddled {
        dice.pick(&[i128::MAX, i128::MIN, anywhere, anywhere])
    } else {
        0
    };
    let (alphabet, shares_items) = (dice.one_in(3).then(|| dice.bits()), dice.one_in(2));
    let style = |id: Id| {
        // One name in a few stands out, as a sum does among its terms, or edges among vertices.
        let stands_out = dice.one_in(6);
        if acts_as_a_size(format, id, dice) {
            // Sizes that lie in one another multiply, so half the time they share the items.
            let depth = if shares_items { format.depth(format.names[id].scope) } else { 0 };
            let counts_tests = format.outlook().tests.is_some_and(|tests| {
                format.scopes[tests].count == Expression::Name(id)
                    && !format.scopes[tests].children.is_empty()
            });
            let width =
                if counts_tests { dice.pick(&[1, 1, 2, 3]) } else { (items / (1 + depth)).max(2) };
            return of_a_size(dice, if stands_out { 2 * width } else { width });
        }
        let width = match format.outlook().is_label[id] && !dice.one_in(5) {
            true => i128::MAX,
            false if stands_out => values * items,
            false => values,
        };
        let manner = if is_plain || dice.one_in(3) { Uniform } else { Manner::any(dice) };
        Style { manner, centre, width, alphabet }
    };
    (0..format.names.len()).map(style).collect()
}

fn varied(format: &Format, dice: &mut Dice, counts: Size, values: Size) -> Vec<Style> {
    // At times all names share a manner, as when all must be large for a sum to overflow.
    let shared = dice.one_in(4).then(|| Manner::any(dice));
    let alphabet = dice.one_in(2).then(|| dice.bits());
    // And at times each list or string is an edit of one that is drawn freely.
    let mut original = dice.one_in(5).then_some(Uniform);
    let style = |(id, name): (Id, &Name)| {
        let is_size = acts_as_a_size(format, id, dice);
        let size = if is_size { counts } else { values };
        let size = if dice.one_in(5) { Size(dice.size().0.min(size.0)) } else { size };
        let most = scaled(name.range.size(), size);
        if is_size {
            let width = if size == Size::FULL {
                most
            } else {
                uniform(dice, Interval::new(most / 2 + 1, most))
            };
            let style = of_a_size(dice, width);
            let is_alike = original.is_some() && dice.one_in(2);
            return if is_alike { Style { manner: Echo, ..style.with_width(most) } } else { style };
        }
        let width = match name.kind {
            Kind::Text(_) if original.is_some() => i128::MAX,
            Kind::Text(_) | Kind::OneOf(_) | Kind::Choice(_) => {
                dice.pick(&[2, 3, 5, i128::MAX, i128::MAX])
            }
            _ if format.outlook().is_label[id] && !dice.one_in(4) => i128::MAX,
            _ if name.range.least < 0 => 2 * most - 1,
            _ => most,
        };
        let is_a_list = name.scope != ROOT || matches!(name.kind, Kind::Text(_));
        let related = original.as_mut().filter(|_| is_a_list).map(|next| replace(next, Copy));
        let manner = related.or(shared).unwrap_or_else(|| Manner::any(dice));
        Style { manner, centre: 0, width, alphabet }
    };
    format.names.iter().enumerate().map(style).collect()
}

/// What `limit` comes to at a size: at least 3, and the limit itself at full size.
fn scaled(limit: i128, size: Size) -> i128 {
    let limit = limit.min(1 << 100);
    let bits = 128 - limit.leading_zeros();
    // The square keeps the first sizes tiny, where most bugs show, whatever the limit.
    let by_square = 1 + size.0 * size.0 / 4 + size.0 / 2;
    let kept_bits = (bits * size.0 / Size::FULL.0).min(by_square).min(bits);
    let shortened = limit >> (bits - kept_bits);
    shortened.max(i128::from(size.0) + 2).min(limit)
}
