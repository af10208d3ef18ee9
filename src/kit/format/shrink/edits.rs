//! Edits that remove a part of an input, and mend all that depended on it.

use super::super::interval::tighten;
use super::super::*;
use std::collections::BTreeSet;
use std::ops::Range;

/// The way to a table: a place in `children` at each depth.
pub type Path = Vec<usize>;

/// Something with a length: the rows of a table, or a string in one of them.
#[derive(Clone)]
pub struct Site {
    pub path: Path,
    pub string: Option<(usize, Id)>,
}

/// What becomes of values that are bounded by a count when it falls, such as indices.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    Capped,
    /// They keep pointing at the same items.
    Shifted,
    /// They keep their order and close their gaps, as a permutation must.
    Ranked,
}

impl Table {
    pub(super) fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |table, &place| table.children.get(place))
    }

    pub(super) fn at_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |table, &place| table.children.get_mut(place))
    }

    fn row_of(&self, place: usize) -> usize {
        place / self.places(0).len()
    }

    /// The paths of all the tables that are `depth` below this one, and have rows.
    pub(super) fn paths(&self, depth: usize) -> Vec<Path> {
        let Some(deeper) = depth.checked_sub(1) else { return vec![Path::new()] };
        let mut paths = Vec::new();
        for (place, child) in self.children.iter().enumerate().filter(|(_, child)| child.rows > 0) {
            paths.extend(child.paths(deeper).into_iter().map(|rest| [vec![place], rest].concat()));
        }
        paths
    }
}

impl Site {
    pub fn rows(path: &[usize]) -> Self {
        Self { path: path.to_vec(), string: None }
    }

    /// 0 if an earlier edit has taken it away.
    pub(super) fn length(&self, format: &Format, input: &Table) -> usize {
        match (input.at(&self.path), self.string) {
            (Some(table), None) => table.rows,
            (Some(table), Some((row, id)))
                if row < table.rows && table.scope == format.names[id].scope =>
            {
                table.cell(format, row, format.length_of(id)).number().unwrap_or(0) as usize
            }
            _ => 0,
        }
    }
}

/// The rows that lead to a site, outermost first, and their numbers.
pub struct Lineage {
    /// Each table's scope and path, and the row in it.
    rows: Vec<(ScopeId, Path, usize)>,
    pub known: Vec<Option<i128>>,
}

impl Lineage {
    /// The row that holds the name `id`.
    pub fn owner<'a>(
        &self,
        format: &Format,
        input: &'a mut Table,
        id: Id,
    ) -> Option<(&'a mut Table, usize)> {
        let (_, path, row) =
            self.rows.iter().find(|(scope, ..)| *scope == format.names[id].scope)?;
        Some((input.at_mut(path)?, *row))
    }

    pub fn names<'a>(&'a self, format: &'a Format) -> impl Iterator<Item = Id> + 'a {
        self.rows.iter().flat_map(|&(scope, ..)| format.scopes[scope].names.iter().copied())
    }
}

impl Format {
    pub(super) fn lineage(&self, input: &Table, site: &Site) -> Option<Lineage> {
        let mut lineage = Lineage { rows: Vec::new(), known: vec![None; self.names.len()] };
        for depth in 0..site.path.len() + usize::from(site.string.is_some()) {
            let table = input.at(&site.path[..depth]).filter(|table| table.rows > 0)?;
            let row = match site.path.get(depth) {
                Some(&place) => table.row_of(place),
                None => site.string?.0,
            };
            if row >= table.rows {
                return None;
            }
            table.load(self, row, &mut lineage.known);
            lineage.rows.push((table.scope, site.path[..depth].to_vec(), row));
        }
        Some(lineage)
    }

    /// Removes a run of rows or characters, lowers their count, and removes the same run from all
    /// else that has that count.
    pub(super) fn cut(
        &self,
        input: &mut Table,
        site: &Site,
        run: Range<usize>,
        labels: Labels,
    ) -> Option<()> {
        let left = site.length(self, input).checked_sub(run.end)? + run.start;
        let mut lineage = self.lineage(input, site)?;
        let count = match site.string {
            None => self.scopes[input.at(&site.path)?.scope].count.clone(),
            Some((_, id)) => {
                let length = self.length_of(id);
                self.exact_length(length).unwrap_or(Expression::Name(length))
            }
        };
        let (size, value) = self.solve(&count, left, &lineage.known)?;
        let (table, row) = lineage.owner(self, input, size)?;
        *table.cell_mut(self, row, size) = Value::Number(value);
        self.trim(table, row, &mut lineage.known, &|length, surplus| {
            // A list of 2n loses a run that is twice as long, and twice as far along.
            let start = (run.start * surplus / run.len()).min(length - surplus);
            (0..length).map(|place| !(start..start + surplus).contains(&place)).collect()
        });

        let names = self.bounded_by(size);
        match labels {
            Labels::Capped => {}
            Labels::Shifted => self.rename(table, row, &names, |least, label| {
                let (place, start) = (label - least, run.start as i128);
                // What pointed into the run now points just before it.
                let shifted = (place - run.len() as i128).max(start - 1).max(0);
                least + if place < start { place } else { shifted }
            }),
            Labels::Ranked => names.iter().for_each(|&id| self.close_gaps(table, row, &[id])),
        }
        self.cap(table, row, &mut lineage.known);
        Some(())
    }

    /// A name of `count`, and the value for it with which that comes to `wanted`.
    pub(super) fn solve(
        &self,
        count: &Expression,
        wanted: usize,
        known: &[Option<i128>],
    ) -> Option<(Id, i128)> {
        let wanted = wanted as i128;
        count.names().into_iter().find_map(|id| {
            let mut ranges: Vec<_> =
                known.iter().map(|value| Interval::point(value.unwrap_or(0))).collect();
            ranges[id] = self.names[id].range.meet(Interval::up_to(known[id]? - 1));
            tighten(&mut ranges, |ranges, narrow| {
                count.demand(Interval::point(wanted), ranges, narrow)
            });
            let (range, mut known) = (ranges[id], known.to_vec());
            let mut values = (range.least..=range.greatest).rev().take(8);
            let value = values.find(|&value| {
                known[id] = Some(value);
                count.value(&known) == Some(wanted)
            });
            Some((id, value?))
        })
    }

    /// Shortens each table and string below a row to what its count now says. `keeps` is given a
    /// length and its surplus, and says which places stay.
    pub(super) fn trim(
        &self,
        table: &mut Table,
        row: usize,
        known: &mut [Option<i128>],
        keeps: &dyn Fn(usize, usize) -> Vec<bool>,
    ) {
        let surplus = |length: usize, wanted: Option<i128>| {
            wanted
                .and_then(|wanted| usize::try_from(wanted).ok())
                .map_or(0, |wanted| length.saturating_sub(wanted))
        };
        table.load(self, row, known);
        for &length in &self.scopes[table.scope].names {
            let Kind::Length(id) = self.names[length].kind else { continue };
            let Value::Text(text) = table.cell(self, row, id).clone() else { continue };
            let exact = self.exact_length(length).and_then(|exact| exact.value(known));
            let wanted = exact.into_iter().chain(known[length]).min();
            if let surplus @ 1.. = surplus(text.len(), wanted) {
                let kept = text.iter().zip(keeps(text.len(), surplus)).filter(|(_, stays)| *stays);
                *table.cell_mut(self, row, id) =
                    Value::Text(kept.map(|(&letter, _)| letter).collect());
                *table.cell_mut(self, row, length) = Value::Number((text.len() - surplus) as i128);
                table.load(self, row, known);
            }
        }
        for place in table.places(row) {
            let inner = &mut table.children[place];
            if let surplus @ 1.. = surplus(inner.rows, self.scopes[inner.scope].count.value(known))
            {
                let stays = keeps(inner.rows, surplus);
                inner.retain_rows(|row| stays[row]);
            }
            (0..inner.rows).for_each(|row| self.trim(inner, row, known, keeps));
        }
    }

    /// The free names that `size` bounds from above, directly, through a chain, or by an index.
    pub(super) fn bounded_by(&self, size: Id) -> Vec<Id> {
        let is_its_index = |&id: &Id| {
            let Name { kind, scope, .. } = &self.names[id];
            *kind == Kind::Index && self.scopes[*scope].count.names().contains(&size)
        };
        let mut found: Vec<_> = (0..self.names.len()).filter(is_its_index).chain([size]).collect();
        let mut next = 0;
        while let Some(&bound) = found.get(next) {
            for rule in self.rules.iter().filter(|rule| rule.names.contains(&bound)) {
                for &id in &rule.names {
                    let is_capped = rule.comparison.cap_on(id).is_some();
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

    /// `new_label` is given the least that any of these names may be, and a value.
    pub(super) fn rename(
        &self,
        table: &mut Table,
        row: usize,
        names: &[Id],
        mut new_label: impl FnMut(i128, i128) -> i128,
    ) {
        let least = names.iter().map(|&id| self.names[id].range.least).min().unwrap_or(0).max(0);
        table.visit_row(self, row, &mut |id, value| {
            if let (Value::Number(label), true) = (value, names.contains(&id)) {
                *label = new_label(least, *label);
            }
        });
    }

    /// Gives the values of these names the lowest that keep their order.
    pub(super) fn close_gaps(&self, table: &mut Table, row: usize, names: &[Id]) {
        let mut used = BTreeSet::new();
        self.rename(table, row, names, |_, label| {
            used.insert(label);
            label
        });
        let used = Vec::from_iter(used);
        self.rename(table, row, names, |least, label| {
            least + used.partition_point(|&lower| lower < label) as i128
        });
    }

    /// Lowers each free number below a row that has come to exceed a rule's bound.
    pub(super) fn cap(&self, table: &mut Table, row: usize, known: &mut [Option<i128>]) {
        let names = &self.scopes[table.scope].names;
        table.load(self, row, known);
        for &index in names.iter().filter(|&&id| self.names[id].kind == Kind::Index) {
            known[index] = Some(row as i128 + 1);
        }
        // In l <= r <= n, it is r that must give way first.
        for &id in names.iter().rev().filter(|&&id| self.is_free(id)) {
            let rules = self.rules.iter().filter(|rule| {
                rule.scope == table.scope && rule.names.len() > 1 && rule.names.contains(&id)
            });
            let cap = rules.filter_map(|rule| rule.comparison.cap_on(id)?.value(known)).min();
            if let Some(cap) = cap.filter(|&cap| known[id] > Some(cap)) {
                (known[id], *table.cell_mut(self, row, id)) = (Some(cap), Value::Number(cap));
            }
        }
        for place in table.places(row) {
            let inner = &mut table.children[place];
            (0..inner.rows).for_each(|row| self.cap(inner, row, known));
        }
    }
}
