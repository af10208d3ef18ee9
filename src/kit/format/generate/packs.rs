//! A *pack* is one input with many tiny tests. Each has styles of its own, and no two are the same.

use super::super::hash::NumberHasher;
use super::super::{ScopeId, Value};
use super::maker::Maker;
use super::plan::Plan;
use super::wishes::Wishes;
use super::{styles, Aim};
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
    pub fn add(&mut self, value: &Option<Value>) {
        value.hash(&mut self.current);
    }

    /// Tells whether the test that has just been made is new.
    pub fn end_test(&mut self) -> bool {
        self.earlier.insert(self.current.finish())
    }
}

impl Maker<'_, '_> {
    /// Whether the rows of this scope are the tests of a pack.
    pub fn is_packing(&self, scope: ScopeId) -> bool {
        matches!(self.aim, Aim::Pack { .. }) && self.format.analysis().tests == Some(scope)
    }

    pub fn begin_test(&mut self, plan: &mut Plan) {
        self.styles = styles::choose(self.format, self.dice, self.aim, self.priority);
        self.strings.clear();
        self.seen_tests.current = NumberHasher::default();
        for (&id, wishes) in self.format.scopes[plan.scope].names.iter().zip(&mut plan.wishes) {
            *wishes = Wishes::new(self.styles[id], wishes.whole, 1);
        }
    }
}
