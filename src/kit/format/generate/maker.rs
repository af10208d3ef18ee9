//! All that is known of an input while it is being made.

use super::super::rules::distinct::NumberHasher;
use super::super::*;
use super::styles::{self, Manner, Style};
use super::tables::MOST_FAILED_TABLES;
use super::{sizes, Aim, Spend};
use crate::dice::Dice;
use std::collections::HashSet;
use std::rc::Rc;

pub struct Maker<'a, 'b> {
    pub format: &'a Format,
    pub dice: &'b mut Dice,
    pub aim: Aim,
    /// `None` unless the aim is large.
    pub spend: Option<Spend>,
    pub values: Values,
    /// For each name, what is left of its range. Once it is found, that is one value.
    pub ranges: Ranges,
    /// For each name.
    pub styles: Vec<Style>,
    /// For each name, whether the choice of its `either` leaves it out.
    pub is_absent: Vec<bool>,
    /// For each name that is a total, any value that it must come to exactly.
    pub targets: Vec<Option<i128>>,
    /// For each scope, its rules with those that are implied.
    pub rules: Vec<Vec<&'a Rule>>,
    /// For each scope, the most rows to aim at.
    pub caps: Vec<i128>,
    /// For each scope, the table that was begun last.
    pub latest: Vec<Option<Table>>,
    /// Kept for its memory.
    pub tuple: Vec<Value>,
    /// The line of the latest rule that stood in the way.
    pub obstacle: Option<usize>,
    /// Roughly how many values have been tried.
    pub spent: i64,
    /// The strings of this test so far.
    pub strings: Vec<Rc<[u8]>>,
    /// A hash of the latest test so far, and those of the earlier tests of a pack.
    pub test: NumberHasher,
    pub tests: HashSet<u64>,
    /// At least this many bytes are written so far.
    pub bytes: usize,
    pub failures_left: i64,
}

impl<'a, 'b> Maker<'a, 'b> {
    pub fn new(format: &'a Format, dice: &'b mut Dice, aim: Aim, ceilings: &[i128]) -> Self {
        let mut rules = vec![Vec::new(); format.scopes.len()];
        format
            .rules
            .iter()
            .chain(&format.outlook().implied)
            .for_each(|rule| rules[rule.scope].push(rule));
        let spend = match aim {
            Aim::Largest(_, spend) => Some(spend),
            Aim::Mixed => {
                Some(dice.pick(&[vec![Spend::Evenly; 2], format.ways_to_spend()].concat()))
            }
            _ => None,
        };
        let mut styles = styles::choose(format, dice, aim, spend);
        if let Aim::Pack(tests) = aim {
            let count =
                format.outlook().tests.iter().flat_map(|&scope| format.scopes[scope].count.names());
            count.for_each(|id| {
                styles[id] =
                    Style { manner: Manner::Greatest, ..styles[id].with_width(tests as i128) }
            });
        }
        Self {
            caps: sizes::caps(format, dice, aim, spend, ceilings),
            format,
            dice,
            aim,
            spend,
            values: Values::new(format),
            ranges: format.ranges(),
            styles,
            is_absent: vec![false; format.names.len()],
            targets: vec![None; format.names.len()],
            rules,
            latest: vec![None; format.scopes.len()],
            tuple: Vec::new(),
            obstacle: None,
            spent: 0,
            strings: Vec::new(),
            test: NumberHasher::default(),
            tests: HashSet::new(),
            bytes: 0,
            failures_left: MOST_FAILED_TABLES,
        }
    }
}
