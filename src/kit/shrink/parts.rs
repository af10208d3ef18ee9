//! The passes that remove items, sheets, rows and columns, and that simplify characters.

use super::{Shrinker, Step, SHORT};
use crate::problems::case::{Case, Sheet};
use std::ops::Range;

fn width(sheet: &Sheet) -> usize {
    sheet.first().map_or(0, Vec::len)
}

fn remove_items(case: &mut Case, run: Range<usize>) {
    case.columns.iter_mut().for_each(|column| drop(column.drain(run.clone())));
}

/// Gives every entry the `extreme` value among them.
pub fn level(column: &mut [i64], extreme: fn(i64, i64) -> i64) {
    column.fill(column.iter().copied().reduce(extreme).unwrap_or(0));
}

fn remove_columns(sheet: &mut Sheet, run: Range<usize>) {
    sheet.iter_mut().for_each(|row| drop(row.drain(run.clone())));
}

impl Shrinker<'_, '_> {
    /// Offers `change` on runs along some list of the case, from long runs to single entries.
    pub(super) fn each_run(
        &mut self,
        length: impl Fn(&Case) -> usize,
        change: impl Fn(&mut Case, Range<usize>),
    ) -> Step {
        let mut size = length(&self.best);
        while size > 0 {
            let total = length(&self.best);
            let stride = if total <= SHORT { 1 } else { size };
            for place in self.places(total.saturating_sub(size).div_ceil(stride) + 1) {
                // The list may have grown shorter since.
                while let Some(last_start) = length(&self.best).checked_sub(size) {
                    let start = last_start.min(place * stride);
                    if !self.offer(|case| change(case, start..start + size))? {
                        break;
                    }
                }
            }
            size = if size <= SHORT { size - 1 } else { size.next_power_of_two() / 2 };
        }
        Ok(())
    }

    pub(super) fn remove_parts(&mut self) -> Step {
        self.each_run(Case::items, remove_items)?;
        self.each_run(|case| case.sheets.len(), |case, run| drop(case.sheets.drain(run)))?;
        for at in self.places(self.best.sheets.len()) {
            // Removing as many rows as columns keeps what lies on a diagonal.
            self.each_run(
                |case| case.sheets[at].len().min(width(&case.sheets[at])),
                |case, run| {
                    case.sheets[at].drain(run.clone());
                    remove_columns(&mut case.sheets[at], run);
                },
            )?;
            self.each_run(
                |case| case.sheets[at].len(),
                |case, run| drop(case.sheets[at].drain(run)),
            )?;
            self.each_run(
                |case| width(&case.sheets[at]),
                |case, run| remove_columns(&mut case.sheets[at], run),
            )?;
            let (height, width) = (self.best.sheets[at].len(), width(&self.best.sheets[at]));
            for cell in self.places(height * width) {
                let (row, column) = (cell / width, cell % width);
                let is_kept = self.offer(|case| {
                    case.sheets[at].remove(row);
                    remove_columns(&mut case.sheets[at], column..column + 1);
                })?;
                if is_kept {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Some items can go only if something else changes: a threshold falls with their number,
    /// another item takes over their amounts, or the rest become as extreme as any of them was.
    pub(super) fn remove_items_and_make_up(&mut self) -> Step {
        let scalars = self.best.scalars.len();
        for lowered in (0..scalars).map(|at| at..at + 1).chain(Some(0..scalars)) {
            self.each_run(Case::items, |case, run| {
                for scalar in &mut case.scalars[lowered.clone()] {
                    *scalar = (*scalar - run.len() as i64).max(0);
                }
                remove_items(case, run);
            })?;
        }
        for at in 0..self.best.columns.len() {
            self.each_run(Case::items, |case, run| {
                let amount =
                    case.columns[at][run.clone()].iter().fold(0, |sum, &x| x.saturating_add(sum));
                remove_items(case, run);
                if let Some(largest) = case.columns[at].iter_mut().max() {
                    *largest = largest.saturating_add(amount);
                }
            })?;
            self.each_run(Case::items, |case, run| {
                level(&mut case.columns[at], i64::max);
                remove_items(case, run);
            })?;
        }
        Ok(())
    }

    pub(super) fn plainer_symbols(&mut self) -> Step {
        let symbols = self.problem.symbols;
        for at in self.places(self.best.sheets.len()) {
            for (rank, &symbol) in symbols.iter().enumerate() {
                let area = |case: &Case| case.sheets[at].len() * width(&case.sheets[at]);
                self.each_run(area, |case, run| {
                    let cells =
                        case.sheets[at].iter_mut().flatten().skip(run.start).take(run.len());
                    cells
                        .filter(|cell| !symbols[..rank].contains(cell))
                        .for_each(|cell| *cell = symbol);
                })?;
            }
        }
        Ok(())
    }

    /// In a small sheet, a row or column may be needed only for where it puts one character.
    pub(super) fn move_symbols(&mut self) -> Step {
        let [sheet] = &self.best.sheets[..] else { return Ok(()) };
        let (height, width) = (sheet.len(), width(sheet));
        if height * width > 2 * SHORT {
            return Ok(());
        }
        for line in 0..height + width {
            for cell in 0..height * width {
                for &symbol in self.problem.symbols {
                    let is_kept = self.offer(|case| {
                        let sheet = &mut case.sheets[0];
                        sheet[cell / width][cell % width] = symbol;
                        match line.checked_sub(height) {
                            Some(column) => remove_columns(sheet, column..column + 1),
                            None => drop(sheet.remove(line)),
                        }
                    })?;
                    if is_kept {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
