//! Writes what is left in the buffer when the program calls `std::process::exit`.
//!
//! That call runs no destructors, so the system is asked to call `finish`. By then the exit status
//! has been chosen, so a failure has to end the process a second time, with the status 1.

#![allow(unsafe_code)]

use super::pending::{Bytes, Pending};
use std::io::{self, Write};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::{cell::Cell, fs::File};

/// Declares a function of the system. Edition 2024 wants `unsafe extern`, which Rust 1.63 refuses.
/// The `_` tells them apart, as only edition 2024 matches it as an expression.
macro_rules! declare {
    ($edition_2024:expr, $abi:tt $function:item) => { unsafe extern $abi { $function } };
    ($earlier:tt, $abi:tt $function:item) => { extern $abi { $function } };
}

/// How many bytes of stdout's buffer are still to be written.
static LENGTH: AtomicUsize = AtomicUsize::new(0);
/// The program's name, and that buffer.
static STDOUT: AtomicPtr<(String, *mut Bytes)> = AtomicPtr::new(std::ptr::null_mut());
thread_local!(static OWNS_STDOUT: Cell<bool> = const { Cell::new(false) });

/// Has the `buffer` of this thread written at the exit.
pub fn send(buffer: &mut Pending, name: &str) {
    buffer.copy_of_length = Some(&LENGTH);
    STDOUT.store(Box::into_raw(Box::new((name.to_owned(), buffer.start))), SeqCst);
    OWNS_STDOUT.with(|owns| owns.set(true));
    #[cfg(unix)]
    {
        extern "C" fn on_any_thread() {
            finish(OWNS_STDOUT.with(Cell::get))
        }
        declare!(_, "C" fn atexit(call: extern "C" fn()) -> i32;);
        // SAFETY: the function does not unwind.
        unsafe { atexit(on_any_thread) };
    }
    // Windows skips `atexit`, but calls back for each fiber-local slot that the exiting thread has set.
    #[cfg(windows)]
    {
        extern "system" fn on_this_thread(_: usize) {
            finish(true)
        }
        declare!(_, "system" fn FlsAlloc(call: extern "system" fn(usize)) -> u32;);
        declare!(_, "system" fn FlsSetValue(slot: u32, value: usize) -> i32;);
        // SAFETY: the function does not unwind.
        unsafe { FlsSetValue(FlsAlloc(on_this_thread), 1) };
    }
}

fn finish(owns_stdout: bool) {
    // SAFETY: `send` has stored it, and it is never freed or changed.
    let (name, bytes) = unsafe { &*STDOUT.load(SeqCst) };
    let written = match LENGTH.swap(0, SeqCst) {
        0 => return,
        // SAFETY: the length is not 0, so the buffer is alive. Its `Output` uses the bytes only inside
        // its own methods, and this thread has called `exit` from outside them.
        length if owns_stdout => write(io::stdout(), &unsafe { &**bytes }[..length]),
        // The owner may be changing the bytes at this moment.
        _ => Err(io::Error::new(
            io::ErrorKind::WriteZero,
            "another thread called exit before a flush",
        )),
    };
    if let Some(error) = written.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        let _ =
            write(io::stderr(), format!("{name}: cannot write the output: {error}\n").as_bytes());
        declare!(_, "C" fn _exit(status: i32) -> !;);
        // SAFETY: it only ends the process.
        unsafe { _exit(1) }
    }
}

/// Goes round std's lock on the stream, which another thread may hold for ever.
#[cfg(unix)]
fn write(stream: impl std::os::unix::io::AsFd, bytes: &[u8]) -> io::Result<()> {
    File::from(stream.as_fd().try_clone_to_owned()?).write_all(bytes)
}

#[cfg(windows)]
fn write(stream: impl std::os::windows::io::AsHandle, bytes: &[u8]) -> io::Result<()> {
    File::from(stream.as_handle().try_clone_to_owned()?).write_all(bytes)
}
