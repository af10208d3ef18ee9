//! Values that fall into one bucket of `unordered_map` and `unordered_set`, in a recent GCC.
//!
//! Those hash an integer to itself, modulo their number of buckets. That is the least of a list of
//! primes that is at least their size. So enough multiples of one such prime first bring a table to
//! that prime, and then each of them walks a chain of all the others.

use super::super::Interval;

const BUCKETS: [i128; 11] =
    [257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061];

/// The value at each place is the next of so many multiples of a prime, round and round.
#[derive(Clone, Copy)]
pub struct Collisions {
    prime: i128,
    multiples: i128,
}

impl Collisions {
    /// The costliest for so many `rows` from a `range`. `None` if either is too small.
    pub fn among(range: Interval, rows: i128) -> Option<Self> {
        // A negative number is hashed as its bits, so it would be in another bucket.
        let room = range.meet(Interval::from(0)).size().min(i64::MAX.into());
        let for_a_prime = |pair: &[i128]| {
            let (fewer, prime) = (pair[0], pair[1]);
            let multiples = (room / prime).min(prime).min(rows);
            let steps = (multiples * multiples - fewer * fewer) + (rows - multiples) * multiples;
            (multiples > fewer).then_some((steps, Self { prime, multiples }))
        };
        BUCKETS.windows(2).filter_map(for_a_prime).max_by_key(|&(steps, _)| steps).map(|(_, it)| it)
    }

    pub fn at(self, place: usize, range: Interval) -> i128 {
        range.least.max(0) + place as i128 % self.multiples * self.prime
    }
}
