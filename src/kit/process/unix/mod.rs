//! Linux and macOS. A child's peak memory starts from its parent's, so each child is started by
//! a small *supervisor*.

mod calls;
mod supervisor;

pub use supervisor::supervise_if_asked;

use super::{poll_until, Limits, Scratch, Usage, INTERRUPTION};
use calls::*;
use std::ffi::{c_int, OsString};
use std::os::unix::fs::DirBuilderExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{env, fs, io};

const REPORT: &str = "report";

pub fn catch_interruptions() {
    extern "C" fn note(signal: c_int) {
        INTERRUPTION.store(signal, Relaxed);
    }
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // SAFETY: the handler only stores to an atomic, which is safe in a signal.
        unsafe {
            let before = signal(number, note as extern "C" fn(c_int) as usize);
            // Under nohup, a hang-up stays ignored.
            if number == SIGHUP && before == SIG_IGN {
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
    launcher.args(supervisor::arguments(&scratch.folder().join(REPORT), limits)).args(command);
    // In a group of its own, it outlives a kill of ours, and can then end its child.
    launcher.process_group(0);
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
        let status = supervisor.try_wait()?;
        // The supervisor keeps the time. This is for one that has been stopped.
        let is_overdue = started.elapsed() > 2 * limits.time + Duration::from_secs(10);
        if status.is_none() && (is_overdue || must_stop()) {
            kill(supervisor.id() as c_int, if is_overdue { SIGKILL } else { SIGTERM });
        }
        Ok(status)
    })?;
    let path = scratch.folder().join(REPORT);
    let Ok(report) = fs::read_to_string(&path) else {
        return Ok(Usage {
            status,
            time: started.elapsed(),
            processor_time: None,
            peak_bytes: None,
        });
    };
    fs::remove_file(path)?;
    supervisor::read_report(&report)
}
