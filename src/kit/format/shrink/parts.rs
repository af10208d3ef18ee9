//! The passes that remove rows, vertices and characters.

use super::super::*;
use super::edits::{Labels, Path, Site};
use super::symbols::PLAIN;
use super::{Shrinker, Step, EFFORTS};
use std::ops::Range;

/// An input with more parts than this is not searched for pairs of changes.
const TINY: usize = 40;

impl Shrinker<'_> {
    /// Visits some tables at each depth, outermost first, as many as the effort allows.
    fn each_table(&mut self, mut visit: impl FnMut(&mut Self, &Path, ScopeId) -> Step) -> Step {
        for depth in 0.. {
            let paths = self.best.input.paths(depth);
            if paths.is_empty() {
                break;
            }
            for path in self.places(paths.len()).map(|place| &paths[place]) {
                if let Some(scope) = self.best.input.at(path).map(|table| table.scope) {
                    visit(self, path, scope)?;
                }
            }
        }
        Some(())
    }

    fn each_cut(
        &mut self,
        site: &Site,
        edit: impl Fn(&mut Table, Range<usize>) -> Option<()>,
    ) -> Step {
        let format = self.format;
        self.each_run(
            |best| site.length(format, &best.input),
            |this, run| this.offer(|input| edit(input, run)),
        )
    }

    pub(super) fn remove_rows(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, path, scope| {
            let site = Site::rows(path);
            for pattern in format.patterns_in(scope) {
                let (Shape::Graph(_), &[u, v]) = (pattern.shape, &pattern.names[..]) else {
                    continue;
                };
                this.offer(|input| format.contract(input, path, [u, v], &[], true))?;
                this.each_cut(&site, |input, run| {
                    let rows = format.branches(input.at(path)?, [u, v], run)?;
                    format.contract(input, path, [u, v], &rows, true)
                })?;
                for keeps_lower in [true, false] {
                    this.each_cut(&site, |input, run| {
                        format.contract(input, path, [u, v], &Vec::from_iter(run), keeps_lower)
                    })?;
                }
            }
            let sizes = format.scopes[scope].count.names();
            let has_labels = sizes.iter().any(|&size| !format.bounded_by(size).is_empty());
            let ways = [Labels::Shifted, Labels::Capped, Labels::Ranked];
            for labels in ways.into_iter().take(if has_labels { 3 } else { sizes.len().min(1) }) {
                this.each_cut(&site, |input, run| format.cut(input, &site, run, labels))?;
            }
            Some(())
        })
    }

    /// The strings of a table. Where its rows share a length, the first stands for them all.
    fn strings(&self, path: &Path, scope: ScopeId) -> Vec<Site> {
        let (format, rows) = (self.format, Site::rows(path).length(self.format, &self.best.input));
        let strings = format.scopes[scope]
            .names
            .iter()
            .filter(|&&id| matches!(format.names[id].kind, Kind::Text(_)));
        let sites = |&id: &Id| {
            let is_outside = |length: Expression| {
                length.names().iter().all(|&id| format.names[id].scope != scope)
            };
            let rows = if format.exact_length(format.length_of(id)).is_some_and(is_outside) {
                rows.min(1)
            } else {
                rows
            };
            self.places(rows).map(move |row| Site { path: path.clone(), string: Some((row, id)) })
        };
        strings.flat_map(sites).collect()
    }

    pub(super) fn remove_characters(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, path, scope| {
            for site in this.strings(path, scope) {
                // Removing as many rows as columns keeps what lies on a diagonal.
                this.each_cut(&site, |input, run| {
                    format
                        .cut(input, &site, run.clone(), Labels::Capped)
                        .filter(|()| scope != ROOT)?;
                    format.cut(input, &Site::rows(path), run, Labels::Capped)
                })?;
                for labels in [Labels::Capped, Labels::Shifted] {
                    this.each_cut(&site, |input, run| format.cut(input, &site, run, labels))?;
                }
            }
            Some(())
        })
    }

    /// Some rows can go only if something else changes: a threshold falls with their number or
    /// their amounts, another row takes over those, or the rest become as large as any was.
    pub(super) fn remove_rows_and_make_up(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, path, scope| {
            let site = Site::rows(path);
            let Some(lineage) = format.lineage(&this.best.input, &site).filter(|_| scope != ROOT)
            else {
                return Some(());
            };
            let thresholds: Vec<_> =
                lineage.names(format).filter(|&id| format.is_free(id)).collect();
            let cut = |input: &mut Table, run| format.cut(input, &site, run, Labels::Capped);
            let lower = |input: &mut Table, names: &[Id], amount: i128| {
                names.iter().try_for_each(|&id| {
                    let (table, row) = lineage.owner(format, input, id)?;
                    let lowered = table.cell(format, row, id).number()? - amount;
                    *table.cell_mut(format, row, id) =
                        Value::Number(format.names[id].range.nearest(lowered));
                    Some(())
                })
            };
            for names in thresholds.chunks(1).chain([&thresholds[..]]) {
                this.each_cut(&site, |input, run| {
                    lower(input, names, run.len() as i128).and_then(|()| cut(input, run))
                })?;
            }
            for &id in format.scopes[scope].names.iter().filter(|&&id| format.is_free(id)) {
                let column = |input: &Table| -> Option<Vec<i128>> {
                    let table = input.at(path).filter(|table| table.scope == scope)?;
                    (0..table.rows).map(|row| table.cell(format, row, id).number()).collect()
                };
                let set = |input: &mut Table, rows: Range<usize>, value| {
                    let table = input.at_mut(path)?;
                    rows.for_each(|row| *table.cell_mut(format, row, id) = Value::Number(value));
                    Some(())
                };
                for names in thresholds.chunks(1) {
                    this.each_cut(&site, |input, run| {
                        let amount = column(input)?[run.clone()].iter().sum();
                        lower(input, names, amount).and_then(|()| cut(input, run))
                    })?;
                }
                this.each_cut(&site, |input, run| {
                    let amount: i128 = column(input)?[run.clone()].iter().sum();
                    cut(input, run)?;
                    let (row, largest) =
                        column(input)?.into_iter().enumerate().max_by_key(|&(_, value)| value)?;
                    set(input, row..row + 1, format.names[id].range.nearest(largest + amount))
                })?;
                for extreme in [
                    column(&this.best.input).and_then(|all| all.into_iter().max()),
                    Some(format.names[id].range.greatest),
                ] {
                    this.each_cut(&site, |input, run| {
                        cut(input, run)?;
                        let rows = column(input)?.len();
                        set(input, 0..rows, extreme?)
                    })?;
                }
            }
            Some(())
        })
    }

    /// In a tiny input, a part may be needed only for its parity, or for where it puts one value.
    pub(super) fn remove_and_change(&mut self) -> Step {
        if self.best.weight.parts > TINY || self.effort < EFFORTS[2] {
            return Some(());
        }
        let (format, mut sites) = (self.format, Vec::new());
        self.each_table(|this, path, scope| {
            sites.extend(
                this.strings(path, scope)
                    .into_iter()
                    .chain((scope != ROOT).then(|| Site::rows(path))),
            );
            Some(())
        })?;
        let places = |site| {
            (0..Site::length(site, format, &self.best.input)).map(move |place| (site, place))
        };
        let cuts: Vec<_> = sites.iter().flat_map(places).collect();
        let cut = |input: &mut Table, (site, place): (&Site, usize)| {
            format.cut(input, site, place..place + 1, Labels::Shifted)
        };
        for &first in &cuts {
            for &second in &cuts {
                if self.offer(|input| cut(input, first).and_then(|()| cut(input, second)))? {
                    return Some(());
                }
            }
            for (place, rank) in (0..self.best.weight.parts)
                .flat_map(|place| (0..=PLAIN).map(move |rank| (place, rank)))
            {
                if self.offer(|input| {
                    cut(input, first).and_then(|()| format.set_plain(input, place, rank))
                })? {
                    return Some(());
                }
            }
        }
        Some(())
    }
}
