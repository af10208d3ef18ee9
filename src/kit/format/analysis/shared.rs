//! The limits that several names share: totals, and rules such as `n * m <= 10^5`.

use super::super::rules::{Comparison, Relation};
use super::super::{Expression, Format, Id, Interval, Kind, Rule, ScopeId};
use super::{implied, Analysis, Role};

/// A total that is too small for the most rows to have the greatest term each.
pub struct SharedTotal {
    pub scope: ScopeId,
    pub total: Id,
    /// Those of its term.
    pub names: Vec<Id>,
    /// How many rows it takes to use it up.
    pub fewest_rows: i128,
    /// Whether it adds up sizes, as `sum(n)` does, and not values.
    pub is_of_sizes: bool,
}

impl SharedTotal {
    pub fn is_counted_by(&self, format: &Format, id: Id) -> bool {
        format.scopes[self.scope].count.names().contains(&id)
    }
}

pub fn totals(format: &Format, roles: &[Role], tests: Option<ScopeId>) -> Vec<SharedTotal> {
    /// A program can take a step for each unit of such a total, which is why a statement gives it.
    const MOST_STEPS: i128 = 10_000_000;
    let (ranges, mut found) = (format.ranges(), Vec::new());
    let mut sizes = Vec::from_iter((0..roles.len()).filter(|&id| roles[id] == Role::Size));
    for (total, name) in format.names.iter().enumerate() {
        let &Kind::Total(scope, ref term) = &name.kind else { continue };
        let (terms, names, cap) = (term.range(&ranges), term.names(), name.range.greatest);
        let is_over_tests = tests == Some(scope);
        let bounds_the_work = cap <= MOST_STEPS || !format.scopes[scope].children.is_empty();
        let is_of_sizes =
            (is_over_tests && bounds_the_work) || names.iter().any(|id| sizes.contains(id));
        sizes.extend(is_of_sizes.then_some(total));
        // A total of values is scarce only if it allows them under half of their greatest sum.
        let all_rows = format.scopes[scope].count.range(&ranges).greatest;
        let most_rows = if is_of_sizes || is_over_tests { all_rows } else { all_rows / 2 };
        let is_scarce = terms.greatest > 0 && cap / terms.greatest < most_rows;
        if is_scarce && cap > 0 && terms.least >= 0 && !format.may_be_missing(&names) {
            let fewest_rows = (cap - 1) / terms.greatest + 1;
            found.push(SharedTotal { scope, total, names, fewest_rows, is_of_sizes });
        }
    }
    found
}

pub fn rivals(format: &Format, analysis: &Analysis) -> Vec<Id> {
    let within_its_total = |shared: &SharedTotal| {
        let (Kind::Total(_, term), range) =
            (&format.names[shared.total].kind, format.names[shared.total].range)
        else {
            return None;
        };
        implied::rule(
            format,
            Comparison::at_most(term.clone(), Expression::Number(range.greatest)),
            0,
        )
    };
    let within_totals = Vec::from_iter(analysis.shared_totals.iter().filter_map(within_its_total));
    let rules = Vec::from_iter(format.rules.iter().chain(&analysis.implied).chain(&within_totals));
    let mut rivals = rivals_in_rules(format, analysis, &rules);
    // A whole total may be spent on one number. For tests with lists, `largest` does so already.
    for shared in &analysis.shared_totals {
        let has_lists = analysis.tests == Some(shared.scope)
            && !format.scopes[shared.scope].children.is_empty();
        let is_a_number = |&id: &Id| format.is_free(id) && format.names[id].kind == Kind::Integer;
        rivals.extend(shared.names.iter().copied().filter(|id| !has_lists && is_a_number(id)));
    }
    rivals.sort_unstable();
    rivals.dedup();
    rivals
}

fn rivals_in_rules(format: &Format, analysis: &Analysis, rules: &[&Rule]) -> Vec<Id> {
    let (mut ranges, mut rivals) = (format.ranges(), Vec::new());
    // A rule that nothing meets is for the generator to name.
    let _ = ranges
        .settle(|ranges| rules.iter().all(|rule| rule.narrow(ranges)).then_some(()).ok_or(()));
    for rule in rules {
        let is_a_size = |&id: &Id| analysis.roles[id] == Role::Size;
        // Values in different tables are not made together, so they cannot give way to each other.
        let is_a_limit = rule.comparison().is_some_and(|rule| rule.relation != Relation::Unequal);
        let is_a_value = |&id: &Id| {
            let name = &format.names[id];
            is_a_limit
                && analysis.roles[id] == Role::Value
                && name.kind == Kind::Integer
                && name.scope == rule.scope
        };
        let is_beside =
            |&id: &Id| is_a_value(&id) || (is_a_size(&id) && format.names[id].scope == rule.scope);
        for group in [&is_a_size as &dyn Fn(&Id) -> bool, &is_beside] {
            let names = Vec::from_iter(rule.names.iter().copied().filter(group));
            let (can_all_be_greatest, _) = ranges.suppose(|ranges| {
                names.iter().for_each(|&id| ranges.set(id, Interval::point(ranges[id].greatest)));
                rule.narrow(ranges)
            });
            if names.len() > 1 && !can_all_be_greatest {
                rivals.extend(
                    names
                        .into_iter()
                        .filter(|id| is_a_value(id) || analysis.main_sizes.contains(id)),
                );
            }
        }
    }
    rivals
}
