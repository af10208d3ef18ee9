//! Linux and macOS. A child's peak memory starts from its parent's, so each child is started by
//! a fresh, small copy of this command: the *supervisor*. It enforces the limits, kills the
//! child's process group at the end, and leaves the figures in a file.

use super::{poll_until, Limits, Scratch, Usage, INTERRUPTION, UNLIMITED};
use std::ffi::{c_int, c_long, OsString};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::{parent_id, CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{env, fs, io};

const SUPERVISE: &str = "--supervise";
const REPORT: &str = "report";
const MEMORY_CHECK_PERIOD: Duration = Duration::from_millis(10);

// These have the same values on Linux and macOS.
const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIG_DFL: usize = 0;
const SIG_IGN: usize = 1;
const WNOHANG: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;

#[cfg(target_env = "gnu")]
type ResourceLimit = std::ffi::c_ulong;
#[cfg(not(target_env = "gnu"))]
type ResourceLimit = u64;

#[derive(Default)]
#[repr(C)]
struct ResourceUsage {
    times: [c_long; 4],
    peak_resident: c_long,
    /// Thirteen more fields, and room to spare.
    rest: [c_long; 31],
}

unsafe extern "C" {
    safe fn kill(process: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    safe fn getpagesize() -> c_int;
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [ResourceLimit; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[ResourceLimit; 2]) -> c_int;
    safe fn wait4(
        process: c_int,
        status: &mut c_int,
        options: c_int,
        usage: &mut ResourceUsage,
    ) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
}

pub fn catch_interruptions() {
    extern "C" fn note(signal: c_int) {
        INTERRUPTION.store(signal, Relaxed);
    }
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // SAFETY: the handler only stores to an atomic, which is safe in a signal.
        unsafe {
            // Under nohup, a hang-up stays ignored.
            if signal(number, note as extern "C" fn(c_int) as usize) == SIG_IGN && number == SIGHUP
            {
                signal(number, SIG_IGN);
            }
        }
    }
}

/// Dies of the signal that was caught, so that a shell knows to stop its script too.
pub fn exit_if_interrupted() {
    if let number @ 1.. = INTERRUPTION.load(Relaxed) {
        // SAFETY: the default action runs none of our code.
        unsafe { signal(number, SIG_DFL) };
        raise(number);
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::DirBuilder::new().mode(0o700).create(path)
}

/// The command that starts a supervisor for `command`.
pub fn launcher(command: &[OsString], limits: Limits, scratch: &Scratch) -> io::Result<Command> {
    let mut launcher = Command::new(env::current_exe()?);
    let numbers = [limits.time.as_nanos() as u64, limits.memory_bytes, std::process::id().into()];
    launcher.arg(SUPERVISE).arg(scratch.folder().join(REPORT));
    launcher.args(numbers.map(|number| number.to_string())).args(command);
    Ok(launcher)
}

/// Waits for the supervisor and reads its report.
pub fn wait(
    mut supervisor: Child,
    started: Instant,
    limits: Limits,
    scratch: &Scratch,
    must_stop: impl Fn() -> bool,
) -> io::Result<Usage> {
    let status = poll_until(|| {
        if must_stop() {
            kill(supervisor.id() as c_int, SIGTERM);
        }
        // The supervisor keeps the time. This is for one that has been stopped.
        if started.elapsed() > 2 * limits.time + Duration::from_secs(10) {
            supervisor.kill()?;
        }
        supervisor.try_wait()
    })?;
    let path = scratch.folder().join(REPORT);
    let Ok(report) = fs::read_to_string(&path) else {
        return Ok(Usage { status, time: started.elapsed(), peak_bytes: None });
    };
    fs::remove_file(path)?;
    match report.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>().as_deref() {
        Ok(&[status, nanoseconds, peak]) => Ok(Usage {
            status: ExitStatus::from_raw(status as c_int),
            time: Duration::from_nanos(nanoseconds),
            peak_bytes: Some(peak),
        }),
        _ => Err(io::Error::other(report)),
    }
}

/// Becomes a supervisor, and never returns, if `launcher` made these arguments.
pub fn supervise_if_asked(arguments: &[OsString]) {
    let [flag, report, time, memory, parent, program, rest @ ..] = arguments else { return };
    let numbers = [time, memory, parent].map(|number| number.to_str()?.parse::<u64>().ok());
    let (true, [Some(time), Some(memory_bytes), Some(parent)]) = (flag == SUPERVISE, numbers)
    else {
        return;
    };
    let limits = Limits { time: Duration::from_nanos(time), memory_bytes };
    let figures = supervise(Command::new(program).args(rest), limits, parent);
    let written = fs::write(report, figures.unwrap_or_else(|error| error.to_string()));
    std::process::exit(written.is_err().into())
}

fn supervise(command: &mut Command, limits: Limits, parent: u64) -> io::Result<String> {
    catch_interruptions();
    if limits.memory_bytes != UNLIMITED {
        set_limit(RLIMIT_STACK, limits.memory_bytes);
    }
    set_limit(RLIMIT_CORE, 0);
    // SAFETY: the closure does nothing. Having one makes std fork, and a forked child, unlike a
    // spawned one, is not charged for the pages of this program's code.
    unsafe { command.process_group(0).pre_exec(|| Ok(())) };
    let started = Instant::now();
    let child = command.spawn()?.id() as c_int;

    let (mut status, mut usage) = (0, ResourceUsage::default());
    let (mut peak, mut last_check) = (0, started);
    let time = poll_until(|| {
        if last_check.elapsed() > MEMORY_CHECK_PERIOD {
            (peak, last_check) = (peak.max(largest_resident(child)), Instant::now());
        }
        let is_unwanted = INTERRUPTION.load(Relaxed) != 0 || u64::from(parent_id()) != parent;
        if is_unwanted || started.elapsed() > limits.time || peak > limits.memory_bytes {
            kill(-child, SIGKILL);
            kill(child, SIGKILL);
        }
        match wait4(child, &mut status, WNOHANG, &mut usage) {
            -1 => Err(io::Error::last_os_error()),
            ended => Ok((ended == child).then(|| started.elapsed())),
        }
    });
    kill(-child, SIGKILL);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let peak = peak.max(usage.peak_resident as u64 * unit);
    Ok(format!("{status} {} {peak}", time?.as_nanos()))
}

/// Sets the soft limit that a child inherits, as far as the hard limit allows.
fn set_limit(resource: c_int, wanted: u64) {
    let mut limits = [0; 2];
    if getrlimit(resource, &mut limits) == 0 {
        let [_, hard] = limits;
        setrlimit(resource, &[ResourceLimit::try_from(wanted).map_or(hard, |w| w.min(hard)), hard]);
    }
}

/// The resident bytes of the largest process in the group, or 0 where there is no `/proc`.
fn largest_resident(group: c_int) -> u64 {
    let resident_pages = |entry: fs::DirEntry| {
        entry.file_name().to_str()?.parse::<u32>().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The fields after the program's name, which may hold any byte, start with the third.
        let fields = std::str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |number: usize| fields.split_whitespace().nth(number - 3);
        (field(5)?.parse() == Ok(group)).then(|| field(24)?.parse::<u64>().ok())?
    };
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(resident_pages).max().unwrap_or(0) * getpagesize() as u64
}
