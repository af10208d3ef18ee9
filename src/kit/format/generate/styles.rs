//! How each name is to look in one input: its manner, and the part of its range that it keeps to.

use super::super::analysis::Role;
use super::super::draw::uniform;
use super::super::{Expression, Format, Id, Interval, Kind, Name, ScopeId, ROOT};
use super::Manner::{
    self, Backwards, Echo, Greatest, Least, Magnitudes, NearGreatest, Positions, Uniform, Variation,
};
use super::{Aim, Priority};
use crate::dice::{Dice, Size};
use std::mem::replace;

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
pub fn choose(
    format: &Format,
    dice: &mut Dice,
    aim: Aim,
    priority: Option<Priority>,
) -> Vec<Style> {
    let all = 0..format.names.len();
    match aim {
        Aim::Smallest => vec![Style::whole(Least).with_width(1); all.len()],
        Aim::Tiny | Aim::Huddled | Aim::Pack(_) | Aim::Random => tiny(format, dice, aim),
        Aim::Varied { counts, values } => varied(format, dice, counts, values),
        Aim::Largest(manner, _) => {
            all.map(|id| largest(format, id, manner, priority)).map(Style::whole).collect()
        }
        Aim::Mixed => {
            // Of several counts, one may be least. The input is still large by the others.
            let counts = format.analysis().main_sizes.iter().copied();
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

fn largest(format: &Format, id: Id, manner: Manner, priority: Option<Priority>) -> Manner {
    let is_raised = format.role(id) == Role::Size || priority == Some(Priority::Name(id));
    if is_raised || (format.is_lone(id) && manner != Least) {
        Greatest
    } else {
        manner
    }
}

/// In a corner of the input's bounds, every name is at one extreme or the other.
fn mixed(format: &Format, id: Id, dice: &mut Dice, is_a_corner: bool) -> Manner {
    let extreme = dice.pick(&[Least, Greatest]);
    if format.role(id) == Role::Size {
        Greatest
    } else if is_a_corner {
        extreme
    } else if format.is_lone(id) {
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
    format.names[id].is_count || (format.role(id) == Role::Size && !dice.one_in(4))
}

/// How many tables a scope lies in, within the `tests` if there are some.
fn depth(format: &Format, scope: ScopeId, tests: Option<ScopeId>) -> i128 {
    match scope == ROOT || Some(scope) == tests {
        true => 0,
        false => 1 + depth(format, format.scopes[scope].parent, tests),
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
    // Rows that look like tests may be one list, so they are drawn in both ways.
    let tests = format.analysis().tests.filter(|_| matches!(aim, Aim::Pack(_)) || dice.one_in(2));
    let style = |id: Id| {
        // One name in a few stands out, as a sum does among its terms, or edges among vertices.
        let stands_out = dice.one_in(6);
        if acts_as_a_size(format, id, dice) {
            // Sizes that lie in one another multiply, so half the time they share the items.
            let depth = if shares_items { depth(format, format.names[id].scope, tests) } else { 0 };
            let counts_tests =
                tests.is_some_and(|tests| format.scopes[tests].count == Expression::Name(id));
            let width =
                if counts_tests { dice.pick(&[1, 1, 2, 3]) } else { (items / (1 + depth)).max(2) };
            return of_a_size(dice, if stands_out { 2 * width } else { width });
        }
        let width = match format.role(id) == Role::Label && !dice.one_in(5) {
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
            _ if format.role(id) == Role::Label && !dice.one_in(4) => i128::MAX,
            _ if name.range.least < 0 => 2 * most - 1,
            _ => most,
        };
        let is_a_list = name.scope != ROOT || matches!(name.kind, Kind::Text(_));
        let related = original.as_mut().filter(|_| is_a_list).map(|next| replace(next, Variation));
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
