//! The subcommands. Each file has one, with its help, and only wires the other modules together.

mod bundle;
mod editorial;
mod explain;
mod for_tests;
mod generate;
mod judge;
mod list;
mod naming;
mod run;
mod stress;
mod testing;
mod validate;

use crate::cli::{terminal, Arguments, Failure, Fallible};
use std::ffi::OsString;
use std::io::{self, Read};

const OVERVIEW: &str = "\
Usage: wizards SUBCOMMAND ...

  list       the problems, or a format, with their limits and shapes
  bundle     one file to submit: a program and the library that it needs
  editorial  the editorial's method, from stdin to stdout
  explain    the editorial's reasoning on the input from stdin
  generate   a legal input of a given shape
  validate   whether stdin is within the limits
  run        build a source file, and run it here with your own input
  judge      run an attempt on the samples and the shapes, or on your tests
  stress     hunt for an input that an attempt gets wrong, and shrink it

Each has its own --help. PROBLEM is one of ours, by a name such as cf168e, 168E, e or M.
For any other problem it is FILE.format: a few lines that describe the input, as
`wizards list --help` shows.

The exit status is 0 when all is well; 1 for a failed test, a counterexample or an
illegal input; 2 for wrong usage, or a file or program that cannot be used.

Example:
  wizards stress 168A mine.cpp";

struct Subcommand {
    name: &'static str,
    /// Its first line is the usage. The options are those that it lists.
    help: &'static str,
    run: fn(Arguments) -> Fallible,
}

const SUBCOMMANDS: [Subcommand; 9] = [
    list::COMMAND,
    bundle::COMMAND,
    editorial::COMMAND,
    explain::COMMAND,
    generate::COMMAND,
    validate::COMMAND,
    run::COMMAND,
    judge::COMMAND,
    stress::COMMAND,
];

pub fn dispatch(arguments: &[OsString]) -> Fallible {
    let Some((name, rest)) = arguments.split_first() else {
        return Err(Failure::Usage(format!("a subcommand is needed\n\n{OVERVIEW}")));
    };
    match (&*name.to_string_lossy(), rest) {
        ("--help" | "-h" | "help", []) => terminal::say(OVERVIEW),
        ("--version" | "-V", []) => terminal::say(concat!("wizards ", env!("CARGO_PKG_VERSION"))),
        ("--help" | "-h" | "help", [name]) => dispatch(&[name.clone(), "--help".into()]),
        (name, _) => {
            let mut known = SUBCOMMANDS.iter().chain(&for_tests::COMMANDS);
            let Some(command) = known.find(|known| known.name == name) else {
                let names = SUBCOMMANDS.iter().map(|known| known.name);
                return Err(Failure::unknown("subcommand", name, names));
            };
            let mut own_words = rest.iter().take_while(|&word| word != "--");
            if own_words.any(|word| word == "--help" || word == "-h") {
                return terminal::say(command.help);
            }
            (command.run)(Arguments::parse(command.help, rest)?)
        }
    }
}

/// Far more than any legal input, so that an endless one is refused too.
const MOST_INPUT: u64 = 1 << 27;

fn stdin() -> impl Read {
    io::stdin().take(MOST_INPUT)
}

/// Reads stdin for a problem's editorial, and warns of anything that is left over.
fn tidy_stdin(problem: &crate::problems::Problem) -> Fallible<Vec<u8>> {
    let name = problem.name;
    let tidied =
        problem.tidy(stdin()).map_err(|fault| Failure::Fault(format!("{name}: {fault}")))?;
    if let Some(leftover) = tidied.leftover {
        terminal::warn(&format!("{name}: {leftover}"));
    }
    Ok(tidied.text)
}
