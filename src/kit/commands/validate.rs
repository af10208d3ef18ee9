//! `wizards validate`.

use super::naming::take_plain_task;
use super::{stdin, Subcommand, MOST_INPUT};
use crate::cli::{terminal, Arguments, Failure, Fallible};
use std::io::Read;

pub const COMMAND: Subcommand = Subcommand { name: "validate", help: HELP, run };

const HELP: &str = "\
Usage: wizards validate PROBLEM [--rule TEXT]...

Tells whether stdin is within the limits, and laid out as a judge's tests are, with LF or
CRLF. If it is not, gives the first fault and its line.

Example:
  wizards generate c overflow | wizards validate c";

fn run(mut arguments: Arguments) -> Fallible {
    let task = take_plain_task(&mut arguments)?;
    arguments.finish()?;
    let (rules, name) = (task.rules()?, task.name.as_deref().unwrap_or_default());
    let mut text = Vec::new();
    stdin().read_to_end(&mut text)?;
    let fault = match rules.format.read(&text) {
        Ok(_) if text.len() as u64 == MOST_INPUT => format!("over {} MB", MOST_INPUT >> 20),
        Ok(_) => return terminal::say(&format!("a legal input for {name}")),
        Err(fault) => fault,
    };
    // The input is not to blame if none could be legal.
    rules.must_be_possible()?;
    Err(Failure::Fault(format!("{name}: {fault}")))
}
