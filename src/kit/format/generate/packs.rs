//! A *pack* is one input with many tiny tests. Each has styles of its own, and no two are the same.

use super::super::ScopeId;
use super::maker::Maker;
use super::plan::Plan;
use super::wishes::Wishes;
use super::{styles, Aim};

impl Maker<'_, '_> {
    /// Whether the rows of this scope are the tests of a pack.
    pub fn is_packing(&self, scope: ScopeId) -> bool {
        matches!(self.aim, Aim::Pack { .. }) && self.format.analysis().tests == Some(scope)
    }

    pub fn begin_test(&mut self, plan: &mut Plan) {
        self.styles = styles::choose(self.format, self.dice, self.aim, self.priority);
        self.strings.clear();
        self.seen_tests.begin_test();
        for (&id, wishes) in self.format.scopes[plan.scope].names.iter().zip(&mut plan.wishes) {
            *wishes = Wishes::new(self.styles[id], wishes.whole, 1);
        }
    }
}
