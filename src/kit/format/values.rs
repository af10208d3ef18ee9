//! An input as values, in a column for each name.
//!
//! The rows of a scope are numbered through the whole input. A *table* is the run of them that
//! belongs to one row of the scope outside, such as the list `a` of the third test.

use super::{Format, Id, ScopeId, ROOT};
use std::ops::Range;
use std::rc::Rc;

/// Stands for a number that is not yet read, or is in another choice of an `either`.
const MISSING: i128 = i128::MIN;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(i128),
    Text(Rc<[u8]>),
}

impl Value {
    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Text(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table {
    pub scope: ScopeId,
    /// A row of the scope outside.
    pub parent: usize,
}

impl Table {
    pub const ROOT: Self = Self { scope: ROOT, parent: 0 };
}

#[derive(Clone, Debug)]
enum Column {
    Numbers(Vec<i128>),
    Texts(Vec<Option<Rc<[u8]>>>),
}

/// Values that were just read have no spare rows. After an edit, some belong to no table.
#[derive(Clone, Debug)]
pub struct Values {
    columns: Vec<Column>,
    /// For each scope, the rows of each of its tables, by their parent.
    tables: Vec<Vec<Range<u32>>>,
    /// For each scope, how many rows it has in all.
    heights: Vec<usize>,
}

impl Values {
    /// With the root's one row, and nothing in it.
    pub(super) fn new(format: &Format) -> Self {
        let column =
            |is_text| if is_text { Column::Texts(vec![]) } else { Column::Numbers(vec![]) };
        let mut values = Self {
            columns: format.names.iter().map(|name| column(name.kind.is_text())).collect(),
            tables: vec![Vec::new(); format.scopes.len()],
            heights: vec![0; format.scopes.len()],
        };
        values.tables[ROOT].push(0..0);
        values.renew(format, Table::ROOT, 1);
        values
    }

    /// Gives a table `count` new, empty rows in place of those that it had.
    pub(super) fn renew(&mut self, format: &Format, table: Table, count: usize) -> Range<usize> {
        let (start, end) = (self.heights[table.scope], self.heights[table.scope] + count);
        self.grow(format, table.scope, end);
        self.tables[table.scope][table.parent] = start as u32..end as u32;
        start..end
    }

    /// Adds a row to a table that has none, or has the last rows of its scope.
    pub(super) fn push_row(&mut self, format: &Format, table: Table) {
        let (end, rows) = (self.heights[table.scope] + 1, self.rows(table).len() + 1);
        self.grow(format, table.scope, end);
        self.tables[table.scope][table.parent] = (end - rows) as u32..end as u32;
    }

    fn grow(&mut self, format: &Format, scope: ScopeId, height: usize) {
        self.heights[scope] = height;
        for &id in &format.scopes[scope].names {
            match &mut self.columns[id] {
                Column::Numbers(numbers) => numbers.resize(height, MISSING),
                Column::Texts(texts) => texts.resize(height, None),
            }
        }
        for &child in &format.scopes[scope].children {
            self.tables[child].resize(height, 0..0);
        }
    }

    /// None, if an edit has taken the table away.
    pub(super) fn rows(&self, table: Table) -> Range<usize> {
        let rows = self.tables[table.scope].get(table.parent);
        rows.map_or(0..0, |rows| rows.start as usize..rows.end as usize)
    }

    pub(super) fn height(&self, scope: ScopeId) -> usize {
        self.heights[scope]
    }

    pub(super) fn tables(&self, scope: ScopeId) -> impl Iterator<Item = Table> {
        (0..self.tables[scope].len()).map(move |parent| Table { scope, parent })
    }

    pub(super) fn table_of(&self, scope: ScopeId, row: usize) -> Option<Table> {
        self.tables(scope).find(|&table| self.rows(table).contains(&row))
    }

    pub(super) fn number(&self, id: Id, row: usize) -> Option<i128> {
        let Column::Numbers(numbers) = &self.columns[id] else { return None };
        numbers.get(row).copied().filter(|&number| number != MISSING)
    }

    pub(super) fn text(&self, id: Id, row: usize) -> Option<&Rc<[u8]>> {
        let Column::Texts(texts) = &self.columns[id] else { return None };
        texts.get(row)?.as_ref()
    }

    pub(super) fn get(&self, id: Id, row: usize) -> Option<Value> {
        let number = self.number(id, row).map(Value::Number);
        number.or_else(|| self.text(id, row).cloned().map(Value::Text))
    }

    pub(super) fn set_number(&mut self, id: Id, row: usize, number: i128) {
        if let Column::Numbers(numbers) = &mut self.columns[id] {
            // Only a total that has saturated can be as low as that.
            numbers[row] = number.max(MISSING + 1);
        }
    }

    pub(super) fn set(&mut self, id: Id, row: usize, value: Option<Value>) {
        match (&mut self.columns[id], value) {
            (_, Some(Value::Number(number))) => self.set_number(id, row, number),
            (Column::Numbers(numbers), _) => numbers[row] = MISSING,
            (Column::Texts(texts), Some(Value::Text(text))) => texts[row] = Some(text),
            (Column::Texts(texts), None) => texts[row] = None,
        }
    }

    /// Copies one row's numbers to where expressions look for them.
    pub(super) fn load(&self, names: &[Id], row: usize, known: &mut [Option<i128>]) {
        names.iter().for_each(|&id| known[id] = self.number(id, row));
    }

    /// Makes a table of its rows at these places, in this order. Any may be left out, or repeated.
    pub(super) fn select(&mut self, format: &Format, table: Table, places: &[usize]) {
        let (old, scope) = (self.rows(table), &format.scopes[table.scope]);
        let mut new = old.start..old.start + places.len();
        if places.len() > old.len() {
            new = self.renew(format, table, places.len());
        }
        self.tables[table.scope][table.parent] = new.start as u32..new.end as u32;
        for &id in &scope.names {
            match &mut self.columns[id] {
                Column::Numbers(numbers) => gather(numbers, &old, places, &new, MISSING),
                Column::Texts(texts) => gather(texts, &old, places, &new, None),
            }
        }
        for &child in &scope.children {
            gather(&mut self.tables[child], &old, places, &new, 0..0);
        }
    }
}

/// Moves the cells at `places` in the `old` rows to the `new` rows, and leaves the rest `blank`.
fn gather<T: Clone>(
    cells: &mut [T],
    old: &Range<usize>,
    places: &[usize],
    new: &Range<usize>,
    blank: T,
) {
    let chosen = Vec::from_iter(places.iter().map(|&place| cells[old.start + place].clone()));
    cells[old.clone()].fill(blank);
    cells[new.clone()].clone_from_slice(&chosen);
}
