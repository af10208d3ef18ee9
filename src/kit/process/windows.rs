//! Windows. The child is started directly, only it is killed, and its memory is not measured.

use super::{poll_until, Limits, Scratch, Usage, INTERRUPTION};
use std::ffi::OsString;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{fs, io};

const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn GetProcessTimes(
        process: usize,
        start: &mut u64,
        end: &mut u64,
        system: &mut u64,
        own: &mut u64,
    ) -> i32;
}

pub fn catch_interruptions() {
    extern "system" fn note(_event: u32) -> i32 {
        INTERRUPTION.store(1, Relaxed);
        1
    }
    SetConsoleCtrlHandler(note, 1);
}

pub fn exit_if_interrupted() {
    if INTERRUPTION.load(Relaxed) != 0 {
        std::process::exit(STATUS_CONTROL_C_EXIT as i32);
    }
}

/// The temporary folder is the user's own already.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// There is no supervisor on Windows.
pub fn supervise_if_asked(_: &[OsString]) {}

pub fn launcher(command: &[OsString], _: Limits, _: &Scratch) -> io::Result<Command> {
    let mut launcher = Command::new(&command[0]);
    launcher.args(&command[1..]);
    Ok(launcher)
}

pub fn wait(
    mut child: Child,
    started: Instant,
    limits: Limits,
    _: &Scratch,
    must_stop: impl Fn() -> bool,
) -> io::Result<Usage> {
    let status = poll_until(|| {
        if must_stop() || started.elapsed() > limits.time {
            // This fails only if the child is ending anyway.
            let _ = child.kill();
        }
        child.try_wait()
    })?;
    Ok(Usage {
        status,
        time: started.elapsed(),
        processor_time: processor_time(&child),
        peak_bytes: None,
    })
}

fn processor_time(child: &Child) -> Option<Duration> {
    // They are counted in units of 100 ns.
    let (mut system, mut own) = (0, 0);
    let is_known =
        GetProcessTimes(child.as_raw_handle() as usize, &mut 0, &mut 0, &mut system, &mut own) != 0;
    is_known.then(|| Duration::from_nanos(100 * (system + own)))
}
