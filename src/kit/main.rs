//! The `wizards` command: bundles a solver for submission, and tests anyone's attempt.

#![allow(clippy::incompatible_msrv, reason = "only the library and the solvers go to a judge")]

mod arguments;
mod attempt;
mod bundle;
mod failure;
mod help;
mod inputs;
mod judge;
mod problems;
mod process;
mod shrink;
mod stress;
mod terminal;
mod verdict;

use arguments::Arguments;
use failure::{Failure, Outcome};
use std::ffi::OsString;
use std::process::ExitCode;

struct Subcommand {
    name: &'static str,
    /// The options that it takes. Each has a value.
    options: &'static [&'static str],
    help: &'static str,
    run: fn(Arguments) -> Outcome,
}

const SUBCOMMANDS: &[Subcommand] = &[
    Subcommand { name: "list", options: &[], help: help::LIST, run: inputs::list },
    Subcommand { name: "bundle", options: &["-o"], help: help::BUNDLE, run: bundle::run },
    Subcommand { name: "editorial", options: &[], help: help::EDITORIAL, run: inputs::editorial },
    Subcommand {
        name: "generate",
        options: &["--seed"],
        help: help::GENERATE,
        run: inputs::generate,
    },
    Subcommand { name: "validate", options: &[], help: help::VALIDATE, run: inputs::validate },
    Subcommand {
        name: "judge",
        options: &["--tests", "--time-limit"],
        help: help::JUDGE,
        run: judge::run,
    },
    Subcommand {
        name: "stress",
        options: &["--seed", "--seconds", "--time-limit", "--save"],
        help: help::STRESS,
        run: stress::run,
    },
];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    process::supervise_if_asked(&arguments);
    let outcome = dispatch(&arguments);
    // By now the attempt is dead and the temporary folder is gone.
    process::exit_if_interrupted();
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(arguments: &[OsString]) -> Outcome {
    let Some((name, rest)) = arguments.split_first() else {
        return Err(Failure::Usage(format!("a subcommand is needed\n\n{}", help::OVERVIEW)));
    };
    match (&*name.to_string_lossy(), rest) {
        ("--help" | "-h" | "help", []) => terminal::say(help::OVERVIEW),
        ("--version" | "-V", []) => terminal::say(concat!("wizards ", env!("CARGO_PKG_VERSION"))),
        ("--help" | "-h" | "help", [name]) => dispatch(&[name.clone(), "--help".into()]),
        (name, _) => {
            let Some(subcommand) = SUBCOMMANDS.iter().find(|known| known.name == name) else {
                return Err(Failure::unknown(
                    "subcommand",
                    name,
                    SUBCOMMANDS.iter().map(|s| s.name),
                ));
            };
            if rest.iter().take_while(|&word| word != "--").any(|w| w == "--help" || w == "-h") {
                return terminal::say(subcommand.help);
            }
            (subcommand.run)(Arguments::parse(subcommand, rest)?)
        }
    }
}
