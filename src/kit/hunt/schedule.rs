//! What a hunt tries, round by round: first small inputs alone, and then larger ones between them.
//!
//! The order depends on the seed and on the verdicts so far, so that a hunt can be replayed. The
//! clock matters only when a kind of input has used up its share of the time, or the reference is
//! slow.

use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::format::step;
use crate::judging::pace::Pace;
use crate::task::{Shape, Task};
use std::collections::VecDeque;

/// How many inputs the first small round has, and the most that any has. They double in between.
const FIRST_ROUND: usize = 16;
const FULL_ROUND: usize = 256;
/// So many small rounds come before any larger input.
const OPENING_ROUNDS: u32 = 5;
/// Each later large round earns this many bytes of input, and is left out while it is in debt.
const LARGE_BYTES_EARNED: i64 = 1 << 20;
/// What a large input costs beyond its bytes.
const COST_OF_A_LARGE_RUN: i64 = 50_000;
const LARGE_ROUND: usize = 6;
/// The sizes through which each middling round climbs: from dozens of items to tens of thousands.
const CLIMB: [u32; 12] = [4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 13];
/// There may be time for only a few large shapes, so those that differ the most go first. Of
/// two that find the same bug, the one with the smaller numbers is the easier to shrink.
const EARLY_SHAPES: [&str; 6] =
    ["largest", "least", "positions", "turns", "greatest", "many-tests"];
const ITEMS_OF_A_TINY_TEST: u64 = 8;
/// About how long a pack is.
const PACK_BYTES: usize = 8 << 10;

/// A kind of input. The time that each kind takes is kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    /// From the samples, the user's generator or the list of all inputs.
    Given,
    /// A handful of items from a handful of values.
    Tiny,
    /// A handful of items, with values of any size.
    Wide,
    Mutant,
    Pack,
    Middling,
    Large,
}

impl InputKind {
    pub const COUNT: usize = 7;

    /// The most that it may take of the hunt's time, while the others still have new inputs.
    pub fn share(self) -> f64 {
        match self {
            Self::Given | Self::Tiny => f64::INFINITY,
            Self::Pack => 0.5,
            Self::Wide | Self::Mutant | Self::Large => 0.3,
            Self::Middling => 0.1,
        }
    }

    /// Whether its inputs have rounds of their own.
    pub fn is_heavy(self) -> bool {
        matches!(self, Self::Middling | Self::Large)
    }
}

/// How to make an input.
#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Drawn(Aim),
    Shape(&'a Shape, Size),
    /// Edits of a sample, or of an input that the reference has accepted.
    Mutant,
    /// A small input whose sizes are as great as a brute force can follow.
    SizesWithinReach,
    /// The same for its values.
    ValuesWithinReach,
}

/// The kinds of round, which take turns in this order. Each has its own dice, so that what one has
/// been spared changes nothing for the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Small,
    Middling,
    Large,
}

pub struct Round<'a> {
    pub phase: Phase,
    /// Each input, with its seed.
    pub inputs: Vec<(InputKind, Recipe<'a>, u64)>,
}

/// What the hunt so far says of the next round.
pub struct Advice<'a> {
    /// The share of mutants in a small round, in tenths.
    pub mutants: usize,
    /// Whether the time for the opening is used up.
    pub is_late: bool,
    pub pace: &'a Pace,
}

pub struct Schedule<'a> {
    dice: [Dice; 3],
    phase: Phase,
    pub small_rounds: u32,
    /// The large shapes and the corners, until they have been tried.
    untried: VecDeque<Recipe<'a>>,
    /// How many bytes of large inputs have been earned and not spent.
    credit: i64,
    /// `None` if the format has no tests.
    tests_in_a_pack: Option<usize>,
    /// The shapes that the problem has beyond those of its format.
    own_shapes: Vec<&'a Shape>,
}

fn tests_in_a_pack(task: &Task) -> Option<usize> {
    const SAMPLE: usize = 32;
    let rules = task.rules.as_ref().filter(|rules| rules.format.has_tests())?;
    let bytes = rules.generate(0, Aim::Pack { tests: SAMPLE, widest: usize::MAX }).ok()?.text.len();
    Some((PACK_BYTES * SAMPLE / bytes).clamp(2, 1000))
}

fn first_large_inputs(task: &Task) -> VecDeque<Recipe<'_>> {
    let rank = |shape: &Shape| EARLY_SHAPES.iter().position(|name| *name == shape.name());
    let large = task.shapes.iter().filter(|shape| shape.is_large());
    let (mut early, later): (Vec<_>, Vec<_>) = large.partition(|shape| rank(shape).is_some());
    early.sort_by_key(|shape| rank(shape));
    let corners = task.rules.iter().flat_map(|rules| rules.format.corners());
    let whole = |shape| Recipe::Shape(shape, Size::FULL);
    early
        .into_iter()
        .map(whole)
        .chain(corners.map(Recipe::Drawn))
        .chain(later.into_iter().map(whole))
        .collect()
}

impl<'a> Schedule<'a> {
    pub fn new(task: &'a Task, seed: u64) -> Self {
        let mut seeds = Dice::new(seed, Size::FULL);
        Self {
            dice: [(); 3].map(|()| Dice::new(seeds.bits(), Size::FULL)),
            phase: Phase::Small,
            small_rounds: 0,
            untried: first_large_inputs(task),
            credit: 0,
            tests_in_a_pack: tests_in_a_pack(task),
            own_shapes: task.shapes.iter().filter(|shape| matches!(shape, Shape::Own(_))).collect(),
        }
    }

    pub fn next_round(&mut self, advice: &Advice) -> Round<'a> {
        // The opening has only small rounds.
        let is_early = self.is_opening() && self.small_rounds < OPENING_ROUNDS && !advice.is_late;
        let phase = if is_early { Phase::Small } else { self.phase };
        let mut dice = Dice::new(self.dice[phase as usize].bits(), Size::FULL);
        let inputs: Vec<_> = match phase {
            Phase::Small => self.small_round(&mut dice, advice),
            Phase::Middling => {
                CLIMB.map(|size| (InputKind::Middling, self.middling(&mut dice, Size(size)))).into()
            }
            Phase::Large => self
                .large_round(&mut dice)
                .into_iter()
                .map(|recipe| (InputKind::Large, recipe))
                .collect(),
        };
        self.phase = match phase {
            Phase::Small => Phase::Middling,
            Phase::Middling => Phase::Large,
            Phase::Large => Phase::Small,
        };
        let inputs = inputs.into_iter().map(|(kind, recipe)| (kind, recipe, dice.bits())).collect();
        Round { phase, inputs }
    }

    /// Whether no larger input has had its turn yet.
    pub fn is_opening(&self) -> bool {
        !self.untried.is_empty()
    }

    /// Pays for a large input that has been made.
    pub fn charge(&mut self, bytes: usize) {
        self.credit -= bytes as i64 + COST_OF_A_LARGE_RUN;
    }

    fn small_round(&mut self, dice: &mut Dice, advice: &Advice) -> Vec<(InputKind, Recipe<'a>)> {
        let count = (FIRST_ROUND << self.small_rounds.min(8)).min(FULL_ROUND);
        let smallest =
            (self.small_rounds == 0).then_some((InputKind::Tiny, Recipe::Drawn(Aim::Smallest)));
        self.small_rounds += 1;
        // A pack saves starts, which is no gain where a brute force can follow only a few rows.
        let are_packs_short = advice.pace.size_reach().is_some() && advice.pace.most_tests() < 16;
        let period = if are_packs_short { 8 } else { 2 };
        let others = (0..count).map(|place| match self.tests_in_a_pack {
            Some(full) if place % period == 1 => {
                (InputKind::Pack, Recipe::Drawn(pack(dice, full, advice.pace)))
            }
            _ => self.small(dice, advice),
        });
        smallest.into_iter().chain(others).collect()
    }

    fn small(&self, dice: &mut Dice, advice: &Advice) -> (InputKind, Recipe<'a>) {
        let (few, any) = (Size(1 + dice.index(4) as u32), dice.size());
        if advice.pace.value_reach().is_some() && dice.index(5) < 2 {
            (InputKind::Tiny, Recipe::ValuesWithinReach)
        } else if advice.pace.size_reach().is_some() && dice.index(5) < 3 {
            (InputKind::Tiny, Recipe::SizesWithinReach)
        } else if let Some(recipe) = self.own_shape(dice, few) {
            (InputKind::Wide, recipe)
        } else if dice.index(10) < advice.mutants {
            (InputKind::Mutant, Recipe::Mutant)
        } else if dice.one_in(4) {
            let values = dice.pick(&[any, Size::FULL]);
            (InputKind::Wide, Recipe::Drawn(Aim::Varied { counts: few, values }))
        } else if dice.one_in(8) {
            (InputKind::Wide, Recipe::Drawn(Aim::Huddled))
        } else {
            (InputKind::Tiny, Recipe::Drawn(Aim::Tiny))
        }
    }

    fn middling(&self, dice: &mut Dice, counts: Size) -> Recipe<'a> {
        let any = dice.size();
        let values = dice.pick(&[Size(1), counts, any, Size::FULL]);
        self.own_shape(dice, counts).unwrap_or(Recipe::Drawn(Aim::Varied { counts, values }))
    }

    fn large_round(&mut self, dice: &mut Dice) -> Vec<Recipe<'a>> {
        if self.is_opening() {
            return self.untried.drain(..).collect();
        }
        // The first large round makes a great debt. All but eight rounds' worth of it is forgiven.
        self.credit = self.credit.clamp(-8 * LARGE_BYTES_EARNED, 0) + LARGE_BYTES_EARNED;
        let recipe = |_| {
            let (size, values) = (Size(Size::FULL.0 - dice.index(3) as u32), dice.size());
            let aim =
                if dice.one_in(4) { Aim::Varied { counts: size, values } } else { Aim::Mixed };
            self.own_shape(dice, size).unwrap_or(Recipe::Drawn(aim))
        };
        (0..if self.credit > 0 { LARGE_ROUND } else { 0 }).map(recipe).collect()
    }

    /// Half the time, one of the problem's own shapes, if it has some.
    fn own_shape(&self, dice: &mut Dice, size: Size) -> Option<Recipe<'a>> {
        (!self.own_shapes.is_empty() && dice.one_in(2))
            .then(|| Recipe::Shape(dice.pick(&self.own_shapes), size))
    }
}

/// Packs grow from round to round, up to `full` tests, for as long as the reference keeps up. So
/// it does not matter if their rows are really one list.
fn pack(dice: &mut Dice, full: usize, pace: &Pace) -> Aim {
    let known = pace.most_tests();
    if pace.is_wary(known * ITEMS_OF_A_TINY_TEST) {
        let most = full.min(step(known) as usize);
        let tests = most - dice.index(most) * dice.index(2);
        return Aim::Pack { tests, widest: dice.pick(&[3, 4, 5, 6, 8, usize::MAX]) };
    }
    let most = full.min(if known < 4 { 4 } else { 16 * known as usize });
    Aim::Pack {
        tests: most.min(dice.pick(&[2, 8, most, most, most, most, most, most])),
        widest: usize::MAX,
    }
}
