//! Formats: what a legal input is, from a few lines that read like a statement's constraints.
//!
//! A [`Format`] reads an input into [`Values`], writes those back, and generates, mutates and
//! shrinks inputs. Reading is the one judge of what is legal: all that is made is read again.
//! Nothing here touches a process, a clock or a terminal.

mod analysis;
mod bounds;
mod describe;
mod draw;
mod edit;
mod expression;
pub mod generate;
mod hash;
mod input_size;
mod interval;
mod listing;
mod parse;
mod ranges;
mod read;
mod rules;
pub mod shrink;
mod source;
#[cfg(test)]
mod tests;
mod values;
mod write;

pub use input_size::{Dimensions, InputSize};
pub use listing::Listing;
pub use parse::MOST_BYTES;
pub use values::Values;

use expression::{Expression, Operator};
use interval::Interval;
use ranges::Ranges;
use rules::{Comparison, Pattern, Rule};
use std::cell::OnceCell;
use values::{Table, Value};

/// A place in [`Format::names`].
type Id = usize;
/// A place in [`Format::scopes`].
type ScopeId = usize;

const ROOT: ScopeId = 0;

pub struct Format {
    layout: Vec<Line>,
    names: Vec<Name>,
    scopes: Vec<Scope>,
    rules: Vec<Rule>,
    patterns: Vec<Pattern>,
    /// What looks like a mistake, but is legal.
    pub notes: Vec<Mistake>,
    /// Only generating needs this, so it is worked out then.
    analysis: OnceCell<analysis::Analysis>,
}

/// Lines are counted from 1, and rules that were given apart from the text follow its last.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

enum Line {
    Items(Vec<Item>),
    Times(Repeat, Vec<Line>),
    /// The name holds which line was chosen.
    Either(Id, Vec<Vec<Item>>),
}

enum Item {
    Constant(Vec<u8>),
    Value(Id),
    List(Repeat, Id),
}

/// One pass over the rows of a scope.
struct Repeat {
    scope: ScopeId,
    /// The names that it reads, at any depth.
    names: Vec<Id>,
}

/// What repeats: a list, or the body of a `times`. Neighbours with the same count share one
/// scope, which is how they go by position. The root is a scope with a single row.
struct Scope {
    parent: ScopeId,
    count: Expression,
    /// For lists in an `either`, the choices that have them.
    only_in: Option<Choices>,
    /// Its columns.
    names: Vec<Id>,
    children: Vec<ScopeId>,
}

/// Some of the lines of an `either`. What every choice has takes `None` instead.
#[derive(Clone, PartialEq)]
struct Choices {
    either: Id,
    lines: Vec<usize>,
}

impl Choices {
    /// Whether `wide` is chosen whenever `narrow` is.
    fn cover(wide: Option<&Self>, narrow: Option<&Self>) -> bool {
        let Some(wide) = wide else { return true };
        narrow.is_some_and(|Self { either, lines }| {
            *either == wide.either && lines.iter().all(|line| wide.lines.contains(line))
        })
    }
}

/// A value of the input, or one that follows from those, such as a length or a total.
struct Name {
    text: String,
    line: usize,
    kind: Kind,
    scope: ScopeId,
    /// Its place among the names of its scope.
    column: usize,
    /// The value of the input with which it becomes known.
    origin: Id,
    /// For a name in an `either`, the choices that have it.
    only_in: Option<Choices>,
    /// Every legal value is in it.
    range: Interval,
    /// Whether it is a string's length, or a count or such a length is made from it.
    is_count: bool,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Integer,
    OneOf(Vec<Value>),
    /// A string, with its characters from the plainest on.
    Text(Vec<u8>),
    /// Which of this many lines an `either` has.
    Choice(usize),
    /// How often the lines that run to the end of the input do so.
    Repetitions,
    /// `len(s)`
    Length(Id),
    /// `count(s, "ab")`
    Count(Id, Vec<u8>),
    /// `index(x)`: the number of the row, from 1.
    Index,
    /// `sum(...)`, over the rows of a scope.
    Total(ScopeId, Expression),
}

impl Kind {
    /// Whether its values are strings or words.
    fn is_text(&self) -> bool {
        match self {
            Self::OneOf(values) => values[0].number().is_none(),
            kind => matches!(kind, Self::Text(_)),
        }
    }
}

impl Format {
    /// Whether `outer` is `inner`, or holds it at some depth.
    fn encloses(&self, outer: ScopeId, mut inner: ScopeId) -> bool {
        while inner != outer && inner != ROOT {
            inner = self.scopes[inner].parent;
        }
        inner == outer
    }

    /// The innermost scope of these names, if it is inside all the others.
    fn common_scope(&self, names: &[Id]) -> Option<ScopeId> {
        let scopes = || names.iter().map(|&id| self.names[id].scope);
        // A scope is made after those around it.
        let innermost = scopes().max().unwrap_or(ROOT);
        scopes().all(|scope| self.encloses(scope, innermost)).then_some(innermost)
    }

    /// The length of the string `text`, and then each count of its characters.
    fn measures(&self, text: Id) -> impl Iterator<Item = Id> + '_ {
        let neighbours = self.scopes[self.names[text].scope].names.iter().copied();
        neighbours.filter(move |&id| {
            matches!(self.names[id].kind, Kind::Length(of) | Kind::Count(of, _) if of == text)
        })
    }

    fn length_of(&self, text: Id) -> Id {
        self.measures(text).next().expect("every string has a length")
    }

    /// What one of a string's measures comes to.
    fn measured(&self, measure: Id, text: &[u8]) -> i128 {
        match &self.names[measure].kind {
            Kind::Count(_, set) => {
                text.iter().filter(|letter| set.contains(letter)).count() as i128
            }
            _ => text.len() as i128,
        }
    }

    /// What a rule says that a string's `length` is equal to.
    fn exact_length(&self, length: Id) -> Option<Expression> {
        // Only an equality is both a floor and a cap.
        self.comparisons().find_map(|rule| rule.floor_under(length).and(rule.cap_on(length)))
    }

    /// The rules that hold no `or`.
    fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.rules.iter().filter_map(Rule::comparison)
    }

    /// Each count of characters in the string `text`, with its set.
    fn counted_sets(&self, text: Id) -> impl Iterator<Item = (Id, &[u8])> {
        self.measures(text).filter_map(|id| match &self.names[id].kind {
            Kind::Count(_, set) => Some((id, &set[..])),
            _ => None,
        })
    }

    /// Whether any of these names is missing from some choices of an `either`.
    fn may_be_missing(&self, names: &[Id]) -> bool {
        names.iter().any(|&id| self.names[id].only_in.is_some())
    }

    /// The totals over the rows of `scope`, each with its term.
    fn totals_over(&self, scope: ScopeId) -> impl Iterator<Item = (Id, &Expression)> {
        let outside = self.scopes[self.scopes[scope].parent].names.iter();
        outside.filter_map(move |&id| match &self.names[id].kind {
            Kind::Total(over, term) if *over == scope => Some((id, term)),
            _ => None,
        })
    }

    fn has_index(&self, scope: ScopeId) -> bool {
        self.scopes[scope].names.iter().any(|&id| self.names[id].kind == Kind::Index)
    }

    fn patterns_in(&self, scope: ScopeId) -> impl Iterator<Item = &Pattern> {
        self.patterns.iter().filter(move |pattern| pattern.scope == scope)
    }

    /// Whether a name is a number that can change with no part of the input added or removed.
    fn is_free(&self, id: Id) -> bool {
        let Name { kind, is_count, .. } = &self.names[id];
        !is_count && !kind.is_text() && matches!(kind, Kind::Integer | Kind::OneOf(_))
    }

    /// A string that may hold a space, or be empty, is all the rest of its line.
    fn ends_its_line(&self, id: Id) -> bool {
        let may_be_empty = || self.names[self.length_of(id)].range.least == 0;
        matches!(&self.names[id].kind, Kind::Text(letters) if letters.contains(&b' ') || may_be_empty())
    }
}
