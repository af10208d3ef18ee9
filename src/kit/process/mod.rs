//! Runs a child within limits, collects its output and measures it.

#![allow(unsafe_code)]

mod attached;
mod charge;
mod environment;
mod folder;
mod paths;
mod scratch;
mod server;
mod stderr;
mod streams;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod wiring;

pub use attached::run_attached;
pub use charge::charged;
pub use folder::Feed;
pub use paths::{arguments_from_anywhere, command_from_anywhere};
pub use scratch::Scratch;
pub use server::{Served, Server};
pub use system::{
    close_inherited_files, create_private_folder, exit_if_interrupted, exit_status, free_memory,
    is_machine_busy, is_private, locked, may_run, put_in_the_background,
    status_as_a_shell_gives_it, supervise_if_asked, time_of_change,
};
pub use wiring::{Conversation, FalseStart, FileNames, Recording, Wiring, SPEAKERS};

use crate::cli::{Failure, Fallible};
use crate::text::{find, tail};
use environment::{Children, Environment};
use folder::Folders;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64, Ordering::Relaxed};
use std::sync::Arc;
use std::time::Duration;
use wiring::Streams;

pub const MOST_OUTPUT: usize = 64 << 20;
/// No program may make a file that is longer, and so none may write more to stderr.
pub const MOST_IN_A_FILE: u64 = 512 << 20;
/// How often a wait looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(20);
/// What Java and Python print when an exception ends a thread. The process may still exit with 0.
const LOST_THREAD: &str = "Exception in thread";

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
    const FOR_TOOLS: Self =
        Self { time: Duration::from_secs(600), memory_bytes: u64::MAX, stack_bytes: None };

    /// Words to follow a crash, if the system allows a smaller stack than this.
    pub fn lowered_stack(&self) -> String {
        let sizes = system::most_stack_bytes().zip(self.stack_bytes);
        String::from_iter(sizes.filter(|(most, wanted)| most < wanted).map(|(most, wanted)| {
            let (most, wanted) = (most >> 20, wanted >> 20);
            format!("; this system limits the stack to {most} MB, not {wanted} (see ulimit -Hs)")
        }))
    }
}

/// How a child ended. One that passed a limit was killed, and its figures show why.
pub struct Usage {
    pub status: ExitStatus,
    /// What it is charged.
    pub time: Duration,
    pub processor_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

pub struct Run {
    pub usage: Usage,
    /// A little over `MOST_OUTPUT` at most.
    pub stdout: Vec<u8>,
    /// The start and the end of it, and any reports of faults in between.
    pub stderr: Vec<u8>,
    /// Whether that has come to `MOST_IN_A_FILE`.
    pub has_filled_stderr: bool,
    /// Whether a warm runner stood in for a fresh process.
    pub is_warm: bool,
    pub has_timed_out: bool,
    /// What to say if it has got a smaller stack than was asked for.
    pub lowered_stack: String,
    /// What it left in its named output file, if it made that.
    pub output_file: Option<Vec<u8>>,
    /// `None` if that cannot be told.
    pub has_read_input: Option<bool>,
    pub conversation: Option<Box<Conversation>>,
}

impl Run {
    pub fn new(usage: Usage, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self {
            usage,
            stdout,
            stderr,
            has_filled_stderr: false,
            is_warm: false,
            has_timed_out: false,
            lowered_stack: String::new(),
            output_file: None,
            has_read_input: None,
            conversation: None,
        }
    }

    pub fn has_lost_a_thread(&self) -> bool {
        find(&self.stderr, LOST_THREAD).is_some()
    }

    pub fn has_succeeded(&self) -> bool {
        self.usage.status.success() && !self.has_lost_a_thread()
    }

    /// How it ended, in words.
    pub fn ending(&self) -> String {
        match self.usage.status.success() && self.has_lost_a_thread() {
            true => "an exception in a thread".to_owned(),
            false => format!("{}{}", self.usage.status, self.lowered_stack),
        }
    }

    /// The same, with the end of its stderr.
    pub fn last_words(&self) -> String {
        [vec![self.ending()], tail("stderr", &self.stderr)].concat().join("\n      ")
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
    /// Where a tool runs, if not in the user's folder. A program's is the runner's to choose.
    pub folder: Option<&'a Path>,
    /// Names and values, beyond those that every child has.
    pub variables: &'a [[&'a str; 2]],
    /// Whether its memory must be exact. Otherwise it starts sooner, and shows at least 2 MB or so.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows measures no memory"))]
    pub is_measured: bool,
}

impl<'a> Launch<'a> {
    pub fn new(command: &'a [OsString], limits: Limits) -> Self {
        Self { command, limits, folder: None, variables: &[], is_measured: false }
    }
}

/// Lets one thread call off the runs of another. Those with a number below the cut are unwanted.
#[derive(Clone, Default)]
pub struct CancellationToken {
    pub number: u64,
    cut: Arc<AtomicU64>,
    is_paused: Arc<AtomicBool>,
}

impl CancellationToken {
    /// Cancels every token that was copied from this one before, and gives it a new number.
    pub fn cancel(&mut self) {
        self.number += 1;
        self.cut.store(self.number, Relaxed);
    }

    /// Does some `work` while the runs of this token and its copies stand still. Windows lets
    /// them go on.
    pub fn paused_for<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_paused.store(true, Relaxed);
        let result = work();
        self.is_paused.store(false, Relaxed);
        result
    }

    pub fn check(&self) -> Fallible {
        check_interruption()?;
        (self.number >= self.cut.load(Relaxed)).then_some(()).ok_or(Failure::Interrupted)
    }
}

/// Runs one program at a time, each in an empty folder. Two runners share nothing, so each thread
/// has its own.
pub struct Runner {
    launcher: system::Launcher,
    pub token: CancellationToken,
    pub folders: Folders,
    environment: Environment,
    // It comes last, so that it is removed only once no child is left.
    scratch: Scratch,
}

impl Runner {
    pub fn new() -> Fallible<Self> {
        Self::of(Children::Programs)
    }

    /// One for compilers, which run in the user's folder.
    pub fn for_tools() -> Fallible<Self> {
        Self::of(Children::Tools)
    }

    fn of(children: Children) -> Fallible<Self> {
        let scratch = Scratch::new()?;
        let folders = Folders::new(&scratch)?;
        let environment = Environment { children, temporary_folder: folders.temporary.clone() };
        let (launcher, token) = Default::default();
        Ok(Self { launcher, token, folders, environment, scratch })
    }

    /// A folder for files that its children are to be given.
    pub fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    pub fn run(&mut self, launch: Launch, wiring: Wiring) -> Fallible<Run> {
        self.token.check()?;
        let Self { launcher, token, folders, environment, scratch } = self;
        folders.empty()?;
        let streams = match wiring {
            Wiring::Fed(feed) => {
                folders.feed(feed).map(|()| Streams::Captured(scratch.folder()))?
            }
            Wiring::Conversation { partner, recording } => Streams::Partner(
                scratch.folder(),
                Launch { folder: Some(&folders.partners), ..partner },
                recording,
            ),
        };
        let launch = match environment.children {
            Children::Tools => launch,
            Children::Programs => Launch { folder: Some(&folders.own), ..launch },
        };
        let run = launcher.run(launch, streams, environment, token);
        token.check()?;
        let run = run.map_err(Failure::cannot("start", launch.command[0].as_ref()))?;
        let run = Run { lowered_stack: launch.limits.lowered_stack(), ..run };
        Ok(match wiring {
            Wiring::Fed(feed) => folders.collect(feed, run),
            Wiring::Conversation { .. } => run,
        })
    }

    pub fn run_tool(&mut self, command: &[OsString], folder: Option<&Path>) -> Fallible<Run> {
        let launch = Launch { folder, ..Launch::new(command, Limits::FOR_TOOLS) };
        self.run(launch, Wiring::Fed(Feed::on_stdin(b"")))
    }
}
