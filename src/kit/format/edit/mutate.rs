//! Makes a new input from a known one by a few random edits. That reaches inputs which are nearly
//! special, and keeps many a promise that a format cannot state.

use super::super::generate::Generated;
use super::super::{Format, Id, Kind, Table, Value, Values, ROOT};
use super::{Labels, Site};
use crate::dice::Dice;

/// How often edits are tried before a legal input is given up.
const ATTEMPTS: usize = 8;

#[derive(Clone, Copy)]
enum Mutation {
    Swap,
    /// The same two items in every list or string of a name, as two columns of a matrix.
    SwapEverywhere,
    Copy,
    /// A copy with some of its values changed.
    Add,
    Drop,
    Nudge,
}

impl Format {
    /// A legal input, if some edits of this one gave one.
    pub fn mutate(&self, input: &Values, dice: &mut Dice) -> Option<Generated> {
        use Mutation::{Add, Copy, Drop, Nudge, Swap, SwapEverywhere};
        (0..ATTEMPTS).find_map(|_| {
            let mut values = input.clone();
            for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3]) {
                let mutation = dice.pick(&[
                    Swap,
                    Swap,
                    SwapEverywhere,
                    Copy,
                    Add,
                    Add,
                    Drop,
                    Nudge,
                    Nudge,
                    Nudge,
                ]);
                // An edit that does not apply here is skipped, as the others may still change it.
                let _ = self.undergo(mutation, &mut values, dice);
            }
            self.mend(&mut values);
            self.as_generated(self.write(&values))
        })
    }

    fn undergo(&self, mutation: Mutation, values: &mut Values, dice: &mut Dice) -> Option<()> {
        if let Mutation::Nudge = mutation {
            let (id, row) = self
                .any_cell(values, dice, |id| self.is_free(id) || self.names[id].kind.is_text())?;
            return self.nudge(values, id, row, dice);
        }
        let sites = self.any_sites(values, dice)?;
        let site = dice.pick(&sites);
        let length = Some(site.length(values)).filter(|&length| length > 0)?;
        let (mut places, item, other) =
            (Vec::from_iter(0..length), dice.index(length), dice.index(length));
        match mutation {
            Mutation::Swap | Mutation::SwapEverywhere => {
                places.swap(item, other);
                let alike = sites
                    .into_iter()
                    .filter(|&each| each == site || matches!(mutation, Mutation::SwapEverywhere));
                for site in Vec::from_iter(alike.filter(|each| each.length(values) == length)) {
                    self.select(values, site, &places);
                }
            }
            Mutation::Copy | Mutation::Add => {
                let place = dice.pick(&[other, item + 1, length]);
                places.insert(place, item);
                self.resize(values, site, &places)?;
                if let Mutation::Add = mutation {
                    self.change_item(values, site, place, dice);
                }
            }
            _ => self.cut(
                values,
                site,
                item..item + 1,
                dice.pick(&[Labels::Shifted, Labels::Capped]),
            )?,
        }
        Some(())
    }

    fn any_cell(
        &self,
        values: &Values,
        dice: &mut Dice,
        is_wanted: impl Fn(Id) -> bool,
    ) -> Option<(Id, usize)> {
        let names = Vec::from_iter((0..self.names.len()).filter(|&id| is_wanted(id)));
        let id = *names.get(dice.index(names.len().max(1)))?;
        let rows = self.rows_below(values, (ROOT, 0), self.names[id].scope);
        Some((id, *rows.get(dice.index(rows.len().max(1)))?))
    }

    /// All the tables of some scope, or all the strings of some name.
    fn any_sites(&self, values: &Values, dice: &mut Dice) -> Option<Vec<Site>> {
        let rows_of = |scope| self.rows_below(values, (ROOT, 0), scope).into_iter();
        let strings = Vec::from_iter(
            (0..self.names.len()).filter(|&id| matches!(self.names[id].kind, Kind::Text(_))),
        );
        let choice = dice.index((strings.len() + self.scopes.len() - 1).max(1));
        let sites: Vec<_> = match strings.get(choice) {
            Some(&id) => rows_of(self.names[id].scope).map(|row| Site::Text(id, row)).collect(),
            None => {
                let scope = 1 + choice - strings.len();
                rows_of(self.scopes.get(scope)?.parent)
                    .map(|parent| Site::Rows(Table { scope, parent }))
                    .collect()
            }
        };
        Some(sites).filter(|sites| !sites.is_empty())
    }

    fn change_item(&self, values: &mut Values, site: Site, place: usize, dice: &mut Dice) {
        match site {
            Site::Text(id, row) => _ = self.change_letter(values, id, row, place, dice),
            Site::Rows(table) => {
                let Some(row) = values.rows(table).nth(place) else { return };
                for &id in &self.scopes[table.scope].names {
                    if !dice.one_in(3) {
                        self.nudge(values, id, row, dice);
                    }
                }
            }
        }
    }

    /// A value becomes a neighbour, or another that the input has, or one that is likely to be new.
    fn nudge(&self, values: &mut Values, id: Id, row: usize, dice: &mut Dice) -> Option<()> {
        let name = &self.names[id];
        let new = match (&name.kind, values.get(id, row)?) {
            (Kind::OneOf(choices), _) if !name.is_count => {
                choices[dice.index(choices.len())].clone()
            }
            (_, Value::Text(text)) => {
                return self.change_letter(values, id, row, dice.index(text.len().max(1)), dice)
            }
            (_, Value::Number(old)) if self.is_free(id) => {
                let other = self.any_cell(values, dice, |id| self.is_free(id));
                let other = other.and_then(|(id, row)| values.number(id, row)).unwrap_or(old);
                let further = old.max(other) + 1 + dice.index(8) as i128;
                Value::Number(name.range.nearest(dice.pick(&[
                    old - 1,
                    old + 1,
                    other,
                    other,
                    other,
                    further,
                    further,
                ])))
            }
            _ => return None,
        };
        values.set(id, row, Some(new));
        Some(())
    }

    fn change_letter(
        &self,
        values: &mut Values,
        id: Id,
        row: usize,
        place: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        let (Kind::Text(letters), mut text) =
            (&self.names[id].kind, values.text(id, row)?.to_vec())
        else {
            return None;
        };
        let pool = if dice.one_in(2) { letters.clone() } else { text.clone() };
        *text.get_mut(place)? = *pool.get(dice.index(pool.len().max(1)))?;
        values.set(id, row, Some(Value::Text(text.into())));
        Some(())
    }
}
