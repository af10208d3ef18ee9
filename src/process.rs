//! A solver as a process: its arguments, standard streams and exit status.

use super::{Error, Input, Output, Result};
use std::io::{self, Write};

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
    let outcome = match &arguments[..] {
        [] => on_standard_streams(name, solve),
        [only] if only == "--help" => {
            on_standard_streams(name, |_, output| output.text(usage() + "\n"))
        }
        _ => {
            tell(&usage());
            std::process::exit(2)
        }
    };
    match outcome {
        Err(error) if !error.is_closed_pipe() => {
            tell(&format!("{name}: {error}"));
            std::process::exit(1)
        }
        _ => std::process::exit(0),
    }
}

fn on_standard_streams(
    name: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut input = Input::new(direct(io::stdin()).map_err(Error::reading)?);
    let mut output = Output::new(direct(io::stdout()).map_err(Error::writing)?);
    if let Err(error) = solve(&mut input, &mut output) {
        output.drop_unfinished_line();
        return Err(error);
    }
    output.flush()?;
    if let Some(leftover) = input.leftover() {
        tell(&format!("{name}: {leftover}"));
    }
    Ok(())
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
