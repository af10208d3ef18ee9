//! Parses expressions.

use super::super::{Expression, Id, Kind, Operator, ROOT};
use super::tokens::{character_set, Token};
use super::{Parsed, Parser, DEEPEST};

const MOST_TOKENS: usize = 200;
const FUNCTIONS: &str = "sum, len, count, index, min and max";
const COUNT_USAGE: &str = "count takes a string and characters: count(s, \"ab\")";
const PRODUCT_USAGE: &str = "a product needs its *, as in n * (n - 1)";
/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// Whether a bracket stands just beside another value, as in `2(n - 1)` or `(n - 1)n`.
fn is_a_product(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|two| {
        matches!(
            two,
            [Token::Number(_) | Token::Sign(")"), Token::Sign("(")]
                | [Token::Sign(")"), Token::Word(_)]
        )
    })
}

impl Parser {
    /// All of `tokens`, as one expression.
    pub(super) fn expression(&mut self, tokens: &[Token]) -> Parsed<Expression> {
        if tokens.len() > MOST_TOKENS {
            return Err(format!("an expression may have at most {MOST_TOKENS} parts"));
        }
        let mut cursor = Cursor { parser: self, rest: tokens, depth: 0 };
        let expression = cursor.level(0)?;
        match (cursor.rest, &expression) {
            ([], _) => Ok(expression),
            ([Token::Number(_), ..], Expression::Number(_)) => {
                Err("write a number without spaces".into())
            }
            ([Token::Sign("(") | Token::Word(_), ..], _) if is_a_product(tokens) => {
                Err(PRODUCT_USAGE.to_owned())
            }
            ([next, ..], _) => Err(format!("did not expect {}", next.shown())),
        }
    }

    pub(super) fn string(&self, name: &str) -> Parsed<Id> {
        let id = self.known(name)?;
        let is_string = matches!(self.format.names[id].kind, Kind::Text(_));
        is_string.then_some(id).ok_or_else(|| format!("{name} is no string"))
    }

    fn number(&self, name: &str) -> Parsed<Id> {
        let id = self.known(name)?;
        match &self.format.names[id].kind {
            Kind::Text(_) => Err(format!("{name} is a string; its length is len({name})")),
            kind if kind.is_text() => Err(format!("{name} is a word, not a number")),
            _ => Ok(id),
        }
    }

    fn length_name(&self, string: &str) -> Parsed<Id> {
        Ok(self.format.length_of(self.string(string)?))
    }

    fn count_name(&mut self, string: &str, set: &str) -> Parsed<Id> {
        let of = self.string(string)?;
        let (text, kind) =
            (format!("count({string}, \"{set}\")"), Kind::Count(of, character_set(set)?));
        Ok(self.derived(text, kind, self.format.names[of].scope, of))
    }

    fn index_name(&mut self, name: &str) -> Parsed<Id> {
        let of = self.known(name)?;
        match self.format.names[of].scope {
            ROOT => Err(format!("{name} does not repeat, so it has no index")),
            scope => Ok(self.derived(format!("index({name})"), Kind::Index, scope, of)),
        }
    }

    /// A total is added up while the last of its repeating names is read, so any other comes
    /// before.
    fn total_name(&mut self, term: Expression, text: String) -> Parsed<Id> {
        let ids = term.names();
        let over = self.format.common_scope(&ids).ok_or("a sum needs lists of the same length")?;
        let names = ids.iter().map(|&id| &self.format.names[id]);
        let (repeating, others): (Vec<_>, Vec<_>) = names.partition(|name| name.scope == over);
        let last = match repeating.iter().map(|name| name.origin).max() {
            Some(last) if over != ROOT => last,
            _ => return Err(format!("{text} is over values that do not repeat")),
        };
        if let Some(late) = others.iter().find(|name| name.origin >= last) {
            return Err(format!("{text} needs {} to come before it", late.text));
        }
        Ok(self.derived(text, Kind::Total(over, term), self.format.scopes[over].parent, last))
    }
}

struct Cursor<'a> {
    parser: &'a mut Parser,
    rest: &'a [Token],
    depth: usize,
}

impl Cursor<'_> {
    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.rest.first().is_some_and(|token| token.is(sign));
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, sign: &str) -> Parsed {
        self.take(sign).then_some(()).ok_or_else(|| format!("a {sign} is missing"))
    }

    fn level(&mut self, level: usize) -> Parsed<Expression> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let mut left = self.level(level + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            left = operator.of(left, self.level(level + 1)?);
        }
        Ok(left)
    }

    /// A minus binds less tightly than a power, so -10^9 is negative.
    fn signed(&mut self) -> Parsed<Expression> {
        self.depth += 1;
        if self.depth > DEEPEST + 1 {
            return Err(format!("this is nested more than {DEEPEST} deep"));
        }
        let value = if self.take("-") {
            Operator::Subtract.of(Expression::Number(0), self.signed()?)
        } else {
            let base = self.atom()?;
            if self.take("^") {
                Operator::Power.of(base, self.signed()?)
            } else {
                base
            }
        };
        self.depth -= 1;
        Ok(value)
    }

    fn atom(&mut self) -> Parsed<Expression> {
        let (first, rest) = self.rest.split_first().ok_or("a value is missing")?;
        self.rest = rest;
        match first {
            Token::Number(number) => Ok(Expression::Number(*number)),
            Token::Word(function) if self.take("(") => {
                let value = self.call(function)?;
                self.expect(")").map(|()| value)
            }
            Token::Word(name) if self.take("[") => {
                Err(format!("write {name} alone for each of its values"))
            }
            Token::Word(name) => self.parser.number(name).map(Expression::Name),
            Token::Sign("(") => {
                let inner = self.level(0)?;
                self.expect(")").map(|()| inner)
            }
            Token::Sign("|") => {
                let inner = match rest {
                    [Token::Word(name), Token::Sign("|"), ..]
                        if self.parser.string(name).is_ok() =>
                    {
                        self.call("len")?
                    }
                    _ => Expression::Absolute(Box::new(self.level(0)?)),
                };
                self.expect("|").map(|()| inner)
            }
            other => Err(format!("did not expect {}", other.shown())),
        }
    }

    /// What stands between a function's brackets.
    fn call(&mut self, function: &str) -> Parsed<Expression> {
        let (id, tokens_used) = match (function, self.rest) {
            ("min", _) => return self.extreme(function, Operator::Min),
            ("max", _) => return self.extreme(function, Operator::Max),
            ("sum", _) => return self.sum(),
            ("len", [Token::Word(name), ..]) => (self.parser.length_name(name)?, 1),
            ("index", [Token::Word(name), ..]) => (self.parser.index_name(name)?, 1),
            ("count", [Token::Word(name), Token::Sign(","), Token::Quoted(set), ..]) => {
                (self.parser.count_name(name, set)?, 3)
            }
            ("len" | "index", _) => return Err(format!("{function} takes a name")),
            ("count", _) => return Err(COUNT_USAGE.to_owned()),
            _ if self.parser.known(function).is_ok() => return Err(PRODUCT_USAGE.to_owned()),
            _ => return Err(format!("there is no function {function}; there are {FUNCTIONS}")),
        };
        self.rest = &self.rest[tokens_used..];
        Ok(Expression::Name(id))
    }

    fn extreme(&mut self, function: &str, operator: Operator) -> Parsed<Expression> {
        let mut value = self.level(0)?;
        if !self.rest.first().is_some_and(|next| next.is(",")) {
            return Err(format!("{function} needs two or more values"));
        }
        while self.take(",") {
            value = operator.of(value, self.level(0)?);
        }
        Ok(value)
    }

    fn sum(&mut self) -> Parsed<Expression> {
        let start = self.rest;
        let term = self.level(0)?;
        let used = &start[..start.len() - self.rest.len()];
        let written: String = used.iter().map(Token::shown).collect();
        self.parser.total_name(term, format!("sum({written})")).map(Expression::Name)
    }
}
