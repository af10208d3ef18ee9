//! What a law is given in order to build values that meet it.

use super::super::{Format, Id, Interval};
use crate::dice::Dice;

/// The columns of one table, before any row is made. A law fills those of its own names.
pub trait Draft {
    fn format(&self) -> &Format;
    fn dice(&mut self) -> &mut Dice;
    fn rows(&self) -> usize;
    fn range(&self, id: Id) -> Interval;
    fn arrangement(&mut self, id: Id) -> Arrangement;

    /// The part of its range that a name should keep to, with room for `count` different values.
    fn part(&self, id: Id, count: i128) -> Interval;

    /// A name's column, which is drawn if there is none yet.
    fn column(&mut self, id: Id) -> &mut Vec<i128>;
    fn set(&mut self, id: Id, column: Vec<i128>);

    /// Moves a name's values until they meet its total, if it has one. They stay in their order,
    /// and at least `gap` apart.
    fn fit_to_total(&mut self, id: Id, gap: i128);

    /// Whether the rules of a row may let these names have these values.
    fn allows(&mut self, names: &[Id], values: &[i128]) -> bool;
}

/// What is asked for where a law leaves a choice.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub sequence: Sequence,
    pub tree: Tree,
    pub numbering: Numbering,
}

/// The order of values that must all differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequence {
    Shuffled,
    Rising,
    Falling,
    /// Rising from somewhere in the middle, and then from the start.
    Rotated,
}

/// The tree that holds a graph together.
#[derive(Clone, Copy, PartialEq)]
pub enum Tree {
    /// A random one, and none where the graph need not be connected.
    IfNeeded,
    Random,
    Path,
    /// Each vertex hangs from one of the three before it.
    Caterpillar,
    /// Each vertex hangs from one of the first so many.
    Stars(usize),
    Binary,
}

/// The labels of the vertices, in the order in which they join the tree.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    Random,
    /// The root is the lowest vertex, where a search starts.
    LowestFirst,
    Ascending,
    Descending,
}

/// What a law needs in order to spell a string again.
pub struct Spelling<'a> {
    pub dice: &'a mut Dice,
    /// The chance, in quarters, that the next bracket opens where it could also close.
    pub opening_quarters: usize,
    pub letters: &'a [u8],
    /// The letters that some rule counts.
    pub counted: &'a [u8],
}
