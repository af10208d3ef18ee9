//! Reads an input, and checks each rule as soon as all that it speaks of has come.

use super::pattern::Tracker;
use super::source::{Source, Strict, Untidy};
use super::*;
use crate::text::{excerpt, printable};

/// The first fault, on one line that starts with its line number.
type Checked<T = ()> = Result<T, String>;

impl Format {
    /// Reads an input that is laid out as a judge's are.
    pub fn read(&self, text: &[u8]) -> Checked<Table> {
        let mut reader = Reader::new(self, Strict::new(text));
        let input = reader.all()?;
        if !reader.source.at_end() {
            return Err(reader.expected("the end of the input"));
        }
        Ok(input)
    }

    /// Reads tokens however they are laid out, and leaves any that follow. No string may hold a space.
    pub fn read_untidy(&self, input: &mut wizards::Input, in_capitals: bool) -> Checked<Table> {
        Reader::new(self, Untidy { input, in_capitals, latest: Vec::new() }).all()
    }
}

struct Reader<'a, S> {
    format: &'a Format,
    source: S,
    /// The numbers of the rows that are open.
    known: Vec<Option<i128>>,
    /// For each name, the rules about it that its range does not settle.
    rules: Vec<Vec<&'a Rule>>,
    runs_to_the_end: bool,
}

/// A total while its rows are read.
struct Running<'a> {
    id: Id,
    term: &'a Expression,
    sum: i128,
    /// A value that it may not pass even on the way, as no term is negative, and the rule for that.
    cap: Option<(i128, &'a Rule)>,
}

impl<'a, S: Source> Reader<'a, S> {
    fn new(format: &'a Format, source: S) -> Self {
        let ranges = format.ranges();
        // Only the values of the input are checked against their ranges.
        let is_read = |id: &Id| matches!(format.names[*id].kind, Kind::Integer | Kind::Length(_));
        let mut rules = vec![Vec::new(); format.names.len()];
        for rule in &format.rules {
            let is_settled =
                rule.names.iter().all(is_read) && rule.comparison.surely_holds(&ranges);
            if !is_settled {
                rule.names.iter().for_each(|&id| rules[id].push(rule));
            }
        }
        let runs_to_the_end = format.names.iter().any(|name| name.kind == Kind::Repetitions);
        Self { format, source, known: vec![None; format.names.len()], rules, runs_to_the_end }
    }

    fn all(&mut self) -> Checked<Table> {
        let mut input = Table::empty(ROOT);
        input.push_row(self.format);
        self.lines(&self.format.layout, &mut input, 0).map(|()| input)
    }

    fn fault(&mut self, cause: String) -> String {
        format!("line {}: {cause}", self.source.line())
    }

    fn expected(&mut self, wanted: &str) -> String {
        self.fault(format!("expected {wanted}, found {}", self.source.found()))
    }

    fn lines(&mut self, lines: &'a [Line], table: &mut Table, row: usize) -> Checked {
        for line in lines {
            let items = match line {
                Line::Items(items) => &items[..],
                Line::Either(either, options) => {
                    let chosen = self.choice(options)?;
                    self.set(*either, Value::Number(chosen as i128), table, row)?;
                    &options[chosen][1..]
                }
                Line::Times(repeat, body) => {
                    self.repeat(repeat, table, row, |reader, inner, row| {
                        reader.lines(body, inner, row)
                    })?;
                    continue;
                }
            };
            items.iter().try_for_each(|item| self.item(item, table, row))?;
            if !self.source.end_line(!self.runs_to_the_end) {
                return Err(self.expected("the end of the line"));
            }
        }
        Ok(())
    }

    fn choice(&mut self, options: &[Vec<Item>]) -> Checked<usize> {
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

    fn item(&mut self, item: &'a Item, table: &mut Table, row: usize) -> Checked {
        match item {
            Item::Constant(constant) if self.source.token(false) == Some(constant) => Ok(()),
            Item::Constant(constant) => Err(self.expected(&excerpt(constant))),
            Item::Value(id) => self.value(*id, table, row),
            Item::List(repeat, id) => {
                self.repeat(repeat, table, row, |reader, list, row| reader.value(*id, list, row))
            }
        }
    }

    fn value(&mut self, id: Id, table: &mut Table, row: usize) -> Checked {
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
                    _ => Value::Text(token.into()),
                };
                values.contains(&value).then_some(value)
            }
            _ => S::integer(token).filter(|&number| name.range.contains(number)).map(Value::Number),
        });
        let Some(value) = value else { return Err(self.expected(&format.wanted(id, &self.known))) };
        if let Value::Text(text) = &value {
            for measure in format.measures(id) {
                let measured = match &format.names[measure].kind {
                    Kind::Count(_, set) => {
                        text.iter().filter(|letter| set.contains(letter)).count()
                    }
                    _ => text.len(),
                };
                self.set(measure, Value::Number(measured as i128), table, row)?;
            }
        }
        self.set(id, value, table, row)
    }

    fn set(&mut self, id: Id, value: Value, table: &mut Table, row: usize) -> Checked {
        self.known[id] = value.number();
        *table.cell_mut(self.format, row, id) = value;
        for place in 0..self.rules[id].len() {
            self.check(self.rules[id][place], table, row)?;
        }
        Ok(())
    }

    /// Checks a rule in this row, or in all the rows below it that have been read.
    fn check(&mut self, rule: &Rule, table: &Table, row: usize) -> Checked {
        if rule.scope == table.scope {
            let applies = rule.names.iter().all(|&id| self.known[id].is_some());
            let is_broken = applies && !rule.comparison.holds(&self.known);
            return if is_broken { Err(self.broken(rule)) } else { Ok(()) };
        }
        let children = &table.children[table.places(row)];
        for inner in children.iter().filter(|inner| self.format.encloses(inner.scope, rule.scope)) {
            for row in 0..inner.rows {
                inner.load(self.format, row, &mut self.known);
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
        table: &mut Table,
        row: usize,
        mut read_row: impl FnMut(&mut Self, &mut Table, usize) -> Checked,
    ) -> Checked {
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
        let (place, mut rows) = (table.place_of(row, repeat.scope), 0);
        let inner = &mut table.children[place];
        while (rows as i128) < count && !(open_count.is_some() && self.source.at_end()) {
            let is_new = rows == inner.rows;
            if is_new {
                inner.push_row(format);
            }
            inner.load(format, rows, &mut self.known);
            if let Some(&index) = index.filter(|_| is_new) {
                self.set(index, Value::Number(rows as i128 + 1), inner, rows)?;
            }
            read_row(self, inner, rows)?;
            trackers.iter_mut().try_for_each(|tracker| self.track(tracker, inner, rows))?;
            totals.iter_mut().try_for_each(|total| self.add(total))?;
            rows += 1;
        }

        for tracker in &trackers {
            if let Some(objection) = tracker.final_objection() {
                return Err(self.against(tracker.pattern, &objection));
            }
        }
        if let Some(id) = open_count {
            self.set(id, Value::Number(rows as i128), table, row)?;
        }
        totals.iter().try_for_each(|total| self.set(total.id, Value::Number(total.sum), table, row))
    }

    /// For the patterns whose last name this pass reads.
    fn trackers(&self, repeat: &Repeat) -> Vec<Tracker<'a>> {
        let is_due = |pattern: &&Pattern| {
            pattern.names.iter().max().is_some_and(|last| repeat.names.contains(last))
        };
        let tracker = |pattern: &'a Pattern| match pattern.shape {
            Shape::Graph(_) => {
                Tracker::new(pattern, self.format.vertices(&pattern.names, &self.known))
            }
            _ => Tracker::new(pattern, Interval::ALL),
        };
        self.format.patterns_in(repeat.scope).filter(is_due).map(tracker).collect()
    }

    fn track(&mut self, tracker: &mut Tracker, table: &Table, row: usize) -> Checked {
        let Some(values) = table.cells_of(self.format, row, &tracker.pattern.names) else {
            return Ok(());
        };
        let Some(objection) = tracker.objection(&values) else {
            tracker.add(values);
            return Ok(());
        };
        let mut shown = Vec::new();
        for value in &values {
            value.write_to(&mut shown);
            shown.push(b' ');
        }
        let shown = printable(&shown[..shown.len().min(60)]);
        Err(self.against(tracker.pattern, &(shown + objection)))
    }

    fn against(&mut self, pattern: &Pattern, objection: &str) -> String {
        self.fault(format!("{objection}, against the rule {}", pattern.text))
    }

    /// The totals whose last name this pass reads.
    fn totals(&self, repeat: &Repeat) -> Vec<Running<'a>> {
        let is_due = |&(id, _): &(Id, _)| repeat.names.contains(&self.format.names[id].origin);
        let running = |(id, term)| Running { id, term, sum: 0, cap: self.cap_on(id, term) };
        self.format.totals_over(repeat.scope).filter(is_due).map(running).collect()
    }

    /// The lowest bound that the values so far put on a total, if that can only grow.
    fn cap_on(&self, total: Id, term: &Expression) -> Option<(i128, &'a Rule)> {
        let scope = self.format.names[total].scope;
        let cap = |rule: &'a Rule| Some((rule.comparison.cap_on(total)?.value(&self.known)?, rule));
        let rules = self.rules[total].iter().copied().filter(|rule| rule.scope == scope);
        let lowest = rules.filter_map(cap).min_by_key(|&(cap, _)| cap)?;
        (term.range(&self.format.ranges()).least >= 0).then_some(lowest)
    }

    fn add(&mut self, total: &mut Running) -> Checked {
        total.sum = total.sum.saturating_add(total.term.value(&self.known).unwrap_or(0));
        let Some((_, rule)) = total.cap.filter(|&(cap, _)| total.sum > cap) else { return Ok(()) };
        self.known[total.id] = Some(total.sum);
        Err(self.broken(rule))
    }
}

fn all_among(text: &[u8], letters: &[u8]) -> bool {
    let mut is_letter = [false; 256];
    letters.iter().for_each(|&letter| is_letter[usize::from(letter)] = true);
    text.iter().all(|&byte| is_letter[usize::from(byte)])
}
