//! Says in words how a format was understood.

use super::*;
use crate::text::{excerpt, printable};

impl Format {
    /// Each value's name and what it may be, and then the rules that say more than that.
    pub fn describe(&self) -> Vec<String> {
        let ranges = self.ranges();
        let is_shown =
            |name: &Name| matches!(name.kind, Kind::Integer | Kind::OneOf(_) | Kind::Text(_));
        let shown = || self.names.iter().enumerate().filter(|(_, name)| is_shown(name));
        let width = shown().map(|(_, name)| name.text.chars().count()).max().unwrap_or(0);
        let value = |(id, name): (Id, &Name)| {
            let repeats = match self.scopes[name.scope].count.range(&ranges) {
                _ if name.scope == ROOT => String::new(),
                count => format!(", {} times", span(count.meet(Interval::from(0)))),
            };
            format!("{:width$}  {}{repeats}", name.text, self.allowed(id, &ranges))
        };
        // A rule is left out if the ranges above already say it.
        let is_open = |rule: &&Rule| {
            let is_total =
                |id: &Id| matches!(self.names[*id].kind, Kind::Total(..) | Kind::Count(..));
            rule.names.len() > 1
                || rule.names.iter().any(is_total)
                || !rule.comparison.surely_holds(&ranges)
        };
        let open = self.rules.iter().filter(is_open).map(|rule| (rule.line, &rule.text));
        let patterns = self.patterns.iter().map(|pattern| (pattern.line, &pattern.text));
        let mut rules: Vec<_> = open.chain(patterns).collect();
        rules.sort();
        rules.dedup();
        shown().map(value).chain(rules.iter().map(|(_, text)| format!("and {text}"))).collect()
    }

    /// What the next value should have been, given those that are `known`.
    pub(super) fn wanted(&self, id: Id, known: &[Option<i128>]) -> String {
        let is_usable = |other: &Id| self.names[*other].origin == id || known[*other].is_some();
        let ranges = self.ranges_given(known, |rule| rule.names.iter().all(is_usable));
        format!("{} ({})", self.names[id].text, self.allowed(id, &ranges))
    }

    fn allowed(&self, id: Id, ranges: &[Interval]) -> String {
        match &self.names[id].kind {
            Kind::Text(letters) => {
                format!("{} of \"{}\"", span(ranges[self.length_of(id)]), as_set(letters))
            }
            Kind::OneOf(values) => {
                let shown = values.iter().map(|value| match value {
                    Value::Text(word) => excerpt(word),
                    number => number.number().unwrap_or(0).to_string(),
                });
                format!("one of {}", shown.collect::<Vec<_>>().join(" "))
            }
            _ => span(ranges[id]),
        }
    }
}

fn span(range: Interval) -> String {
    match range.only_value() {
        Some(value) => value.to_string(),
        None => format!("{} to {}", range.least, range.greatest),
    }
}

/// Characters as a format would give them, with four or more in a row as a range.
fn as_set(letters: &[u8]) -> String {
    let mut sorted = letters.to_vec();
    sorted.sort_unstable();
    let run = |run: &[u8]| match *run {
        [first, _, _, .., last] if run.iter().all(u8::is_ascii_alphanumeric) => {
            printable(&[first, b'-', last])
        }
        [first, _, _, .., last] => format!("\\x{first:02X}-\\x{last:02X}"),
        _ => printable(run),
    };
    sorted.chunk_by(|&a, &b| a + 1 == b).map(run).collect()
}
