//! What a format's rules imply for its sizes, worked out once, before any input is made.

use super::super::rules::{total, Condition};
use super::super::*;
use Expression::Number;
use Operator::{Add, Multiply};

pub struct Outlook {
    /// Such as `n <= m` for n distinct values from 1 to m.
    pub implied: Vec<Rule>,
    /// For each name, whether it is a count, or makes room for one as `n` does in `m <= n`.
    pub is_size: Vec<bool>,
    /// For each name, whether a number outside its table bounds it, as it does a vertex or a place.
    pub is_label: Vec<bool>,
    /// For each name, whether it is such a number.
    pub bounds_labels: Vec<bool>,
    /// The sizes that are worth reporting.
    pub main_counts: Vec<Id>,
    /// The names that cannot be at their greatest while all the sizes are.
    pub rivals: Vec<Id>,
    pub shared_totals: Vec<SharedTotal>,
    /// The scope of the tests, if the input is their number and then each of them.
    pub tests: Option<ScopeId>,
    /// For each scope, about as many bytes as a row may take.
    pub row_bytes: Vec<Expression>,
}

/// A total that is too small for the most rows to have the greatest term each.
pub struct SharedTotal {
    pub scope: ScopeId,
    pub total: Id,
    pub names: Vec<Id>,
    /// How many rows it takes to use it up.
    pub fewest_rows: i128,
    /// Whether it adds up sizes, as `sum(n)` does, and not values.
    pub is_of_sizes: bool,
}

impl Format {
    pub(super) fn outlook(&self) -> &Outlook {
        self.outlook.get_or_init(|| Outlook::of(self))
    }
}

impl Outlook {
    fn of(format: &Format) -> Self {
        let (implied, all) = (implied(format), 0..format.names.len());
        let is_size = sizes(format, &implied);
        let (mut is_label, mut bounds_labels) = (vec![false; all.len()], vec![false; all.len()]);
        for bound in all
            .clone()
            .filter(|&id| is_size[id] || !format.scopes[format.names[id].scope].children.is_empty())
        {
            let is_inside =
                |&id: &Id| is_size[bound] || format.names[id].scope > format.names[bound].scope;
            for id in
                format.bounded_by(bound).into_iter().filter(is_inside).filter(|&id| !is_size[id])
            {
                (is_label[id], bounds_labels[bound]) = (true, true);
            }
        }
        let is_main = |&id: &Id| {
            let Name { kind, range, .. } = &format.names[id];
            let follows = matches!(kind, Kind::Length(_)) && format.exact_length(id).is_some();
            is_size[id] && !follows && range.size() > 1
        };
        let main_counts = all.filter(is_main).collect();
        let (tests, row_bytes) = (tests(format), row_bytes(format));
        let (rivals, shared_totals) = (Vec::new(), Vec::new());
        let mut outlook = Self {
            implied,
            is_size,
            is_label,
            bounds_labels,
            main_counts,
            rivals,
            shared_totals,
            tests,
            row_bytes,
        };
        outlook.find_shared_totals(format);
        outlook.find_rivals(format);
        outlook
    }

    pub fn shares_a_limit(&self, format: &Format, id: Id) -> bool {
        let is_in = |shared: &SharedTotal| {
            shared.names.contains(&id) || format.scopes[shared.scope].count.names().contains(&id)
        };
        self.rivals.contains(&id) || self.shared_totals.iter().any(is_in)
    }

    fn find_shared_totals(&mut self, format: &Format) {
        let (ranges, mut is_size) = (format.ranges(), self.is_size.clone());
        for (total, name) in format.names.iter().enumerate() {
            let &Kind::Total(scope, ref term) = &name.kind else { continue };
            let (terms, names, cap) = (term.range(&ranges), term.names(), name.range.greatest);
            // In a list of `t` tests even a lone number is a size, such as that of the answer.
            let count = &format.scopes[scope].count;
            let is_named_t =
                count.names().iter().any(|&id| matches!(&*format.names[id].text, "t" | "T"));
            let is_in_tests = self.tests == Some(scope)
                && (is_named_t || !format.scopes[scope].children.is_empty());
            is_size[total] = is_in_tests || names.iter().any(|&id| is_size[id]);
            // Values that have over half of what they could take need no shape of their own.
            let most_rows = count.range(&ranges).greatest / if is_size[total] { 1 } else { 2 };
            let is_scarce = terms.greatest > 0 && cap / terms.greatest < most_rows;
            if is_scarce && cap > 0 && terms.least >= 0 && !format.may_be_missing(&names) {
                let fewest_rows = (cap - 1) / terms.greatest + 1;
                self.shared_totals.push(SharedTotal {
                    scope,
                    total,
                    names,
                    fewest_rows,
                    is_of_sizes: is_size[total],
                });
            }
        }
    }

    fn find_rivals(&mut self, format: &Format) {
        let within_totals = self.shared_totals.iter().filter_map(|shared| {
            let Name { kind: Kind::Total(_, term), range, .. } = &format.names[shared.total] else {
                return None;
            };
            rule(format, Comparison::at_most(term.clone(), Number(range.greatest)), 0)
        });
        let within_totals = Vec::from_iter(within_totals);
        let rules = || format.rules.iter().chain(&self.implied).chain(&within_totals);
        let mut ranges = format.ranges();
        // A rule that nothing meets is for the generator to name.
        let _ =
            ranges.settle(|ranges| rules().all(|rule| rule.narrow(ranges)).then_some(()).ok_or(()));
        let mut rivals = Vec::new();
        for rule in rules() {
            let sizes = Vec::from_iter(rule.names.iter().copied().filter(|&id| self.is_size[id]));
            let (can_all_be_greatest, _) = ranges.suppose(|ranges| {
                sizes.iter().for_each(|&id| ranges.set(id, Interval::point(ranges[id].greatest)));
                rule.narrow(ranges)
            });
            if sizes.len() > 1 && !can_all_be_greatest {
                rivals.extend(sizes.into_iter().filter(|id| self.main_counts.contains(id)));
            }
        }
        let of_values = self.shared_totals.iter().filter(|shared| !shared.is_of_sizes);
        let names = of_values.flat_map(|shared| shared.names.iter().copied());
        rivals.extend(names.filter(|&id| format.names[id].kind == Kind::Integer));
        rivals.sort_unstable();
        rivals.dedup();
        self.rivals = rivals;
    }
}

/// `None` if there are no names, or no row has them all.
fn rule(format: &Format, comparison: Comparison, line: usize) -> Option<Rule> {
    Rule::new(format, Condition::Plain(comparison), line, String::new())
        .filter(|rule| !rule.names.is_empty())
}

fn implied(format: &Format) -> Vec<Rule> {
    let mut found = Vec::new();
    let mut add = |comparison, line| found.extend(rule(format, comparison, line));
    for (id, scope) in format.scopes.iter().enumerate().filter(|(_, scope)| scope.only_in.is_none())
    {
        add(Comparison::at_most(Number(0), scope.count.clone()), 0);
        for pattern in
            format.patterns_in(id).filter(|pattern| !format.may_be_missing(&pattern.names))
        {
            pattern
                .law
                .counts_allowed(format, pattern)
                .into_iter()
                .for_each(|each| add(each, pattern.line));
        }
        for (total, term) in
            format.totals_over(id).filter(|(_, term)| !format.may_be_missing(&term.names()))
        {
            let line = format.names[total].line;
            total::counts_allowed(format, id, total, term)
                .into_iter()
                .for_each(|each| add(each, line));
        }
    }
    for (id, name) in format.names.iter().enumerate() {
        if let Kind::Text(letters) = &name.kind {
            counted_characters(format, id, letters)
                .into_iter()
                .for_each(|each| add(each, name.line));
        }
    }
    found
}

/// Counts of different characters fit in their string, and fill it if they cover its letters.
fn counted_characters(format: &Format, text: Id, letters: &[u8]) -> Option<Comparison> {
    let (mut counts, mut counted) = (Vec::new(), Vec::<u8>::new());
    for (id, set) in format.counted_sets(text) {
        if !set.iter().any(|letter| counted.contains(letter)) {
            counts.push(Expression::Name(id));
            counted.extend(set);
        }
    }
    let are_all_counted = letters.iter().all(|letter| counted.contains(letter));
    let relation = if are_all_counted { rules::Relation::Equal } else { rules::Relation::AtMost };
    let right = Expression::Name(format.length_of(text));
    (!counts.is_empty()).then(|| Comparison { left: sum(counts), relation, right })
}

fn sizes(format: &Format, implied: &[Rule]) -> Vec<bool> {
    let mut is_size = Vec::from_iter(format.names.iter().map(|name| name.is_count));
    let mut waiting = Vec::from_iter((0..is_size.len()).filter(|&id| is_size[id]));
    while let Some(size) = waiting.pop() {
        let rules = format.rules.iter().chain(implied).filter(|rule| rule.names.contains(&size));
        let capping =
            rules.filter_map(Rule::comparison).filter(|rule| rule.left.names().contains(&size));
        for comparison in capping.filter(|rule| rule.relation != rules::Relation::Unequal) {
            for id in comparison.right.names() {
                let Name { kind, scope, .. } = &format.names[id];
                if !is_size[id]
                    && *kind == Kind::Integer
                    && format.encloses(*scope, format.names[size].scope)
                {
                    is_size[id] = true;
                    waiting.push(id);
                }
            }
        }
    }
    is_size
}

fn tests(format: &Format) -> Option<ScopeId> {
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

fn row_bytes(format: &Format) -> Vec<Expression> {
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

/// As a balanced tree, which stays shallow however many terms there are.
fn sum(mut terms: Vec<Expression>) -> Expression {
    match terms.len() {
        0 | 1 => terms.pop().unwrap_or(Number(0)),
        count => Add.of(sum(terms.split_off(count / 2)), sum(terms)),
    }
}

/// The bytes that a value may take, with a space.
fn width(format: &Format, id: Id) -> Expression {
    let name = &format.names[id];
    let digits = |bound: i128| bound.to_string().len() as i128;
    match name.kind {
        Kind::Length(_) => format.exact_length(id).unwrap_or(Expression::Name(id)).plus(1),
        Kind::Integer => Number(digits(name.range.least).max(digits(name.range.greatest)) + 1),
        Kind::OneOf(_) | Kind::Choice(_) => Number(8),
        _ => Number(0),
    }
}
