//! Seeded random choices. They use integers only, so every platform makes the same ones.

use std::ops::RangeInclusive;

/// How large an input is to be, from `Size(1)` to `Size::FULL`. Each step multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u32);

impl Size {
    /// The judge's limits.
    pub const FULL: Self = Self(16);
}

#[derive(Clone)]
pub struct Dice {
    state: u64,
    size: Size,
}

impl Dice {
    pub fn new(seed: u64, size: Size) -> Self {
        Self { state: seed, size }
    }

    /// SplitMix64, by Steele, Lea and Flood.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn uniform(&mut self, range: RangeInclusive<i64>) -> i64 {
        let choices = u128::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add(((u128::from(self.bits()) * choices) >> 64) as i64)
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.uniform(0..=length as i64 - 1) as usize
    }

    pub fn size(&mut self) -> Size {
        Size(1 + self.index(Size::FULL.0 as usize) as u32)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.index(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A value in a range of non-negative numbers, with each number of bits equally likely.
    pub fn any_magnitude(&mut self, range: RangeInclusive<i64>) -> i64 {
        let span = range.end() - range.start();
        let shift = self.index((64 - span.leading_zeros()).max(1) as usize);
        range.start() + self.uniform(0..=span >> shift)
    }

    /// What `limit` comes to at this size: at least 2, and the limit itself at full size.
    pub fn scaled(&self, limit: i64) -> i64 {
        let bits = 64 - limit.leading_zeros();
        (limit >> (bits * (Size::FULL.0 - self.size.0) / Size::FULL.0)).max(2).min(limit)
    }

    /// A length of at least 1 that suits this size: the limit itself at full size.
    pub fn length(&mut self, limit: usize) -> usize {
        let most = self.scaled(limit as i64);
        if self.size == Size::FULL {
            limit
        } else {
            self.uniform((most + 2) / 3..=most) as usize
        }
    }

    /// A value in a range of non-negative numbers: mostly of this size, at times on a boundary.
    pub fn value(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (least, greatest) = range.clone().into_inner();
        let value = match self.index(12) {
            0 => least + self.uniform(0..=1),
            1 => greatest - self.uniform(0..=1),
            2 => {
                let (base, near) = (self.pick(&[2_i64, 10]), self.any_magnitude(range).max(1));
                let powers = std::iter::successors(Some(1_i64), |power| power.checked_mul(base));
                powers.take_while(|&power| power <= near).last().unwrap_or(1) + self.uniform(-1..=1)
            }
            3 | 4 => self.any_magnitude(range),
            _ => least + self.uniform(0..=self.scaled(greatest - least)),
        };
        value.clamp(least, greatest)
    }
}
