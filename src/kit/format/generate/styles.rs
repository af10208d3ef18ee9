//! How each name is to look in one input: its manner, and the part of its range that it keeps to.

use super::super::analysis::Role;
use super::super::draw::uniform;
use super::super::{Expression, Format, Id, Interval, Kind, Name, ScopeId, ROOT};
use super::Manner::{
    self, Backwards, Blocks, Echo, Greatest, JustBelow, Least, Magnitudes, NearGreatest, Positions,
    Turns, Uniform, Variation,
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
        Aim::Tiny | Aim::Huddled | Aim::Sized(_) | Aim::Pack { .. } | Aim::Random => {
            tiny(format, dice, aim)
        }
        Aim::Probe { raised, height, base } => {
            let raised = names_of(format, raised);
            let cap = |id| if raised.contains(&id) { height } else { base };
            all.map(|id| capped(format, id, cap(id).into())).collect()
        }
        Aim::Varied { counts, values } => varied(format, dice, counts, values),
        Aim::Largest(manner, _) => {
            all.map(|id| largest(format, id, manner, priority)).map(Style::whole).collect()
        }
        Aim::Mixed => {
            // Each size is least or greatest on its own, but one stays large.
            let sizes = &format.analysis().main_sizes;
            let least = dice.bits() & dice.bits() & !(1 << dice.index(sizes.len().clamp(1, 64)));
            let is_extreme = dice.one_in(2);
            in_a_corner(format, sizes, least, |id| mixed(format, id, dice, is_extreme))
        }
        Aim::Corner(least) => {
            let extreme = dice.pick(&[Least, Greatest]);
            in_a_corner(format, &format.names_of_corners(), least, |_| extreme)
        }
    }
}

/// The names of the measures whose `bits` are set.
pub fn names_of(format: &Format, bits: u64) -> Vec<Id> {
    let measured = format.measured_names().into_iter().zip(0..u64::BITS);
    measured.filter(|(_, place)| bits >> place & 1 == 1).map(|(id, _)| id).collect()
}

fn capped(format: &Format, id: Id, cap: i128) -> Style {
    let least = format.names[id].range.least;
    let up_to_the_cap = (cap + 1 - least.max(-cap)).max(1);
    match format.role(id) {
        Role::Label => Style::whole(Uniform),
        Role::Value if !format.is_lone(id) => Style::whole(Uniform).with_width(up_to_the_cap),
        Role::Size | Role::Value => Style::whole(Greatest).with_width(up_to_the_cap),
    }
}

fn largest(format: &Format, id: Id, manner: Manner, priority: Option<Priority>) -> Manner {
    let top = if manner == JustBelow { JustBelow } else { Greatest };
    if format.role(id) == Role::Size || priority == Some(Priority::Name(id)) {
        return top;
    }
    match (format.is_lone(id), manner) {
        (true, Uniform) | (_, JustBelow) if format.starts_a_range(id) => Least,
        (false, _) | (true, Least) => manner,
        (true, _) => top,
    }
}

/// Those `names` whose bits are set in `least` are least, and the others greatest.
fn in_a_corner(
    format: &Format,
    names: &[Id],
    least: u64,
    mut of_a_value: impl FnMut(Id) -> Manner,
) -> Vec<Style> {
    let manner = |id| match names.iter().take(64).position(|&name| name == id) {
        Some(bit) if least >> bit & 1 == 1 => Least,
        Some(_) => Greatest,
        None if format.role(id) == Role::Size => Greatest,
        None => of_a_value(id),
    };
    (0..format.names.len()).map(manner).map(Style::whole).collect()
}

/// In an input that `is_extreme`, every name is at one bound or the other.
fn mixed(format: &Format, id: Id, dice: &mut Dice, is_extreme: bool) -> Manner {
    let extreme = dice.pick(&[Least, Greatest]);
    if is_extreme {
        extreme
    } else if format.is_lone(id) {
        dice.pick(&[extreme, extreme, extreme, Magnitudes])
    } else {
        let (other, few) = (Manner::any(dice), 2 + dice.index(2));
        dice.pick(&[
            extreme,
            extreme,
            extreme,
            Positions,
            Backwards,
            Uniform,
            Turns(few),
            Blocks(few),
            other,
            other,
        ])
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
    let (items, values, is_plain) = match aim {
        // A pack has hundreds of tests, so those with under four items would only repeat.
        Aim::Pack { .. } => {
            (dice.pick(&[4, 5, 6, 6, 7, 8]), dice.pick(&[2, 3, 3, 4, 4, 5, 6]), !dice.one_in(4))
        }
        Aim::Sized(items) => {
            (items as i128, dice.pick(&[2, 3, 4, 6, items as i128]), !dice.one_in(4))
        }
        _ => (
            dice.pick(&[2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 10]),
            dice.pick(&[2, 3, 3, 4, 4, 5, 5, 6, 8, 12]),
            dice.one_in(2),
        ),
    };
    let widest = if let Aim::Pack { widest, .. } = aim { widest as i128 } else { i128::MAX };
    let anywhere = dice.any_magnitude(0..=i64::MAX).into();
    let centre = if aim == Aim::Huddled {
        dice.pick(&[i128::MAX, i128::MIN, anywhere, anywhere])
    } else {
        0
    };
    let (alphabet, shares_items) = (dice.one_in(3).then(|| dice.bits()), dice.one_in(2));
    // A count and then so many rows may be separate tests, or the items of one list. Rows that
    // hold lists of their own are treated as tests half the time.
    let tests = format.analysis().tests.filter(|&tests| {
        matches!(aim, Aim::Pack { .. })
            || (!format.scopes[tests].children.is_empty() && dice.one_in(2))
    });
    // Where several names are values, one may be like a sum of another, as a deadline is of
    // lengths.
    let is_a_number = |&id: &Id| format.role(id) == Role::Value && format.is_free(id);
    let numbers = Vec::from_iter((0..format.names.len()).filter(is_a_number));
    let sum = (numbers.len() > 1 && !dice.one_in(3)).then(|| dice.pick(&numbers));

    let style = |id: Id| {
        // One name in six gets a wider range than the others, as a graph may have many edges.
        let stands_out = dice.one_in(6);
        if tests.is_some_and(|tests| format.scopes[tests].count == Expression::Name(id)) {
            return Style::whole(Uniform).with_width(dice.pick(&[1, 2, 3, 4]));
        } else if acts_as_a_size(format, id, dice) {
            // The sizes of nested lists multiply, so half the time each is kept smaller.
            let depth = if shares_items { depth(format, format.names[id].scope, tests) } else { 0 };
            let width = (items / (1 + depth)).max(2) * if stands_out { 2 } else { 1 };
            // Smaller counts have few inputs, which come by soon enough. But few vertices make a
            // graph dense, and few colours make them collide.
            let style = match (!stands_out && dice.one_in(2), format.names[id].is_count) {
                (true, true) => Style::whole(Greatest),
                (true, false) => return Style::whole(Uniform).with_width(width.min(widest).min(3)),
                (false, _) => of_a_size(dice, width),
            };
            return style.with_width(width.min(widest));
        }
        let width = match format.role(id) == Role::Label && !dice.one_in(5) {
            true => i128::MAX,
            false if sum == Some(id) => widest.min(values.max(4) * dice.pick(&[2, 2, 3, items])),
            false if sum.is_some() => widest.min(values.max(3)),
            false => widest.min(if stands_out { values * items } else { values }),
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
