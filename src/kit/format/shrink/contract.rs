//! The edits that make a tree or a graph smaller, and leave it one.

use super::super::pattern::Components;
use super::super::*;
use super::edits::Site;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// A graph may name far more vertices than its edges touch, and those cannot all be listed.
const MOST_VERTICES: i128 = 1 << 22;

impl Format {
    fn ends(&self, edges: &Table, row: usize, [u, v]: [Id; 2]) -> Option<(i128, i128)> {
        edges.cell(self, row, u).number().zip(edges.cell(self, row, v).number())
    }

    /// The rows of the edges in `run` of a depth-first walk from the lowest vertex, but for those
    /// that lead on beyond the run. To contract them removes whole branches, and shortens no path.
    pub(super) fn branches(
        &self,
        edges: &Table,
        [u, v]: [Id; 2],
        run: Range<usize>,
    ) -> Option<Vec<usize>> {
        if edges.scope != self.names[u].scope {
            return None;
        }
        let mut neighbours = BTreeMap::<_, Vec<_>>::new();
        for row in 0..edges.rows {
            let (a, b) = self.ends(edges, row, [u, v])?;
            neighbours.entry(a).or_default().push((b, row));
            neighbours.entry(b).or_default().push((a, row));
        }
        // The way down from the root: what each vertex has left to visit, and the step into it.
        let mut way = vec![(neighbours.pop_first()?.1, None)];
        let (mut steps, mut rows) = (0, Vec::new());
        while let Some((left, entry)) = way.last_mut().filter(|_| steps <= run.end) {
            if let Some((next, row)) = left.pop() {
                if let Some(beyond) = neighbours.remove(&next) {
                    way.push((beyond, Some((steps, row))));
                    steps += 1;
                }
            } else {
                rows.extend(entry.filter(|(step, _)| run.contains(step)).map(|(_, row)| row));
                way.pop();
            }
        }
        Some(rows).filter(|rows| !rows.is_empty())
    }

    /// Merges the two ends of each edge in `rows`, which removes a vertex. `keeps_lower` says whose
    /// label and values stay. With no rows, it removes the vertices that no edge touches.
    pub(super) fn contract(
        &self,
        input: &mut Table,
        path: &[usize],
        [u, v]: [Id; 2],
        rows: &[usize],
        keeps_lower: bool,
    ) -> Option<()> {
        let mut lineage = self.lineage(input, &Site::rows(path))?;
        let edges = input.at_mut(path).filter(|table| table.scope == self.names[u].scope)?;
        let vertices = self.vertices(&[u, v], &lineage.known);
        if vertices.size() > MOST_VERTICES || rows.iter().any(|&row| row >= edges.rows) {
            return None;
        }
        let ends: Vec<_> = (0..edges.rows).map(|row| self.ends(edges, row, [u, v])).collect();

        let mut merged = Components::default();
        for (a, b) in rows.iter().filter_map(|&row| ends[row]) {
            let (a, b) = (merged.root(a), merged.root(b));
            let (kept, other) = if (a < b) == keeps_lower { (a, b) } else { (b, a) };
            merged.join(kept, other);
        }
        let touched: HashSet<_> = ends.iter().flatten().flat_map(|&(a, b)| [a, b]).collect();
        let (mut stays, mut gone) = (Vec::new(), Vec::new());
        for vertex in vertices.least..=vertices.greatest {
            let is_kept = if rows.is_empty() {
                touched.contains(&vertex)
            } else {
                merged.root(vertex) == vertex
            };
            stays.push(is_kept);
            if !is_kept {
                gone.push(vertex);
            }
        }

        // An edge goes if it has become a loop, or the same as an earlier one.
        let mut seen = HashSet::new();
        let is_needed = |ends: &Option<(i128, i128)>| {
            let Some((a, b)) = *ends else { return true };
            let (a, b) = (merged.root(a), merged.root(b));
            a != b && seen.insert((a.min(b), a.max(b)))
        };
        let is_needed: Vec<_> = ends.iter().map(is_needed).collect();
        edges.retain_rows(|row| is_needed[row]);
        let (count, left) = (&self.scopes[edges.scope].count, edges.rows);

        // The numbers of vertices and of edges fall, and all that has one for each vertex follows.
        let counts_vertices =
            |&id: &Id| lineage.known[id].is_some() && self.bounded_by(id).contains(&u);
        let size = lineage.names(self).find(counts_vertices)?;
        let new_size = (size, lineage.known[size]? - gone.len() as i128);
        let new_count = self.solve(count, left, &lineage.known).filter(|&(id, _)| id != size);
        for (id, value) in new_count.into_iter().chain([new_size]) {
            let (table, row) = lineage.owner(self, input, id)?;
            *table.cell_mut(self, row, id) = Value::Number(value);
            lineage.known[id] = Some(value);
        }
        let (table, row) = lineage.owner(self, input, size)?;
        self.rename(table, row, &self.bounded_by(size), |least, label| {
            let root = merged.root(label);
            (root - gone.partition_point(|&vertex| vertex < root) as i128).max(least)
        });
        self.trim(table, row, &mut lineage.known, &|length, surplus| {
            let has_one_for_each_vertex = length == stays.len() && surplus == gone.len();
            match has_one_for_each_vertex {
                true => stays.clone(),
                false => (0..length).map(|place| place < length - surplus).collect(),
            }
        });
        self.cap(table, row, &mut lineage.known);
        Some(())
    }
}
