//! The solvers: against brute force, their editorials and the samples, and as processes.

mod cf168a;
mod cf168b;
mod cf168c;
mod cf168d;
mod cf168e;
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod grid_game;
#[path = "../common/kit.rs"]
mod kit;
mod process;
mod samples;

use kit::*;
