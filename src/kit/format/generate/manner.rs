//! The ways in which the values of one name can be drawn, and what each asks of a pattern.

use super::super::rules::{Arrangement, Numbering, Sequence, Tree};
use crate::dice::Dice;
use Manner::{
    Backwards, Blocks, Echo, Edges, Few, Greatest, JustBelow, Landmarks, Least, Magnitudes,
    NearGreatest, Positions, Reversed, Runs, Sorted, Turns, Uniform, Variation,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Uniform,
    /// Each number of digits is as likely.
    Magnitudes,
    /// So many different values, however large. With one, all are equal.
    Few(usize),
    /// At and beside the bounds, and zero. A string is a palindrome.
    Edges,
    Least,
    Greatest,
    /// One less than the greatest.
    JustBelow,
    NearGreatest,
    /// At and beside squares, and powers of two and ten. A string has a short period.
    Landmarks,
    /// At or near another number of the input.
    Echo,
    /// Another list or string, a piece of it, or a small edit of it.
    Variation,
    Sorted,
    Reversed,
    Runs,
    /// So many values, as far apart as they may be, in turns.
    Turns(usize),
    /// The same, in one block for each.
    Blocks(usize),
    /// Each value is its own position.
    Positions,
    /// The same, counted from the end.
    Backwards,
    /// The values fall into one bucket of a hash table.
    Colliding,
}

impl Manner {
    pub fn any(dice: &mut Dice) -> Self {
        let few_in_order = dice.pick(&[Turns(2), Turns(3), Blocks(2), Blocks(3)]);
        let kinds: [&[Manner]; 4] = [
            &[Uniform, Uniform, Uniform, Magnitudes],
            &[Few(1), Few(2), Few(4), Edges, Edges, Least, Greatest, NearGreatest, Landmarks],
            &[Uniform, Echo, Echo, Variation, Variation, Landmarks],
            &[Uniform, Uniform, Sorted, Reversed, Runs, Positions, Backwards, few_in_order],
        ];
        let kind = dice.pick(&kinds);
        dice.pick(kind)
    }

    pub fn is_at_the_top(self) -> bool {
        matches!(self, Greatest | JustBelow)
    }

    pub fn is_in_order(self) -> bool {
        matches!(self, Least | Sorted | Reversed | Positions | Backwards)
    }

    pub(super) fn arrangement(self) -> Arrangement {
        let sequence = match self {
            Reversed | Backwards => Sequence::Falling,
            Runs | Blocks(_) => Sequence::Rotated,
            _ if self.is_in_order() => Sequence::Rising,
            _ => Sequence::Shuffled,
        };
        let tree = match self {
            Sorted | Reversed | Positions | Backwards => Tree::Path,
            Runs | NearGreatest | JustBelow | Magnitudes | Echo => Tree::Caterpillar,
            Least | Greatest => Tree::Stars(1),
            Few(hubs) | Turns(hubs) => Tree::Stars(hubs),
            Edges | Landmarks | Blocks(_) => Tree::Binary,
            Variation => Tree::Random,
            Uniform | Self::Colliding => Tree::IfNeeded,
        };
        let numbering = match self {
            Greatest | Backwards => Numbering::Descending,
            Least | Positions => Numbering::Ascending,
            Sorted => Numbering::LowestFirst,
            _ => Numbering::Random,
        };
        Arrangement { sequence, tree, numbering }
    }

    /// The chance, in quarters, that the next bracket opens where it could also close.
    pub fn opening_quarters(self) -> usize {
        match self {
            Greatest | Sorted | Positions => 4,
            NearGreatest | Runs | Blocks(_) => 3,
            Few(_) | Edges | Turns(_) => 1,
            Least | Reversed | Backwards => 0,
            _ => 2,
        }
    }
}
