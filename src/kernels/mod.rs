//! What only speeds one solver up. Only that solver's bundle carries it.

pub mod euclid_glide;
pub mod grid_rows;
pub mod spell_blocks;
