//! Where a reference keeps up, and where it is too slow.

use super::answers::Answer;

/// How large an input is, in the two ways that make a brute force slow.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// A number counts once, and any other character does.
    items: usize,
    most_digits: usize,
}

impl Bulk {
    pub fn of(input: &[u8]) -> Self {
        let (mut items, mut most_digits) = (0, 0);
        for token in input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
            let digits = token.strip_prefix(b"-").unwrap_or(token);
            let is_number = digits.len() <= 20 && digits.iter().all(u8::is_ascii_digit);
            items += if is_number { 1 } else { token.len() };
            most_digits = most_digits.max(if is_number { digits.len() } else { 0 });
        }
        Self { items, most_digits }
    }

    pub fn times(self, factor: usize) -> Self {
        Self { items: self.items * factor, ..self }
    }

    fn is_like(self, slow: Self) -> bool {
        let has_nearly_as_many = 4 * self.items >= 3 * slow.items;
        // With only a few items, it may have been the values that took the time.
        let has_smaller_values = slow.items < 200 && self.most_digits < slow.most_digits;
        has_nearly_as_many && !has_smaller_values
    }

    fn covers(self, other: Self) -> bool {
        self.items >= other.items && self.most_digits >= other.most_digits
    }
}

/// The sizes at which a reference has kept up, and those at which it has not.
#[derive(Default)]
pub struct Pace {
    /// None of these covers another.
    answered: Vec<Bulk>,
    too_slow: Vec<Bulk>,
}

impl Pace {
    pub fn note(&mut self, bulk: Bulk, answer: &Answer) {
        match answer {
            Answer::Known(_) if !self.has_answered(bulk) => {
                self.answered.retain(|&lesser| !bulk.covers(lesser));
                self.answered.push(bulk);
            }
            Answer::OutOfReach => self.too_slow.push(bulk),
            _ => {}
        }
    }

    fn has_answered(&self, bulk: Bulk) -> bool {
        self.answered.iter().any(|answered| answered.covers(bulk))
    }

    /// One slow run settles nothing. Two do, but not for a size that it has answered.
    pub fn is_worth_asking(&self, bulk: Bulk) -> bool {
        self.too_slow.iter().filter(|&&slow| bulk.is_like(slow)).count() < 2
            || self.has_answered(bulk)
    }
}
