//! `p is a permutation`: distinct, and from 1 to its length, or from 0 to its length less one.

use super::super::{Expression, Format, Id, Kind, Name, Table, Values, ROOT};
use super::distinct::Distinct;
use super::{each_alone, Comparison, Draft, Law, Outside, Pattern, Sentence, Tracker};

pub const WORDS: &[Sentence] = &[("a permutation", &Permutation), ("permutations", &Permutation)];

struct Permutation;

impl Law for Permutation {
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String> {
        for &id in &names {
            let Name { text, kind, scope, only_in, .. } = &format.names[id];
            let is_in_every_row = *only_in == format.scopes[*scope].only_in;
            if *scope == ROOT || *kind != Kind::Integer || !is_in_every_row {
                return Err(format!("{text} is no list of integers, so it is no permutation"));
            }
        }
        Ok(each_alone(names))
    }

    fn bounds(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        let id = pattern.names[0];
        let mut floors = format.comparisons().filter_map(|comparison| comparison.floor_under(id));
        let first = if floors.any(|floor| floor == Expression::Number(0)) { 0 } else { 1 };
        let last = pattern.count(format).plus(first - 1);
        vec![
            Comparison::at_most(Expression::Number(first), Expression::Name(id)),
            Comparison::at_most(Expression::Name(id), last),
        ]
    }

    fn tracker(
        &self,
        format: &Format,
        pattern: &Pattern,
        outside: Outside,
    ) -> Option<Box<dyn Tracker>> {
        Distinct.tracker(format, pattern, outside)
    }

    fn counts_allowed(&self, format: &Format, pattern: &Pattern) -> Vec<Comparison> {
        Distinct.counts_allowed(format, pattern)
    }

    fn keeps_apart(&self) -> bool {
        true
    }

    fn build(&self, pattern: &Pattern, draft: &mut dyn Draft) {
        Distinct.build(pattern, draft)
    }

    /// Each value becomes its rank.
    fn mend(&self, format: &Format, pattern: &Pattern, values: &mut Values, table: Table) {
        let (id, mut rows) = (pattern.names[0], Vec::from_iter(values.rows(table)));
        rows.sort_by_key(|&row| values.number(id, row));
        for (row, rank) in rows.into_iter().zip(format.names[id].range.least..) {
            values.set_number(id, row, rank);
        }
    }
}
