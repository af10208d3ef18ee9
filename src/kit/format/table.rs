//! An input as values: a table for each list or `times`, and in each row the tables inside it.

use super::{Format, Id, Item, Line, ScopeId, ROOT};
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// Not yet read, or in another choice of an `either`.
    Missing,
    Number(i128),
    Text(Rc<[u8]>),
}

impl Value {
    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn write_to(&self, text: &mut Vec<u8>) {
        match self {
            Self::Missing => {}
            Self::Number(number) => drop(write!(text, "{number}")),
            Self::Text(bytes) => text.extend_from_slice(bytes),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub(super) scope: ScopeId,
    pub(super) rows: usize,
    /// Row after row, a cell for each name of the scope.
    pub(super) cells: Vec<Value>,
    /// Row after row, a table for each child of the scope.
    pub(super) children: Vec<Table>,
}

impl Table {
    pub(super) fn empty(scope: ScopeId) -> Self {
        Self { scope, rows: 0, cells: Vec::new(), children: Vec::new() }
    }

    pub(super) fn push_row(&mut self, format: &Format) {
        let scope = &format.scopes[self.scope];
        self.rows += 1;
        self.cells.resize(self.rows * scope.names.len(), Value::Missing);
        self.children.extend(scope.children.iter().map(|&child| Self::empty(child)));
    }

    pub(super) fn retain_rows(&mut self, keep: impl Fn(usize) -> bool) {
        fn retain<T>(items: &mut Vec<T>, rows: usize, keep: impl Fn(usize) -> bool) {
            let width = items.len() / rows.max(1);
            let mut stays = (0..).map(|place| keep(place / width));
            items.retain(|_| stays.next() == Some(true));
        }
        retain(&mut self.cells, self.rows, &keep);
        retain(&mut self.children, self.rows, &keep);
        self.rows = (0..self.rows).filter(|&row| keep(row)).count();
    }

    pub(super) fn cell(&self, format: &Format, row: usize, id: Id) -> &Value {
        &self.cells[row * format.scopes[self.scope].names.len() + format.names[id].column]
    }

    /// The values of these names in a row, unless one is missing there.
    pub(super) fn cells_of(&self, format: &Format, row: usize, names: &[Id]) -> Option<Vec<Value>> {
        let values: Vec<_> = names.iter().map(|&id| self.cell(format, row, id).clone()).collect();
        (!values.contains(&Value::Missing)).then_some(values)
    }

    pub(super) fn cell_mut(&mut self, format: &Format, row: usize, id: Id) -> &mut Value {
        &mut self.cells[row * format.scopes[self.scope].names.len() + format.names[id].column]
    }

    /// Where the tables of one row are in `children`.
    pub(super) fn places(&self, row: usize) -> Range<usize> {
        let width = self.children.len() / self.rows;
        row * width..(row + 1) * width
    }

    pub(super) fn place_of(&self, row: usize, scope: ScopeId) -> usize {
        let place = self.places(row).find(|&place| self.children[place].scope == scope);
        place.expect("a row has a table for each child of its scope")
    }

    /// Copies one row's numbers to where expressions look for them.
    pub(super) fn load(&self, format: &Format, row: usize, known: &mut [Option<i128>]) {
        for &id in &format.scopes[self.scope].names {
            known[id] = self.cell(format, row, id).number();
        }
    }

    /// Visits every cell at any depth, row by row.
    pub(super) fn visit(&mut self, format: &Format, visit: &mut impl FnMut(Id, &mut Value)) {
        (0..self.rows).for_each(|row| self.visit_row(format, row, visit));
    }

    pub(super) fn visit_row(
        &mut self,
        format: &Format,
        row: usize,
        visit: &mut impl FnMut(Id, &mut Value),
    ) {
        for &id in &format.scopes[self.scope].names {
            visit(id, self.cell_mut(format, row, id));
        }
        self.places(row).for_each(|place| self.children[place].visit(format, visit));
    }
}

impl Format {
    /// The input as text, with LF line ends.
    pub fn write(&self, input: &Table) -> Vec<u8> {
        debug_assert_eq!(input.scope, ROOT);
        let mut text = Vec::new();
        self.write_lines(&self.layout, input, 0, &mut text);
        text
    }

    fn write_lines(&self, lines: &[Line], table: &Table, row: usize, text: &mut Vec<u8>) {
        for line in lines {
            match line {
                Line::Items(items) => self.write_items(items, table, row, text),
                Line::Either(choice, options) => {
                    let chosen = table.cell(self, row, *choice).number().unwrap_or(0);
                    self.write_items(&options[chosen as usize], table, row, text);
                }
                Line::Times(repeat, body) => {
                    let inner = &table.children[table.place_of(row, repeat.scope)];
                    (0..inner.rows).for_each(|row| self.write_lines(body, inner, row, text));
                }
            }
        }
    }

    fn write_items(&self, items: &[Item], table: &Table, row: usize, text: &mut Vec<u8>) {
        let start = text.len();
        let mut put = |value: &Value| {
            let is_empty = matches!(value, Value::Text(bytes) if bytes.is_empty());
            if text.len() > start && !is_empty {
                text.push(b' ');
            }
            value.write_to(text);
        };
        for item in items {
            match item {
                Item::Constant(bytes) => put(&Value::Text(bytes[..].into())),
                Item::Value(id) => put(table.cell(self, row, *id)),
                Item::List(repeat, id) => {
                    let list = &table.children[table.place_of(row, repeat.scope)];
                    (0..list.rows).for_each(|row| put(list.cell(self, row, *id)));
                }
            }
        }
        text.push(b'\n');
    }
}
