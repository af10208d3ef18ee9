//! Writes values as the text of an input.

use super::{Format, Id, Item, Line, Table, Values};

impl Format {
    /// The input as text, with LF line ends.
    pub fn write(&self, values: &Values) -> Vec<u8> {
        let mut writer = Writer { values, text: Vec::new(), line_start: 0 };
        writer.lines(&self.layout, 0);
        writer.text
    }
}

struct Writer<'a> {
    values: &'a Values,
    text: Vec<u8>,
    line_start: usize,
}

impl Writer<'_> {
    fn lines(&mut self, lines: &[Line], row: usize) {
        for line in lines {
            match line {
                Line::Items(items) => self.items(items, row),
                Line::Either(choice, options) => {
                    let chosen = self.values.number(*choice, row).unwrap_or(0);
                    self.items(&options[chosen as usize], row);
                }
                Line::Times(repeat, body) => {
                    let rows = self.values.rows(Table { scope: repeat.scope, parent: row });
                    rows.for_each(|row| self.lines(body, row));
                }
            }
        }
    }

    fn items(&mut self, items: &[Item], row: usize) {
        for item in items {
            match item {
                Item::Constant(word) => self.word(word),
                Item::Value(id) => self.value(*id, row),
                Item::List(repeat, id) => {
                    let rows = self.values.rows(Table { scope: repeat.scope, parent: row });
                    rows.for_each(|row| self.value(*id, row));
                }
            }
        }
        self.text.push(b'\n');
        self.line_start = self.text.len();
    }

    fn value(&mut self, id: Id, row: usize) {
        if let Some(number) = self.values.number(id, row) {
            self.number(number);
        } else if let Some(text) = self.values.text(id, row) {
            self.word(text);
        }
    }

    /// `write!` would take most of the time of a large input. A legal number has at most 64 bits.
    fn number(&mut self, number: i128) {
        let (mut digits, mut start) = ([b'-'; 21], 21);
        let mut rest = number.unsigned_abs() as u64;
        while rest > 0 || start == digits.len() {
            start -= 1;
            (digits[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        self.word(&digits[start - usize::from(number < 0)..]);
    }

    fn word(&mut self, word: &[u8]) {
        if self.text.len() > self.line_start && !word.is_empty() {
            self.text.push(b' ');
        }
        self.text.extend_from_slice(word);
    }
}
