//! What becomes of one input, and of them all.
//!
//! A `Judge` tries a `Case`. `settle` turns that into one `Outcome`, with any second runs that it
//! takes. The `Ledger` counts the outcomes, and the report and the exit code follow from it alone.

pub mod answers;
pub mod case;
pub mod checker;
mod clues;
pub mod compare;
pub mod folder;
pub mod interactor;
pub mod judge;
pub mod ledger;
pub mod pace;
pub mod pairing;
mod pool;
pub mod seen;
mod setback;
pub mod settle;
mod shortage;
pub mod show;
pub mod summary;
pub mod threads;
pub mod verdict;
pub mod workers;
