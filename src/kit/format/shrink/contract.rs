//! The edits that make a tree or a graph smaller, and leave it one.

use super::super::pattern::Components;
use super::super::*;
use super::edits::Site;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

impl Format {
    /// The rows of the edges in `run` of a depth-first walk from the lowest vertex, but for those
    /// that lead on beyond the run. To contract them removes whole branches, and shortens no path.
    pub(super) fn branches(
        &self,
        edges: &Table,
        [u, v]: [Id; 2],
        run: Range<usize>,
    ) -> Option<Vec<usize>> {
        (edges.scope == self.names[u].scope).then_some(())?;
        let mut neighbours = BTreeMap::<_, Vec<_>>::new();
        for row in 0..edges.rows {
            let (a, b) = (edges.cell(self, row, u).number()?, edges.cell(self, row, v).number()?);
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
        let edges = input.at_mut(path).filter(|table| {
            table.scope == self.names[u].scope && rows.iter().all(|&row| row < table.rows)
        })?;
        let ends = |table: &Table, row| {
            table.cell(self, row, u).number().zip(table.cell(self, row, v).number())
        };
        let (vertices, mut merged) =
            (self.vertices(&[u, v], &lineage.known), Components::default());
        (vertices.size() <= 1 << 22).then_some(())?;
        for (a, b) in rows.iter().filter_map(|&row| ends(edges, row)) {
            let (a, b) = (merged.root(a), merged.root(b));
            if (a < b) == keeps_lower {
                merged.join(a, b)
            } else {
                merged.join(b, a)
            }
        }
        let touched: HashSet<_> =
            (0..edges.rows).filter_map(|row| ends(edges, row)).flat_map(|(a, b)| [a, b]).collect();
        let stays = |vertex| {
            if rows.is_empty() {
                touched.contains(&vertex)
            } else {
                merged.root(vertex) == vertex
            }
        };
        let stays: Vec<_> = (vertices.least..=vertices.greatest).map(stays).collect();
        let gone: Vec<_> = (vertices.least..)
            .zip(&stays)
            .filter(|(_, &stays)| !stays)
            .map(|(vertex, _)| vertex)
            .collect();

        let mut seen = HashSet::new();
        let is_new = |row| {
            ends(edges, row)
                .map(|(a, b)| (merged.root(a), merged.root(b)))
                .is_none_or(|(a, b)| a != b && seen.insert((a.min(b), a.max(b))))
        };
        let is_new: Vec<_> = (0..edges.rows).map(is_new).collect();
        edges.retain_rows(|row| is_new[row]);
        let (count, left) = (&self.scopes[edges.scope].count, edges.rows);

        let size = lineage
            .names(self)
            .find(|&id| lineage.known[id].is_some() && self.bounded_by(id).contains(&u))?;
        let new_size = (size, lineage.known[size]? - gone.len() as i128);
        let new_count = self.solve(count, left, &lineage.known).filter(|&(id, _)| id != size);
        for (id, value) in new_count.into_iter().chain([new_size]) {
            let (table, row) = lineage.owner(self, input, id)?;
            (lineage.known[id], *table.cell_mut(self, row, id)) =
                (Some(value), Value::Number(value));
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
