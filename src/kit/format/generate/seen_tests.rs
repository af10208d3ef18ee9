//! The tests that a pack has so far, so that it repeats none.

use super::super::hash::NumberHasher;
use super::super::Value;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

/// The hashes of a pack's tests.
#[derive(Default)]
pub struct SeenTests {
    earlier: HashSet<u64>,
    /// That of the test that is being made, so far.
    current: NumberHasher,
}

impl SeenTests {
    pub fn begin_test(&mut self) {
        self.current = NumberHasher::default();
    }

    pub fn add(&mut self, value: &Option<Value>) {
        value.hash(&mut self.current);
    }

    /// Tells whether the test that has just been made is new.
    pub fn end_test(&mut self) -> bool {
        self.earlier.insert(self.current.finish())
    }
}
