//! The passes that make numbers smaller.

use super::super::{Id, Interval, Value};
use super::{Shrinker, Step};
use crate::dice::{Dice, Size};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// With this few numbers, it is affordable to change them in pairs and at random.
const FEW: usize = 8;
const REDRAWS: usize = 300;

/// `value` with a smaller magnitude.
fn with_magnitude(value: i128, magnitude: i128) -> i128 {
    value.signum() * magnitude.clamp(0, value.abs())
}

impl Shrinker<'_> {
    /// Tries a change to the list of free numbers.
    fn offer_numbers(&mut self, change: impl FnOnce(&mut [i128])) -> Step<bool> {
        let (format, mut numbers) = (self.format, self.best.numbers.clone());
        change(&mut numbers);
        if numbers == self.best.numbers {
            return (self.goes_on)().then_some(false);
        }
        let mut numbers = numbers.into_iter();
        self.offer(|input| {
            input.visit(format, &mut |id, value| {
                if let (Value::Number(number), true) = (value, format.is_free(id)) {
                    *number = numbers.next().unwrap_or(*number);
                }
            });
            Some(())
        })
    }

    fn offer_each(&mut self, places: &[usize], change: impl Fn(i128) -> i128) -> Step<bool> {
        self.offer_numbers(|numbers| {
            places.iter().for_each(|&place| numbers[place] = change(numbers[place]))
        })
    }

    /// Changes many values at once: those of a name, or of all the names that one count bounds.
    pub(super) fn lower_columns(&mut self) -> Step {
        let format = self.format;
        let all: Vec<Id> = self.best.columns.keys().copied().collect();
        let mut groups: Vec<_> = (0..format.names.len()).map(|id| format.bounded_by(id)).collect();
        groups.extend(all.iter().map(|&id| vec![id]));
        groups.push(all);
        for names in groups.iter().filter(|names| !names.is_empty()) {
            self.offer(|input| {
                format.close_gaps(input, 0, names);
                Some(())
            })?;
        }
        for (id, places) in self.best.columns.clone() {
            if places.len() > 1 {
                self.lower_column(&places, format.names[id].range)?;
            }
        }
        Some(())
    }

    /// Takes all its values to an extreme, or lowers them a little. Then takes runs of them to one
    /// small value, to their positions, or to a half.
    fn lower_column(&mut self, places: &[usize], range: Interval) -> Step {
        let values = places.iter().map(|&place| self.best.numbers[place]);
        for extreme in [values.clone().min()?, values.max()?] {
            self.offer_each(places, |_| extreme)?;
        }
        while self.offer_each(places, |value| value - value.signum() - value / 32)? {}

        let magnitudes: [fn(i128, usize) -> i128; 4] =
            [|_, _| 0, |_, _| 1, |_, position| position as i128, |value, _| value - value / 2];
        for magnitude in magnitudes {
            let lower = |numbers: &mut [i128], run: Range<usize>| {
                for position in run {
                    let value = &mut numbers[places[position]];
                    let lowered = with_magnitude(*value, magnitude(value.abs(), position));
                    *value = range.nearest(lowered);
                }
            };
            self.each_run(|_| places.len(), |this, run| this.offer_numbers(|all| lower(all, run)))?;
        }
        Some(())
    }

    /// A fault may need two values to be equal, and then neither can be lowered alone.
    pub(super) fn lower_equal_numbers(&mut self) -> Step {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (place, &value) in self.best.numbers.iter().enumerate() {
            places.entry((Reverse(value.abs()), value)).or_default().push(place);
        }
        places
            .into_values()
            .filter(|equal| equal.len() > 1)
            .take(self.effort)
            .try_for_each(|equal| self.lower_fully(&equal))
    }

    pub(super) fn lower_each_number(&mut self) -> Step {
        let mut largest_first = Vec::from_iter(0..self.best.numbers.len());
        largest_first.sort_by_key(|&place| Reverse(self.best.numbers[place].abs()));
        largest_first.into_iter().take(self.effort).try_for_each(|place| self.lower_fully(&[place]))
    }

    fn lower_fully(&mut self, places: &[usize]) -> Step {
        for small in [0, 1, -1, 2, 3, 4, 5] {
            self.offer_each(places, |_| small)?;
        }
        self.lower(places)
    }

    /// Divides these numbers, then takes off falling powers of two. Where failing is monotonic
    /// that is a binary search, and where it is not, it keeps the low bits.
    fn lower(&mut self, places: &[usize]) -> Step {
        for divisor in [1 << 16, 10, 3, 2] {
            while self.offer_each(places, |value| value / divisor)? {}
        }
        for step in (0..64).rev().map(|bit| 1_i128 << bit) {
            if places.iter().all(|&place| self.best.numbers[place].abs() >= step) {
                self.offer_each(places, |value| with_magnitude(value, value.abs() - step))?;
            }
        }
        Some(())
    }

    /// A fault may turn on a difference, a ratio, a product or a remainder of two numbers.
    pub(super) fn lower_numbers_together(&mut self) -> Step {
        type Change = fn(i128, i128) -> Option<(i128, i128)>;
        let changes: [Change; 6] = [
            |x, y| Some((x.checked_rem(y)?, y)),
            |x, y| Some((y, x.checked_rem(y)?)),
            |x, y| Some((x - y, y)),
            |x, y| Some((x / 2, y * 2)),
            |x, y| Some((x / 3, y * 3)),
            |x, y| Some((x / 5, y * 5)),
        ];
        let count = self.best.numbers.len();
        if count > FEW {
            return Some(());
        }
        self.lower(&Vec::from_iter(0..count))?;
        for (first, second) in (0..count * count).map(|pair| (pair / count, pair % count)) {
            if first < second {
                self.lower(&[first, second])?;
            }
            for change in changes.into_iter().filter(|_| first != second) {
                while self.offer_numbers(|numbers| {
                    if let Some(changed) = change(numbers[first], numbers[second]) {
                        (numbers[first], numbers[second]) = changed;
                    }
                })? {}
            }
        }
        Some(())
    }

    /// Faults such as rounding errors are scattered, and no path of small steps joins them.
    /// The seed is fixed, so a second look at the same input costs no runs.
    pub(super) fn redraw_numbers(&mut self) -> Step {
        let (count, mut dice) = (self.best.numbers.len(), Dice::new(0, Size::FULL));
        for _ in (0..REDRAWS).take_while(|_| count <= FEW) {
            let largest = self.best.numbers.iter().copied().fold(0, i128::max);
            let largest = i64::try_from(largest).unwrap_or(i64::MAX);
            let any_size = dice.any_magnitude(0..=largest);
            let most = any_size.max(largest >> dice.index(3) >> dice.index(3));
            self.offer_numbers(|numbers| {
                for number in numbers {
                    let [any, small] =
                        [most, most.min(3)].map(|most| dice.uniform(0..=most).into());
                    *number = dice.pick(&[*number, *number, any, any, any, small]);
                }
            })?;
        }
        Some(())
    }
}
