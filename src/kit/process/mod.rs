//! Runs a child within limits, collects its output and measures it.

#![allow(unsafe_code)]

mod scratch;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use scratch::Scratch;
pub use system::{exit_if_interrupted, supervise_if_asked};

use crate::cli::{Failure, Outcome};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::{mpsc, Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

pub const MOST_OUTPUT: usize = 64 << 20;
/// How much of each end of stderr is kept.
const STDERR_KEPT: usize = 16 << 10;
/// How long the pipes may stay open once the child is dead. Only a process that has left the
/// child's group can hold them that long.
const GRACE: Duration = Duration::from_secs(1);

/// The signal that asked this process to stop, or 0.
static INTERRUPTION: AtomicI32 = AtomicI32::new(0);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    /// `None` keeps the usual stack.
    pub stack_bytes: Option<u64>,
}

impl Limits {
    pub const FOR_TOOLS: Self =
        Self { time: Duration::from_secs(120), memory_bytes: u64::MAX, stack_bytes: None };
}

/// How a child ended. One that passed a limit was killed, and its figures show why.
pub struct Usage {
    pub status: ExitStatus,
    pub time: Duration,
    pub processor_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

pub struct Run {
    pub usage: Usage,
    /// A little over `MOST_OUTPUT` at most.
    pub stdout: Vec<u8>,
    /// The start and the end of it.
    pub stderr: Vec<u8>,
}

pub fn check_interruption() -> Outcome {
    if INTERRUPTION.load(Relaxed) == 0 {
        Ok(())
    } else {
        Err(Failure::Interrupted)
    }
}

/// Runs `command` with `input` as stdin. That is a file, so a child need not read it.
pub fn run(command: &[OsString], input: &[u8], limits: Limits, scratch: &Scratch) -> Outcome<Run> {
    check_interruption()?;
    let stdin = File::open(scratch.write("stdin", input)?)?;
    let mut launcher = system::launcher(command, limits, scratch)?;
    launcher.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    // A backtrace would hide the panic's message. Temporary files go when the folder does.
    launcher.env("RUST_BACKTRACE", "0").env("TMPDIR", scratch.folder());
    // A program that was built with checks is to name its callers, and to leave leaks alone.
    launcher
        .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")
        .env("UBSAN_OPTIONS", "print_stacktrace=1");
    let cannot_start = Failure::cannot("start", command[0].as_ref());
    let started = Instant::now();
    let mut child = launcher.spawn().map_err(&cannot_start)?;

    let stdout = Drain::new(child.stdout.take(), |text| text.len() <= MOST_OUTPUT);
    let stderr = Drain::new(child.stderr.take(), |text| {
        if text.len() > 2 * STDERR_KEPT {
            text.drain(STDERR_KEPT..text.len() - STDERR_KEPT);
        }
        true
    });
    let must_stop = || check_interruption().is_err() || stdout.text().len() > MOST_OUTPUT;
    let usage = system::wait(child, started, limits, scratch, must_stop);
    check_interruption()?;
    let deadline = Instant::now() + GRACE;
    let usage = usage.map_err(&cannot_start)?;
    Ok(Run { usage, stdout: stdout.finish(deadline), stderr: stderr.finish(deadline) })
}

/// Asks `poll` until it has an answer: often at first, as most tests take a millisecond.
fn poll_until<T>(mut poll: impl FnMut() -> io::Result<Option<T>>) -> io::Result<T> {
    let started = Instant::now();
    loop {
        if let Some(answer) = poll()? {
            return Ok(answer);
        }
        let pause = started.elapsed() / 32;
        thread::sleep(pause.clamp(Duration::from_micros(50), Duration::from_millis(2)));
    }
}

/// Reads a pipe on a thread of its own, so that neither side waits for the other.
struct Drain {
    text: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    ended: mpsc::Receiver<()>,
}

impl Drain {
    /// After each read, `goes_on` may trim the text, and says whether to read more.
    fn new(pipe: Option<impl Read + Send + 'static>, goes_on: fn(&mut Vec<u8>) -> bool) -> Self {
        let (alive, ended) = mpsc::channel();
        let drain = Self { text: Arc::default(), ended };
        let (mut pipe, text) = (pipe.expect("the stream is piped"), Arc::clone(&drain.text));
        thread::spawn(move || {
            let (_alive, mut buffer) = (alive, vec![0; 1 << 16]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut text = text.lock().expect("no holder of the text panics");
                text.extend_from_slice(&buffer[..count]);
                if !goes_on(&mut text) {
                    break;
                }
            }
        });
        drain
    }

    fn text(&self) -> MutexGuard<'_, Vec<u8>> {
        self.text.lock().expect("no holder of the text panics")
    }

    fn finish(self, deadline: Instant) -> Vec<u8> {
        let _ = self.ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        std::mem::take(&mut self.text())
    }
}
