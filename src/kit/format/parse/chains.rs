//! Parses chains of comparisons, such as `1 <= l, r <= n, 1 <= m <= 9`.

use super::super::expression::{Comparison, Expression, Relation};
use super::tokens::Token;
use super::{Parsed, Parser};
use std::collections::HashSet;

/// A sign of comparison. `>` is `<` with its sides swapped.
#[derive(Clone, Copy)]
struct Sign {
    relation: Relation,
    is_swapped: bool,
}

impl Sign {
    fn of(token: &Token) -> Option<Self> {
        let (relation, is_swapped) = match token {
            Token::Sign("<") => (Relation::Less, false),
            Token::Sign(">") => (Relation::Less, true),
            Token::Sign("<=") => (Relation::AtMost, false),
            Token::Sign(">=") => (Relation::AtMost, true),
            Token::Sign("==") => (Relation::Equal, false),
            Token::Sign("!=") => (Relation::Unequal, false),
            _ => return None,
        };
        Some(Self { relation, is_swapped })
    }

    /// What `a self b next c` says of a and c, if both signs are of one kind and direction.
    fn followed_by(self, next: Self) -> Option<Self> {
        use Relation::*;
        let relation = match (self.relation, next.relation) {
            (Equal, Equal) => Equal,
            (AtMost, AtMost) => AtMost,
            (Less | AtMost, Less | AtMost) => Less,
            _ => return None,
        };
        (self.is_swapped == next.is_swapped).then_some(Self { relation, ..self })
    }
}

pub fn is_comparison(token: &Token) -> bool {
    Sign::of(token).is_some()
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

/// What stands between the signs of a chain.
fn links(tokens: &[Token]) -> Vec<&[Token]> {
    split_outside_brackets(tokens, |place| is_comparison(&tokens[place]))
}

/// A comma beside a number separates two chains. Any other lists values within one.
fn separates_chains(tokens: &[Token], place: usize) -> bool {
    use Token::{Number, Sign};
    let is_after_number = matches!(tokens[..place], [.., Number(_)]);
    let is_before_number =
        matches!(tokens[place + 1..], [Number(_), ..] | [Sign("-"), Number(_), ..]);
    tokens[place].is(",") && (is_after_number || is_before_number)
}

impl Parser {
    pub(super) fn chains(&mut self, tokens: &[Token], text: &str) -> Parsed {
        // A statement puts its constraints in brackets.
        let tokens = match tokens {
            [Token::Sign("("), inner @ .., Token::Sign(")")] if links(tokens).len() == 1 => inner,
            _ => tokens,
        };
        let chains = split_outside_brackets(tokens, |place| separates_chains(tokens, place));
        chains.into_iter().try_for_each(|chain| self.chain(chain, text))
    }

    fn chain(&mut self, tokens: &[Token], text: &str) -> Parsed {
        let signs: Vec<_> = tokens.iter().filter_map(Sign::of).collect();
        let links = links(tokens);
        if signs.is_empty() || links.len() != signs.len() + 1 {
            let cause =
                "each part needs a comparison outside brackets, and a number has no comma in it";
            return Err(cause.to_owned());
        }
        let groups = self.groups(&links)?;
        for (first, mut sign) in signs.iter().copied().enumerate() {
            for last in first + 1..groups.len() {
                self.compare(&groups[first], sign, &groups[last], text)?;
                // A value that some choices of an `either` lack must not break the chain there.
                let names: Vec<_> = groups[last].iter().flat_map(Expression::names).collect();
                match signs.get(last).and_then(|&next| sign.followed_by(next)) {
                    Some(further) if self.format.may_be_missing(&names) => sign = further,
                    _ => break,
                }
            }
        }
        Ok(())
    }

    /// The expressions that commas separate in each link.
    fn groups(&mut self, links: &[&[Token]]) -> Parsed<Vec<Vec<Expression>>> {
        let (mut groups, mut named) = (Vec::new(), HashSet::new());
        for link in links {
            let parts = split_outside_brackets(link, |place| link[place].is(","));
            for part in &parts {
                let [Token::Word(name)] = part else { continue };
                if !named.insert(name) {
                    return Err(format!("{name} is twice in one chain; give each rule a line"));
                }
            }
            let group: Parsed<_> = parts.into_iter().map(|part| self.expression(part)).collect();
            groups.push(group?);
        }
        Ok(groups)
    }

    /// Adds a rule for each pair of a value on the left and one on the right.
    fn compare(
        &mut self,
        lefts: &[Expression],
        sign: Sign,
        rights: &[Expression],
        text: &str,
    ) -> Parsed {
        let (lefts, rights) = if sign.is_swapped { (rights, lefts) } else { (lefts, rights) };
        for left in lefts {
            for right in rights {
                let (left, right) = (left.clone(), right.clone());
                self.add_rule(Comparison { left, relation: sign.relation, right }, text)?;
            }
        }
        Ok(())
    }
}
