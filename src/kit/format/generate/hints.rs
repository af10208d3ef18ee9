//! What the rules about a list imply for the counts before it, so that those are drawn right.

use super::super::expression::{Comparison, Expression, Operator::*};
use super::super::*;

/// How far a bound is followed along a chain, such as from `u` in `u < v <= n`.
const MOST_LINKS: usize = 2;

pub struct Hints {
    /// Such as `n <= m` for n distinct values from 1 to m.
    pub rules: Vec<Rule>,
    /// These keep the tests as few as can use up a total of sizes.
    pub few_tests: Vec<Rule>,
    /// For each scope, at least as many bytes as a row takes.
    pub row_bytes: Vec<Expression>,
}

const fn number(value: i128) -> Expression {
    Expression::Number(value)
}

impl Hints {
    pub fn of(format: &Format) -> Self {
        let mut hints = Self {
            rules: Vec::new(),
            few_tests: Vec::new(),
            row_bytes: vec![number(0); format.scopes.len()],
        };
        // Inner scopes come first, as the bytes of a row include theirs.
        for (id, scope) in format.scopes.iter().enumerate().rev() {
            let own = scope.names.iter().map(|&name| width(format, name));
            let inner = scope.children.iter().map(|&child| {
                Multiply.of(format.scopes[child].count.clone(), hints.row_bytes[child].clone())
            });
            hints.row_bytes[id] = sum(own.chain(inner).chain([number(2)]).collect());
            if id != ROOT && scope.only_in.is_none() {
                hints.add_at_most(format, number(0), scope.count.clone(), 0);
                format.patterns_in(id).for_each(|pattern| hints.add_pattern(format, pattern));
                for (total, term) in format.totals_over(id) {
                    hints.add_total(format, id, total, term);
                }
            }
        }
        for (id, name) in format.names.iter().enumerate() {
            if let Kind::Text(letters) = &name.kind {
                hints.add_counts(format, id, letters);
            }
        }
        hints
    }

    fn add_at_most(&mut self, format: &Format, left: Expression, right: Expression, line: usize) {
        self.rules.extend(at_most(format, left, right, line));
    }

    /// A pattern limits the number of its rows.
    fn add_pattern(&mut self, format: &Format, pattern: &Pattern) {
        if format.may_be_missing(&pattern.names) {
            return;
        }
        let count = || format.scopes[pattern.scope].count.clone();
        let size = |least, greatest| Subtract.of(greatest, least).plus(1);
        let least = |id| bound(format, id, End::Least, MOST_LINKS);
        let greatest = |id| bound(format, id, End::Greatest, MOST_LINKS);
        match (pattern.shape, &pattern.names[..]) {
            (Shape::Graph(graph), &[u, v]) => {
                let vertices = size(Min.of(least(u), least(v)), Max.of(greatest(u), greatest(v)));
                let tree = vertices.clone().plus(-1);
                let most = match graph {
                    Graph::Tree => tree.clone(),
                    _ => Divide.of(Multiply.of(vertices, tree.clone()), number(2)),
                };
                self.add_at_most(format, count(), most, pattern.line);
                if graph != Graph::Simple {
                    self.add_at_most(format, tree, count(), pattern.line);
                }
            }
            (Shape::Ordered { is_strict: false, .. }, _) => {}
            (_, names) => {
                let choices = names.iter().take(8).map(|&id| match &format.names[id].kind {
                    Kind::OneOf(values) => number(values.len() as i128),
                    Kind::Text(letters) => {
                        Power.of(number(letters.len() as i128 + 1), greatest(format.length_of(id)))
                    }
                    _ => size(least(id), greatest(id)),
                });
                if let Some(different_rows) = choices.reduce(|a, b| Multiply.of(a, b)) {
                    self.add_at_most(format, count(), different_rows, pattern.line);
                }
            }
        }
    }

    /// A total lies between the count times the least term, and times the greatest.
    fn add_total(&mut self, format: &Format, scope: ScopeId, total: Id, term: &Expression) {
        let (terms, names) = (term.range(&format.ranges()), term.names());
        if format.may_be_missing(&names) {
            return;
        }
        let (least, greatest) = match *term {
            Expression::Name(id) => (
                bound(format, id, End::Least, MOST_LINKS),
                bound(format, id, End::Greatest, MOST_LINKS),
            ),
            _ => (number(terms.least), number(terms.greatest)),
        };
        let (count, line) = (&format.scopes[scope].count, format.names[total].line);
        let in_each_row = |term| Multiply.of(count.clone(), term);
        self.add_at_most(format, in_each_row(least), Expression::Name(total), line);
        self.add_at_most(format, Expression::Name(total), in_each_row(greatest), line);

        let is_size =
            |&id: &Id| format.names[id].is_size || matches!(format.names[id].kind, Kind::Total(..));
        let cap = format.names[total].range.greatest;
        let most_rows = count.range(&format.ranges()).greatest;
        if names.iter().any(is_size) && terms.greatest > 0 && cap / terms.greatest < most_rows {
            let enough = number(cap.saturating_add(terms.greatest - 1) / terms.greatest);
            self.few_tests.extend(at_most(format, count.clone(), enough, line));
        }
    }

    /// Counts of different characters fit in their string, and fill it if they cover its letters.
    fn add_counts(&mut self, format: &Format, text: Id, letters: &[u8]) {
        let (mut counts, mut counted) = (Vec::new(), Vec::<u8>::new());
        for (id, set) in format.counted_sets(text) {
            if !set.iter().any(|letter| counted.contains(letter)) {
                counts.push(Expression::Name(id));
                counted.extend(set);
            }
        }
        if !counts.is_empty() {
            let (counts, length) = (sum(counts), Expression::Name(format.length_of(text)));
            let line = format.names[text].line;
            self.add_at_most(format, counts.clone(), length.clone(), line);
            if letters.iter().all(|letter| counted.contains(letter)) {
                self.add_at_most(format, length, counts, line);
            }
        }
    }
}

/// `None` if there are no names, or no row has them all.
fn at_most(format: &Format, left: Expression, right: Expression, line: usize) -> Option<Rule> {
    let comparison = Comparison::at_most(left, right);
    let names = comparison.names();
    let scope = format.common_scope(&names).filter(|_| !names.is_empty())?;
    Some(Rule { comparison, names, scope, line, text: String::new() })
}

/// As a balanced tree, which stays shallow however many terms there are.
fn sum(mut terms: Vec<Expression>) -> Expression {
    match terms.len() {
        0 | 1 => terms.pop().unwrap_or(number(0)),
        count => Add.of(sum(terms.split_off(count / 2)), sum(terms)),
    }
}

/// The bytes that a value may take, with a space.
fn width(format: &Format, id: Id) -> Expression {
    let name = &format.names[id];
    let digits = |bound: i128| bound.to_string().len() as i128;
    match name.kind {
        Kind::Length(_) => Expression::Name(id).plus(1),
        Kind::Integer => number(digits(name.range.least).max(digits(name.range.greatest)) + 1),
        Kind::OneOf(_) | Kind::Choice(_) => number(8),
        _ => number(0),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Least,
    Greatest,
}

/// One end of a name's range, in terms of the names outside its scope. It follows up to `links`
/// of a chain through its neighbours.
fn bound(format: &Format, id: Id, end: End, links: usize) -> Expression {
    let Name { range, scope, .. } = format.names[id];
    let (fixed, tighter) =
        if end == End::Least { (range.least, Max) } else { (range.greatest, Min) };
    let is_outside = |other: &Id| {
        format.names[*other].scope != scope && format.encloses(format.names[*other].scope, scope)
    };
    let bounds = format.rules.iter().filter_map(|Rule { comparison, .. }| {
        let (limit, other_side) = match end {
            End::Least => (comparison.floor_under(id)?, &comparison.left),
            End::Greatest => (comparison.cap_on(id)?, &comparison.right),
        };
        let names = limit.names();
        if names.iter().all(is_outside) {
            return Some(limit).filter(|_| !names.is_empty());
        }
        let &Expression::Name(next) = other_side else { return None };
        let is_neighbour = next != id && format.names[next].scope == scope;
        (is_neighbour && links > 0).then(|| bound(format, next, end, links - 1))
    });
    bounds.take(3).fold(number(fixed), |a, b| tighter.of(a, b))
}
