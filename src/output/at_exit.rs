//! Writes what is left in a buffer when the program calls `std::process::exit`.
//!
//! That call runs no destructors, so the system is asked to call `finish`. By then the exit status
//! has been chosen, so a failure has to end the process a second time, with the status 1.

#![allow(unsafe_code)]

use super::pending::{Bytes, Pending};
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};

/// Declares a function of the system. Edition 2024 wants `unsafe extern`, which Rust 1.63 refuses.
/// The `_` tells them apart, as only edition 2024 matches it as an expression.
macro_rules! declare {
    ($edition_2024:expr, $abi:tt $function:item) => { unsafe extern $abi { $function } };
    ($earlier:tt, $abi:tt $function:item) => { extern $abi { $function } };
}

/// One buffer for stdout. Runs may be nested, so each has its own of these, which is never freed.
struct Unsent {
    name: String,
    bytes: AtomicPtr<Bytes>,
    /// Only that buffer sets this, and it sets it to 0 before its bytes are freed.
    length: AtomicUsize,
}

/// Has the `buffer` of this thread written at the exit. `name` begins any message.
pub fn send(buffer: &mut Pending, name: &str) {
    let (name, bytes) = (name.to_owned(), buffer.start.into());
    let unsent = Box::leak(Box::new(Unsent { name, bytes, length: 0.into() }));
    buffer.copy_of_length = Some(&unsent.length);
    finish_at_exit(unsent)
}

#[cfg(unix)]
fn finish_at_exit(unsent: &'static Unsent) {
    /// Oldest first, each with the thread that owns it.
    static ALL: std::sync::Mutex<Vec<(usize, &Unsent)>> = std::sync::Mutex::new(Vec::new());
    /// No two living threads have the same address for this.
    fn this_thread() -> usize {
        thread_local!(static PLACE: u8 = const { 0 });
        PLACE.with(|place| place as *const u8 as usize)
    }
    extern "C" fn on_any_thread() {
        if let Ok(all) = ALL.lock() {
            all.iter().for_each(|(owner, unsent)| finish(unsent, *owner == this_thread()))
        }
    }
    ALL.lock().unwrap().push((this_thread(), unsent));
    declare!(_, "C" fn atexit(call: extern "C" fn()) -> i32;);
    // SAFETY: the function does not unwind.
    unsafe { atexit(on_any_thread) };
}

/// Windows skips `atexit`, but calls back for each fiber-local slot that the exiting thread has set.
#[cfg(windows)]
#[allow(improper_ctypes)] // The system only hands the pointer back.
fn finish_at_exit(unsent: &'static Unsent) {
    extern "system" fn on_this_thread(unsent: &Unsent) {
        finish(unsent, true)
    }
    declare!(_, "system" fn FlsAlloc(call: extern "system" fn(&Unsent)) -> u32;);
    declare!(_, "system" fn FlsSetValue(slot: u32, value: &Unsent) -> i32;);
    // SAFETY: the function does not unwind, and it is given this value, which lives for ever.
    unsafe { FlsSetValue(FlsAlloc(on_this_thread), unsent) };
}

fn finish(Unsent { name, bytes, length }: &Unsent, is_the_owner: bool) {
    let written = match length.swap(0, SeqCst) {
        0 => return,
        // SAFETY: its own length is not 0, so this buffer is alive, and no other thread can reach it.
        // Its `Output` never runs the program's code, such as this `exit`, while it has the bytes on loan.
        length if is_the_owner => write(io::stdout(), &unsafe { &*bytes.load(SeqCst) }[..length]),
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
