//! Turns the text of a format into a [`Format`], or names its first mistake.

mod advice;
mod arithmetic;
mod chains;
mod layout;
mod sentences;
mod tokens;

use super::{Choices, Expression, Format, Id, Interval, Kind, Mistake, Name, Scope, ScopeId, ROOT};
use std::cell::OnceCell;
use std::collections::HashMap;
use tokens::Token;

pub const MOST_BYTES: usize = 64 << 10;
const DEEPEST: usize = 32;
const MOST_RULES: usize = 5000;

/// The cause of a mistake, on the line that is being parsed.
type Parsed<T = ()> = Result<T, String>;

/// A line that is neither blank nor a comment.
struct Written<'a> {
    number: usize,
    indent: &'a str,
    text: &'a str,
    tokens: Vec<Token>,
}

struct Parser {
    format: Format,
    /// The names of the layout so far.
    ids: HashMap<String, Id>,
    /// What the rules say of the names that are no plain integers.
    kinds: HashMap<String, Kind>,
    line: usize,
}

impl Format {
    /// `more_rules` count as lines after the text's last.
    pub fn parse(text: &str, more_rules: &[String]) -> Result<Self, Mistake> {
        if text.len() > MOST_BYTES {
            return Err(Mistake { line: 1, cause: "a format may have at most 64 KB".to_owned() });
        }
        let root = Scope {
            parent: ROOT,
            count: Expression::Number(1),
            only_in: None,
            names: Vec::new(),
            children: Vec::new(),
        };
        let format = Self {
            layout: Vec::new(),
            names: Vec::new(),
            scopes: vec![root],
            rules: Vec::new(),
            patterns: Vec::new(),
            notes: Vec::new(),
            analysis: OnceCell::new(),
        };
        let mut parser = Parser { format, ids: HashMap::new(), kinds: HashMap::new(), line: 1 };
        let parsed = parser.parse(text, more_rules);
        let (mut format, line) = (parser.format, parser.line);
        let checked = parsed.map_err(|cause| Mistake { line, cause }).and_then(|()| {
            format.find_ranges()?;
            format.check_strings(&format.layout)
        });
        let Err(Mistake { line, cause }) = checked else {
            format.mark_counts();
            return Ok(format);
        };
        let written = text.lines().chain(more_rules.iter().map(String::as_str)).nth(line - 1);
        let names = Vec::from_iter(parser.ids.keys().map(String::as_str));
        let fix = written.and_then(|written| advice::fix(written, &names));
        Err(Mistake { line, cause: fix.unwrap_or(cause) })
    }

    fn mark_counts(&mut self) {
        let mut counts: Vec<_> = self.scopes.iter().flat_map(|scope| scope.count.names()).collect();
        let is_length = |id: &Id| matches!(self.names[*id].kind, Kind::Length(_));
        for id in (0..self.names.len()).filter(is_length) {
            counts.push(id);
            counts.extend(self.exact_length(id).iter().flat_map(Expression::names));
        }
        counts.into_iter().for_each(|id| self.names[id].is_count = true);
    }
}

impl Parser {
    fn parse(&mut self, text: &str, more_rules: &[String]) -> Parsed {
        let (mut layout, mut rules, own_lines) = (Vec::new(), Vec::new(), text.lines().count());
        for (line, number) in text.lines().chain(more_rules.iter().map(String::as_str)).zip(1..) {
            self.line = number;
            let (tokens, text) = tokens::split(line)?;
            let indent = &line[..line.len() - line.trim_start().len()];
            let written = Written { number, indent, text, tokens };
            if written.tokens.iter().any(sentences::marks_a_rule) {
                rules.push(written);
            } else if number > own_lines {
                return Err("a rule needs a comparison, or the word is".to_owned());
            } else if !written.tokens.is_empty() {
                layout.push(written);
            }
        }
        // Rules say which names are strings, the layout says where they are, and then come the
        // rest.
        rules.iter().try_for_each(|rule| self.at(rule).note_kind(rule))?;
        self.layout(&layout)?;
        rules.iter().try_for_each(|rule| self.at(rule).rule(rule))?;
        self.add_bounds_of_patterns()
    }

    fn at(&mut self, written: &Written) -> &mut Self {
        self.line = written.number;
        self
    }

    fn add_name(
        &mut self,
        text: String,
        kind: Kind,
        scope: ScopeId,
        only_in: Option<Choices>,
    ) -> Id {
        let (id, columns) = (self.format.names.len(), &mut self.format.scopes[scope].names);
        self.format.names.push(Name {
            text,
            line: self.line,
            kind,
            scope,
            column: columns.len(),
            origin: id,
            only_in,
            range: Interval::ALL,
            is_count: false,
        });
        columns.push(id);
        id
    }

    /// The name for something that follows from `origin`. It is made once.
    fn derived(&mut self, text: String, kind: Kind, scope: ScopeId, origin: Id) -> Id {
        let Format { names, scopes, .. } = &self.format;
        if let Some(&id) = scopes[scope].names.iter().find(|&&id| names[id].kind == kind) {
            return id;
        }
        let only_in = match kind {
            Kind::Total(over, _) => scopes[over].only_in.clone(),
            Kind::Index => None,
            _ => names[origin].only_in.clone(),
        };
        let id = self.add_name(text, kind, scope, only_in);
        self.format.names[id].origin = origin;
        id
    }

    fn known(&self, name: &str) -> Parsed<Id> {
        if let Some(&id) = self.ids.get(name) {
            return Ok(id);
        }
        let missing = format!("there is no {name} in the layout");
        Err(match self.ids.keys().filter(|known| known.eq_ignore_ascii_case(name)).min() {
            Some(in_other_case) => format!("{missing}, but there is {in_other_case}"),
            None => missing,
        })
    }
}
