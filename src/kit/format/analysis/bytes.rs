//! How long an input may get.

use super::super::Expression::{self, Number};
use super::super::{Format, Id, Kind, Operator::Multiply};
use super::sum;

pub fn of_rows(format: &Format) -> Vec<Expression> {
    let mut row_bytes = vec![Number(0); format.scopes.len()];
    // Inner scopes come first, as the bytes of a row include theirs.
    for (id, scope) in format.scopes.iter().enumerate().rev() {
        let own = scope.names.iter().map(|&name| width(format, name));
        let inner = scope.children.iter().map(|&child| {
            Multiply.of(format.scopes[child].count.clone(), row_bytes[child].clone())
        });
        let terms = Vec::from_iter(own.chain(inner));
        row_bytes[id] = if terms.is_empty() { Number(2) } else { sum(terms) };
    }
    row_bytes
}

/// The bytes that a value may take, with a space.
fn width(format: &Format, id: Id) -> Expression {
    match format.names[id].kind {
        Kind::Length(_) => format.exact_length(id).unwrap_or(Expression::Name(id)).plus(1),
        _ => Number(format.widest(id) as i128),
    }
}

impl Format {
    /// The same for a number or a word. It is 0 for anything else.
    pub(in super::super) fn widest(&self, id: Id) -> usize {
        let (name, digits) = (&self.names[id], |bound: i128| bound.to_string().len());
        match name.kind {
            Kind::Integer => digits(name.range.least).max(digits(name.range.greatest)) + 1,
            Kind::OneOf(_) | Kind::Choice(_) => 8,
            _ => 0,
        }
    }
}
