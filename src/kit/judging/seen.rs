//! The inputs that a run has tried. They may be long, so only their hashes are kept.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

#[derive(Default)]
pub struct Seen {
    hashes: HashSet<u64>,
    hasher: RandomState,
}

impl Seen {
    /// Tells whether it is new.
    pub fn insert(&mut self, input: &[u8]) -> bool {
        self.hashes.insert(self.hasher.hash_one(input))
    }

    pub fn remove(&mut self, input: &[u8]) {
        self.hashes.remove(&self.hasher.hash_one(input));
    }

    pub fn contains(&self, input: &[u8]) -> bool {
        self.hashes.contains(&self.hasher.hash_one(input))
    }

    pub fn count(&self) -> usize {
        self.hashes.len()
    }
}
