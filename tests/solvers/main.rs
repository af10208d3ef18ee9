//! The six problems. Their solvers are checked against brute force, the editorials and the samples,
//! as processes and as bundles.
//!
//! They need most of the command's modules, so those modules' own tests run in this program too.

mod bundles;
mod catalogue;
mod cf168a;
mod cf168b;
mod cf168c;
mod cf168d;
mod cf168e;
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod explain;
mod grid_game;
mod kit;
mod processes;
mod samples;

use kit::*;
