//! Gives each input one outcome, with any second runs that this takes, and counts the outcomes.

pub mod case;
pub mod checks;
pub mod ledger;
pub mod outcome;
pub mod panel;
mod pool;
pub mod seen;
pub mod settle;
mod sounding;
mod threads;
pub mod trying;
pub mod workers;
