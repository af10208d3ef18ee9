//! The pure parts of the command, which the tests and the benchmarks use directly. They look for one
//! another at the root of the crate, so import all of this there.

#![allow(dead_code, unused_imports, reason = "each user takes a part of this")]

#[path = "../../src/kit/compare/mod.rs"]
pub mod compare;
#[path = "../../src/kit/dice.rs"]
pub mod dice;
#[path = "../../src/kit/format/mod.rs"]
pub mod format;
#[path = "../../src/kit/problems/mod.rs"]
pub mod problems;
#[path = "../../src/kit/text.rs"]
pub mod text;
