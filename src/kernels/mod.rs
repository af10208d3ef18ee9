//! Bit masks that each serve one solver: the grid game or 168B. Only their bundles carry them.

pub mod grid_rows;
pub mod spell_blocks;
