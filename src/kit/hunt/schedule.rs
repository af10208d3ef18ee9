//! What a hunt tries, round by round: first small inputs alone, and then larger ones between them.
//!
//! The order depends on the seed and on the verdicts so far, so that a hunt can be replayed. The
//! clock matters only when a kind of input has used up its share of the time, or the reference is
//! slow.

use super::timetable::InputKind::{self, Large, Middling, Mutant, Pack, Tiny, Wide};
use crate::dice::{Dice, Size};
use crate::format::generate::Aim;
use crate::format::Bulk;
use crate::judging::referee::reach::{step, value_step, Reach, POLYNOMIAL};
use crate::task::{Shape, Task};
use std::mem::take;

/// How many inputs the first small round has, and the most that any has. They double in between.
const FIRST_ROUND: usize = 16;
const FULL_ROUND: usize = 256;
/// So many small rounds come before any larger input.
const OPENING_ROUNDS: u32 = 5;
/// How many inputs a large round has, after the first.
const LARGE_ROUND: usize = 2;
/// The sizes through which each middling round climbs: from dozens of items to tens of thousands.
const CLIMB: [u32; 12] = [4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 11, 13];
/// There may be time for only a few large shapes, so those that differ the most go first. Of
/// two that find the same bug, the one with the smaller numbers is the easier to shrink.
const EARLY_SHAPES: [&str; 6] =
    ["largest", "least", "positions", "turns", "greatest", "many-tests"];
/// About how long a pack is.
const PACK_BYTES: usize = 8 << 10;
/// A pack of fewer tests than this is short.
const SHORT_PACK: u64 = 16;

/// How to make an input.
#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Drawn(Aim),
    Shape(&'a Shape, Size),
    Mutant,
}

pub struct Schedule<'a> {
    /// For each kind of round, so that what one has been spared changes nothing for the others.
    dice: [Dice; 3],
    /// Rounds of tiny, middling and large inputs take turns. The first has all the small kinds.
    next_round: InputKind,
    pub small_rounds: u32,
    /// The large shapes and the corners, until they have been tried.
    untried: Vec<Recipe<'a>>,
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

fn first_large_inputs(task: &Task) -> Vec<Recipe<'_>> {
    let rank = |shape: &Shape| EARLY_SHAPES.iter().position(|name| *name == shape.name());
    let large = task.shapes.iter().filter(|shape| shape.is_large());
    let (mut early, later): (Vec<_>, Vec<_>) = large.partition(|shape| rank(shape).is_some());
    early.sort_by_key(|shape| rank(shape));
    let corners = task.rules.iter().flat_map(|rules| rules.format.corners()).map(Recipe::Drawn);
    let whole = |shape| Recipe::Shape(shape, Size::FULL);
    early.into_iter().map(whole).chain(corners).chain(later.into_iter().map(whole)).collect()
}

impl<'a> Schedule<'a> {
    pub fn new(task: &'a Task, seed: u64) -> Self {
        let mut seeds = Dice::new(seed, Size::FULL);
        Self {
            dice: [(); 3].map(|()| Dice::new(seeds.bits(), Size::FULL)),
            next_round: Tiny,
            small_rounds: 0,
            untried: first_large_inputs(task),
            tests_in_a_pack: tests_in_a_pack(task),
            own_shapes: task.shapes.iter().filter(|shape| matches!(shape, Shape::Own(_))).collect(),
        }
    }

    /// The kind of the next round, and its dice. The opening has only small rounds, until it
    /// `is_overdue`.
    pub fn begin_round(&mut self, is_overdue: bool) -> (InputKind, Dice) {
        let is_early = self.is_opening() && self.small_rounds < OPENING_ROUNDS && !is_overdue;
        let round = if is_early { Tiny } else { self.next_round };
        let place = [Tiny, Middling].iter().position(|&kind| kind == round).unwrap_or(2);
        self.next_round = [Middling, Large, Tiny][place];
        self.small_rounds += u32::from(round == Tiny);
        (round, Dice::new(self.dice[place].bits(), Size::FULL))
    }

    /// Whether no large input has had its turn yet.
    pub fn is_opening(&self) -> bool {
        !self.untried.is_empty()
    }

    /// How many inputs this small round has.
    pub fn small_inputs(&self) -> usize {
        (FIRST_ROUND << (self.small_rounds - 1).min(8)).min(FULL_ROUND)
    }

    /// The input at this `place` of a small round. So many `tenths` of them are mutants.
    pub fn small(
        &self,
        place: usize,
        tenths: usize,
        reach: &Reach,
        dice: &mut Dice,
    ) -> (InputKind, Recipe<'a>) {
        let (few, any) = (Size(1 + dice.index(4) as u32), dice.size());
        if (self.small_rounds, place) == (1, 0) {
            (Tiny, Recipe::Drawn(Aim::Smallest))
        } else if let Some(aim) = self.pack(place, reach, dice) {
            (Pack, Recipe::Drawn(aim))
        } else if let Some(aim) = at_the_edge(reach, dice) {
            (Tiny, Recipe::Drawn(aim))
        } else if let Some(recipe) = self.own_shape(dice, few) {
            (Wide, recipe)
        } else if dice.index(10) < tenths {
            (Mutant, Recipe::Mutant)
        } else if dice.one_in(4) {
            let values = dice.pick(&[any, Size::FULL]);
            (Wide, Recipe::Drawn(Aim::Varied { counts: few, values }))
        } else if dice.one_in(8) {
            (Wide, Recipe::Drawn(Aim::Huddled))
        } else {
            (Tiny, Recipe::Drawn(Aim::Tiny))
        }
    }

    /// Every second small input is a pack, if the format has tests. For a brute force a pack grows
    /// step by step, as its "tests" may really be the items of one list. While it is short it
    /// saves few starts, so only every eighth input is one.
    fn pack(&self, place: usize, reach: &Reach, dice: &mut Dice) -> Option<Aim> {
        let quick_tests = reach.greatest_quick(|bulk| bulk.tests);
        let period = if reach.edge(size).is_some() && quick_tests < SHORT_PACK { 8 } else { 2 };
        let full = self.tests_in_a_pack.filter(|_| place % period == 1)?;
        if !reach.has_a_wall() {
            // The first round is to find a plain bug in a short input.
            let most = if self.small_rounds == 1 { full.min(4) } else { full };
            let tests = most.min(dice.pick(&[2, 8, most, most, most, most, most, most]));
            return Some(Aim::Pack { tests, widest: usize::MAX });
        }
        let most = full.min(step(quick_tests) as usize);
        let tests = most - dice.index(most) * dice.index(2);
        Some(Aim::Pack { tests, widest: dice.pick(&[3, 4, 5, 6, 8, usize::MAX]) })
    }

    pub fn heavy(&mut self, round: InputKind, dice: &mut Dice) -> Vec<Recipe<'a>> {
        match round {
            Middling => CLIMB.map(|size| self.middling(dice, Size(size))).into(),
            _ if self.is_opening() => take(&mut self.untried),
            _ => [(); LARGE_ROUND].map(|()| self.large(dice)).into(),
        }
    }

    fn middling(&self, dice: &mut Dice, counts: Size) -> Recipe<'a> {
        let any = dice.size();
        let values = dice.pick(&[Size(1), counts, any, Size::FULL]);
        self.own_shape(dice, counts).unwrap_or(Recipe::Drawn(Aim::Varied { counts, values }))
    }

    fn large(&self, dice: &mut Dice) -> Recipe<'a> {
        let (size, values) = (Size(Size::FULL.0 - dice.index(3) as u32), dice.size());
        let aim = if dice.one_in(4) { Aim::Varied { counts: size, values } } else { Aim::Mixed };
        self.own_shape(dice, size).unwrap_or(Recipe::Drawn(aim))
    }

    /// Half the time, one of the problem's own shapes, if it has some.
    fn own_shape(&self, dice: &mut Dice, size: Size) -> Option<Recipe<'a>> {
        (!self.own_shapes.is_empty() && dice.one_in(2))
            .then(|| Recipe::Shape(dice.pick(&self.own_shapes), size))
    }
}

/// An input's greatest size. If a test has none, the tests may be the items of one list.
fn size(bulk: &Bulk) -> u64 {
    if bulk.sizes.is_empty() {
        bulk.tests
    } else {
        bulk.greatest_size()
    }
}

/// At times, an input that is about as large as a brute force can follow, in values or in sizes.
fn at_the_edge(reach: &Reach, dice: &mut Dice) -> Option<Aim> {
    if let Some(value) = reach.edge(Bulk::greatest_value).filter(|_| dice.index(5) < 2) {
        // One quick answer to a great value may be luck, so the aim often has fewer digits.
        let most = value_step(value).max(2);
        let fewer_bits = dice.index(1 + most.ilog2() as usize) * dice.index(2);
        return Some(Aim::Valued((most >> fewer_bits).max(2)));
    }
    let size = reach.edge(size).filter(|&size| size < POLYNOMIAL && dice.index(5) < 3)?;
    let sizes = (size * 3 / 4).max(2) as i64..=step(size).max(2) as i64;
    Some(Aim::Sized(dice.uniform(sizes) as usize))
}
