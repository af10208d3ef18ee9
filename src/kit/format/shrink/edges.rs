//! The passes that make a graph smaller by contracting its edges.

use super::super::edit::Site;
use super::super::{Format, Id, ScopeId, Table, Values};
use super::{Shrinker, Step, Then, SHORT};

impl Shrinker<'_> {
    pub(super) fn remove_vertices(&mut self, edges: Table, ends: [Id; 2]) -> Step {
        let (format, site) = (self.format, Site::Rows(edges));
        self.offer([()], Then::TheNext, |best, ()| {
            best.edited(|values| format.contract(values, edges, ends, &[], true))
        })?;
        self.each_cut(site, |values, run| {
            let places = format.branches(values, edges, ends, run)?;
            format.contract(values, edges, ends, &places, true)
        })?;
        [true, false].into_iter().try_for_each(|keeps_lower| {
            self.each_cut(site, |values, run| {
                format.contract(values, edges, ends, &Vec::from_iter(run), keeps_lower)
            })
        })
    }

    /// Contracts one edge of a small graph. The other edges at one of its ends may take over its
    /// weight, so that distances stay the same.
    pub(super) fn shorten_paths(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, table| {
            let rows = this.best.values.rows(table).len();
            let Some(ends) = format.ends_of_edges(table.scope).filter(|_| rows <= SHORT) else {
                return Some(());
            };
            let names = format.scopes[table.scope].names.iter().copied();
            let weights = names.filter(|&id| format.is_free(id) && !ends.contains(&id));
            let handovers =
                weights.flat_map(|weight| ends.map(|end| Some(Handover { weight, end })));
            let steps = [None].into_iter().chain(handovers);
            let steps = steps.flat_map(|handover| (0..rows).map(move |place| (place, handover)));
            this.offer(steps, Then::TheNext, |best, &(place, handover)| {
                best.edited(|values| {
                    if let Some(handover) = handover {
                        handover.apply(values, table, ends, place)?;
                    }
                    format.contract(values, table, ends, &[place], true)
                })
            })
        })
    }
}

/// The weight of an edge, added to every edge that meets it at one of its ends.
#[derive(Clone, Copy)]
struct Handover {
    weight: Id,
    end: Id,
}

impl Handover {
    fn apply(self, values: &mut Values, edges: Table, ends: [Id; 2], place: usize) -> Option<()> {
        let edge = values.rows(edges).nth(place)?;
        let (amount, vertex) = (values.number(self.weight, edge)?, values.number(self.end, edge));
        for row in values.rows(edges) {
            if ends.iter().any(|&end| values.number(end, row) == vertex) {
                let weight = values.number(self.weight, row)?.checked_add(amount)?;
                values.set_number(self.weight, row, weight);
            }
        }
        Some(())
    }
}

impl Format {
    /// The first two names of a scope that one number outside it bounds. No rule need call them
    /// a graph: a statement that allows repeated edges often has none to give.
    fn ends_of_edges(&self, scope: ScopeId) -> Option<[Id; 2]> {
        (0..self.names.len()).filter(|&size| self.names[size].scope != scope).find_map(|size| {
            let mut labels = self.bounded_by(size);
            labels.retain(|&id| self.names[id].scope == scope);
            labels.sort_unstable();
            labels.first_chunk().copied()
        })
    }
}
