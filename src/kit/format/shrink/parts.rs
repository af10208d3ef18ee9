//! The passes that remove rows, vertices and characters.

use super::super::edit::{Labels, Site};
use super::super::{Id, Kind, ScopeId, Table, Values, ROOT};
use super::symbols::PLAIN;
use super::{Shrinker, Step, Then, EFFORTS};
use std::ops::Range;

/// An input with more parts than this is not searched for pairs of changes.
const TINY: usize = 40;

impl Shrinker<'_> {
    /// Some tables of a scope that have rows, as many as the effort allows.
    fn tables(&self, scope: ScopeId) -> Vec<Table> {
        let values = &self.best.values;
        let tables =
            Vec::from_iter(values.tables(scope).filter(|&table| !values.rows(table).is_empty()));
        self.places(tables.len()).map(|place| tables[place]).collect()
    }

    /// Visits some tables of each scope, outer ones first.
    pub(super) fn each_table(&mut self, mut visit: impl FnMut(&mut Self, Table) -> Step) -> Step {
        (0..self.format.scopes.len()).try_for_each(|scope| {
            self.tables(scope).into_iter().try_for_each(|table| visit(self, table))
        })
    }

    /// Tries `edit` on runs of the rows or characters at `site`.
    pub(super) fn each_cut(
        &mut self,
        site: Site,
        edit: impl Fn(&mut Values, Range<usize>) -> Option<()>,
    ) -> Step {
        self.each_run(
            |best| site.length(&best.values),
            |best, run| best.edited(|values| edit(values, run)),
        )
    }

    pub(super) fn remove_rows(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, table| {
            for pattern in format.patterns_in(table.scope).filter(|pattern| pattern.law.is_graph())
            {
                this.remove_vertices(table, [pattern.names[0], pattern.names[1]])?;
            }
            let sizes = format.scopes[table.scope].count.names();
            let has_labels = sizes.iter().any(|&size| !format.bounded_by(size).is_empty());
            let ways: &[_] = match sizes[..] {
                [] => &[],
                _ if has_labels => &[Labels::Shifted, Labels::Capped, Labels::Ranked],
                _ => &[Labels::Shifted],
            };
            let site = Site::Rows(table);
            ways.iter().try_for_each(|&labels| {
                this.each_cut(site, |values, run| format.cut(values, site, run, labels))
            })
        })
    }

    /// Some strings of a table. Where its rows share a length, the first stands for them all.
    fn strings(&self, table: Table) -> Vec<Site> {
        let (format, rows) = (self.format, self.best.values.rows(table));
        let is_outside = |id: &Id| format.names[*id].scope != table.scope;
        let mut sites = Vec::new();
        for &id in &format.scopes[table.scope].names {
            let Kind::Text(_) = format.names[id].kind else { continue };
            let length = format.exact_length(format.length_of(id));
            let is_shared = length.is_some_and(|length| length.names().iter().all(is_outside));
            let places = self.places(if is_shared { rows.len().min(1) } else { rows.len() });
            sites.extend(places.map(|place| Site::Text(id, rows.start + place)));
        }
        sites
    }

    pub(super) fn remove_characters(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, table| {
            for site in this.strings(table) {
                // Removing as many rows as columns keeps what lies on a diagonal.
                if table.scope != ROOT {
                    this.each_cut(site, |values, run| {
                        format.cut(values, site, run.clone(), Labels::Capped)?;
                        format.cut(values, Site::Rows(table), run, Labels::Capped)
                    })?;
                }
                for labels in [Labels::Capped, Labels::Shifted] {
                    this.each_cut(site, |values, run| format.cut(values, site, run, labels))?;
                }
            }
            Some(())
        })
    }

    /// In a tiny input, a part may be needed only for its parity, or for where it puts one value.
    pub(super) fn remove_and_change(&mut self) -> Step {
        enum Second {
            Cut(Site, usize),
            /// The place of a value among all, and the rank of the plain one that it becomes.
            Plain(usize, usize),
        }
        let (format, parts) = (self.format, self.best.weight.parts);
        if parts > TINY || self.effort < EFFORTS[2] {
            return Some(());
        }
        let tables = (0..format.scopes.len()).flat_map(|scope| self.tables(scope));
        let sites = tables.flat_map(|table| {
            self.strings(table)
                .into_iter()
                .chain((table.scope != ROOT).then_some(Site::Rows(table)))
        });
        let cuts =
            Vec::from_iter(sites.flat_map(|site| {
                (0..site.length(&self.best.values)).map(move |place| (site, place))
            }));
        let plain =
            (0..parts).flat_map(|place| (0..=PLAIN).map(move |rank| Second::Plain(place, rank)));
        let seconds =
            Vec::from_iter(cuts.iter().map(|&(site, place)| Second::Cut(site, place)).chain(plain));
        let cut = |values: &mut Values, site, place| {
            format.cut(values, site, place..place + 1, Labels::Shifted)
        };
        let pairs = cuts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second)));
        self.offer(pairs, Then::TheNext, |best, &(&(site, place), second)| {
            // After a gain, the simpler passes go first again.
            (best.weight.parts == parts).then_some(())?;
            best.edited(|values| {
                cut(values, site, place)?;
                match *second {
                    Second::Cut(site, place) => cut(values, site, place),
                    Second::Plain(place, rank) => format.set_plain(values, place, rank),
                }
            })
        })
    }
}
