//! Parses the rules that are sentences with `is` or `are`, and hands the others to `chains`.

use super::super::rules::{self, Condition, Relation};
use super::super::{Comparison, Expression, Id, Kind, Mistake, Pattern, Rule, Value};
use super::chains::is_comparison;
use super::tokens::{character_set, word, Token};
use super::{Parsed, Parser, Written, MOST_RULES};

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

/// Whether a dash in `text` follows a digit, or stands apart from the next, as in a range.
fn has_a_range(text: &str) -> bool {
    let code = text.split(['"', '“', '”']).step_by(2).collect::<String>();
    let parts = Vec::from_iter(code.split(['-', '−', '–']));
    let ends_in_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
    let is_range = |pair: &[&str]| {
        ends_in_digit(pair[0]) || (ends_in_digit(pair[0].trim_end()) && pair[1].starts_with(' '))
    };
    code.contains("..") || parts.windows(2).any(is_range)
}

fn choices(mut tokens: &[Token], text: &str) -> Parsed<Vec<Value>> {
    if has_a_range(text) {
        return Err("one of takes no range; list each value, or write 1 <= n <= 3".to_owned());
    }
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
    pub(super) fn note_kind(&mut self, Written { tokens, text, .. }: &Written) -> Parsed {
        let Some((names, said)) = sentence(tokens)? else { return Ok(()) };
        let kind = match said {
            [one, of, values @ ..] if one.is("one") && of.is("of") => {
                Kind::OneOf(choices(values, text)?)
            }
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
        self.note_slips(tokens);
        let Some((names, said)) = sentence(tokens)? else {
            return self.chains(tokens, text);
        };
        let names = names.iter().map(|name| self.known(name)).collect::<Parsed<Vec<_>>>()?;
        match said {
            [one, of, ..] if one.is("one") && of.is("of") => Ok(()),
            [length @ .., of, Token::Quoted(_)] if of.is("of") && !length.is_empty() => {
                let bound = |id| self.length(self.format.length_of(id), length, text);
                names.into_iter().try_for_each(bound)
            }
            _ => self.pattern(names, said, text),
        }
    }

    /// Notes what is legal, but was probably not meant.
    fn note_slips(&mut self, tokens: &[Token]) {
        let is_a_choice = tokens.windows(2).any(|two| two[0].is("one") && two[1].is("of"));
        for token in tokens.iter().filter(|_| !is_a_choice) {
            let cause = match token {
                // A web page turns 10^5 into 105 when it is copied.
                Token::Number(number @ (104..=109 | 1010..=1018)) => {
                    format!("{number} may be 10^{}, copied from a page", &number.to_string()[2..])
                }
                Token::Quoted(set) if set.contains("..") => {
                    format!("\"{set}\" is only these characters; write a range with a dash, as in \"a-z\"")
                }
                _ => continue,
            };
            self.format.notes.push(Mistake { line: self.line, cause });
        }
    }

    fn length(&mut self, length: Id, tokens: &[Token], text: &str) -> Parsed {
        if let Some(dots) = tokens.iter().position(|token| token.is("..")) {
            let bounds = [self.expression(&tokens[..dots])?, self.expression(&tokens[dots + 1..])?];
            return self.keep_between(length, bounds, text);
        }
        let (left, right) = (Expression::Name(length), self.expression(tokens)?);
        self.add_comparison(Comparison { left, relation: Relation::Equal, right }, text)
    }

    pub(super) fn keep_between(
        &mut self,
        id: Id,
        [least, greatest]: [Expression; 2],
        text: &str,
    ) -> Parsed {
        self.add_comparison(Comparison::at_most(least, Expression::Name(id)), text)?;
        self.add_comparison(Comparison::at_most(Expression::Name(id), greatest), text)
    }

    pub(super) fn add_comparison(&mut self, comparison: Comparison, text: &str) -> Parsed {
        self.add_rule(Condition::Plain(comparison), text)
    }

    pub(super) fn add_rule(&mut self, condition: Condition, text: &str) -> Parsed {
        if self.format.rules.len() == MOST_RULES {
            return Err(format!("a format may have at most {MOST_RULES} comparisons"));
        }
        let rule = Rule::new(&self.format, condition, self.line, shortened(text));
        self.format.rules.push(rule.ok_or("this compares lists of different lengths")?);
        Ok(())
    }

    fn pattern(&mut self, names: Vec<Id>, said: &[Token], text: &str) -> Parsed {
        let said = Vec::from_iter(said.iter().map(Token::shown)).join(" ").replace(" - ", "-");
        let Some((words, law)) = rules::sentences().find(|(words, _)| *words == said) else {
            let known = Vec::from_iter(rules::sentences().map(|(words, _)| words)).join(", ");
            return Err(format!("after is comes a length and of \"a-z\", one of, or: {known}"));
        };
        for names in law.groups(&self.format, names)? {
            let (scope, line, text) =
                (self.format.names[names[0]].scope, self.line, shortened(text));
            self.format.patterns.push(Pattern { names, law, words, scope, line, text });
        }
        Ok(())
    }

    pub(super) fn add_bounds_of_patterns(&mut self) -> Parsed {
        for place in 0..self.format.patterns.len() {
            let pattern = &self.format.patterns[place];
            let (bounds, text) = (pattern.law.bounds(&self.format, pattern), pattern.text.clone());
            self.line = pattern.line;
            bounds.into_iter().try_for_each(|bound| self.add_comparison(bound, &text))?;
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
