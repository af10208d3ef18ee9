//! A solver as a process: its arguments, standard streams and exit status.

use super::{Error, Input, Output, Result};
use std::io::{self, Write};
use std::process::exit;

/// Runs `solve` from stdin to stdout, flushes, and ends the process.
///
/// `name` begins every message, and `format` describes the input and output for `--help`.
///
/// The exit status is 0 on success or a closed pipe, 1 after any other error, and 2 for any
/// argument but `--help`. After an error, an unfinished line still in the buffer is dropped.
///
/// ```no_run
/// wizards::run("double", "Input: x.\nOutput: 2x.", |input, output| {
///     output.int(2 * input.int_in("x", 0..=1000)?)?;
///     output.text("\n")
/// })
/// ```
pub fn run(
    name: &str,
    format: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> ! {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let usage = || format!("Usage: {name} < INPUT\n\n{format}");
    if !arguments.is_empty() && arguments != ["--help"] {
        tell(&usage());
        exit(2)
    }
    let stdin = direct(io::stdin()).unwrap_or_else(|error| fail(name, Error::reading(error)));
    let stdout = direct(io::stdout()).unwrap_or_else(|error| fail(name, Error::writing(error)));
    let (mut input, mut output) = (Input::new(stdin), Output::new(stdout));
    let outcome = if arguments.is_empty() {
        solve(&mut input, &mut output)
    } else {
        output.text(usage() + "\n")
    };
    if outcome.is_err() {
        output.drop_unfinished_line();
    }
    if let Err(error) = outcome.and(output.flush()) {
        fail(name, error)
    }
    if let Some(leftover) = input.leftover() {
        tell(&format!("{name}: {leftover}"));
    }
    exit(0)
}

fn fail(name: &str, error: Error) -> ! {
    if error.is_closed_pipe() {
        exit(0)
    }
    tell(&format!("{name}: {error}"));
    exit(1)
}

/// Bypasses std's buffers, which split writes at line ends and hide a bad descriptor.
#[cfg(unix)]
fn direct(stream: impl std::os::unix::io::AsFd) -> io::Result<std::fs::File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// A Windows console needs std's conversion from and to UTF-16.
#[cfg(not(unix))]
fn direct<Stream>(stream: Stream) -> io::Result<Stream> {
    Ok(stream)
}

/// Unlike `eprintln!`, this cannot panic: a failure of stderr has nowhere to be reported.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
