//! The pass for a fault that needs one string or list to be like another, or to be made of others.

use super::super::edit::{Labels, Site};
use super::super::{Format, Id, Kind, Values, ROOT};
use super::{Shrinker, Step};
use std::ops::Range;

/// A string, or the numbers that a name has in a table.
#[derive(Clone, Copy, PartialEq)]
struct Strand {
    id: Id,
    site: Site,
}

impl Strand {
    fn items(self, values: &Values) -> Vec<i128> {
        match self.site {
            Site::Rows(table) => {
                values.rows(table).map(|row| values.number(self.id, row).unwrap_or(0)).collect()
            }
            Site::Text(id, row) => values
                .text(id, row)
                .iter()
                .flat_map(|text| text.iter().map(|&letter| letter.into()))
                .collect(),
        }
    }
}

fn find(whole: &[i128], piece: &[i128]) -> Option<usize> {
    whole.windows(piece.len().max(1)).position(|window| window == piece)
}

/// Where the `run` of `items` stands in the `others`: by their overlap if one holds the other, or
/// else wherever it is found.
fn twin_run(items: &[i128], run: &Range<usize>, others: &[i128]) -> Option<Range<usize>> {
    let start = match (find(others, items), find(items, others)) {
        (Some(offset), _) => run.start + offset,
        (_, Some(offset)) => run.start.checked_sub(offset)?,
        _ => find(others, &items[run.clone()]).unwrap_or(run.start),
    };
    Some(start..start + run.len()).filter(|twin| twin.end <= others.len())
}

impl Format {
    /// Every string or list of a name.
    fn sequences(&self, values: &Values, id: Id) -> Vec<Strand> {
        let scope = self.names[id].scope;
        let sites: Vec<_> = match self.names[id].kind {
            Kind::Text(_) => (0..values.height(scope)).map(|row| Site::Text(id, row)).collect(),
            _ if self.is_free(id) && scope != ROOT => {
                values.tables(scope).map(Site::Rows).collect()
            }
            _ => Vec::new(),
        };
        sites.into_iter().map(|site| Strand { id, site }).collect()
    }

    /// Cuts a run from one sequence, and the same from each of another name that has it.
    fn cut_together(
        &self,
        values: &mut Values,
        own: Strand,
        run: Range<usize>,
        other: Id,
    ) -> Option<()> {
        let (items, mut twins) = (own.items(values), 0);
        for each in self.sequences(values, other).into_iter().filter(|each| each.site != own.site) {
            let twin = twin_run(&items, &run, &each.items(values));
            twins += twin
                .and_then(|twin| self.cut(values, each.site, twin, Labels::Capped))
                .into_iter()
                .count();
        }
        (twins > 0 && own.site.length(values) == items.len()).then_some(())?;
        match own.site {
            // A string that goes whole takes its row with it.
            Site::Text(id, row) if run.len() == items.len() => {
                let table = values.table_of(self.names[id].scope, row)?;
                let place = row - values.rows(table).start;
                self.cut(values, Site::Rows(table), place..place + 1, Labels::Capped)
            }
            site => self.cut(values, site, run, Labels::Capped),
        }
    }
}

impl Shrinker<'_> {
    pub(super) fn remove_together(&mut self) -> Step {
        /// Each of the other name's sequences is cut on its own, which takes time.
        const MOST_OTHERS: usize = 64;
        let (format, names) = (self.format, 0..self.format.names.len());
        for (id, other) in names.clone().flat_map(|id| names.clone().map(move |other| (id, other)))
        {
            let ([name, other_name], values) =
                ([id, other].map(|id| &format.names[id]), &self.best.values);
            // Lists of one scope lose their rows together anyway.
            let are_alike = name.kind.is_text() == other_name.kind.is_text()
                && (name.kind.is_text() || name.scope != other_name.scope || id == other);
            if !are_alike || self.is_large() {
                continue;
            }
            let (own, others) =
                (format.sequences(values, id), format.sequences(values, other).len());
            if (1 + usize::from(id == other)..=MOST_OTHERS).contains(&others) {
                for own in self.places(own.len()).map(|place| own[place]) {
                    self.each_cut(own.site, |values, run| {
                        format.cut_together(values, own, run, other)
                    })?;
                }
            }
        }
        Some(())
    }
}
