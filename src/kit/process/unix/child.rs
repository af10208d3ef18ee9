//! One child of a supervisor: how it is started, watched and killed.

use super::super::{charged, Limits, Usage, MOST_IN_A_FILE};
use super::calls::{
    ending_of, getpagesize, getpgid, kill, limits, processor_time_of, set_limit, Ending, Resource,
    SIGKILL,
};
use super::messages::Request;
use std::ffi::c_int;
use std::mem::replace;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, io};

/// What this process was born with: the time, and its limits on the stack and on a file.
static BIRTH: LazyLock<(Instant, u64, u64)> = LazyLock::new(|| {
    (Instant::now(), limits(Resource::StackBytes)[0], limits(Resource::FileBytes)[0])
});

/// The group of the child that was started last, until that ends.
pub static GROUP: AtomicI32 = AtomicI32::new(0);

const WORTH_A_LOOK: Duration = Duration::from_millis(5);

/// It leads a process group of its own.
pub struct Child {
    id: c_int,
    pub limits: Limits,
    pub started: Instant,
    peak_bytes: u64,
    /// The longest that one of its threads has waited for a core, where the system tells.
    waited: Option<Duration>,
    /// For how long it was seen to be awake: with a thread that had or wanted a core.
    awake: Duration,
    pub last_look: Instant,
    /// Its processor time so far, as far as that is known.
    busy: Duration,
    /// How it ended, and after how long.
    ending: Option<(Ending, Duration)>,
}

/// What a child's group is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Running,
    WaitingOnAPipe,
    /// It waits for anything else, as for a timer.
    Resting,
    /// The system does not tell.
    Unknown,
}

impl Child {
    pub fn start(request: &Request, [stdin, stdout, stderr]: [Stdio; 3]) -> io::Result<Self> {
        let Request { command: words, limits, variables, folder, .. } = request;
        let mut command = Command::new(words.first().ok_or(io::ErrorKind::InvalidData)?);
        command.args(&words[1..]).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        command.envs(variables.lines().filter_map(|line| line.split_once('=')));
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        if request.is_measured {
            // SAFETY: the closure does nothing. Having one makes std fork, and a forked child,
            // unlike a spawned one, is not charged for the pages of this program's code.
            unsafe { command.pre_exec(|| Ok(())) };
        }
        pass_on_limits(limits);
        let started = Instant::now();
        let child = command.spawn()?;
        GROUP.store(child.id() as c_int, Relaxed);
        Ok(Self {
            id: child.id() as c_int,
            limits: *limits,
            started,
            peak_bytes: 0,
            waited: None,
            awake: Duration::ZERO,
            last_look: started,
            busy: Duration::ZERO,
            ending: None,
        })
    }

    /// Looks whether it has ended. If so, all that it has started is killed.
    pub fn has_ended(&mut self) -> io::Result<bool> {
        if self.ending.is_none() {
            // Its figures go when it is reaped. A quick run is spared the look.
            if self.started.elapsed() > WORTH_A_LOOK {
                self.waited = self.waited.max(wait_of(&format!("/proc/{}", self.id)));
            }
            self.ending = ending_of(self.id)?.map(|ending| (ending, self.started.elapsed()));
            if self.ending.is_some() {
                GROUP.store(0, Relaxed);
                kill(-self.id, SIGKILL);
            }
        }
        Ok(self.ending.is_some())
    }

    pub fn kill(&self) {
        if self.ending.is_none() {
            kill(-self.id, SIGKILL);
            // It may have left its group.
            kill(self.id, SIGKILL);
        }
    }

    /// Measures its memory and its waits, and tells whether the memory has passed the limit.
    pub fn is_too_large(&mut self) -> bool {
        let group = Vec::from_iter(self.group());
        let pages = |process| {
            read(&format!("/proc/{process}/statm")).split(' ').nth(1)?.parse::<u64>().ok()
        };
        let most = group.iter().filter_map(pages).max().unwrap_or(0);
        self.peak_bytes = self.peak_bytes.max(most * getpagesize() as u64);
        let busy = group.iter().filter_map(|&process| processor_time_of(process)).sum();
        self.busy = processor_time_of(self.id).unwrap_or_default().max(busy).max(self.busy);
        let threads = threads_of(group);
        self.waited = self.waited.max(threads.iter().filter_map(|thread| wait_of(thread)).max());
        let is_awake = threads.iter().any(|thread| is_running(thread));
        let passed = replace(&mut self.last_look, Instant::now()).elapsed();
        self.awake += if is_awake { passed } else { Duration::ZERO };
        self.peak_bytes > self.limits.memory_bytes
    }

    /// What it is charged for so much `elapsed` time.
    pub fn charge_for(&self, elapsed: Duration) -> Duration {
        let busy = self.ending.as_ref().map_or(self.busy, |(ending, _)| ending.processor_time);
        // A quick run on Linux has no figure, and is charged in full.
        let waited = self.waited.or(cfg!(target_os = "linux").then_some(Duration::ZERO));
        // Threads that take turns each wait a part, and a thread that has ended tells nothing.
        let held_up = self.awake.saturating_sub(busy);
        charged(elapsed, busy, waited.map(|waited| waited.max(held_up)))
    }

    pub fn activity(&self) -> Activity {
        let (mut is_on_a_pipe, mut is_resting) = (false, false);
        for thread in threads_of(self.group()) {
            if is_running(&thread) {
                return Activity::Running;
            }
            // The kernel's function in which it waits, or 0.
            let place = read(&format!("{thread}/wchan"));
            is_on_a_pipe |= place.contains("pipe") || place.contains("ep_poll");
            is_resting |= place.len() > 1;
        }
        match (is_on_a_pipe, is_resting) {
            (true, _) => Activity::WaitingOnAPipe,
            (false, true) => Activity::Resting,
            (false, false) => Activity::Unknown,
        }
    }

    fn group(&self) -> impl Iterator<Item = c_int> + '_ {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        processes.filter(|&process| getpgid(process) == self.id)
    }

    /// `None` while it runs.
    pub fn usage(&self) -> Option<Usage> {
        let (Ending { status, processor_time, peak_bytes }, time) = self.ending.as_ref()?;
        Some(Usage {
            status: ExitStatus::from_raw(*status),
            time: self.charge_for(*time),
            processor_time: Some(*processor_time),
            peak_bytes: Some(self.peak_bytes.max(*peak_bytes)),
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The folders of these processes' threads.
fn threads_of(processes: impl IntoIterator<Item = c_int>) -> Vec<String> {
    let folders =
        processes.into_iter().flat_map(|process| fs::read_dir(format!("/proc/{process}/task")));
    folders.flatten().flatten().map(|thread| thread.path().display().to_string()).collect()
}

fn is_running(thread: &str) -> bool {
    let figures = read(&format!("{thread}/stat"));
    figures.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with(['R', 'D']))
}

/// How long a thread has waited for a core.
fn wait_of(thread: &str) -> Option<Duration> {
    read(&format!("{thread}/schedstat")).split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// Sets this process's limits, which the next child inherits.
fn pass_on_limits(limits: &Limits) {
    const MOST_BUSY_THREADS: u64 = 16;
    let (born, usual_stack, usual_file) = *BIRTH;
    set_limit(Resource::StackBytes, limits.stack_bytes.unwrap_or(usual_stack));
    // A tool keeps the usual limits.
    let most_bytes = limits.stack_bytes.map_or(usual_file, |_| MOST_IN_A_FILE.min(usual_file));
    set_limit(Resource::FileBytes, most_bytes);
    // No child gets this far within its time. It ends one that spins after we are killed. It binds
    // this process too, hence its age.
    let seconds = (limits.time.as_secs() + 1) * MOST_BUSY_THREADS + born.elapsed().as_secs();
    set_limit(Resource::ProcessorSeconds, seconds);
}
