//! The ways to try a row.

use super::styles::Style;
use super::Manner;

/// One try at one row.
#[derive(Clone, Copy, PartialEq)]
pub enum Tactic {
    /// With each value as near to its wish as the rules allow.
    Wished,
    /// With uniform values, from a window that grows with the number of the try.
    Redrawn(u32),
    /// With the next row that is still free, which leaves the most room for the others.
    Swept,
}

impl Tactic {
    /// The window of this redraw is the whole range.
    pub const WIDEST: u32 = 8;

    pub fn widened(style: Style, times: u32) -> Style {
        let factor = if times < Self::WIDEST { 1 << (times * times / 2) } else { i128::MAX };
        let width = style.width.max(2).saturating_mul(factor);
        Style { manner: Manner::Uniform, ..style.with_width(width) }
    }

    /// Whether a row is still held to its fair share of each total.
    pub fn is_fair(self) -> bool {
        matches!(self, Self::Wished | Self::Redrawn(1))
    }
}
