//! The edits that make a tree or a graph smaller, and leave it one.

use super::super::hash::QuickHash;
use super::super::rules::graph::{vertices, Components};
use super::super::{Format, Id, Table, Values};
use super::Site;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// A graph may name far more vertices than its edges touch, and those cannot all be listed.
const MOST_VERTICES: i128 = 1 << 22;

fn ends(values: &Values, edges: Table, [u, v]: [Id; 2]) -> Vec<Option<(i128, i128)>> {
    values.rows(edges).map(|row| values.number(u, row).zip(values.number(v, row))).collect()
}

impl Format {
    /// The places of the edges in `run` of a depth-first walk from the lowest vertex, but for those
    /// that lead on beyond the run. To contract them removes whole branches, and shortens no path.
    pub(in super::super) fn branches(
        &self,
        values: &Values,
        edges: Table,
        names: [Id; 2],
        run: Range<usize>,
    ) -> Option<Vec<usize>> {
        let mut neighbours = HashMap::<_, Vec<_>, QuickHash>::default();
        for (place, ends) in ends(values, edges, names).into_iter().enumerate() {
            let (a, b) = ends?;
            neighbours.entry(a).or_default().push((b, place));
            neighbours.entry(b).or_default().push((a, place));
        }
        let root = *neighbours.keys().min()?;
        // The way down from the root: what each vertex has left to visit, and the step into it.
        let mut way = vec![(neighbours.remove(&root)?, None)];
        let (mut steps, mut places) = (0, Vec::new());
        while let Some((left, entry)) = way.last_mut().filter(|_| steps <= run.end) {
            if let Some((next, place)) = left.pop() {
                if let Some(beyond) = neighbours.remove(&next) {
                    way.push((beyond, Some((steps, place))));
                    steps += 1;
                }
            } else {
                places.extend(entry.filter(|(step, _)| run.contains(step)).map(|(_, place)| place));
                way.pop();
            }
        }
        Some(places).filter(|places| !places.is_empty())
    }

    /// Merges the two ends of the edge at each of these `places`, which removes a vertex.
    /// `keeps_lower` says whose label and values stay. With no places, it removes the vertices that
    /// no edge touches.
    pub(in super::super) fn contract(
        &self,
        values: &mut Values,
        edges: Table,
        names: [Id; 2],
        places: &[usize],
        keeps_lower: bool,
    ) -> Option<()> {
        let mut lineage = self.lineage(values, Site::Rows(edges))?;
        let (vertices, ends) = (vertices(self, &names, &lineage.known), ends(values, edges, names));
        if vertices.size() > MOST_VERTICES || places.iter().any(|&place| place >= ends.len()) {
            return None;
        }
        let mut merged = Components::default();
        for (a, b) in places.iter().filter_map(|&place| ends[place]) {
            let (a, b) = (merged.root(a), merged.root(b));
            let (kept, other) = if (a < b) == keeps_lower { (a, b) } else { (b, a) };
            merged.join(kept, other);
        }
        let touched: HashSet<_, QuickHash> =
            ends.iter().flatten().flat_map(|&(a, b)| [a, b]).collect();
        let (kept, gone): (Vec<_>, Vec<_>) =
            (vertices.least..=vertices.greatest).partition(|&vertex| {
                if places.is_empty() {
                    touched.contains(&vertex)
                } else {
                    merged.root(vertex) == vertex
                }
            });

        // An edge goes if it has become a loop, or a repeat that a pattern may forbid.
        let may_repeat = self.patterns_in(edges.scope).next().is_none();
        let mut seen = HashSet::<_, QuickHash>::default();
        let needed = Vec::from_iter((0..ends.len()).filter(|&place| {
            let Some((a, b)) = ends[place] else { return true };
            let (a, b) = (merged.root(a), merged.root(b));
            a != b && (may_repeat || seen.insert((a.min(b), a.max(b))))
        }));
        values.select(self, edges, &needed);

        // The numbers of vertices and of edges fall, and all that has one for each vertex follows.
        let counts_vertices =
            |&id: &Id| lineage.known[id].is_some() && self.bounded_by(id).contains(&names[0]);
        let size = lineage.names(self).find(counts_vertices)?;
        let new_size = (size, lineage.known[size]? - gone.len() as i128);
        let new_count = self.solve(&self.scopes[edges.scope].count, needed.len(), &lineage.known);
        for (id, value) in new_count.filter(|&(id, _)| id != size).into_iter().chain([new_size]) {
            values.set_number(id, lineage.row_of(self, id)?, value);
            lineage.known[id] = Some(value);
        }
        let owner = (self.names[size].scope, lineage.row_of(self, size)?);
        self.rename(values, owner, &self.bounded_by(size), |least, label| {
            let root = merged.root(label);
            (root - gone.partition_point(|&vertex| vertex < root) as i128).max(least)
        });
        self.fit(values, owner, &mut lineage.known, &|length, wanted| {
            if (length, wanted) == (kept.len() + gone.len(), kept.len()) {
                return kept.iter().map(|vertex| (vertex - vertices.least) as usize).collect();
            }
            (0..wanted).map(|place| place % length).collect()
        });
        self.mend(values);
        Some(())
    }
}
