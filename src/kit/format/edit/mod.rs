//! Steps from values to values, which both shrinking and mutating take.
//!
//! Each changes one thing, and then mends what depended on it, as far as it can. Whether the result
//! is legal is for the reader to say.

mod contract;
mod labels;
mod mutate;

pub(super) use labels::Labels;

use super::{Expression, Format, Id, Interval, Kind, Ranges, ScopeId, Table, Value, Values, ROOT};
use std::ops::Range;

/// Something with a length.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    Rows(Table),
    /// The string that a name has in a row.
    Text(Id, usize),
}

impl Site {
    /// 0 if an earlier edit has taken it away.
    pub fn length(self, values: &Values) -> usize {
        match self {
            Self::Rows(table) => values.rows(table).len(),
            Self::Text(id, row) => values.text(id, row).map_or(0, |text| text.len()),
        }
    }
}

/// The rows that lead to a site, and their numbers.
pub(super) struct Lineage {
    rows: Vec<(ScopeId, usize)>,
    pub known: Vec<Option<i128>>,
}

impl Lineage {
    /// The row that holds the name `id`.
    pub fn row_of(&self, format: &Format, id: Id) -> Option<usize> {
        self.rows.iter().find(|(scope, _)| *scope == format.names[id].scope).map(|&(_, row)| row)
    }

    /// From the outermost on.
    pub fn names<'a>(&'a self, format: &'a Format) -> impl Iterator<Item = Id> + 'a {
        self.rows.iter().rev().flat_map(|&(scope, _)| format.scopes[scope].names.iter().copied())
    }
}

/// Is given a length and the length that is wanted, and says which places make up the new one.
type Places<'a> = dyn Fn(usize, usize) -> Vec<usize> + 'a;

/// A list of `old_length` has become its items at `places`. This gives the places that take another
/// list from `length` to `wanted` in the same way: one of 2n changes by twice as much, twice as far
/// along.
fn places_alike(old_length: usize, places: &[usize], length: usize, wanted: usize) -> Vec<usize> {
    if (length, wanted) == (old_length, places.len()) {
        return places.to_vec();
    }
    let unchanged = places.iter().zip(0..).take_while(|(&place, at)| place == *at).count();
    let (change, own_change) = (length.abs_diff(wanted), old_length.abs_diff(places.len()));
    let start = (unchanged * change / own_change).min(length).min(wanted);
    let moved =
        |place: usize| if wanted < length { place + change } else { place.saturating_sub(change) };
    (0..start).chain((start..wanted).map(moved)).collect()
}

impl Format {
    pub(super) fn lineage(&self, values: &Values, site: Site) -> Option<Lineage> {
        let (mut scope, mut row) = match site {
            Site::Rows(table) => (self.scopes[table.scope].parent, table.parent),
            Site::Text(id, row) => (self.names[id].scope, row),
        };
        let mut lineage = Lineage { rows: Vec::new(), known: vec![None; self.names.len()] };
        loop {
            let table = values.table_of(scope, row)?;
            values.load(&self.scopes[scope].names, row, &mut lineage.known);
            lineage.rows.push((scope, row));
            if scope == ROOT {
                return Some(lineage);
            }
            (scope, row) = (self.scopes[scope].parent, table.parent);
        }
    }

    /// The rows of `inner` that lie in one row of the scope `outer`, at any depth.
    pub(super) fn rows_below(
        &self,
        values: &Values,
        (outer, row): (ScopeId, usize),
        inner: ScopeId,
    ) -> Vec<usize> {
        match inner {
            _ if inner == outer => vec![row],
            ROOT => Vec::new(),
            scope => {
                let parents = self.rows_below(values, (outer, row), self.scopes[scope].parent);
                parents
                    .into_iter()
                    .flat_map(|parent| values.rows(Table { scope, parent }))
                    .collect()
            }
        }
    }

    /// Removes a run of rows or characters.
    pub(super) fn cut(
        &self,
        values: &mut Values,
        site: Site,
        run: Range<usize>,
        labels: Labels,
    ) -> Option<()> {
        let length = Some(site.length(values)).filter(|&length| length >= run.end)?;
        let (size, row) =
            self.resize(values, site, &Vec::from_iter((0..run.start).chain(run.end..length)))?;
        self.relabel(values, size, row, run, labels);
        self.mend(values);
        Some(())
    }

    /// Makes a site of its items at these places, and changes its count to match. All else that has
    /// that count changes in the same way. Gives the name that was changed for it, and its row.
    fn resize(&self, values: &mut Values, site: Site, places: &[usize]) -> Option<(Id, usize)> {
        let (mut lineage, old_length) = (self.lineage(values, site)?, site.length(values));
        let (size, value) = self.solve(&self.count_of(site), places.len(), &lineage.known)?;
        let row = lineage.row_of(self, size)?;
        values.set_number(size, row, value);
        let follow = |length, wanted| places_alike(old_length, places, length, wanted);
        self.fit(values, (self.names[size].scope, row), &mut lineage.known, &follow);
        Some((size, row))
    }

    /// What the format says that a site's length is.
    fn count_of(&self, site: Site) -> Expression {
        match site {
            Site::Rows(table) => self.scopes[table.scope].count.clone(),
            Site::Text(id, _) => {
                let length = self.length_of(id);
                self.exact_length(length).unwrap_or(Expression::Name(length))
            }
        }
    }

    /// A name of `count`, and a new value for it with which that comes to `wanted`.
    fn solve(
        &self,
        count: &Expression,
        wanted: usize,
        known: &[Option<i128>],
    ) -> Option<(Id, i128)> {
        const NEAREST: usize = 8;
        let wanted = wanted as i128;
        count.names().into_iter().find_map(|id| {
            let mut ranges: Ranges =
                known.iter().map(|value| Interval::point(value.unwrap_or(0))).collect();
            ranges.set(id, self.names[id].range);
            count.demand(Interval::point(wanted), &mut ranges);
            let (Interval { least, greatest }, old, mut known) =
                (ranges[id], known[id]?, known.to_vec());
            let lower = (least..=greatest.min(old - 1)).rev().take(NEAREST);
            let value = lower.chain((least.max(old + 1)..=greatest).take(NEAREST)).find(|&value| {
                known[id] = Some(value);
                count.value(&known) == Some(wanted)
            });
            Some((id, value?))
        })
    }

    /// Makes each table and string in a row as long as its count now says.
    fn fit(
        &self,
        values: &mut Values,
        (scope, row): (ScopeId, usize),
        known: &mut [Option<i128>],
        places: &Places,
    ) {
        // Nothing can be made from an empty list.
        let is_new = |wanted: &i128, length: usize| {
            length > 0
                && *wanted != length as i128
                && (0..=4 * length as i128 + 64).contains(wanted)
        };
        values.load(&self.scopes[scope].names, row, known);
        for &length in &self.scopes[scope].names {
            let Kind::Length(id) = self.names[length].kind else { continue };
            let Some(text) = values.text(id, row).cloned() else { continue };
            let exact = self.exact_length(length).and_then(|exact| exact.value(known));
            if let Some(wanted) =
                known[length].into_iter().chain(exact).find(|wanted| is_new(wanted, text.len()))
            {
                self.select(values, Site::Text(id, row), &places(text.len(), wanted as usize));
                values.set_number(length, row, wanted);
                known[length] = Some(wanted);
            }
        }
        for &inner in &self.scopes[scope].children {
            let (table, wanted) =
                (Table { scope: inner, parent: row }, self.scopes[inner].count.value(known));
            let length = values.rows(table).len();
            if let Some(wanted) = wanted.filter(|wanted| is_new(wanted, length)) {
                values.select(self, table, &places(length, wanted as usize));
            }
            values.rows(table).for_each(|row| self.fit(values, (inner, row), known, places));
        }
    }

    /// Makes a site of its items at these places, and changes nothing else.
    fn select(&self, values: &mut Values, site: Site, places: &[usize]) {
        match site {
            Site::Rows(table) => values.select(self, table, places),
            Site::Text(id, row) => {
                let chosen = values
                    .text(id, row)
                    .map(|text| places.iter().map(|&place| text[place]).collect());
                values.set(id, row, chosen.map(Value::Text));
            }
        }
    }

    /// Lets each kind of rule repair what it can.
    fn mend(&self, values: &mut Values) {
        for pattern in &self.patterns {
            values
                .tables(pattern.scope)
                .for_each(|table| pattern.law.mend(self, pattern, values, table));
        }
        self.cap(values, Table::ROOT, &mut vec![None; self.names.len()]);
    }
}
