//! `wizards run`.

use super::Subcommand;
use crate::cli::terminal::{warn, Progress};
use crate::cli::{Arguments, Failure, Fallible};
use crate::options::Options;
use crate::process;
use crate::programs::{BuildMode, BuildRequest, Given, Program};

pub const COMMAND: Subcommand = Subcommand { name: "run", help: HELP, run };

const HELP: &str = "\
Usage: wizards run [--memory-limit MB] FILE [-- ARGUMENT...]

Builds a source file as judge does, and runs it here, with your own stdin, stdout and stderr. The
exit status is the program's, or 128 and the number of a signal that killed it.

  --memory-limit MB  the size of its stack, and of a JVM's heap (default 256)

Examples:
  wizards run a.cpp
  wizards run a.py < tests/1.in";

fn run(mut arguments: Arguments) -> Fallible {
    let file = arguments.words.pop_front().ok_or_else(|| arguments.wrong("a file is needed"))?;
    let own_arguments = arguments.command.take().unwrap_or_default();
    arguments.finish()?;
    let (given, mut options) = (Given::source(file.into())?, Options::default());
    options.overrule(&arguments, None)?;
    let limits = options.limits;
    let progress = Progress::of(&format!("building {}", given.name()));
    let program = Program::build(&BuildRequest::of(given, limits), BuildMode::Judging)?;
    drop(progress);
    program.notes().iter().for_each(|note| warn(note));

    let status = process::run_attached(&program.words(&own_arguments)?, limits.memory_bytes)?;
    let code = process::status_as_a_shell_gives_it(status);
    if status.code() != Some(code.into()) {
        warn(&format!("{} ended with {status}{}", program.name, limits.lowered_stack()));
    }
    (code == 0).then_some(()).ok_or(Failure::PassedOn(code))
}
