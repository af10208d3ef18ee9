//! All that is known of an input while it is being made.

use super::super::{Format, Ranges, Rule, Table, Value, Values};
use super::caps::caps;
use super::seen_tests::SeenTests;
use super::styles::{self, Style};
use super::{Aim, Manner, Priority};
use crate::dice::Dice;
use std::rc::Rc;

/// How many dead ends one attempt at an input may meet. Each row that it plans adds some, so rules
/// that cannot be met cost little more than a large input does.
pub const PATIENCE: i64 = 20_000;
pub const PATIENCE_FOR_A_ROW: i64 = 60;

pub struct Maker<'a, 'b> {
    pub format: &'a Format,
    pub dice: &'b mut Dice,
    pub aim: Aim,
    /// `None` unless the aim is large, or raises one name.
    pub priority: Option<Priority>,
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
    pub seen_tests: SeenTests,
    /// At least this many bytes are written so far.
    pub bytes: usize,
    /// How many more dead ends this attempt may meet.
    pub patience: i64,
}

impl<'a, 'b> Maker<'a, 'b> {
    pub fn new(format: &'a Format, dice: &'b mut Dice, aim: Aim, ceilings: &[i128]) -> Self {
        let mut rules = vec![Vec::new(); format.scopes.len()];
        format
            .rules
            .iter()
            .chain(&format.analysis().implied)
            .for_each(|rule| rules[rule.scope].push(rule));
        let priority = match aim {
            Aim::Largest(_, priority) => Some(priority),
            Aim::Corner(_) => Some(Priority::Balance),
            Aim::Mixed => {
                Some(dice.pick(&[vec![Priority::Balance; 2], format.priorities()].concat()))
            }
            // A name that rises alone is chosen first, so that the others make room for it.
            Aim::Probe { raised, .. } if raised.is_power_of_two() => {
                styles::names_of(format, raised).pop().map(Priority::Name)
            }
            _ => None,
        };
        let mut styles = styles::choose(format, dice, aim, priority);
        if let Aim::Pack { tests, .. } = aim {
            let count = format
                .analysis()
                .tests
                .iter()
                .flat_map(|&scope| format.scopes[scope].count.names());
            count.for_each(|id| {
                styles[id] =
                    Style { manner: Manner::Greatest, ..styles[id].with_width(tests as i128) }
            });
        }
        Self {
            caps: caps(format, dice, aim, priority, &styles, ceilings),
            format,
            dice,
            aim,
            priority,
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
            seen_tests: SeenTests::default(),
            bytes: 0,
            patience: PATIENCE,
        }
    }
}
