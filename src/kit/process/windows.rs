//! Windows. The child is started directly, only it is killed, and its memory is not measured.

use super::folder::STDIN;
use super::streams::{collected, is_longer, Stream};
use super::wiring::Streams;
use super::{
    charged, CancellationToken, Environment, Launch, Run, Usage, INTERRUPTION, MOST_IN_A_FILE,
    MOST_OUTPUT,
};
use std::ffi::OsString;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn SetHandleInformation(handle: usize, mask: u32, flags: u32) -> i32;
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

pub fn is_private(_: &Path) -> bool {
    true
}

/// A copy that keeps its time of saving is still a new file.
pub fn time_of_change(file: &fs::Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}

pub fn free_memory() -> Option<u64> {
    None
}

pub fn is_machine_busy() -> bool {
    false
}

pub fn most_stack_bytes() -> Option<u64> {
    None
}

pub fn may_run(_: &Path) -> bool {
    true
}

pub fn put_in_the_background(command: &mut Command) {
    const BELOW_NORMAL_PRIORITY: u32 = 0x4000;
    const NO_WINDOW: u32 = 0x0800_0000;
    // A child inherits our own streams too, and whoever reads those would wait for it.
    for stream in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        SetHandleInformation(stream as usize, 1, 0);
    }
    command.creation_flags(BELOW_NORMAL_PRIORITY | NO_WINDOW);
}

/// `put_in_the_background` has passed on none that anybody waits for.
pub fn close_inherited_files() {}

/// Makes a file and holds it, unless another process does.
pub fn locked(path: &Path) -> Option<fs::File> {
    fs::File::options().append(true).create(true).share_mode(0).open(path).ok()
}

/// The size of the stack is fixed when a program is linked.
pub fn give_a_stack(_: &mut Command, _: u64) {}

/// A crash has a code that does not fit.
pub fn status_as_a_shell_gives_it(status: ExitStatus) -> u8 {
    status.code().and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX)
}

pub fn exit_status(code: u8) -> ExitStatus {
    ExitStatus::from_raw(code.into())
}

fn command(launch: Launch, environment: &Environment) -> Command {
    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]).current_dir(launch.folder.unwrap_or(Path::new(".")));
    environment.set(&mut command);
    command.envs(launch.variables.iter().map(|&[name, value]| (name, value)));
    command
}

/// A child that stays, with pipes to its stdin and stdout. It is killed when this is dropped.
pub struct Resident {
    pub child: Child,
}

impl Resident {
    pub(super) fn start(launch: Launch, environment: &Environment) -> io::Result<Self> {
        let mut command = command(launch, environment);
        Ok(Self {
            child: command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()?,
        })
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[derive(Default)]
pub struct Launcher {}

impl Launcher {
    pub(super) fn run(
        &mut self,
        launch: Launch,
        streams: Streams,
        environment: &Environment,
        token: &CancellationToken,
    ) -> io::Result<Run> {
        let Streams::Captured(folder) = streams else {
            return Err(io::Error::other("an interactor is not supported on Windows"));
        };
        let mut command = command(launch, environment);
        let (stdout, stderr) =
            (Stream::Stdout.create_in(folder)?, Stream::Stderr.create_in(folder)?);
        command.stdin(fs::File::open(folder.join(STDIN))?);
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let started = Instant::now();
        let mut child = command.spawn()?;
        let charge = |child: &Child| {
            charged(started.elapsed(), processor_time(child).unwrap_or_default(), None)
        };
        let status = loop {
            if token.check().is_err()
                || charge(&child) > launch.limits.time
                || is_longer(&stdout, MOST_OUTPUT as u64)
                || is_longer(&stderr, MOST_IN_A_FILE)
            {
                // This fails only if the child is ending anyway.
                let _ = child.kill();
            }
            match child.try_wait()? {
                Some(status) => break status,
                // Most tests take a millisecond, so it looks often at first.
                None => thread::sleep((started.elapsed() / 32).min(Duration::from_millis(2))),
            }
        };
        let usage = Usage {
            status,
            time: charge(&child),
            processor_time: processor_time(&child),
            peak_bytes: None,
        };
        Ok(collected(usage, folder, None, Stream::Stderr))
    }
}

fn processor_time(child: &Child) -> Option<Duration> {
    // They are counted in units of 100 ns.
    let (mut system, mut own) = (0, 0);
    let is_known =
        GetProcessTimes(child.as_raw_handle() as usize, &mut 0, &mut 0, &mut system, &mut own) != 0;
    is_known.then(|| Duration::from_nanos(100 * (system + own)))
}
