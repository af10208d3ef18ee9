//! What a format's rules imply for the inputs that can be made. It is worked out once.

mod bytes;
mod implied;
mod roles;
mod shared;

pub use roles::Role;
pub use shared::SharedTotal;

use super::rules::Relation;
use super::{Expression, Format, Id, Kind, Operator, Rule, ScopeId, ROOT};

pub struct Analysis {
    /// Such as `n <= m` for n distinct values from 1 to m.
    pub implied: Vec<Rule>,
    /// For each name.
    roles: Vec<Role>,
    /// The scope of the *tests*, if the input is a number and then so many rows that no rule ties
    /// together. The rows of one long list may look just the same.
    pub tests: Option<ScopeId>,
    /// The sizes that can vary, and do not just follow from another.
    pub main_sizes: Vec<Id>,
    /// The names that share a limit, so that they cannot all be at their greatest.
    pub rivals: Vec<Id>,
    /// The values of the whole input that arithmetic ties to others, so they may fall short.
    pub limited_values: Vec<Id>,
    pub shared_totals: Vec<SharedTotal>,
    /// For each scope, about as many bytes as a row may take.
    pub row_bytes: Vec<Expression>,
}

impl Format {
    pub(super) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(self))
    }

    pub(super) fn role(&self, id: Id) -> Role {
        self.analysis().roles[id]
    }

    /// Whether a number is the first of a chain in its row, as `l` is in `l <= r <= n`, and no size.
    pub(super) fn starts_a_range(&self, id: Id) -> bool {
        let is_alike = |other: Id| {
            let is_beside = self.names[other].scope == self.names[id].scope;
            is_beside && self.role(other) == self.role(id) && self.role(id) != Role::Size
        };
        let links = || {
            self.comparisons().filter_map(|rule| match (&rule.left, rule.relation, &rule.right) {
                (
                    &Expression::Name(start),
                    Relation::Less | Relation::AtMost,
                    &Expression::Name(end),
                ) => Some((start, end)),
                _ => None,
            })
        };
        links().any(|(start, end)| start == id && is_alike(end))
            && !links().any(|(start, end)| end == id && is_alike(start))
    }

    /// Whether a number stands once for the whole input, or at the head of each test's lists.
    pub(super) fn is_lone(&self, id: Id) -> bool {
        let scope = self.names[id].scope;
        let heads_a_test =
            self.analysis().tests == Some(scope) && !self.scopes[scope].children.is_empty();
        self.names[id].kind == Kind::Integer && (scope == ROOT || heads_a_test)
    }
}

impl Analysis {
    fn of(format: &Format) -> Self {
        let (implied, tests) = (implied::rules(format), roles::tests(format));
        let mut roles = roles::of(format, &implied);
        let shared_totals = shared::totals(format, &roles, tests);
        for shared in shared_totals.iter().filter(|shared| shared.is_of_sizes) {
            shared.names.iter().for_each(|&id| roles[id] = Role::Size);
        }
        let is_main = |&id: &Id| {
            let follows = match format.names[id].kind {
                Kind::Length(_) => format.exact_length(id).is_some(),
                Kind::Total(..) | Kind::Count(..) | Kind::Index => true,
                _ => false,
            };
            roles[id] == Role::Size && !follows && format.names[id].range.size() > 1
        };
        let main_sizes = (0..roles.len()).filter(is_main).collect();
        let is_limited = |&id: &Id| {
            let mut rules = format
                .comparisons()
                .filter(|rule| rule.names().len() > 2 || rule.left.names().len() > 1);
            let is_free = roles[id] == Role::Value && format.names[id].kind == Kind::Integer;
            is_free
                && format.names[id].range.greatest > 0
                && rules.any(|rule| rule.left.names().contains(&id))
        };
        let limited_values = format.scopes[ROOT].names.iter().copied().filter(is_limited).collect();
        let (rivals, row_bytes) = (Vec::new(), bytes::of_rows(format));
        let mut analysis = Self {
            implied,
            roles,
            tests,
            main_sizes,
            rivals,
            limited_values,
            shared_totals,
            row_bytes,
        };
        analysis.rivals = shared::rivals(format, &analysis);
        analysis
    }

    pub fn shares_a_limit(&self, format: &Format, id: Id) -> bool {
        let is_in =
            |shared: &SharedTotal| shared.names.contains(&id) || shared.is_counted_by(format, id);
        self.rivals.contains(&id) || self.shared_totals.iter().any(is_in)
    }
}

/// As a balanced tree, which stays shallow however many terms there are.
fn sum(mut terms: Vec<Expression>) -> Expression {
    match terms.len() {
        0 | 1 => terms.pop().unwrap_or(Expression::Number(0)),
        count => Operator::Add.of(sum(terms.split_off(count / 2)), sum(terms)),
    }
}
