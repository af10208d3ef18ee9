//! The command's modules, with their own tests. They look for one another at the root of the crate,
//! so all of this is imported there.

#![allow(dead_code, unused_imports, reason = "the tests use a part of this")]

#[path = "../../src/kit"]
mod of_the_kit {
    pub mod bundle;
    pub mod checkout;
    pub mod cli;
    pub mod compare;
    pub mod dice;
    pub mod format;
    #[path = "format/tests/mod.rs"]
    mod format_tests;
    pub mod hunt;
    pub mod judging;
    pub mod problems;
    pub mod process;
    pub mod programs;
    pub mod rules;
    pub mod task;
    pub mod test_files;
    pub mod text;
}

pub use crate::common::seeded;
pub use of_the_kit::*;
