//! What a hunt tries, round by round: first small inputs alone, and then larger ones between them.
//!
//! The order depends on the seed and on the verdicts so far, so that a hunt can be replayed. The
//! clock matters only when a kind of input has used up its share of the time.

use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::task::{Shape, Task};

/// How many inputs the first small round has, and the most that any has. They double in between.
const FIRST_ROUND: usize = 16;
const FULL_ROUND: usize = 256;
/// So many small rounds come before any larger input.
const OPENING_ROUNDS: u32 = 5;
/// After each large shape has been tried, each small round earns this many bytes of large inputs.
const LARGE_BYTES_EARNED: i64 = 1 << 20;
/// What a large input costs beyond its bytes.
const COST_OF_A_LARGE_RUN: i64 = 50_000;
const LARGE_ROUND: usize = 6;
/// The sizes through which each middling round climbs: from dozens of items to tens of thousands.
const CLIMB: [u32; 12] = [4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 13];

/// About how long a pack is.
const PACK_BYTES: usize = 8 << 10;

/// A kind of input. The time that each kind takes is kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// From the samples, or from the user's generator.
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

impl Lane {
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
}

/// Each input of a round, with its seed.
pub type Round<'a> = Vec<(Lane, Recipe<'a>, u64)>;

/// The kinds of round take turns in this order. Each has its own dice, so that what one has been
/// spared changes nothing for the others.
#[derive(Clone, Copy)]
enum Turn {
    Small,
    Middling,
    Large,
}

pub struct Schedule<'a> {
    dice: [Dice; 3],
    turn: Turn,
    small_rounds: u32,
    /// The large shapes, until they have been tried.
    untried: Vec<&'a Shape>,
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
    let bytes = rules.generate(0, Aim::Pack(SAMPLE)).ok()?.text.len();
    Some((PACK_BYTES * SAMPLE / bytes).clamp(2, 1000))
}

impl<'a> Schedule<'a> {
    pub fn new(task: &'a Task, seed: u64) -> Self {
        let mut untried = Vec::from_iter(task.shapes.iter().filter(|shape| shape.is_large()));
        // There may be time for only a few, so those that differ the most go first.
        let early = ["largest", "greatest", "positions", "least", "many-tests"];
        untried.sort_by_key(|shape| {
            early.iter().position(|name| *name == shape.name()).unwrap_or(early.len())
        });
        let own_shapes =
            task.shapes.iter().filter(|shape| matches!(shape, Shape::Own(_))).collect();
        let mut seeds = Dice::new(seed, Size::FULL);
        let dice = [(); 3].map(|()| Dice::new(seeds.bits(), Size::FULL));
        Self {
            dice,
            turn: Turn::Small,
            small_rounds: 0,
            untried,
            credit: 0,
            tests_in_a_pack: tests_in_a_pack(task),
            own_shapes,
        }
    }

    /// `mutants` is their share of a small round, in tenths. A hunt that `is_slow` has used up the
    /// time for its opening.
    pub fn next_round(&mut self, mutants: usize, is_slow: bool) -> Round<'a> {
        let turn = self.turn;
        let mut dice = Dice::new(self.dice[turn as usize].bits(), Size::FULL);
        let inputs = match turn {
            Turn::Small => self.small_round(&mut dice, mutants),
            Turn::Middling => CLIMB
                .iter()
                .map(|&size| (Lane::Middling, self.middling(&mut dice, Size(size))))
                .collect(),
            Turn::Large => self
                .large_round(&mut dice)
                .into_iter()
                .map(|recipe| (Lane::Large, recipe))
                .collect(),
        };
        self.turn = match turn {
            Turn::Small if self.small_rounds >= OPENING_ROUNDS || is_slow => Turn::Middling,
            Turn::Middling => Turn::Large,
            Turn::Small | Turn::Large => Turn::Small,
        };
        inputs.into_iter().map(|(lane, recipe)| (lane, recipe, dice.bits())).collect()
    }

    /// Whether no larger input has had its turn yet.
    pub fn is_opening(&self) -> bool {
        !self.untried.is_empty()
    }

    /// Pays for a large input that has been made.
    pub fn charge(&mut self, bytes: usize) {
        self.credit -= bytes as i64 + COST_OF_A_LARGE_RUN;
    }

    fn small_round(&mut self, dice: &mut Dice, mutants: usize) -> Vec<(Lane, Recipe<'a>)> {
        let count = (FIRST_ROUND << self.small_rounds.min(8)).min(FULL_ROUND);
        let smallest =
            (self.small_rounds == 0).then_some((Lane::Tiny, Recipe::Drawn(Aim::Smallest)));
        self.small_rounds += 1;
        smallest
            .into_iter()
            .chain((0..count).map(|place| self.small(dice, place, mutants)))
            .collect()
    }

    fn small(&self, dice: &mut Dice, place: usize, mutants: usize) -> (Lane, Recipe<'a>) {
        let (few, any) = (Size(1 + dice.index(4) as u32), dice.size());
        if let Some(tests) = self.tests_in_a_pack.filter(|_| place % 2 == 1) {
            (
                Lane::Pack,
                Recipe::Drawn(Aim::Pack(
                    dice.pick(&[2, 8, tests, tests, tests, tests, tests, tests]),
                )),
            )
        } else if let Some(recipe) = self.own_shape(dice, few) {
            (Lane::Wide, recipe)
        } else if dice.index(10) < mutants {
            (Lane::Mutant, Recipe::Mutant)
        } else if dice.one_in(4) {
            (
                Lane::Wide,
                Recipe::Drawn(Aim::Varied { counts: few, values: dice.pick(&[any, Size::FULL]) }),
            )
        } else if dice.one_in(8) {
            (Lane::Wide, Recipe::Drawn(Aim::Huddled))
        } else {
            (Lane::Tiny, Recipe::Drawn(Aim::Tiny))
        }
    }

    fn middling(&self, dice: &mut Dice, counts: Size) -> Recipe<'a> {
        let any = dice.size();
        let values = dice.pick(&[Size(1), counts, any, Size::FULL]);
        self.own_shape(dice, counts).unwrap_or(Recipe::Drawn(Aim::Varied { counts, values }))
    }

    fn large_round(&mut self, dice: &mut Dice) -> Vec<Recipe<'a>> {
        if self.is_opening() {
            return self.untried.drain(..).map(|shape| Recipe::Shape(shape, Size::FULL)).collect();
        }
        // The named shapes are not held against the later ones for long.
        self.credit = self.credit.clamp(-8 * LARGE_BYTES_EARNED, 0) + LARGE_BYTES_EARNED;
        let recipe = |_| {
            let (size, values) = (Size(Size::FULL.0 - dice.index(3) as u32), dice.size());
            let aim = dice.pick(&[
                Aim::Mixed,
                Aim::Mixed,
                Aim::Mixed,
                Aim::Varied { counts: size, values },
            ]);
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
