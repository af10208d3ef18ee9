//! Draws numbers in a style.

use super::super::draw::uniform;
use super::super::Interval;
use super::collisions::Collisions;
use super::styles::Style;
use super::Manner;
use crate::dice::Dice;

/// `length` items from `source`, which is cut, padded or repeated to fit, with at most a few edits.
pub fn variation<T: Copy>(
    dice: &mut Dice,
    source: &[T],
    length: usize,
    mut any: impl FnMut(&mut Dice) -> T,
) -> Vec<T> {
    let spare = source.len().abs_diff(length);
    let (offset, gap) = (dice.index(spare + 1), dice.index(source.len().min(length) + 1));
    let mut others = |dice: &mut Dice, count| Vec::from_iter((0..count).map(|_| any(dice)));
    let mut items = match (length <= source.len(), dice.index(3)) {
        (true, 0) => [&source[..gap], &source[gap + spare..]].concat(),
        (true, _) => source[offset..][..length].to_vec(),
        (false, 0) => [&source[..gap], &others(dice, spare), &source[gap..]].concat(),
        (false, 1) => [&others(dice, offset), source, &others(dice, spare - offset)].concat(),
        (false, _) => source.iter().copied().cycle().take(length).collect(),
    };
    for _ in (0..dice.pick(&[0, 0, 1, 1, 1, 2])).filter(|_| length > 0) {
        let (place, other) = (dice.index(length), dice.index(length));
        match dice.index(8) {
            0 | 1 => items[place] = any(dice),
            2 => items.swap(place, other),
            3 => items.swap(place, place.saturating_sub(1)),
            4 => items[place..].rotate_left(1),
            5 => items.rotate_left(place),
            6 => items.reverse(),
            _ => dice.shuffle(&mut items),
        }
    }
    items
}

/// The wishes for one name in one table.
pub struct Wishes {
    pub style: Style,
    /// Its range in every row.
    pub whole: Interval,
    /// A wish for each row, where the column was built as a whole.
    pub built: Vec<i128>,
    rows: usize,
    /// Values that were drawn for the whole table, once its first range was known.
    pool: Vec<i128>,
    collisions: Option<Collisions>,
}

impl Wishes {
    pub fn new(style: Style, whole: Interval, rows: usize) -> Self {
        let collisions = (style.manner == Manner::Colliding)
            .then(|| Collisions::among(whole, rows as i128))
            .flatten();
        Self { style, whole, built: Vec::new(), rows, pool: Vec::new(), collisions }
    }

    /// A wish in `range` for the row at `place`. An echo is of the `other` number, if there is one.
    pub fn next(
        &mut self,
        dice: &mut Dice,
        place: usize,
        range: Interval,
        other: Option<i128>,
    ) -> i128 {
        if let Some(&built) = self.built.get(place) {
            return range.nearest(built);
        }
        let usual = self.style.window(range);
        let wish = match self.style.manner {
            Manner::Uniform => uniform(dice, usual),
            Manner::Magnitudes => any_magnitude(dice, self.style, usual),
            Manner::Colliding => match self.collisions {
                Some(collisions) => collisions.at(place, self.whole),
                None => uniform(dice, usual),
            },
            Manner::Least => usual.least,
            Manner::Greatest => usual.greatest,
            Manner::JustBelow => usual.nearest(usual.greatest - 1),
            Manner::Turns(count) => far_apart(usual, place % count),
            Manner::Blocks(count) => far_apart(usual, place % self.rows * count / self.rows),
            Manner::NearGreatest => {
                usual.greatest - uniform(dice, Interval::new(0, usual.size() / 16 + 1))
            }
            Manner::Edges => {
                let edge =
                    dice.pick(&[usual.least, usual.greatest, usual.greatest, range.nearest(0)]);
                range.nearest(edge + dice.pick(&[-1, 0, 0, 1]))
            }
            Manner::Landmarks => {
                let near = if dice.one_in(2) {
                    uniform(dice, usual)
                } else {
                    any_magnitude(dice, self.style, usual)
                };
                near.signum() * landmark(dice, near.abs().max(1)) + dice.pick(&[-1, -1, 0, 0, 1])
            }
            Manner::Echo | Manner::Variation => match other {
                Some(other) => other + dice.pick(&[-3, -2, -1, -1, 0, 0, 0, 0, 1, 1, 2, 3]),
                None => uniform(dice, usual),
            },
            Manner::Few(count) => {
                self.fill(dice, usual, count);
                dice.pick(&self.pool)
            }
            Manner::Runs => {
                if dice.one_in(2 + self.rows.isqrt()) {
                    self.pool.clear();
                }
                self.fill(dice, usual, 1);
                self.pool[0]
            }
            Manner::Sorted | Manner::Reversed => {
                self.fill(dice, usual, self.rows);
                self.pool[self.position(place)]
            }
            Manner::Positions | Manner::Backwards => {
                let first = if range.least == 0 { 0 } else { self.whole.nearest(1) };
                let position = self.position(place) as i128 % (range.greatest - first + 1).max(1);
                range.nearest(first + position)
            }
        };
        // Moving every stray wish to the nearest bound would make most values equal.
        if range.contains(wish) || dice.one_in(4) {
            range.nearest(wish)
        } else {
            uniform(dice, usual)
        }
    }

    /// A place in a list of `count` choices.
    pub fn next_choice(&mut self, dice: &mut Dice, place: usize, count: usize) -> usize {
        self.next(dice, place, Interval::new(0, count as i128 - 1), None) as usize
    }

    fn position(&self, place: usize) -> usize {
        match self.style.manner {
            Manner::Reversed | Manner::Backwards => self.rows - 1 - place % self.rows,
            _ => place % self.rows,
        }
    }

    fn fill(&mut self, dice: &mut Dice, range: Interval, count: usize) {
        if self.pool.is_empty() {
            self.pool = (0..count).map(|_| uniform(dice, range)).collect();
            self.pool.sort_unstable();
        }
    }

    /// All of them at once.
    pub fn column(&mut self, dice: &mut Dice, range: Interval) -> &mut Vec<i128> {
        if self.built.is_empty() {
            self.built = (0..self.rows).map(|place| self.next(dice, place, range, None)).collect();
        }
        &mut self.built
    }
}

fn any_magnitude(dice: &mut Dice, style: Style, range: Interval) -> i128 {
    let shift = dice.index((128 - range.size().leading_zeros()) as usize);
    uniform(dice, style.with_width((range.size() >> shift).max(2)).window(range))
}

/// A square, or a power of two or ten, that is at most `near`.
fn landmark(dice: &mut Dice, near: i128) -> i128 {
    match dice.index(5) {
        0 | 1 => near.isqrt().pow(2),
        2 | 3 => 1 << near.ilog2(),
        _ => 10_i128.pow(near.ilog10()),
    }
}

/// The first, the second or the third of three values that lie far apart.
fn far_apart(Interval { least, greatest }: Interval, which: usize) -> i128 {
    [greatest, least, least.midpoint(greatest)][which]
}
