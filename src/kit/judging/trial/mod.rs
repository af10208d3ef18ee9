//! How the attempt does on an input. It is given any answer, and never asks for one.

pub mod answer;
pub mod case;
pub mod checker;
pub mod clues;
pub mod interactor;
pub mod judge;
pub mod precedence;
pub mod verdict;
