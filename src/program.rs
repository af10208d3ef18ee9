//! A solver as a process: its arguments, standard streams and exit status.

use crate::{Error, Input, Output, Result};
use std::io::{self, Write};
use std::{process::exit, thread};

const LARGEST_STACK: usize = 1 << 30;
/// With less room than this, a second thread would cost the heap more than its stack is worth.
const SMALLEST_STACK: usize = 1 << 26;

/// Like [`run()`] without a name or a format, on a stack that survives a search 10^6 calls deep.
///
/// It ignores arguments, and its messages begin with `solution:`.
///
/// The stack is 1 GB of address space, and takes no memory until it is used. Where a judge caps
/// the address space, the stack gets at most a third of it. Under a cap of 256 MB that is 76 MB,
/// and under a still lower one `solve` stays on the stack that the system gave.
///
/// ```no_run
/// wizards::contest(|input, output| {
///     let (a, b): (i64, i64) = input.read()?;
///     output.line(a + b)
/// })
/// ```
pub fn contest(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()> + Send) -> ! {
    let name = "solution";
    let stack = |size| thread::Builder::new().stack_size(size);
    // An idle thread finds out what is free. An allocation would too, but Windows charges for it.
    let mut size = LARGEST_STACK;
    while stack(3 * size).spawn(|| ()).map(|idle| idle.join()).is_err() {
        size = size / 4 * 3;
        if size < SMALLEST_STACK {
            serve(name, solve)
        }
    }
    thread::scope(|scope| match stack(size).spawn_scoped(scope, || serve(name, solve)) {
        // `serve` ends the process, so the thread itself ends only by a panic.
        Ok(solver) => std::panic::resume_unwind(solver.join().unwrap_err()),
        Err(error) => fail(name, Error::new(format!("cannot make a stack: {error}"))),
    })
}

/// Runs `solve` from stdin to stdout, flushes, and ends the process.
///
/// `name` begins every message, and `format` describes the input and output for `--help`.
///
/// The exit status is 0 on success or a closed stdout, 1 after any other error, and 2 for any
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
    let usage = format!("Usage: {name} < INPUT\n\n{format}");
    if arguments.is_empty() {
        serve(name, solve)
    } else if arguments == ["--help"] {
        serve(name, |_, output| output.text(usage + "\n"))
    }
    tell(&usage);
    exit(2)
}

fn serve(name: &str, solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ! {
    let stdin = direct(io::stdin()).unwrap_or_else(|error| fail(name, Error::reading(error)));
    let stdout =
        direct(io::stdout()).unwrap_or_else(|error| fail(name, Error::writing(error, true)));
    let (mut input, mut output) = (Input::new(stdin), Output::new(stdout));
    output.become_stdout(name);
    let outcome = solve(&mut input, &mut output);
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
    if error.is_closed_stdout() {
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
