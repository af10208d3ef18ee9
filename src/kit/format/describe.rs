//! Says in words how a format was understood.

use super::rules::{Condition, Relation};
use super::{
    Comparison, Expression, Format, Id, Interval, Kind, Name, Operator, Pattern, Rule, Value, ROOT,
};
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
            let is_bound = rule.comparison().is_some_and(|Comparison { left, right, .. }| {
                [left, right].iter().all(|side| !matches!(side, Expression::Binary(..)))
            });
            let is_said = is_bound && rule.names.len() <= 1 && rule.surely_holds(&ranges);
            !is_said || rule.names.iter().any(is_total)
        };
        let open = self.rules.iter().filter(is_open).map(|rule| (rule.line, self.understood(rule)));
        let patterns = self.patterns.iter().map(|Pattern { names, words, line, .. }| {
            let names = Vec::from_iter(names.iter().map(|&id| &*self.names[id].text));
            let is_plural = names.len() > 1 && !words.starts_with("a ");
            (*line, format!("{} {} {words}", names.join(" "), if is_plural { "are" } else { "is" }))
        });
        let mut rules: Vec<_> = open.chain(patterns).collect();
        rules.sort_by_key(|&(line, _)| line);
        rules.dedup();
        shown().map(value).chain(rules.iter().map(|(_, text)| format!("and {text}"))).collect()
    }

    fn understood(&self, rule: &Rule) -> String {
        let shown = |Comparison { left, relation, right }: &Comparison| {
            let sign = match relation {
                Relation::Less => "<",
                Relation::AtMost => "<=",
                Relation::Equal => "==",
                Relation::Unequal => "!=",
            };
            format!("{} {sign} {}", self.written(left, 0), self.written(right, 0))
        };
        let chain = |chain: &Vec<Comparison>| match &chain[..] {
            [only] => shown(only),
            _ => format!("({})", Vec::from_iter(chain.iter().map(shown)).join(" and ")),
        };
        match &rule.condition {
            Condition::Plain(comparison) => shown(comparison),
            Condition::Or(chains) => Vec::from_iter(chains.0.iter().map(chain)).join(" or "),
        }
    }

    /// An expression, in brackets if it binds less tightly than its `place` needs.
    fn written(&self, expression: &Expression, place: u8) -> String {
        use Expression::{Absolute, Binary, Name, Number};
        use Operator::{Add, Divide, Max, Min, Multiply, Power, Remainder, Subtract};
        let infix = |a: &Expression, sign, b: &Expression, tightness: u8| {
            let left = self.written(a, tightness + u8::from(sign == "^"));
            (format!("{left} {sign} {}", self.written(b, tightness + 1)), tightness)
        };
        let call = |name, a: &Expression, b| {
            let (a, b) = if let Number(_) = a { (b, a) } else { (a, b) };
            (format!("{name}({}, {})", self.written(a, 0), self.written(b, 0)), 4)
        };
        let (text, tightness) = match expression {
            Number(number) => (number.to_string(), if *number < 0 { 2 } else { 4 }),
            Name(id) => (self.names[*id].text.clone(), 4),
            Absolute(inner) => (format!("|{}|", self.written(inner, 0)), 4),
            Binary(operator, a, b) => match (operator, &**a) {
                (Add, &Number(number @ ..0)) => infix(b, "-", &Number(number.saturating_neg()), 1),
                (Add, Number(_)) => infix(b, "+", a, 1),
                (Add, _) => infix(a, "+", b, 1),
                (Subtract, Number(0)) => (format!("-{}", self.written(b, 3)), 2),
                (Subtract, _) => infix(a, "-", b, 1),
                (Multiply, _) => infix(a, "*", b, 2),
                (Divide, _) => infix(a, "/", b, 2),
                (Remainder, _) => infix(a, "%", b, 2),
                (Power, _) => infix(a, "^", b, 3),
                (Min, _) => call("min", a, b),
                (Max, _) => call("max", a, b),
            },
        };
        if tightness < place {
            format!("({text})")
        } else {
            text
        }
    }

    /// What the next value should have been, given those that are `known`.
    pub(super) fn wanted(&self, id: Id, known: &[Option<i128>]) -> String {
        let is_usable = |other: &Id| self.names[*other].origin == id || known[*other].is_some();
        let ranges = self.ranges_given(known, is_usable);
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
                    Value::Number(number) => number.to_string(),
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
