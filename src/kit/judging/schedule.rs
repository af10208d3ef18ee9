//! The order in which a hunt makes inputs. It depends on the seed alone, never on the clock, so
//! that a hunt can be replayed.

use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::rules::Rules;
use crate::task::{Shape, Task};

/// Starting an attempt costs about as much as this many bytes of input.
const COST_OF_A_RUN: usize = 20_000;
/// What a climb spends on each size, in runs on small inputs.
const RUNS_FOR_A_SIZE: usize = 10;
/// On reaching this size, a climb first tries the largest inputs.
const LOOK_AT_THE_TOP: Size = Size(6);

/// Inputs that climb from tiny to the limits, again and again, with the shapes taking turns.
pub struct Climbs<'a> {
    task: &'a Task,
    rules: &'a Rules,
    dice: Dice,
    /// How many sizes have been left behind, in all climbs.
    sizes_passed: usize,
    /// What the inputs of this size have cost so far.
    spent: usize,
    /// For each size, how many turns have been taken.
    turns: Vec<usize>,
    /// The format's own shapes that are to come next, last first.
    waiting: Vec<Shape>,
    /// An input of this many bytes ends a climb.
    ceiling: Option<usize>,
}

impl<'a> Climbs<'a> {
    pub fn new(task: &'a Task, rules: &'a Rules, seed: u64) -> Self {
        let mut dice = Dice::new(seed, Size::FULL);
        let turns = (0..=Size::FULL.0).map(|_| dice.index(task.shapes.len())).collect();
        let smallest = Shape::Drawn(&rules.format.shapes()[0]);
        Self {
            task,
            rules,
            dice,
            sizes_passed: 0,
            spent: 0,
            turns,
            waiting: vec![smallest],
            ceiling: None,
        }
    }

    pub fn stay_below(&mut self, bytes: usize) {
        self.waiting.clear();
        self.ceiling = Some(bytes);
    }

    fn size(&self) -> Size {
        Size(1 + self.sizes_passed as u32 % Size::FULL.0)
    }

    /// The first climb speeds up, so that an attempt that is slow to start gets to the top.
    fn budget(&self) -> usize {
        let is_first_climb = self.sizes_passed < Size::FULL.0 as usize;
        let haste = if is_first_climb { self.sizes_passed.min(RUNS_FOR_A_SIZE - 2) } else { 0 };
        (RUNS_FOR_A_SIZE - haste) * COST_OF_A_RUN
    }

    fn step_up(&mut self) {
        (self.sizes_passed, self.spent) = (self.sizes_passed + 1, 0);
        let is_at_the_limits =
            |shape: &&Shape| matches!(shape, Shape::Drawn(drawn) if drawn.is_largest());
        if self.size() == LOOK_AT_THE_TOP && self.ceiling.is_none() {
            self.waiting =
                self.task.shapes.iter().filter(is_at_the_limits).rev().copied().collect();
        }
    }

    /// An input from the format alone. Half have few items, which is where most bugs show.
    fn varied(&mut self, size: Size) -> Option<Vec<u8>> {
        let [tiny, any] = [Size(1 + self.dice.index(4) as u32), self.dice.size()];
        let counts = if self.dice.one_in(2) { size } else { Size(tiny.0.min(size.0 + 1)) };
        let values = self.dice.pick(&[Size(1), counts, counts, any, Size::FULL, Size::FULL]);
        self.rules.generate(self.dice.bits(), Aim::Varied { counts, values }).ok()
    }

    /// Where an input comes from, and the input, unless the rules have left none.
    pub fn next_input(&mut self) -> Option<(String, Vec<u8>)> {
        if self.spent >= self.budget() {
            self.step_up();
        }
        if let Some(shape) = self.waiting.pop() {
            let input = self.task.generate(shape, self.dice.bits()).ok().flatten()?;
            return Some((format!("shape {}", shape.name()), input));
        }
        let size = self.size();
        let turn = &mut self.turns[size.0 as usize];
        *turn += 1;
        let (name, input) = match self.task.shapes[*turn % self.task.shapes.len()] {
            Shape::Made(shape) => {
                let input = shape.generate(self.dice.bits(), size).into_bytes();
                (shape.name, Some(input).filter(|input| !self.rules.rule_out(input)))
            }
            Shape::Drawn(_) => ("random", self.varied(size)),
        };
        let bytes = input.as_ref().map_or(0, Vec::len);
        self.spent += COST_OF_A_RUN + bytes;
        if self.ceiling.is_some_and(|ceiling| bytes >= ceiling) {
            let next_climb = (self.sizes_passed + 1).next_multiple_of(Size::FULL.0 as usize);
            (self.sizes_passed, self.spent) = (next_climb, 0);
        }
        Some((format!("shape {name}"), input?))
    }
}
