//! The kinds of rule, each in a file with all that is known of it.
//!
//! A [`Rule`] is arithmetic, and holds in each row on its own. A [`Pattern`] is a sentence such as
//! `a is distinct`, and its [`Law`] says how to check it, build it and mend it.

mod alternatives;
mod balanced;
mod comparison;
mod distinct;
mod draft;
pub mod graph;
mod order;
mod permutation;
pub mod total;

pub use alternatives::Alternatives;
pub use comparison::{Comparison, Relation};
pub use draft::{Arrangement, Draft, Numbering, Sequence, Spelling, Tree};

use super::{
    Expression, Format, Id, Interval, Name, Operator, Ranges, ScopeId, Table, Value, Values, ROOT,
};

/// Arithmetic that must hold in each row of `scope` where all its names have a value.
pub struct Rule {
    pub condition: Condition,
    pub names: Vec<Id>,
    pub scope: ScopeId,
    pub line: usize,
    /// As it was written, with the rest of its chain.
    pub text: String,
}

pub enum Condition {
    Plain(Comparison),
    Or(Alternatives),
}

impl Rule {
    /// `None` if no row has all of its names.
    pub fn new(format: &Format, condition: Condition, line: usize, text: String) -> Option<Self> {
        let mut names = match &condition {
            Condition::Plain(comparison) => comparison.names(),
            Condition::Or(alternatives) => alternatives.names(),
        };
        names.sort_unstable();
        names.dedup();
        Some(Self { condition, scope: format.common_scope(&names)?, names, line, text })
    }

    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.condition {
            Condition::Plain(comparison) => Some(comparison),
            Condition::Or(_) => None,
        }
    }

    /// Every name must have a value.
    pub fn holds(&self, known: &[Option<i128>]) -> bool {
        match &self.condition {
            Condition::Plain(comparison) => comparison.holds(known),
            Condition::Or(alternatives) => alternatives.holds(known),
        }
    }

    pub fn surely_holds(&self, ranges: &[Interval]) -> bool {
        match &self.condition {
            Condition::Plain(comparison) => comparison.surely_holds(ranges),
            Condition::Or(alternatives) => alternatives.surely_holds(ranges),
        }
    }

    /// Narrows its names, and tells whether it can still hold.
    pub fn narrow(&self, ranges: &mut Ranges) -> bool {
        self.narrow_sides(ranges, |_| true)
    }

    /// The same, for only the sides of a comparison that are open.
    pub fn narrow_sides(&self, ranges: &mut Ranges, is_open: fn(&Expression) -> bool) -> bool {
        match &self.condition {
            Condition::Plain(comparison) => comparison.narrow(ranges, is_open),
            Condition::Or(alternatives) => alternatives.narrow(ranges, is_open),
        }
    }
}

pub struct Pattern {
    pub names: Vec<Id>,
    pub law: &'static dyn Law,
    /// What follows `is`.
    pub words: &'static str,
    pub scope: ScopeId,
    pub line: usize,
    /// As it was written.
    pub text: String,
}

impl Pattern {
    /// Puts its names' values in a row into `tuple`, and tells whether none is missing.
    pub fn load(&self, values: &Values, row: usize, tuple: &mut Vec<Value>) -> bool {
        tuple.clear();
        tuple.extend(self.names.iter().filter_map(|&id| values.get(id, row)));
        tuple.len() == self.names.len()
    }

    fn count(&self, format: &Format) -> Expression {
        format.scopes[self.scope].count.clone()
    }
}

/// The words that may follow `is`, and the law that they name.
type Sentence = (&'static str, &'static dyn Law);

pub fn sentences() -> impl Iterator<Item = Sentence> {
    let kinds = [order::WORDS, distinct::WORDS, permutation::WORDS, graph::WORDS, balanced::WORDS];
    kinds.into_iter().flatten().copied()
}

/// A kind of pattern. Each overrides only what applies to it.
pub trait Law {
    /// The groups of these names that each get a pattern, or why it cannot be said of them.
    fn groups(&self, format: &Format, names: Vec<Id>) -> Result<Vec<Vec<Id>>, String>;

    /// Comparisons that are part of its meaning. They are added after all that were written.
    fn bounds(&self, _: &Format, _: &Pattern) -> Vec<Comparison> {
        Vec::new()
    }

    /// What checks the rows of one table.
    fn tracker(&self, _: &Format, _: &Pattern, _: Outside) -> Option<Box<dyn Tracker>> {
        None
    }

    /// What is wrong with a string on its own.
    fn flaw(&self, _text: &[u8]) -> Option<&'static str> {
        None
    }

    /// What it implies for the counts and lengths, so that they can be settled first.
    fn counts_allowed(&self, _: &Format, _: &Pattern) -> Vec<Comparison>;

    /// Whether no two rows can have the same values.
    fn keeps_apart(&self) -> bool {
        false
    }

    /// Whether its rows are edges, which a shrinker can contract.
    fn is_graph(&self) -> bool {
        false
    }

    /// Of the patterns of one column, only the earliest builds it.
    fn precedence(&self) -> Precedence {
        Precedence::Last
    }

    /// Fills whole columns of integers so that they meet it.
    fn build(&self, _: &Pattern, _: &mut dyn Draft) {}

    /// The characters that it is about.
    fn named_letters(&self) -> &'static [u8] {
        &[]
    }

    /// Changes a string that has just been spelled so that it meets it.
    fn respell(&self, _text: &mut [u8], _: &mut Spelling) {}

    /// Makes a table meet it again after an edit, if there is a plain way to.
    fn mend(&self, _: &Format, _: &Pattern, _: &mut Values, _: Table) {}
}

/// Patterns come earlier, the harder they are to meet without being built.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    First,
    Second,
    Last,
}

/// What is known of a table before its first row.
#[derive(Clone, Copy)]
pub struct Outside<'a> {
    pub known: &'a [Option<i128>],
    /// How many rows the generator is about to make. `None` when an input is read.
    pub rows: Option<usize>,
}

/// Follows a pattern through a table, row by row.
pub trait Tracker {
    /// What is wrong with a next row that has these values.
    fn objection(&mut self, tuple: &[Value]) -> Option<&'static str>;

    fn add(&mut self, tuple: &[Value]);

    /// What is wrong once all the rows have come.
    fn final_objection(&self) -> Option<String> {
        None
    }

    /// For a pattern of one number: the part of its `whole` range that is left for the next row.
    fn room(&mut self, whole: Interval) -> Interval {
        whole
    }
}

/// Whether some pattern lets no value of this name come twice.
fn is_kept_apart(format: &Format, id: Id) -> bool {
    format.patterns.iter().any(|pattern| pattern.names == [id] && pattern.law.keeps_apart())
}

/// Refuses names that are not columns of one table.
fn must_repeat_together(format: &Format, names: &[Id]) -> Result<(), String> {
    let names = || names.iter().map(|&id| &format.names[id]);
    if let Some(Name { text, .. }) = names().find(|name| name.scope == ROOT) {
        return Err(format!("{text} does not repeat; to keep two values apart, write a != b"));
    } else if names().zip(names().skip(1)).any(|(a, b)| a.scope != b.scope) {
        return Err("these names do not repeat together".to_owned());
    }
    Ok(())
}

fn each_alone(names: Vec<Id>) -> Vec<Vec<Id>> {
    names.into_iter().map(|id| vec![id]).collect()
}

/// The least and the greatest that a name may be, in terms of the names outside its scope.
fn ends(format: &Format, id: Id) -> [Expression; 2] {
    /// How far a bound is followed along a chain, such as from `u` in `u < v <= n`.
    const MOST_LINKS: usize = 2;
    [Operator::Max, Operator::Min].map(|tighter| end(format, id, tighter, MOST_LINKS))
}

/// The lower end if the `tighter` of two bounds is their maximum, and else the upper.
fn end(format: &Format, id: Id, tighter: Operator, links: usize) -> Expression {
    let (Name { range, scope, .. }, is_lower) = (&format.names[id], tighter == Operator::Max);
    let is_outside = |other: &Id| {
        format.names[*other].scope != *scope && format.encloses(format.names[*other].scope, *scope)
    };
    let bounds = format.comparisons().filter_map(|comparison| {
        let (limit, other_side) = match is_lower {
            true => (comparison.floor_under(id)?, &comparison.left),
            false => (comparison.cap_on(id)?, &comparison.right),
        };
        let names = limit.names();
        if names.iter().all(is_outside) {
            return Some(limit).filter(|_| !names.is_empty() && !format.may_be_missing(&names));
        }
        let &Expression::Name(next) = other_side else { return None };
        let is_neighbour = next != id && format.names[next].scope == *scope;
        let is_followed = is_neighbour && links > 0 && !format.may_be_missing(&[next]);
        is_followed.then(|| end(format, next, tighter, links - 1))
    });
    let fixed = Expression::Number(if is_lower { range.least } else { range.greatest });
    bounds.take(3).fold(fixed, |a, b| tighter.of(a, b))
}

/// How many values there are from one end to the other.
fn span([least, greatest]: [Expression; 2]) -> Expression {
    Operator::Subtract.of(greatest, least).plus(1)
}

/// n (n - 1) / 2.
fn pairs_among(n: Expression) -> Expression {
    Operator::Divide.of(Operator::Multiply.of(n.clone(), n.plus(-1)), Expression::Number(2))
}
