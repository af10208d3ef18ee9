//! Warm runners, which spare Python and the JVM their start for each small input.
//!
//! A runner's first results are compared with those of fresh processes, and it is given up if they
//! differ. An input whose warm run was slow, or ended in an odd way, is run again in a fresh process.

use super::roles::Role;
use crate::process::{
    charged, exit_status, is_machine_busy, Launch, Limits, Run, Runner, Served, Server, Usage,
};
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A longer input is always run fresh.
pub const MOST_INPUT: usize = 64 << 10;
const MOST_OUTPUT: usize = 1 << 20;
const TIME_TO_START: Duration = Duration::from_secs(10);
const NOTICEABLE: Duration = Duration::from_millis(50);
/// The status with which a runner says that a program will never suit it.
const UNSUITED: i32 = -2;
/// How many of the first runs that succeed, and of those that fail, are compared with fresh ones.
const AUDITS: [usize; 2] = [1, 2];

pub struct Warm {
    /// The runner's command: what comes before its stdin file and most output, and what comes
    /// after.
    command: [Vec<OsString>; 2],
    role: Role,
    forks: bool,
    /// The fewest and the most runs after which a runner is replaced, if it ever is.
    lifetime: Option<RangeInclusive<usize>>,
    is_given_up: AtomicBool,
    /// How many runs have agreed with fresh ones, of those that succeeded and those that failed.
    audited: [AtomicUsize; 2],
    sifted: AtomicUsize,
    /// How many runs were lost that a fresh process then finished.
    setbacks: AtomicUsize,
}

impl Warm {
    pub fn new(before: Vec<OsString>, after: Vec<OsString>, role: Role) -> Self {
        let (forks, lifetime, is_given_up, audited, sifted, setbacks) = Default::default();
        Self {
            command: [before, after],
            role,
            forks,
            lifetime,
            is_given_up,
            audited,
            sifted,
            setbacks,
        }
    }

    /// For a runner whose runs are processes of their own.
    pub fn that_forks(self, lifetime: Option<RangeInclusive<usize>>) -> Self {
        Self { lifetime, forks: true, ..self }
    }

    /// Whether its runs share nothing, and it has agreed with a fresh process.
    pub fn is_as_good_as_fresh(&self) -> bool {
        self.forks && self.audited[0].load(Relaxed) > 0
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
        let reply = ready.reply(limits.time);
        let processor_time = reply.as_ref().and_then(|served| served.processor_time);
        let time = charged(started.elapsed(), processor_time.unwrap_or_default(), None);
        let run = |status, stdout, stderr| {
            let usage =
                Usage { status: exit_status(status), time, processor_time, peak_bytes: None };
            Run {
                is_warm: true,
                has_timed_out: time > limits.time,
                ..Run::new(usage, stdout, stderr)
            }
        };
        // Only a fresh run can be told apart from its waits for a core.
        let is_mistimed = processor_time.is_none() && time > NOTICEABLE && is_machine_busy();
        let Some(Served { status, stdout, stderr, .. }) = reply else {
            return (time > limits.time && !is_mistimed).then(|| run(1, Vec::new(), Vec::new()));
        };
        if status == UNSUITED {
            self.give_up();
        }
        *server = Some(ready).filter(|ready| !self.is_too_old(ready));
        let run = run(status.try_into().ok()?, stdout, stderr);
        self.sifted.fetch_add(1, Relaxed);
        // An attempt that comes anywhere near its limit is for a fresh process to time.
        match self.role {
            Role::Attempt => (time < limits.time / 2).then_some(run),
            Role::Helper => (!is_mistimed).then_some(run),
        }
    }

    /// Runners live longer as the hunt goes on.
    fn is_too_old(&self, server: &Server) -> bool {
        let age = self.sifted.load(Relaxed) / 3;
        self.lifetime
            .as_ref()
            .is_some_and(|runs| server.requests_sent >= age.clamp(*runs.start(), *runs.end()))
    }

    fn start(&self, runner: &Runner, limits: Limits) -> Option<Server> {
        let [before, after] = &self.command;
        let command = [
            &before[..],
            &[runner.folders.stdin.clone().into(), MOST_OUTPUT.to_string().into()][..],
            after,
        ]
        .concat();
        let for_ever = Limits { time: Duration::from_secs(1 << 24), ..limits };
        let server = Server::start(Launch::new(&command, for_ever), runner);
        let ready = server.and_then(|mut server| server.reply(TIME_TO_START).map(|_| server));
        if ready.is_none() {
            self.give_up();
        }
        ready
    }

    pub fn needs_an_audit(&self, run: &Run) -> bool {
        let lacks_audits = |kind: usize| self.audited[kind].load(Relaxed) < AUDITS[kind];
        match self.role {
            _ if run.has_succeeded() => lacks_audits(0),
            // Its failures are run again when they are settled, and must be seen there.
            Role::Attempt => false,
            // A runner that has worked before is not the reason for a timeout.
            Role::Helper if run.has_timed_out => lacks_audits(0),
            Role::Helper => lacks_audits(1),
        }
    }

    /// Learns from a `fresh` run of an input that the runner has run, or has lost.
    pub fn compare(&self, warm: Option<&Run>, fresh: &Run) {
        let succeeded = fresh.has_succeeded();
        let have_one_output =
            |warm: &Run| warm.stdout == fresh.stdout && warm.output_file == fresh.output_file;
        match warm {
            Some(warm)
                if warm.has_succeeded() == succeeded && (!succeeded || have_one_output(warm)) =>
            {
                self.audited[usize::from(!succeeded)].fetch_add(1, Relaxed);
            }
            Some(_) => self.give_up(),
            None if fresh.has_timed_out => {}
            // Starting again costs a few fresh runs, so most runs must not need it.
            None if 6 * self.setbacks.fetch_add(1, Relaxed) > self.sifted.load(Relaxed) + 6 => {
                self.give_up()
            }
            None => {}
        }
    }
}
