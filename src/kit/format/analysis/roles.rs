//! What each name is for. That follows from the layout and the rules, and never from its spelling.

use super::super::rules::Relation;
use super::super::{Expression, Format, Id, Item, Kind, Line, Name, Repeat, Rule, ScopeId};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It says how much there is: a count, a length, or what makes room for those or for labels.
    Size,
    /// It points at one of the things that a size counts, as a vertex or a place in a list does.
    Label,
    Value,
}

/// The role of each name.
pub fn of(format: &Format, implied: &[Rule]) -> Vec<Role> {
    let mut roles = with_sizes_of_counts(format, implied);
    let were_sizes = Vec::from_iter(roles.iter().map(|&role| role == Role::Size));
    for (bound, name) in format.names.iter().enumerate() {
        // A number that bounds the values of a list inside its row is like a number of vertices.
        let is_label = |&id: &Id| {
            !were_sizes[id] && (were_sizes[bound] || format.names[id].scope > name.scope)
        };
        for label in format.bounded_by(bound).into_iter().filter(is_label) {
            if roles[label] == Role::Value {
                roles[label] = Role::Label;
            }
            if name.kind == Kind::Integer && roles[bound] == Role::Value {
                roles[bound] = Role::Size;
            }
        }
    }
    roles
}

/// Every count is a size, and so is what makes room for a size, as `n` does in `m <= n`.
fn with_sizes_of_counts(format: &Format, implied: &[Rule]) -> Vec<Role> {
    let mut roles = vec![Role::Value; format.names.len()];
    let mut waiting = Vec::from_iter((0..roles.len()).filter(|&id| format.names[id].is_count));
    waiting.iter().for_each(|&count| roles[count] = Role::Size);
    while let Some(size) = waiting.pop() {
        let rules = format.rules.iter().chain(implied).filter(|rule| rule.names.contains(&size));
        let caps = rules.filter_map(Rule::comparison).filter(|comparison| {
            comparison.relation != Relation::Unequal && comparison.left.names().contains(&size)
        });
        for id in caps.flat_map(|comparison| comparison.right.names()) {
            let Name { kind, scope, .. } = &format.names[id];
            let makes_room =
                *kind == Kind::Integer && format.encloses(*scope, format.names[size].scope);
            if makes_room && roles[id] != Role::Size {
                roles[id] = Role::Size;
                waiting.push(id);
            }
        }
    }
    roles
}

pub fn tests(format: &Format) -> Option<ScopeId> {
    let [Line::Items(first), Line::Times(Repeat { scope, .. }, _)] = &format.layout[..] else {
        return None;
    };
    let [Item::Value(count)] = first[..] else { return None };
    let is_counted = format.scopes[*scope].count == Expression::Name(count);
    let are_unrelated = format
        .patterns_in(*scope)
        .all(|pattern| format.names[pattern.names[0]].kind.is_text() && !pattern.law.keeps_apart());
    (is_counted && are_unrelated).then_some(*scope)
}
