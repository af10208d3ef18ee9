//! Warm runners, which spare Python and the JVM their start for each small input.
//!
//! They only sift. One is used as long as it agrees with fresh processes, and whatever it cannot
//! vouch for is run fresh.

use crate::process::{exit_status, Launch, Limits, Run, Runner, Server, Usage};
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const PYTHON: &str = include_str!("runner.py");
pub const JAVA: &str = include_str!("Runner.java");

/// A longer input is always run fresh.
pub const MOST_INPUT: usize = 64 << 10;
const MOST_OUTPUT: usize = 1 << 20;
const TIME_TO_START: Duration = Duration::from_secs(10);
const MOST_TIME: Duration = Duration::from_secs(1);
/// The status with which a runner says that a program will never suit it.
const UNSUITED: i32 = -2;
/// How many of the first runs that succeed, and of those that fail, are compared with fresh ones.
const AUDITS: [usize; 2] = [1, 2];

pub struct Warm {
    /// The runner's command: what comes before its stdin file and most output, and what comes after.
    command: [Vec<OsString>; 2],
    is_given_up: AtomicBool,
    /// How many runs have agreed with fresh ones, of those that succeeded and those that failed.
    audited: [AtomicUsize; 2],
    sifted: AtomicUsize,
    /// How many runs were lost that a fresh process then finished.
    setbacks: AtomicUsize,
}

impl Warm {
    pub fn new(before: Vec<OsString>, after: Vec<OsString>) -> Self {
        let (is_given_up, audited, sifted, setbacks) = Default::default();
        Self { command: [before, after], is_given_up, audited, sifted, setbacks }
    }

    pub fn give_up(&self) {
        self.is_given_up.store(true, Relaxed);
    }

    pub fn is_in_use(&self) -> bool {
        !self.is_given_up.load(Relaxed)
    }

    /// Runs the program on the runner's stdin file. A `server` that has failed is not put back.
    pub fn run(
        &self,
        server: &mut Option<Server>,
        runner: &Runner,
        arguments: &[OsString],
        limits: Limits,
    ) -> Option<Run> {
        let words =
            arguments.iter().map(|word| word.to_str().filter(|word| !word.contains(['\n', '\r'])));
        let request = words.map(|word| Some(format!("\0{}", word?))).collect::<Option<String>>()?;
        let mut ready = server.take().or_else(|| self.start(runner, limits))?;
        let started = Instant::now();
        ready.send(&request)?;
        // A run that comes anywhere near the limit is for a fresh process to time.
        let (status, stdout) = ready.reply((limits.time / 2).min(MOST_TIME))?;
        if status == UNSUITED {
            self.give_up();
        }
        *server = Some(ready);
        let status = exit_status(status.try_into().ok()?);
        self.sifted.fetch_add(1, Relaxed);
        let usage =
            Usage { status, time: started.elapsed(), processor_time: None, peak_bytes: None };
        Some(Run { usage, stdout, stderr: Vec::new(), is_warm: true })
    }

    fn start(&self, runner: &Runner, limits: Limits) -> Option<Server> {
        let [before, after] = &self.command;
        let command =
            [&before[..], &[runner.stdin_path().into(), MOST_OUTPUT.to_string().into()][..], after]
                .concat();
        let for_ever = Limits { time: Duration::from_secs(1 << 24), ..limits };
        let server = Server::start(Launch::new(&command, for_ever), runner.scratch());
        let ready = server.and_then(|mut server| server.reply(TIME_TO_START).map(|_| server));
        if ready.is_none() {
            self.give_up();
        }
        ready
    }

    pub fn needs_an_audit(&self, run: &Run) -> bool {
        let kind = usize::from(!run.usage.status.success());
        self.audited[kind].load(Relaxed) < AUDITS[kind]
    }

    /// Learns from a `fresh` run of an input that the runner has run, or has lost.
    pub fn compare(&self, warm: Option<&Run>, fresh: &Run, limits: Limits) {
        let succeeded = fresh.usage.status.success();
        match warm {
            Some(warm)
                if warm.usage.status.success() == succeeded
                    && (!succeeded || warm.stdout == fresh.stdout) =>
            {
                self.audited[usize::from(!succeeded)].fetch_add(1, Relaxed);
            }
            Some(_) => self.give_up(),
            None if fresh.usage.time > limits.time => {}
            // Starting again costs a few fresh runs, so most runs must not need it.
            None if 6 * self.setbacks.fetch_add(1, Relaxed) > self.sifted.load(Relaxed) + 6 => {
                self.give_up()
            }
            None => {}
        }
    }
}
