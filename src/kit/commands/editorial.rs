//! `wizards editorial`.

use super::naming::take_problem;
use super::{tidy_stdin, Subcommand};
use crate::cli::{terminal, Arguments, Fallible};

pub const COMMAND: Subcommand = Subcommand { name: "editorial", help: HELP, run };

const HELP: &str = "\
Usage: wizards editorial PROBLEM

Answers stdin by the editorial's method. The input must be within the judge's limits.

Example:
  echo 10 1 14 | wizards editorial a";

fn run(mut arguments: Arguments) -> Fallible {
    let problem = take_problem(&mut arguments)?;
    arguments.finish()?;
    terminal::print(&(problem.answer)(&tidy_stdin(problem)?))
}
