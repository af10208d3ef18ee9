//! Parses the lines that say where the values stand.

use super::super::{
    Choices, Expression, Format, Id, Item, Kind, Line, Mistake, Name, Repeat, Scope, ScopeId, ROOT,
};
use super::tokens::{word, Token};
use super::{Parsed, Parser, Written, DEEPEST};

const UNEVEN: &str = "the indentation is uneven";

impl Parser {
    pub(super) fn layout(&mut self, lines: &[Written]) -> Parsed {
        self.line = 1;
        if lines.is_empty() {
            return Err("there is no layout: no line says where the values stand".to_owned());
        }
        self.format.layout = self.block(lines, ROOT, 0)?;
        Ok(())
    }

    /// Lines that are all indented as the first is, each with any that are deeper below it.
    fn block(&mut self, mut lines: &[Written], scope: ScopeId, depth: usize) -> Parsed<Vec<Line>> {
        let (indent, mut block) = (lines[0].indent, Vec::new());
        while let Some((head, rest)) = lines.split_first() {
            self.line = head.number;
            if head.indent != indent {
                return Err(format!("{UNEVEN}: no line above starts just here"));
            } else if depth > DEEPEST {
                return Err(format!("this is nested more than {DEEPEST} deep"));
            }
            let is_deeper =
                |line: &&Written| line.indent.starts_with(indent) && line.indent != indent;
            let (body, after) = rest.split_at(rest.iter().take_while(is_deeper).count());
            block.push(match &head.tokens[..] {
                [count @ .., last] if last.is("times") && !count.is_empty() => {
                    let is_last = scope == ROOT && after.is_empty();
                    let count = self.times(count, scope, is_last)?;
                    let inner = self.scope(scope, count, None);
                    let first_name = self.format.names.len();
                    let body = self.block(below("times", body)?, inner, depth + 1)?;
                    let names = (first_name..self.format.names.len()).collect();
                    Line::Times(Repeat { scope: inner, names }, body)
                }
                [only] if only.is("either") => self.either(below("either", body)?, scope)?,
                _ if !body.is_empty() => {
                    self.line = body[0].number;
                    return Err(format!("{UNEVEN}: only times and either have lines below them"));
                }
                tokens => Line::Items(self.items(tokens, scope, None)?),
            });
            lines = after;
        }
        Ok(block)
    }

    fn times(&mut self, tokens: &[Token], scope: ScopeId, is_last: bool) -> Parsed<Expression> {
        let Some(dots) = tokens.iter().position(|token| token.is("..")) else {
            return self.count(tokens, scope, None);
        };
        if !is_last {
            return Err("lines that run to the end of the input must be outermost, and last".into());
        }
        let least = self.count(&tokens[..dots], scope, None)?;
        let greatest = self.count(&tokens[dots + 1..], scope, None)?;
        let id = self.add_name("the number of repetitions".into(), Kind::Repetitions, ROOT, None);
        let written: String = tokens.iter().map(Token::shown).collect();
        self.keep_between(id, [least, greatest], &format!("{written} times"))?;
        Ok(Expression::Name(id))
    }

    fn count(
        &mut self,
        tokens: &[Token],
        scope: ScopeId,
        choice: Option<&Choices>,
    ) -> Parsed<Expression> {
        let count =
            self.expression(tokens).map_err(|cause| match cause.starts_with("there is no") {
                true => format!("{cause} before this count"),
                false => cause,
            })?;
        for name in count.names().into_iter().map(|id| &self.format.names[id]) {
            let Name { text, only_in, .. } = name;
            let is_in_this_choice = Choices::cover(only_in.as_ref(), choice);
            if matches!(name.kind, Kind::Total(..)) {
                return Err("a count cannot use a sum".to_owned());
            } else if !is_in_this_choice || !self.format.encloses(name.scope, scope) {
                return Err(format!("{text} has no single value here, so it cannot be a count"));
            }
        }
        Ok(count)
    }

    /// The scope for `count` rows, which is a neighbour's if that has as many.
    fn scope(&mut self, parent: ScopeId, count: Expression, choice: Option<&Choices>) -> ScopeId {
        let scopes = &mut self.format.scopes;
        let either = |choices: Option<&Choices>| choices.map(|choices| choices.either);
        let is_alike = |&child: &ScopeId| {
            scopes[child].count == count && either(scopes[child].only_in.as_ref()) == either(choice)
        };
        if let Some(alike) = scopes[parent].children.iter().copied().find(is_alike) {
            add_choice(&mut scopes[alike].only_in, choice);
            return alike;
        }
        let (names, children, new) = (Vec::new(), Vec::new(), scopes.len());
        scopes.push(Scope { parent, count, only_in: choice.cloned(), names, children });
        scopes[parent].children.push(new);
        new
    }

    fn either(&mut self, lines: &[Written], scope: ScopeId) -> Parsed<Line> {
        let either = self.add_name("either".to_owned(), Kind::Choice(lines.len()), scope, None);
        let mut options: Vec<Vec<Item>> = Vec::new();
        for (place, line) in lines.iter().enumerate() {
            self.line = line.number;
            let repeats = line.tokens.last().is_some_and(|last| last.is("times"));
            if repeats || line.indent != lines[0].indent {
                return Err("the choices of an either are single lines, evenly indented".to_owned());
            }
            let choice = Choices { either, lines: vec![place] };
            let items = self.items(&line.tokens, scope, Some(&choice))?;
            let is_new = |own| {
                options.iter().all(|other| !matches!(&other[0], Item::Constant(its) if its == own))
            };
            if !matches!(&items[0], Item::Constant(own) if is_new(own)) {
                return Err("each choice of an either starts with a constant of its own".to_owned());
            }
            options.push(items);
        }
        Ok(Line::Either(either, options))
    }

    fn items(
        &mut self,
        mut tokens: &[Token],
        scope: ScopeId,
        choice: Option<&Choices>,
    ) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while !tokens.is_empty() {
            let (item, length) = match tokens {
                [Token::Sign("-"), Token::Number(number), ..] => {
                    (Item::Constant((-number).to_string().into()), 2)
                }
                [Token::Number(number), ..] => (Item::Constant(number.to_string().into()), 1),
                [Token::Quoted(text), ..] => (Item::Constant(word(text)?), 1),
                [Token::Word(name), Token::Sign("["), rest @ ..] => {
                    let end =
                        rest.iter().position(|token| token.is("]")).ok_or("a ] is missing")?;
                    let count = self.count(&rest[..end], scope, choice)?;
                    let list = self.scope(scope, count, choice);
                    let id = self.declare(name, list, choice)?;
                    (Item::List(Repeat { scope: list, names: vec![id] }, id), end + 3)
                }
                [Token::Word(name), ..] => (Item::Value(self.declare(name, scope, choice)?), 1),
                [Token::Sign("["), ..] => {
                    return Err("for a matrix, put a list below n times".into())
                }
                _ => return Err(format!("did not expect {} in the layout", tokens[0].shown())),
            };
            items.push(item);
            tokens = &tokens[length..];
        }
        Ok(items)
    }

    /// A name may come again only in another choice of the same `either`.
    fn declare(&mut self, text: &str, scope: ScopeId, choice: Option<&Choices>) -> Parsed<Id> {
        let Some(&id) = self.ids.get(text) else {
            let kind = self.kinds.get(text).cloned().unwrap_or(Kind::Integer);
            let is_string = matches!(kind, Kind::Text(_));
            let id = self.add_name(text.to_owned(), kind, scope, choice.cloned());
            self.ids.insert(text.to_owned(), id);
            if is_string {
                self.derived(format!("len({text})"), Kind::Length(id), scope, id);
            }
            return Ok(id);
        };
        let name = &self.format.names[id];
        let in_other_choice = name.only_in.as_ref().zip(choice).is_some_and(|(its, this)| {
            its.either == this.either && !its.lines.contains(&this.lines[0])
        });
        if !in_other_choice || name.scope != scope {
            return Err(format!("{text} is in the layout twice"));
        }
        for same in self.format.measures(id).chain([id]).collect::<Vec<_>>() {
            add_choice(&mut self.format.names[same].only_in, choice);
        }
        Ok(id)
    }
}

fn below<'a, 'b>(keyword: &str, body: &'a [Written<'b>]) -> Parsed<&'a [Written<'b>]> {
    if body.is_empty() {
        return Err(format!("{keyword} needs indented lines below it"));
    }
    Ok(body)
}

fn add_choice(choices: &mut Option<Choices>, more: Option<&Choices>) {
    if let (Some(choices), Some(more)) = (choices, more) {
        choices.lines.extend(&more.lines);
    }
}

impl Format {
    /// Refuses a string whose end could not be told.
    pub(super) fn check_strings(&self, lines: &[Line]) -> Result<(), Mistake> {
        let check = |items: &Vec<Item>| {
            let is_last = |place| place + 1 == items.len();
            let misplaced = items.iter().enumerate().find_map(|(place, item)| match item {
                Item::Value(id) if !is_last(place) && self.ends_its_line(*id) => Some(*id),
                Item::List(_, id) if self.ends_its_line(*id) => Some(*id),
                _ => None,
            });
            let Some(name) = misplaced.map(|id| &self.names[id]) else { return Ok(()) };
            let cause =
                format!("{} may hold a space or be empty, so it must end its line", name.text);
            Err(Mistake { line: name.line, cause })
        };
        lines.iter().try_for_each(|line| match line {
            Line::Items(items) => check(items),
            Line::Either(_, options) => options.iter().try_for_each(check),
            Line::Times(_, body) => self.check_strings(body),
        })
    }
}
