//! The six problems. Their solvers are checked against brute force, the editorials and the samples,
//! as processes and as bundles.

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
#[path = "../common/kit.rs"]
mod kit;
mod process;
mod samples;

use kit::*;
