//! *Labels* are the values that a count bounds, such as vertices, and places in a list.

use super::super::{Format, Id, Kind, Name, Scope, ScopeId, Table, Values};
use std::collections::BTreeSet;
use std::ops::Range;

/// What becomes of labels when their count falls.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    Capped,
    /// They keep pointing at the same items.
    Shifted,
    /// They keep their order and close their gaps, as distinct ones must.
    Ranked,
}

impl Format {
    /// The free names that `size` bounds from above, directly, through a chain, or by an index.
    pub(in super::super) fn bounded_by(&self, size: Id) -> Vec<Id> {
        let is_its_index = |&id: &Id| {
            let Name { kind, scope, .. } = &self.names[id];
            *kind == Kind::Index && self.scopes[*scope].count.names().contains(&size)
        };
        let mut found: Vec<_> = (0..self.names.len()).filter(is_its_index).chain([size]).collect();
        let mut next = 0;
        while let Some(&bound) = found.get(next) {
            for rule in self.rules.iter().filter(|rule| rule.names.contains(&bound)) {
                for &id in &rule.names {
                    let is_capped = rule.comparison().and_then(|rule| rule.cap_on(id)).is_some();
                    if is_capped && self.is_free(id) && !found.contains(&id) {
                        found.push(id);
                    }
                }
            }
            next += 1;
        }
        found.retain(|&id| id != size && self.is_free(id));
        found
    }

    /// Changes the labels of a `size` in its `row`, after a `run` of its items has gone.
    pub(super) fn relabel(
        &self,
        values: &mut Values,
        size: Id,
        row: usize,
        run: Range<usize>,
        labels: Labels,
    ) {
        let (names, owner) = (self.bounded_by(size), (self.names[size].scope, row));
        match labels {
            Labels::Capped => {}
            Labels::Shifted => self.rename(values, owner, &names, |least, label| {
                let (place, start) = (label - least, run.start as i128);
                // What pointed into the run now points just before it.
                let shifted = (place - run.len() as i128).max(start - 1).max(0);
                least + if place < start { place } else { shifted }
            }),
            Labels::Ranked => names.iter().for_each(|&id| self.close_gaps(values, owner, &[id])),
        }
    }

    /// Changes these names below one row.
    /// `new_label` is given the least that any may be, and a value.
    pub(super) fn rename(
        &self,
        values: &mut Values,
        owner: (ScopeId, usize),
        names: &[Id],
        mut new_label: impl FnMut(i128, i128) -> i128,
    ) {
        let least = names.iter().map(|&id| self.names[id].range.least).min().unwrap_or(0).max(0);
        for &id in names {
            for row in self.rows_below(values, owner, self.names[id].scope) {
                if let Some(label) = values.number(id, row) {
                    values.set_number(id, row, new_label(least, label));
                }
            }
        }
    }

    /// Gives the values of these names the lowest that keep their order.
    pub(in super::super) fn close_gaps(
        &self,
        values: &mut Values,
        owner: (ScopeId, usize),
        names: &[Id],
    ) {
        let mut used = BTreeSet::new();
        self.rename(values, owner, names, |_, label| {
            used.insert(label);
            label
        });
        let used = Vec::from_iter(used);
        self.rename(values, owner, names, |least, label| {
            least + used.partition_point(|&lower| lower < label) as i128
        });
    }

    /// Lowers each free number in or below a table that has come to exceed a rule's bound.
    pub(super) fn cap(&self, values: &mut Values, table: Table, known: &mut [Option<i128>]) {
        let Scope { names, children, .. } = &self.scopes[table.scope];
        let rules =
            self.rules.iter().filter(|rule| rule.scope == table.scope && rule.names.len() > 1);
        let caps_on = |&id: &Id| {
            rules.clone().filter_map(move |rule| Some((id, rule.comparison()?.cap_on(id)?)))
        };
        // In l <= r <= n, it is r that must give way first.
        let caps =
            Vec::from_iter(names.iter().rev().filter(|&&id| self.is_free(id)).flat_map(caps_on));
        let index = names.iter().find(|&&id| self.names[id].kind == Kind::Index);
        for (row, place) in values.rows(table).zip(1..) {
            values.load(names, row, known);
            index.into_iter().for_each(|&index| known[index] = Some(place));
            for (id, cap) in &caps {
                if let Some(cap) = cap.value(known).filter(|&cap| known[*id] > Some(cap)) {
                    known[*id] = Some(cap);
                    values.set_number(*id, row, cap);
                }
            }
            children
                .iter()
                .for_each(|&scope| self.cap(values, Table { scope, parent: row }, known));
        }
    }
}
