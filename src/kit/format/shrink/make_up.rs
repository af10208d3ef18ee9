//! The pass for rows that can go only if something else changes to make up for them.

use super::super::edit::{Labels, Site};
use super::super::{Format, Id, Table, Values, ROOT};
use super::{Shrinker, Step};
use std::ops::Range;

/// A table, and the edits that this pass combines.
struct Rows<'a> {
    format: &'a Format,
    table: Table,
}

impl Rows<'_> {
    fn cut(&self, values: &mut Values, run: Range<usize>) -> Option<()> {
        self.format.cut(values, Site::Rows(self.table), run, Labels::Capped)
    }

    /// Takes `amount` off some numbers outside the table.
    fn lower(&self, values: &mut Values, thresholds: &[Id], amount: i128) -> Option<()> {
        let lineage = self.format.lineage(values, Site::Rows(self.table))?;
        for &id in thresholds {
            let lowered = self.format.names[id].range.nearest(lineage.known[id]? - amount);
            values.set_number(id, lineage.row_of(self.format, id)?, lowered);
        }
        Some(())
    }

    fn sum(&self, values: &Values, id: Id, run: &Range<usize>) -> Option<i128> {
        values
            .rows(self.table)
            .skip(run.start)
            .take(run.len())
            .map(|row| values.number(id, row))
            .sum()
    }

    /// The greatest value of a name, and its row.
    fn largest(&self, values: &Values, id: Id) -> Option<(i128, usize)> {
        values.rows(self.table).filter_map(|row| Some((values.number(id, row)?, row))).max()
    }
}

impl Shrinker<'_> {
    pub(super) fn remove_rows_and_make_up(&mut self) -> Step {
        let format = self.format;
        self.each_table(|this, table| match table.scope {
            ROOT => Some(()),
            _ => this.make_up(&Rows { format, table }),
        })
    }

    fn make_up(&mut self, rows: &Rows) -> Step {
        let (format, site, scope) = (self.format, Site::Rows(rows.table), rows.table.scope);
        let is_outside =
            |id: Id| format.encloses(format.names[id].scope, format.scopes[scope].parent);
        let thresholds = Vec::from_iter(
            (0..format.names.len()).filter(|&id| format.is_free(id) && is_outside(id)),
        );
        for &id in format.scopes[scope].names.iter().filter(|&&id| format.is_free(id)) {
            let range = format.names[id].range;
            // Lower another number, which may be a threshold, by the values of the removed rows.
            for &threshold in &thresholds {
                self.each_cut(site, |values, run| {
                    let amount = rows.sum(values, id, &run)?;
                    rows.lower(values, &[threshold], amount)?;
                    rows.cut(values, run)
                })?;
            }
            // Add the removed values to the largest row that stays, and perhaps lower a threshold.
            for names in [&[][..]].into_iter().chain(thresholds.chunks(1)) {
                self.each_cut(site, |values, run| {
                    let amount = rows.sum(values, id, &run)?;
                    rows.lower(values, names, run.len() as i128)?;
                    rows.cut(values, run)?;
                    let (largest, row) = rows.largest(values, id)?;
                    values.set_number(id, row, range.nearest(largest + amount));
                    Some(())
                })?;
            }
            // Raise every row that stays to the greatest value seen, or to its upper bound.
            let largest = rows.largest(&self.best.values, id).map(|(largest, _)| largest);
            for extreme in largest.into_iter().chain([range.greatest]) {
                self.each_cut(site, |values, run| {
                    rows.cut(values, run)?;
                    values.rows(rows.table).for_each(|row| values.set_number(id, row, extreme));
                    Some(())
                })?;
            }
        }
        Some(())
    }
}
