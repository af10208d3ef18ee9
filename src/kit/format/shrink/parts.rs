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
    pub(super) fn each_table(
        &mut self,
        mut visit: impl FnMut(&mut Self, &Path, ScopeId) -> Step,
    ) -> Step {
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

    /// Tries `edit` on runs of the rows or characters at `site`.
    pub(super) fn each_cut(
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
            let ways: &[_] = match sizes[..] {
                [] => &[],
                _ if has_labels => &[Labels::Shifted, Labels::Capped, Labels::Ranked],
                _ => &[Labels::Shifted],
            };
            for &labels in ways {
                this.each_cut(&site, |input, run| format.cut(input, &site, run, labels))?;
            }
            Some(())
        })
    }

    /// The strings of a table. Where its rows share a length, the first stands for them all.
    fn strings(&self, path: &Path, scope: ScopeId) -> Vec<Site> {
        let format = self.format;
        let rows = Site::rows(path).length(format, &self.best.input);
        let is_outside = |id: &Id| format.names[*id].scope != scope;
        let mut sites = Vec::new();
        for &id in &format.scopes[scope].names {
            let Kind::Text(_) = format.names[id].kind else { continue };
            let length = format.exact_length(format.length_of(id));
            let is_shared = length.is_some_and(|length| length.names().iter().all(is_outside));
            let rows = self.places(if is_shared { rows.min(1) } else { rows });
            sites.extend(rows.map(|row| Site { path: path.clone(), string: Some((row, id)) }));
        }
        sites
    }

    pub(super) fn remove_characters(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, path, scope| {
            for site in this.strings(path, scope) {
                // Removing as many rows as columns keeps what lies on a diagonal.
                if scope != ROOT {
                    this.each_cut(&site, |input, run| {
                        format.cut(input, &site, run.clone(), Labels::Capped)?;
                        format.cut(input, &Site::rows(path), run, Labels::Capped)
                    })?;
                }
                for labels in [Labels::Capped, Labels::Shifted] {
                    this.each_cut(&site, |input, run| format.cut(input, &site, run, labels))?;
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
            sites.extend(this.strings(path, scope));
            sites.extend((scope != ROOT).then(|| Site::rows(path)));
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
            for place in 0..self.best.weight.parts {
                for rank in 0..=PLAIN {
                    let set = |input: &mut Table| format.set_plain(input, place, rank);
                    if self.offer(|input| cut(input, first).and_then(|()| set(input)))? {
                        return Some(());
                    }
                }
            }
        }
        Some(())
    }
}
