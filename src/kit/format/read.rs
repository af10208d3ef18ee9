//! Reads an input, and checks each rule as soon as all that it speaks of has come.

use super::rules::total::Running;
use super::rules::{Outside, Tracker};
use super::source::{Strict, Tokens, Untidy};
use super::{
    Expression, Format, Id, Item, Kind, Line, Pattern, Ranges, Repeat, Rule, ScopeId, Table, Value,
    Values,
};
use crate::text::{excerpt, printable};

/// The first fault, on one line that starts with its line number.
type Legal<T = ()> = Result<T, String>;

impl Format {
    /// Reads an input that is laid out as a judge's are.
    pub fn read(&self, text: &[u8]) -> Legal<Values> {
        let mut reader = Reader::new(self, Strict::new(text));
        reader.lines(&self.layout, 0)?;
        if !reader.source.at_end() {
            return Err(reader.expected("the end of the input"));
        }
        Ok(reader.values)
    }

    /// Reads tokens however they are laid out, and leaves any that follow.
    /// No string may hold a space.
    pub fn read_untidy(&self, input: &mut wizards::Input, in_capitals: bool) -> Legal<Values> {
        let mut reader = Reader::new(self, Untidy { input, in_capitals, latest: Vec::new() });
        reader.lines(&self.layout, 0).map(|()| reader.values)
    }

    /// Reads an input that a person may have typed. A fault is that of the strict reading.
    pub fn read_leniently(&self, text: &[u8]) -> Legal<Values> {
        self.read(text).or_else(|fault| {
            let mut input = wizards::Input::new(text);
            let values = self.read_untidy(&mut input, false).ok();
            values.filter(|_| input.at_end().unwrap_or(false)).ok_or(fault)
        })
    }
}

struct Reader<'a, S> {
    format: &'a Format,
    source: S,
    values: Values,
    ranges: Ranges,
    /// The numbers of the rows that are open.
    known: Vec<Option<i128>>,
    /// For each name, the rules about it that its range does not settle.
    rules: Vec<Vec<&'a Rule>>,
    runs_to_the_end: bool,
}

impl<'a, S: Tokens> Reader<'a, S> {
    fn new(format: &'a Format, source: S) -> Self {
        let ranges = format.ranges();
        // Only the values of the input are checked against their ranges.
        let is_read = |id: &Id| matches!(format.names[*id].kind, Kind::Integer | Kind::Length(_));
        let mut rules = vec![Vec::new(); format.names.len()];
        for rule in &format.rules {
            if !(rule.names.iter().all(is_read) && rule.surely_holds(&ranges)) {
                rule.names.iter().for_each(|&id| rules[id].push(rule));
            }
        }
        let runs_to_the_end = format.names.iter().any(|name| name.kind == Kind::Repetitions);
        let (values, known) = (Values::new(format), vec![None; format.names.len()]);
        Self { format, source, values, ranges, known, rules, runs_to_the_end }
    }

    fn fault(&mut self, cause: String) -> String {
        format!("line {}: {cause}", self.source.line())
    }

    fn expected(&mut self, wanted: &str) -> String {
        self.fault(format!("expected {wanted}, found {}", self.source.found()))
    }

    fn lines(&mut self, lines: &'a [Line], row: usize) -> Legal {
        for line in lines {
            let items = match line {
                Line::Items(items) => &items[..],
                Line::Either(either, options) => {
                    let chosen = self.choice(options)?;
                    self.set(*either, row, chosen as i128)?;
                    &options[chosen][1..]
                }
                Line::Times(repeat, body) => {
                    self.repeat(repeat, row, |reader, row| reader.lines(body, row))?;
                    continue;
                }
            };
            items.iter().try_for_each(|item| self.item(item, row))?;
            if !self.source.end_line(!self.runs_to_the_end) {
                return Err(self.expected("the end of the line"));
            }
        }
        Ok(())
    }

    fn choice(&mut self, options: &[Vec<Item>]) -> Legal<usize> {
        let constants = options.iter().filter_map(|items| match &items[0] {
            Item::Constant(constant) => Some(&constant[..]),
            _ => None,
        });
        let token = self.source.token(false);
        if let Some(chosen) = constants.clone().position(|constant| Some(constant) == token) {
            return Ok(chosen);
        }
        let wanted: Vec<_> = constants.map(excerpt).collect();
        Err(self.expected(&wanted.join(" or ")))
    }

    fn item(&mut self, item: &'a Item, row: usize) -> Legal {
        match item {
            Item::Constant(constant) if self.source.token(false) == Some(constant) => Ok(()),
            Item::Constant(constant) => Err(self.expected(&excerpt(constant))),
            Item::Value(id) => self.value(*id, row),
            Item::List(repeat, id) => {
                self.repeat(repeat, row, |reader, row| reader.value(*id, row))
            }
        }
    }

    fn value(&mut self, id: Id, row: usize) -> Legal {
        let (format, name) = (self.format, &self.format.names[id]);
        let token = self.source.token(format.ends_its_line(id));
        let value = token.and_then(|token| match &name.kind {
            Kind::Text(letters) => {
                let fits = format.names[format.length_of(id)].range.contains(token.len() as i128);
                (fits && all_among(token, letters)).then(|| Value::Text(token.into()))
            }
            Kind::OneOf(values) => {
                let value = match values[0] {
                    Value::Number(_) => Value::Number(S::integer(token)?),
                    Value::Text(_) => Value::Text(token.into()),
                };
                values.contains(&value).then_some(value)
            }
            _ => S::integer(token).filter(|&number| name.range.contains(number)).map(Value::Number),
        });
        match value {
            None => Err(self.expected(&format.wanted(id, &self.known))),
            Some(Value::Number(number)) => self.set(id, row, number),
            Some(Value::Text(text)) => {
                self.measure(id, row, &text)?;
                self.values.set(id, row, Some(Value::Text(text)));
                Ok(())
            }
        }
    }

    /// Checks all that is said of one string.
    fn measure(&mut self, id: Id, row: usize, text: &[u8]) -> Legal {
        let format = self.format;
        for measure in format.measures(id) {
            self.set(measure, row, format.measured(measure, text))?;
        }
        let mut own = format.patterns.iter().filter(|pattern| pattern.names == [id]);
        match own.find_map(|pattern| Some((pattern, pattern.law.flaw(text)?))) {
            Some((pattern, flaw)) => {
                Err(self.against(pattern, &format!("{} {flaw}", excerpt(text))))
            }
            None => Ok(()),
        }
    }

    fn set(&mut self, id: Id, row: usize, number: i128) -> Legal {
        self.known[id] = Some(number);
        self.values.set_number(id, row, number);
        for place in 0..self.rules[id].len() {
            self.check(self.rules[id][place], self.format.names[id].scope, row)?;
        }
        Ok(())
    }

    /// Checks a rule in this row, or in all the rows below it that have been read.
    fn check(&mut self, rule: &Rule, scope: ScopeId, row: usize) -> Legal {
        let format = self.format;
        if rule.scope == scope {
            let applies = rule.names.iter().all(|&id| self.known[id].is_some());
            return if applies && !rule.holds(&self.known) {
                Err(self.broken(rule))
            } else {
                Ok(())
            };
        }
        let children = format.scopes[scope].children.iter();
        for &inner in children.filter(|&&inner| format.encloses(inner, rule.scope)) {
            for row in self.values.rows(Table { scope: inner, parent: row }) {
                self.values.load(&format.scopes[inner].names, row, &mut self.known);
                self.check(rule, inner, row)?;
            }
        }
        Ok(())
    }

    fn broken(&mut self, rule: &Rule) -> String {
        let shown =
            |&id: &Id| Some(format!("{} = {}", self.format.names[id].text, self.known[id]?));
        let values: Vec<_> = rule.names.iter().filter_map(shown).collect();
        self.fault(format!("{} breaks the rule {}", values.join(", "), rule.text))
    }

    /// One pass over the rows of a list or of a `times`.
    fn repeat(
        &mut self,
        repeat: &Repeat,
        parent: usize,
        mut read_row: impl FnMut(&mut Self, usize) -> Legal,
    ) -> Legal {
        let (format, scope) = (self.format, &self.format.scopes[repeat.scope]);
        // Lines that run to the end of the input are counted as they come.
        let open_count = match scope.count {
            Expression::Name(id) if format.names[id].kind == Kind::Repetitions => Some(id),
            _ => None,
        };
        let count = match open_count {
            Some(id) => format.names[id].range.greatest,
            None => match scope.count.value(&self.known) {
                Some(count @ 0..) => count,
                _ => return Err(self.fault("a count is below 0, or has no value".to_owned())),
            },
        };
        let (mut trackers, mut totals) = (self.trackers(repeat), self.totals(repeat));
        let index = scope.names.iter().find(|&&id| format.names[id].kind == Kind::Index);
        let (table, mut done, mut tuple) = (Table { scope: repeat.scope, parent }, 0, Vec::new());
        while (done as i128) < count && !(open_count.is_some() && self.source.at_end()) {
            let is_new = done == self.values.rows(table).len();
            if is_new {
                self.values.push_row(format, table);
            }
            let row = self.values.rows(table).start + done;
            self.values.load(&scope.names, row, &mut self.known);
            if let Some(&index) = index.filter(|_| is_new) {
                self.set(index, row, done as i128 + 1)?;
            }
            read_row(self, row)?;
            for (pattern, tracker) in &mut trackers {
                if pattern.load(&self.values, row, &mut tuple) {
                    self.track(pattern, tracker.as_mut(), &tuple)?;
                }
            }
            for total in &mut totals {
                if let Some(rule) = total.add(&self.known) {
                    self.known[total.id] = Some(total.sum);
                    return Err(self.broken(rule));
                }
            }
            done += 1;
        }

        for (pattern, tracker) in &trackers {
            if let Some(objection) = tracker.final_objection() {
                return Err(self.against(pattern, &objection));
            }
        }
        if let Some(id) = open_count {
            self.set(id, parent, done as i128)?;
        }
        totals.iter().try_for_each(|total| self.set(total.id, parent, total.sum))
    }

    /// For the patterns whose last name this pass reads.
    fn trackers(&self, repeat: &Repeat) -> Vec<(&'a Pattern, Box<dyn Tracker>)> {
        let (format, outside) = (self.format, Outside { known: &self.known, rows: None });
        let is_due = |pattern: &&Pattern| {
            pattern.names.iter().max().is_some_and(|last| repeat.names.contains(last))
        };
        let tracked =
            |pattern: &'a Pattern| Some((pattern, pattern.law.tracker(format, pattern, outside)?));
        format.patterns_in(repeat.scope).filter(is_due).filter_map(tracked).collect()
    }

    fn track(&mut self, pattern: &Pattern, tracker: &mut dyn Tracker, tuple: &[Value]) -> Legal {
        let Some(objection) = tracker.objection(tuple) else {
            tracker.add(tuple);
            return Ok(());
        };
        let shown = tuple.iter().map(|value| match value {
            Value::Number(number) => format!("{number} "),
            Value::Text(text) => printable(&text[..text.len().min(60)]) + " ",
        });
        Err(self.against(pattern, &(shown.collect::<String>() + objection)))
    }

    fn against(&mut self, pattern: &Pattern, objection: &str) -> String {
        self.fault(format!("{objection}, against the rule {}", pattern.text))
    }

    /// The totals whose last name this pass reads.
    fn totals(&self, repeat: &Repeat) -> Vec<Running<'a>> {
        let format = self.format;
        let is_due = |&(id, _): &(Id, _)| repeat.names.contains(&format.names[id].origin);
        let running = |(id, term)| {
            Running::new(format, (id, term), &self.rules[id], &self.ranges, &self.known)
        };
        format.totals_over(repeat.scope).filter(is_due).map(running).collect()
    }
}

fn all_among(text: &[u8], letters: &[u8]) -> bool {
    let mut is_letter = [false; 256];
    letters.iter().for_each(|&letter| is_letter[usize::from(letter)] = true);
    text.iter().all(|&byte| is_letter[usize::from(byte)])
}
