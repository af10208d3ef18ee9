//! The rules that follow from a format's patterns and totals, and bound its counts.

use super::super::rules::{total, Comparison, Condition, Relation};
use super::super::Expression::{self, Number};
use super::super::{Format, Id, Kind, Rule};
use super::sum;

/// `None` if there are no names, or no row has them all.
pub fn rule(format: &Format, comparison: Comparison, line: usize) -> Option<Rule> {
    Rule::new(format, Condition::Plain(comparison), line, String::new())
        .filter(|rule| !rule.names.is_empty())
}

pub fn rules(format: &Format) -> Vec<Rule> {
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
    let relation = if are_all_counted { Relation::Equal } else { Relation::AtMost };
    let right = Expression::Name(format.length_of(text));
    (!counts.is_empty()).then(|| Comparison { left: sum(counts), relation, right })
}
