//! Draws numbers from a range.

use super::hash::QuickHash;
use super::Interval;
use crate::dice::Dice;
use std::collections::HashSet;

pub fn uniform(dice: &mut Dice, range: Interval) -> i128 {
    let size = range.size().max(1) as u128;
    let offset = match u32::try_from(size >> 24) {
        Ok(_) => (u128::from(dice.bits()) * size) >> 64,
        Err(_) => ((u128::from(dice.bits()) << 64) | u128::from(dice.bits())) % size,
    };
    range.least + offset as i128
}

/// `count` different values, or as many as there are, in random order.
pub fn different(dice: &mut Dice, range: Interval, count: usize) -> Vec<i128> {
    if range.size() <= 2 * count as i128 {
        let mut all: Vec<_> = (range.least..=range.greatest).collect();
        dice.shuffle(&mut all);
        all.truncate(count);
        return all;
    }
    let mut seen = HashSet::with_capacity_and_hasher(count, QuickHash::default());
    let draws = std::iter::repeat_with(|| uniform(dice, range));
    draws.filter(|&value| seen.insert(value)).take(count).collect()
}
