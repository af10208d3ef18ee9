//! Parses the rules: chains of comparisons, and sentences with `is` or `are`.

use super::super::expression::Relation;
use super::super::*;
use super::tokens::{character_set, word, Token};
use super::{Parsed, Parser, Written};

const MOST_RULES: usize = 5000;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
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

fn is_comparison(token: &Token) -> bool {
    COMPARISONS.iter().any(|sign| token.is(sign))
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
        return Err(
            "one of takes either numbers or words; put numbers in quotes to mix them".into()
        );
    }
    Ok(values)
}

/// Splits at each token outside brackets for which `is_cut` holds of its place.
fn split_outside_brackets(tokens: &[Token], is_cut: impl Fn(usize) -> bool) -> Vec<&[Token]> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (place, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        if depth == 0 && is_cut(place) {
            parts.push(&tokens[start..place]);
            start = place + 1;
        }
    }
    parts.push(&tokens[start..]);
    parts
}

impl Parser {
    /// Notes the names that a rule makes strings or choices.
    pub(super) fn note_kind(&mut self, tokens: &[Token]) -> Parsed {
        let Some((names, said)) = sentence(tokens)? else { return Ok(()) };
        let kind = match said {
            [one, of, values @ ..] if one.is("one") && of.is("of") => Kind::OneOf(choices(values)?),
            [_, .., of, Token::Quoted(set)] if of.is("of") => {
                let mut letters = character_set(set)?;
                // The first is what shrinking aims for, and a space is hard to see.
                letters.sort_by_key(|&letter| {
                    (letter != b'a' || !set.contains("\\x"), letter == b' ')
                });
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
                names
                    .iter()
                    .try_for_each(|&id| self.length(self.format.length_of(id), length, text))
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

    fn add_rule(&mut self, comparison: Comparison, text: &str) -> Parsed {
        let names = comparison.names();
        let scope =
            self.format.common_scope(&names).ok_or("this compares lists of different lengths")?;
        if self.format.rules.len() == MOST_RULES {
            return Err(format!("a format may have at most {MOST_RULES} comparisons"));
        }
        self.format.rules.push(Rule {
            comparison,
            names,
            scope,
            line: self.line,
            text: shortened(text),
        });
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
        if let Some(single) = names.iter().map(name).find(|name| name.scope == ROOT) {
            return Err(format!(
                "{} does not repeat; to keep two values apart, write a != b",
                single.text
            ));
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

    fn chains(&mut self, mut tokens: &[Token], text: &str) -> Parsed {
        // A statement puts its constraints in brackets.
        let is_wrapped =
            split_outside_brackets(tokens, |place| is_comparison(&tokens[place])).len() == 1;
        if let ([Token::Sign("("), inner @ .., Token::Sign(")")], true) = (tokens, is_wrapped) {
            tokens = inner;
        }
        let starts_chain = |place: usize| {
            let is_before_number = matches!(
                tokens[place + 1..],
                [Token::Number(_), ..] | [Token::Sign("-"), Token::Number(_), ..]
            );
            tokens[place].is(",")
                && (is_before_number || matches!(tokens[..place], [.., Token::Number(_)]))
        };
        split_outside_brackets(tokens, starts_chain)
            .into_iter()
            .try_for_each(|chain| self.chain(chain, text))
    }

    fn chain(&mut self, tokens: &[Token], text: &str) -> Parsed {
        let links = split_outside_brackets(tokens, |place| is_comparison(&tokens[place]));
        let signs: Vec<_> =
            tokens.iter().filter(|token| is_comparison(token)).map(Token::shown).collect();
        if links.len() == 1 || links.len() != signs.len() + 1 {
            return Err(
                "each part needs a comparison outside brackets, and a number has no comma in it"
                    .into(),
            );
        }
        let mut groups: Vec<Vec<Expression>> = Vec::new();
        let mut named = std::collections::HashSet::new();
        for link in links {
            let parts = split_outside_brackets(link, |place| link[place].is(","));
            for part in &parts {
                if matches!(part, [Token::Word(name)] if !named.insert(name)) {
                    return Err(format!(
                        "{} is twice in one chain; give each rule a line",
                        part[0].shown()
                    ));
                }
            }
            groups
                .push(parts.into_iter().map(|part| self.expression(part)).collect::<Parsed<_>>()?);
        }
        for first in 0..signs.len() {
            // A value that some choices of an `either` lack must not break the chain there.
            let mut sign = signs[first].clone();
            for last in first + 1..groups.len() {
                self.compare(&groups[first], &sign, &groups[last], text)?;
                let mut names = groups[last].iter().flat_map(Expression::names);
                let may_be_missing = names.any(|id| self.format.names[id].only_in.is_some());
                match signs.get(last) {
                    Some(next) if may_be_missing && next[..1] == sign[..1] && next != "!=" => {
                        sign = sign.min(next.clone())
                    }
                    _ => break,
                }
            }
        }
        Ok(())
    }

    fn compare(
        &mut self,
        lefts: &[Expression],
        sign: &str,
        rights: &[Expression],
        text: &str,
    ) -> Parsed {
        let relation = match sign {
            "<" | ">" => Relation::Less,
            "<=" | ">=" => Relation::AtMost,
            "==" => Relation::Equal,
            _ => Relation::Unequal,
        };
        let (lefts, rights) = if sign.starts_with('>') { (rights, lefts) } else { (lefts, rights) };
        for (left, right) in
            lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)))
        {
            self.add_rule(Comparison { left: left.clone(), relation, right: right.clone() }, text)?;
        }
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
