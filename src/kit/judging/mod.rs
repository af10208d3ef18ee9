//! What becomes of one input, and of them all.
//!
//! A `Judge` tries a `Case`, which gives a `Trial`. The `Examiner` turns that into one `Outcome`,
//! with any second runs that it takes, and believes the reference only within its `Reach`. The
//! `Ledger` counts the outcomes, and the report and the exit code follow from it alone.

pub mod answers;
pub mod case;
pub mod checker;
pub mod checks;
mod clues;
pub mod compare;
pub mod folder;
pub mod interactor;
pub mod judge;
mod ladder;
pub mod ledger;
pub mod outcome;
pub mod pairing;
mod pool;
mod precedence;
pub mod reach;
pub mod seen;
pub mod settle;
mod shortage;
pub mod show;
pub mod summary;
mod threads;
pub mod verdict;
pub mod workers;
