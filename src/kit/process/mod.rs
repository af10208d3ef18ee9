//! Runs a child within limits, collects its output and measures it.

#![allow(unsafe_code)]

mod folder;
mod scratch;
mod server;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod wiring;

pub use scratch::Scratch;
pub use server::Server;
pub use system::{
    create_private_folder, exit_if_interrupted, exit_status, free_memory, is_private,
    supervise_if_asked, time_of_change,
};
pub use wiring::{Conversation, FileNames, Recording, Wiring, SPEAKERS};

use crate::cli::{Failure, Fallible};
use crate::text::find;
use std::ffi::OsString;
use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::Arc;
use std::time::Duration;
use wiring::Streams;

pub const MOST_OUTPUT: usize = 64 << 20;
/// How much of each end of stderr is kept.
const STDERR_KEPT: usize = 16 << 10;
/// How long the pipes may stay open once the child is dead. Only a process that has left the
/// child's group can hold them that long.
const GRACE: Duration = Duration::from_secs(1);
/// How often a wait looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(20);
const STDIN: &str = "stdin";
/// What Java and Python print when an exception ends a thread. The process may still exit with 0.
pub const LOST_THREAD: &str = "Exception in thread";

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
        Self { time: Duration::from_secs(600), memory_bytes: u64::MAX, stack_bytes: None };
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
    /// Whether a warm runner stood in for a fresh process.
    pub is_warm: bool,
    pub has_timed_out: bool,
    /// What it left in its named output file, if it made that.
    pub output_file: Option<Vec<u8>>,
    pub conversation: Option<Box<Conversation>>,
}

impl Run {
    pub fn new(usage: Usage, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self {
            usage,
            stdout,
            stderr,
            is_warm: false,
            has_timed_out: false,
            output_file: None,
            conversation: None,
        }
    }

    pub fn has_lost_a_thread(&self) -> bool {
        find(&self.stderr, LOST_THREAD).is_some()
    }

    pub fn has_succeeded(&self) -> bool {
        self.usage.status.success() && !self.has_lost_a_thread()
    }

    /// Whether Java or Python says so.
    pub fn has_run_out_of_memory(&self) -> bool {
        let signs = ["java.lang.OutOfMemoryError", "\nMemoryError"];
        signs.iter().any(|sign| find(&self.stderr, sign).is_some())
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match self.usage.status.success() && self.has_lost_a_thread() {
            true => "an exception in a thread".to_owned(),
            false => self.usage.status.to_string(),
        }
    }
}

pub fn check_interruption() -> Fallible {
    if INTERRUPTION.load(Relaxed) == 0 {
        Ok(())
    } else {
        Err(Failure::Interrupted)
    }
}

/// One run of a program.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// Where it runs, if not in the user's folder.
    pub folder: Option<&'a Path>,
    /// Names and values, beyond those that every child has.
    pub variables: &'a [[&'a str; 2]],
    /// Whether its memory must be exact. Otherwise it starts sooner, and shows at least 2 MB or so.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows measures no memory"))]
    pub is_measured: bool,
    /// Whether it is stopped once a file of its own passes the limit on output.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows has no such limit"))]
    pub are_files_limited: bool,
}

impl<'a> Launch<'a> {
    pub fn new(command: &'a [OsString], limits: Limits) -> Self {
        Self {
            command,
            limits,
            folder: None,
            variables: &[],
            is_measured: false,
            are_files_limited: false,
        }
    }
}

/// Lets one thread call off the runs of another. Those with a number below the cut are unwanted.
#[derive(Clone, Default)]
pub struct Ticket {
    pub number: u64,
    cut: Arc<AtomicU64>,
}

impl Ticket {
    /// Calls off every ticket that was copied from this one before, and gives it a new number.
    pub fn call_off(&mut self) {
        self.number += 1;
        self.cut.store(self.number, Relaxed);
    }

    pub fn check(&self) -> Fallible {
        check_interruption()?;
        (self.number >= self.cut.load(Relaxed)).then_some(()).ok_or(Failure::Interrupted)
    }
}

/// Runs one program at a time. Two runners share nothing, so each thread has its own.
pub struct Runner {
    launcher: system::Launcher,
    pub ticket: Ticket,
    stdin: File,
    environment: Environment,
    // It comes last, so that it is removed only once no child is left.
    scratch: Scratch,
}

impl Runner {
    pub fn new() -> Fallible<Self> {
        let scratch = Scratch::new()?;
        let stdin = File::create(scratch.folder().join(STDIN))
            .map_err(Failure::cannot("write in", scratch.folder()))?;
        let environment =
            Environment { temporary_folder: scratch.folder().to_owned(), is_in_english: false };
        Ok(Self {
            launcher: Default::default(),
            ticket: Ticket::default(),
            stdin,
            environment,
            scratch,
        })
    }

    /// One for compilers, whose messages are matched in English.
    pub fn for_tools() -> Fallible<Self> {
        let mut runner = Self::new()?;
        runner.environment.is_in_english = true;
        Ok(runner)
    }

    /// Its temporary folder, which is also that of its children.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    pub fn stdin_path(&self) -> PathBuf {
        self.scratch.folder().join(STDIN)
    }

    /// Stdin is a file, so a child need not read it, and may ask for its size.
    pub fn set_stdin(&mut self, input: &[u8]) -> Fallible {
        let written = self.stdin.rewind().and_then(|()| self.stdin.write_all(input));
        written
            .and_then(|()| self.stdin.set_len(input.len() as u64))
            .map_err(|error| Failure::cannot("write", &self.stdin_path())(error))
    }

    pub fn run(&mut self, launch: Launch, wiring: Wiring) -> Fallible<Run> {
        self.ticket.check()?;
        match wiring {
            Wiring::Streams(stdin) => self.run_captured(launch, stdin),
            Wiring::Files { stdin, input, names } => {
                self.run_with_files(launch, stdin, input, names)
            }
            Wiring::Conversation { partner, recording } => {
                self.launch(launch, Streams::Partner(partner, recording))
            }
        }
    }

    fn run_captured(&mut self, launch: Launch, stdin: &[u8]) -> Fallible<Run> {
        self.set_stdin(stdin)?;
        self.launch(launch, Streams::Captured(&self.stdin_path()))
    }

    fn launch(&mut self, launch: Launch, streams: Streams) -> Fallible<Run> {
        let must_stop = || self.ticket.check().is_err();
        let run = self.launcher.run(launch, streams, &self.environment, &must_stop);
        self.ticket.check()?;
        run.map_err(Failure::cannot("start", launch.command[0].as_ref()))
    }
}

/// What a runner's children have beyond the user's own variables.
struct Environment {
    temporary_folder: PathBuf,
    is_in_english: bool,
}

impl Environment {
    fn set(&self, command: &mut Command) {
        // A backtrace would hide the panic's message. Temporary files go when the folder does.
        command.env("RUST_BACKTRACE", "0").env("TMPDIR", &self.temporary_folder);
        // A user who builds with a sanitizer does not mean a leak to be a crash.
        command.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
        if self.is_in_english {
            // LC_ALL would overrule these, and must still say how the names of files are encoded.
            command.envs(
                std::env::var_os("LC_ALL")
                    .filter(|all| !all.is_empty())
                    .map(|all| ("LC_CTYPE", all)),
            );
            command.env_remove("LC_ALL").env_remove("LANGUAGE").env("LC_MESSAGES", "C");
        }
    }
}

/// Drops the middle of what has come on stderr, once that is long, but for the news of a lost
/// thread.
fn keep_the_ends(stderr: &mut Vec<u8>) {
    const NEWS: usize = 256;
    if stderr.len() > 2 * STDERR_KEPT + NEWS {
        let middle = STDERR_KEPT..stderr.len() - STDERR_KEPT;
        let around = &stderr[middle.start - NEWS..middle.end + NEWS];
        let news = find(around, LOST_THREAD).map(|at| around[at..].iter().take(NEWS).copied());
        let news = Vec::from_iter(news.into_iter().flatten());
        stderr.splice(middle, news);
    }
}
