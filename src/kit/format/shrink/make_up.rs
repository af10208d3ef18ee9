//! The pass for rows that can go only if something else changes to make up for them.

use super::super::*;
use super::edits::{Labels, Lineage, Site};
use super::{Shrinker, Step};
use std::ops::Range;

/// A table, and the edits that this pass combines.
struct Rows<'a> {
    format: &'a Format,
    site: Site,
    scope: ScopeId,
    lineage: Lineage,
}

impl Rows<'_> {
    fn cut(&self, input: &mut Table, run: Range<usize>) -> Option<()> {
        self.format.cut(input, &self.site, run, Labels::Capped)
    }

    /// Takes `amount` off some numbers outside the table.
    fn lower(&self, input: &mut Table, thresholds: &[Id], amount: i128) -> Option<()> {
        for &id in thresholds {
            let (table, row) = self.lineage.owner(self.format, input, id)?;
            let cell = table.cell_mut(self.format, row, id);
            *cell = Value::Number(self.format.names[id].range.nearest(cell.number()? - amount));
        }
        Some(())
    }

    fn column(&self, input: &Table, id: Id) -> Option<Vec<i128>> {
        let table = input.at(&self.site.path).filter(|table| table.scope == self.scope)?;
        (0..table.rows).map(|row| table.cell(self.format, row, id).number()).collect()
    }

    fn sum(&self, input: &Table, id: Id, run: &Range<usize>) -> Option<i128> {
        Some(self.column(input, id)?[run.clone()].iter().sum())
    }

    fn set(&self, input: &mut Table, id: Id, rows: Range<usize>, value: i128) -> Option<()> {
        let table = input.at_mut(&self.site.path)?;
        rows.for_each(|row| *table.cell_mut(self.format, row, id) = Value::Number(value));
        Some(())
    }
}

impl Shrinker<'_> {
    pub(super) fn remove_rows_and_make_up(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, path, scope| {
            let site = Site::rows(path);
            match format.lineage(&this.best.input, &site) {
                Some(lineage) if scope != ROOT => {
                    this.make_up(&Rows { format, site, scope, lineage })
                }
                _ => Some(()),
            }
        })
    }

    fn make_up(&mut self, rows: &Rows) -> Step {
        let format = self.format;
        let thresholds: Vec<_> =
            rows.lineage.names(format).filter(|&id| format.is_free(id)).collect();
        // One threshold, or each, falls by the number of the rows that go.
        for names in thresholds.chunks(1).chain([&thresholds[..]]) {
            self.each_cut(&rows.site, |input, run| {
                rows.lower(input, names, run.len() as i128)?;
                rows.cut(input, run)
            })?;
        }
        for &id in format.scopes[rows.scope].names.iter().filter(|&&id| format.is_free(id)) {
            let range = format.names[id].range;
            // A threshold falls by their amounts.
            for &threshold in &thresholds {
                self.each_cut(&rows.site, |input, run| {
                    let amount = rows.sum(input, id, &run)?;
                    rows.lower(input, &[threshold], amount)?;
                    rows.cut(input, run)
                })?;
            }
            // The largest of the other rows takes over their amounts.
            self.each_cut(&rows.site, |input, run| {
                let amount = rows.sum(input, id, &run)?;
                rows.cut(input, run)?;
                let others = rows.column(input, id)?.into_iter().enumerate();
                let (row, largest) = others.max_by_key(|&(_, value)| value)?;
                rows.set(input, id, row..row + 1, range.nearest(largest + amount))
            })?;
            // All the others become as large as any was, or as any may be.
            let largest = rows.column(&self.best.input, id).and_then(|all| all.into_iter().max());
            for extreme in largest.into_iter().chain([range.greatest]) {
                self.each_cut(&rows.site, |input, run| {
                    rows.cut(input, run)?;
                    let left = rows.column(input, id)?.len();
                    rows.set(input, id, 0..left, extreme)
                })?;
            }
        }
        Some(())
    }
}
