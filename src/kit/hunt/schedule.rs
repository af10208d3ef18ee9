//! What a hunt tries, round by round: first small inputs alone, and then larger ones between them.
//!
//! The order depends on the seed and on the verdicts so far, so that a hunt can be replayed. The
//! clock matters only when a kind of input has used up its share of the time, or the reference is
//! slow.

use super::timetable::InputKind::{self, Edge, Large, Middling, Mutant, Pack, Tiny, Wide};
use crate::dice::{Dice, Size};
use crate::format::generate::{Aim, Manner, Priority};
use crate::judging::calibration::probes::Cap;
use crate::judging::examiner::Examiner;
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

/// How to make an input.
#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Drawn(Aim),
    /// The same, with each name held to what the reference can answer.
    WithinReach(Aim),
    Shape(&'a Shape, Size),
    Mutant,
}

/// What is known when a small round begins. Within it, what has come back depends on timing.
#[derive(Clone, Copy)]
pub struct Lessons {
    /// Then edits of the inputs that the reference has answered are the way forward.
    pub are_many_rejected: bool,
    pub has_samples: bool,
}

pub struct Schedule<'a> {
    /// For each kind of round, so that what one has been spared changes nothing for the others.
    dice: [Dice; 4],
    /// The kinds of round take turns. A tiny one has all the small kinds of input.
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
            dice: [(); 4].map(|()| Dice::new(seeds.bits(), Size::FULL)),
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
        let place = [Tiny, Middling, Large].iter().position(|&kind| kind == round).unwrap_or(3);
        self.next_round = [Edge, Large, Tiny, Middling][place];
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

    /// The input at this `place` of a small round.
    pub fn small(
        &self,
        place: usize,
        lessons: Lessons,
        examiner: &Examiner,
        dice: &mut Dice,
    ) -> (InputKind, Recipe<'a>) {
        let (few, any) = (Size(1 + dice.index(4) as u32), dice.size());
        let tenths_of_mutants =
            if lessons.are_many_rejected { 6 } else { 2 + usize::from(lessons.has_samples) };
        // One in four goes beyond the reference, to show the attempt's own failures there.
        let drawn = if place % 8 < 6 { Recipe::WithinReach } else { Recipe::Drawn };
        if (self.small_rounds, place) == (1, 0) {
            (Tiny, Recipe::Drawn(Aim::Smallest))
        } else if let Some(aim) = self.pack(place, lessons, examiner, dice) {
            (Pack, Recipe::WithinReach(aim))
        } else if let Some(aim) = near_the_reach(examiner, dice) {
            (Tiny, Recipe::WithinReach(aim))
        } else if let Some(recipe) = self.own_shape(dice, few) {
            (Wide, recipe)
        } else if dice.index(10) < tenths_of_mutants {
            (Mutant, Recipe::Mutant)
        } else if dice.one_in(4) {
            let values = dice.pick(&[any, Size::FULL]);
            (Wide, drawn(Aim::Varied { counts: few, values }))
        } else if dice.one_in(8) {
            (Wide, drawn(Aim::Huddled))
        } else {
            (Tiny, drawn(Aim::Tiny))
        }
    }

    /// Every second small input is a pack, if the format has tests. If their number slows the
    /// reference, they may really be the items of one list, so only every eighth input is.
    fn pack(
        &self,
        place: usize,
        lessons: Lessons,
        examiner: &Examiner,
        dice: &mut Dice,
    ) -> Option<Aim> {
        let (reach, dimensions) = (examiner.reach(), examiner.statistics.dimensions());
        let are_tests_slow = dimensions.has_tests
            && reach.caps().iter().any(|cap| cap.lone_name() == Some(0) && cap.is_exponential());
        let full =
            self.tests_in_a_pack.filter(|_| place % if are_tests_slow { 8 } else { 2 } == 1)?;
        // One test that the reference fails on spoils a whole pack.
        if reach.has_been_slow() || lessons.are_many_rejected {
            let tests = dice.any_magnitude(2..=full as i64) as usize;
            return Some(Aim::Pack { tests, widest: dice.pick(&[3, 4, 5, 6, 8, usize::MAX]) });
        }
        // The first round is to find a plain bug in a short input.
        let most = if self.small_rounds == 1 { full.min(4) } else { full };
        let tests = most.min(dice.pick(&[2, 8, most, most, most, most, most, most]));
        Some(Aim::Pack { tests, widest: usize::MAX })
    }

    pub fn heavy(&mut self, round: InputKind, dice: &mut Dice) -> Vec<Recipe<'a>> {
        match round {
            Edge => {
                let varied = Aim::Varied { counts: dice.size(), values: Size::FULL };
                let largest = Aim::Largest(Manner::Uniform, Priority::Balance);
                [largest, Aim::Mixed, varied, Aim::Random].map(Recipe::WithinReach).into()
            }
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

/// Half the time, an input with about as many items as an exponential brute force is quick on.
fn near_the_reach(examiner: &Examiner, dice: &mut Dice) -> Option<Aim> {
    let (reach, dimensions) = (examiner.reach(), examiner.statistics.dimensions());
    let is_of_a_size = |cap: &&Cap| cap.lone_name().is_some_and(|place| place < dimensions.sizes);
    let cap = reach.caps().iter().filter(is_of_a_size).find(|cap| cap.is_exponential())?;
    let sizes = (cap.quick * 3 / 4).max(2) as i64..=cap.quick.midpoint(cap.most) as i64;
    dice.one_in(2).then(|| Aim::Sized(dice.uniform(sizes) as usize))
}
