//! The `wizards` command: bundles a program for submission, and tests anyone's attempt.

mod bundle;
mod checkout;
mod cli;
mod commands;
mod compare;
mod dice;
mod format;
mod hunt;
mod judging;
mod options;
mod problems;
mod process;
mod programs;
mod rules;
#[cfg(test)]
#[path = "../../tests/common/seeded.rs"]
mod seeded;
mod task;
mod test_files;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    process::supervise_if_asked(&arguments);
    programs::precompile_if_asked(&arguments);
    let outcome = commands::dispatch(&arguments);
    // By now the attempt is dead and the temporary folder is gone.
    process::exit_if_interrupted();
    let status = outcome.map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS);
    programs::start_precompiling();
    status
}
