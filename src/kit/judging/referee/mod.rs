//! What the reference says of an input, and how far it reaches.

pub mod answers;
pub mod ladder;
pub mod reach;
