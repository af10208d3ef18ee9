//! How the attempt does on its own. It may be given an answer, and never asks for one.

pub mod checker;
pub mod clues;
pub mod interactor;
pub mod judge;
pub mod verdict;
