//! Parses chains of comparisons, such as `1 <= l, r <= n, 1 <= m <= 9` and `x < 0 or y < 0`.

use super::super::rules::{Alternatives, Comparison, Condition, Relation};
use super::super::Expression;
use super::tokens::Token;
use super::{Parsed, Parser, MOST_RULES};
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

    /// A comparison for each pair of a value on the left and one on the right.
    fn between(self, lefts: &[Expression], rights: &[Expression]) -> Vec<Comparison> {
        let (lefts, rights) = if self.is_swapped { (rights, lefts) } else { (lefts, rights) };
        let pairs =
            lefts.iter().flat_map(|left| rights.iter().map(|right| (left.clone(), right.clone())));
        pairs.map(|(left, right)| Comparison { left, relation: self.relation, right }).collect()
    }

    /// What `a self b next c` says of a and c, if both signs are of one kind and direction.
    fn followed_by(self, next: Self) -> Option<Self> {
        use Relation::{AtMost, Equal, Less};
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
fn split_outside_brackets(
    tokens: &[Token],
    mut is_cut: impl FnMut(usize) -> bool,
) -> Vec<&[Token]> {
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

/// The chains that `or` separates. That is a keyword only just after a value, where no name can
/// stand, so it is still free as a name.
fn alternatives(tokens: &[Token]) -> Vec<&[Token]> {
    let mut is_after_value = false;
    let is_keyword = Vec::from_iter(tokens.iter().map(|token| {
        let is_keyword = is_after_value && token.is("or");
        is_after_value = match token {
            // A bar after a value closes, and any other opens.
            Token::Sign("|") => is_after_value,
            Token::Sign(sign) => *sign == ")",
            _ => !is_keyword,
        };
        is_keyword
    }));
    split_outside_brackets(tokens, |place| is_keyword[place]).into_iter().map(unbracketed).collect()
}

/// A statement puts its constraints in brackets.
fn unbracketed(tokens: &[Token]) -> &[Token] {
    let is_one_bracket = split_outside_brackets(tokens, |_| true).len() == 2;
    match tokens {
        [Token::Sign("("), inner @ .., Token::Sign(")")] if is_one_bracket => inner,
        _ => tokens,
    }
}

impl Parser {
    pub(super) fn chains(&mut self, tokens: &[Token], text: &str) -> Parsed {
        let (tokens, mut start) = (unbracketed(tokens), 0);
        let parts = split_outside_brackets(tokens, |place| {
            let is_cut = tokens[place].is(",")
                && self.separates(&tokens[start..place], &tokens[place + 1..]);
            start = if is_cut { place + 1 } else { start };
            is_cut
        });
        for part in parts {
            let chains = alternatives(part).into_iter().map(|chain| self.chain(chain));
            let mut chains = chains.collect::<Parsed<Vec<_>>>()?;
            if chains.len() > 1 {
                self.add_rule(Condition::Or(Alternatives(chains)), text)?;
            } else {
                chains
                    .remove(0)
                    .into_iter()
                    .try_for_each(|each| self.add_comparison(each, text))?;
            }
        }
        Ok(())
    }

    /// Whether a comma between these starts a new chain. Otherwise it lists values within one.
    fn separates(&self, before: &[Token], after: &[Token]) -> bool {
        use Token::{Number, Sign as Mark, Word};
        if matches!(before, [.., Number(_)])
            || matches!(after, [Number(_), ..] | [Mark("-"), Number(_), ..])
        {
            return true;
        }
        let before = alternatives(before).pop().unwrap_or(before);
        let signs = Vec::from_iter(before.iter().filter_map(Sign::of));
        let (Some(last_sign), Some(next_sign)) = (signs.last(), after.iter().find_map(Sign::of))
        else {
            return false;
        };
        let is_end = |token: &Token| token.is(",") || is_comparison(token);
        let next_value = split_outside_brackets(after, |place| is_end(&after[place]))[0];
        let is_list_like = match next_value {
            [Word(_)] => true,
            [Word(function), Mark("("), _, Mark(")")] => function == "len",
            [Mark("|"), Word(name), Mark("|")] => {
                self.string(name).is_ok() || matches!(before, [.., Mark("|")])
            }
            _ => false,
        };
        let goes_on = last_sign.followed_by(next_sign).is_some();
        // `1 <= x` still lacks its upper bound, and `1 <= x <= n` lacks nothing.
        let is_unfinished = signs.len() == 1 && matches!(before, [Number(_) | Mark("-"), ..]);
        match is_list_like {
            true => !goes_on && signs.len() > 1,
            false => !(goes_on && is_unfinished),
        }
    }

    fn chain(&mut self, tokens: &[Token]) -> Parsed<Vec<Comparison>> {
        let signs: Vec<_> = tokens.iter().filter_map(Sign::of).collect();
        let links = links(tokens);
        if signs.is_empty() || links.len() != signs.len() + 1 {
            let cause =
                "each part needs a comparison outside brackets, and a number has no comma in it";
            return Err(cause.to_owned());
        }
        let (groups, mut comparisons) = (self.groups(&links)?, Vec::new());
        for (first, mut sign) in signs.iter().copied().enumerate() {
            for last in first + 1..groups.len() {
                if comparisons.len() + groups[first].len() * groups[last].len() > MOST_RULES {
                    return Err(format!("a format may have at most {MOST_RULES} comparisons"));
                }
                comparisons.extend(sign.between(&groups[first], &groups[last]));
                // A value that some choices of an `either` lack must not break the chain there.
                let names: Vec<_> = groups[last].iter().flat_map(Expression::names).collect();
                match signs.get(last).and_then(|&next| sign.followed_by(next)) {
                    Some(further) if self.format.may_be_missing(&names) => sign = further,
                    _ => break,
                }
            }
        }
        Ok(comparisons)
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
}
