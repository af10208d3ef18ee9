//! The command's dealings with its user: arguments, the terminal, named files and failures.

mod arguments;
mod failure;
mod target;
pub mod terminal;

pub use arguments::{quoted, Arguments};
pub use failure::{Failure, Fallible};
pub use target::Target;
