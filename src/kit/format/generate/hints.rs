//! What the rules about a list imply for the counts before it, so that those are drawn right.

use super::super::expression::{Comparison, Expression, Operator::*};
use super::super::*;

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
        for (id, scope) in format.scopes.iter().enumerate().rev() {
            let own = scope.names.iter().map(|&name| width(format, name));
            let inner = scope.children.iter().map(|&child| {
                Multiply.of(format.scopes[child].count.clone(), hints.row_bytes[child].clone())
            });
            hints.row_bytes[id] = sum(own.chain(inner).chain([number(2)]).collect());
            if id != ROOT && scope.only_in.is_none() {
                hints.rules.extend(rule(
                    format,
                    Comparison::at_most(number(0), scope.count.clone()),
                    0,
                ));
                format.patterns_in(id).for_each(|pattern| hints.add_pattern(format, pattern));
                format
                    .totals_over(id)
                    .for_each(|(total, term)| hints.add_total(format, id, total, term));
            }
        }
        for (id, name) in format.names.iter().enumerate() {
            if let Kind::Text(letters) = &name.kind {
                hints.add_counts(format, id, letters);
            }
        }
        hints
    }

    fn add_pattern(&mut self, format: &Format, pattern: &Pattern) {
        if pattern.names.iter().any(|&id| format.names[id].only_in.is_some()) {
            return;
        }
        let count = || format.scopes[pattern.scope].count.clone();
        let size = |least, greatest| Subtract.of(greatest, least).plus(1);
        let [least, greatest] =
            [End::Least, End::Greatest].map(|end| move |id| bound(format, id, end, 2));
        let mut limits = Vec::new();
        match (pattern.shape, &pattern.names[..]) {
            (Shape::Graph(graph), &[u, v]) => {
                let vertices = size(Min.of(least(u), least(v)), Max.of(greatest(u), greatest(v)));
                let tree = vertices.clone().plus(-1);
                let most = if graph == Graph::Tree {
                    tree.clone()
                } else {
                    Divide.of(Multiply.of(vertices, tree.clone()), number(2))
                };
                limits.push(Comparison::at_most(count(), most));
                limits.extend((graph != Graph::Simple).then(|| Comparison::at_most(tree, count())));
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
                limits.extend(
                    choices
                        .reduce(|a, b| Multiply.of(a, b))
                        .map(|most| Comparison::at_most(count(), most)),
                );
            }
        }
        self.rules.extend(limits.into_iter().filter_map(|limit| rule(format, limit, pattern.line)));
    }

    /// A total lies between the count times the least term, and times the greatest.
    fn add_total(&mut self, format: &Format, scope: ScopeId, total: Id, term: &Expression) {
        let (range, names) = (term.range(&format.ranges()), term.names());
        if names.iter().any(|&id| format.names[id].only_in.is_some()) {
            return;
        }
        let [least, greatest] =
            [(End::Least, range.least), (End::Greatest, range.greatest)].map(|(end, fixed)| {
                match *term {
                    Expression::Name(id) => bound(format, id, end, 2),
                    _ => number(fixed),
                }
            });
        let (count, sum) = (&format.scopes[scope].count, Expression::Name(total));
        let line = format.names[total].line;
        self.rules.extend(rule(
            format,
            Comparison::at_most(Multiply.of(count.clone(), least), sum.clone()),
            line,
        ));
        self.rules.extend(rule(
            format,
            Comparison::at_most(sum, Multiply.of(count.clone(), greatest)),
            line,
        ));

        let is_size =
            |&id: &Id| format.names[id].is_size || matches!(format.names[id].kind, Kind::Total(..));
        let (cap, most_rows) =
            (format.names[total].range.greatest, count.range(&format.ranges()).greatest);
        if names.iter().any(is_size) && range.greatest > 0 && cap / range.greatest < most_rows {
            let enough = number(cap.saturating_add(range.greatest - 1) / range.greatest);
            self.few_tests.extend(rule(format, Comparison::at_most(count.clone(), enough), line));
        }
    }

    /// Counts of different characters fit in their string, and fill it if they cover its letters.
    fn add_counts(&mut self, format: &Format, text: Id, letters: &[u8]) {
        let (mut counts, mut counted) = (Vec::new(), Vec::<u8>::new());
        for id in format.measures(text) {
            let Kind::Count(_, set) = &format.names[id].kind else { continue };
            if !set.iter().any(|letter| counted.contains(letter)) {
                counts.push(Expression::Name(id));
                counted.extend(set);
            }
        }
        if !counts.is_empty() {
            let (counts, length) = (sum(counts), Expression::Name(format.length_of(text)));
            let line = format.names[text].line;
            self.rules.extend(rule(
                format,
                Comparison::at_most(counts.clone(), length.clone()),
                line,
            ));
            if letters.iter().all(|letter| counted.contains(letter)) {
                self.rules.extend(rule(format, Comparison::at_most(length, counts), line));
            }
        }
    }
}

fn rule(format: &Format, comparison: Comparison, line: usize) -> Option<Rule> {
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
        let limit =
            if end == End::Least { comparison.floor_under(id) } else { comparison.cap_on(id) }?;
        let names = limit.names();
        if names.iter().all(is_outside) {
            return Some(limit).filter(|_| !names.is_empty());
        }
        match if end == End::Least { &comparison.left } else { &comparison.right } {
            &Expression::Name(next)
                if links > 0 && next != id && format.names[next].scope == scope =>
            {
                Some(bound(format, next, end, links - 1))
            }
            _ => None,
        }
    });
    bounds.take(3).fold(number(fixed), |a, b| tighter.of(a, b))
}
