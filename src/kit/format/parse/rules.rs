//! Parses the rules that are sentences with `is` or `are`, and hands the others to `chains`.

use super::super::expression::Relation;
use super::super::*;
use super::chains::is_comparison;
use super::tokens::{character_set, word, Token};
use super::{Parsed, Parser, Written};

const MOST_RULES: usize = 5000;
const SHAPES: [(&str, Shape); 8] = [
    ("increasing", Shape::Ordered { rises: true, is_strict: true }),
    ("decreasing", Shape::Ordered { rises: false, is_strict: true }),
    ("non - decreasing", Shape::Ordered { rises: true, is_strict: false }),
    ("non - increasing", Shape::Ordered { rises: false, is_strict: false }),
    ("distinct", Shape::Distinct),
    ("a tree", Shape::Graph(Graph::Tree)),
    ("a simple graph", Shape::Graph(Graph::Simple)),
    ("a connected graph", Shape::Graph(Graph::Connected)),
];

pub fn marks_a_rule(token: &Token) -> bool {
    is_comparison(token) || is_verb(token)
}

fn is_verb(token: &Token) -> bool {
    token.is("is") || token.is("are")
}

/// The names before `is` or `are`, and what comes after it.
fn sentence(tokens: &[Token]) -> Parsed<Option<(Vec<&str>, &[Token])>> {
    let Some(verb) = tokens.iter().position(is_verb) else { return Ok(None) };
    let names = tokens[..verb].iter().filter(|token| !token.is(",")).map(|token| match token {
        Token::Word(name) => Some(name.as_str()),
        _ => None,
    });
    let names = names.collect::<Option<Vec<_>>>().filter(|names| !names.is_empty());
    Ok(Some((names.ok_or("only names can come before is or are")?, &tokens[verb + 1..])))
}

fn choices(mut tokens: &[Token]) -> Parsed<Vec<Value>> {
    let mut values = Vec::new();
    while !tokens.is_empty() {
        let (value, length) = match tokens {
            [Token::Sign(","), ..] => (None, 1),
            [Token::Sign("-"), Token::Number(number), ..] => (Some(Value::Number(-number)), 2),
            [Token::Number(number), ..] => (Some(Value::Number(*number)), 1),
            [Token::Quoted(text), ..] => (Some(Value::Text(word(text)?.into())), 1),
            _ => return Err("one of takes plain numbers, or words in quotes".to_owned()),
        };
        values.extend(value);
        tokens = &tokens[length..];
    }
    let numbers = values.iter().filter_map(Value::number).count();
    if values.is_empty() || (numbers != 0 && numbers != values.len()) {
        let cause = "one of takes either numbers or words; put numbers in quotes to mix them";
        return Err(cause.to_owned());
    }
    Ok(values)
}

impl Parser {
    /// Notes the names that a rule makes strings or choices.
    pub(super) fn note_kind(&mut self, tokens: &[Token]) -> Parsed {
        let Some((names, said)) = sentence(tokens)? else { return Ok(()) };
        let kind = match said {
            [one, of, values @ ..] if one.is("one") && of.is("of") => Kind::OneOf(choices(values)?),
            [_, .., of, Token::Quoted(set)] if of.is("of") => {
                let mut letters = character_set(set)?;
                // Shrinking aims for the first. Among codes `a` reads best, and a space worst.
                let is_best = |letter| letter == b'a' && set.contains("\\x");
                letters.sort_by_key(|&letter| (!is_best(letter), letter == b' '));
                Kind::Text(letters)
            }
            _ => return Ok(()),
        };
        for name in names {
            // A second such rule, as from `--rule`, narrows the first.
            let narrowed = match (self.kinds.remove(name), kind.clone()) {
                (None, kind) => Some(kind),
                (Some(Kind::Text(old)), Kind::Text(new)) => common(old, &new).map(Kind::Text),
                (Some(Kind::OneOf(old)), Kind::OneOf(new)) => common(old, &new).map(Kind::OneOf),
                _ => None,
            };
            let cause = || format!("no input can meet this and the earlier rule about {name}");
            self.kinds.insert(name.to_owned(), narrowed.ok_or_else(cause)?);
        }
        Ok(())
    }

    pub(super) fn rule(&mut self, written: &Written) -> Parsed {
        let Written { tokens, text, .. } = written;
        let Some((names, said)) = sentence(tokens)? else {
            self.note_lost_powers(tokens);
            return self.chains(tokens, text);
        };
        let names = names.iter().map(|name| self.known(name)).collect::<Parsed<Vec<_>>>()?;
        match said {
            [one, of, ..] if one.is("one") && of.is("of") => Ok(()),
            [length @ .., of, Token::Quoted(_)] if of.is("of") && !length.is_empty() => {
                self.note_lost_powers(length);
                let bound = |id| self.length(self.format.length_of(id), length, text);
                names.into_iter().try_for_each(bound)
            }
            _ => self.pattern(names, said, text),
        }
    }

    /// A web page turns 10^5 into 105 when it is copied.
    fn note_lost_powers(&mut self, tokens: &[Token]) {
        for token in tokens {
            if let Token::Number(number @ (104..=109 | 1018)) = token {
                let cause =
                    format!("{number} may be 10^{}, copied from a page", &number.to_string()[2..]);
                self.format.notes.push(Mistake { line: self.line, cause });
            }
        }
    }

    fn length(&mut self, length: Id, tokens: &[Token], text: &str) -> Parsed {
        if let Some(dots) = tokens.iter().position(|token| token.is("..")) {
            let bounds = [self.expression(&tokens[..dots])?, self.expression(&tokens[dots + 1..])?];
            return self.keep_between(length, bounds, text);
        }
        let (left, right) = (Expression::Name(length), self.expression(tokens)?);
        self.add_rule(Comparison { left, relation: Relation::Equal, right }, text)
    }

    pub(super) fn keep_between(
        &mut self,
        id: Id,
        [least, greatest]: [Expression; 2],
        text: &str,
    ) -> Parsed {
        self.add_rule(Comparison::at_most(least, Expression::Name(id)), text)?;
        self.add_rule(Comparison::at_most(Expression::Name(id), greatest), text)
    }

    pub(super) fn add_rule(&mut self, comparison: Comparison, text: &str) -> Parsed {
        let names = comparison.names();
        let scope =
            self.format.common_scope(&names).ok_or("this compares lists of different lengths")?;
        if self.format.rules.len() == MOST_RULES {
            return Err(format!("a format may have at most {MOST_RULES} comparisons"));
        }
        let (line, text) = (self.line, shortened(text));
        self.format.rules.push(Rule { comparison, names, scope, line, text });
        Ok(())
    }

    fn pattern(&mut self, names: Vec<Id>, said: &[Token], text: &str) -> Parsed {
        let said = said.iter().map(Token::shown).collect::<Vec<_>>().join(" ");
        let Some(&(_, shape)) = SHAPES.iter().find(|(words, _)| *words == said) else {
            let known = SHAPES.map(|(words, _)| words.replace(" - ", "-")).join(", ");
            return Err(format!("after is comes a length and of \"a-z\", one of, or: {known}"));
        };
        let name = |id: &Id| &self.format.names[*id];
        let scope = name(&names[0]).scope;
        if let Some(Name { text, .. }) = names.iter().map(name).find(|name| name.scope == ROOT) {
            return Err(format!("{text} does not repeat; to keep two values apart, write a != b"));
        } else if names.iter().any(|id| name(id).scope != scope) {
            return Err("these names do not repeat together".to_owned());
        }
        let is_edge = |ends: &[Id]| {
            matches!(ends, [u, v] if u != v) && ends.iter().all(|id| name(id).kind == Kind::Integer)
        };
        let groups = match shape {
            Shape::Graph(_) if !is_edge(&names) => return Err("an edge is two integers".to_owned()),
            Shape::Ordered { .. } => names.iter().map(|&id| vec![id]).collect(),
            _ => vec![names],
        };
        let pattern =
            |names| Pattern { names, shape, scope, line: self.line, text: shortened(text) };
        self.format.patterns.extend(groups.into_iter().map(pattern));
        Ok(())
    }
}

fn common<T: PartialEq>(mut old: Vec<T>, new: &[T]) -> Option<Vec<T>> {
    old.retain(|item| new.contains(item));
    Some(old).filter(|both| !both.is_empty())
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
