//! Gives each input one outcome, with any second runs that this takes, and counts the outcomes.

pub mod checks;
mod ladder;
pub mod ledger;
pub mod outcome;
pub mod panel;
mod pool;
pub mod seen;
pub mod settle;
mod threads;
pub mod workers;
