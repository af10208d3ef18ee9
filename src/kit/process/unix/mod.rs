//! Linux and macOS. A child's peak memory starts from its parent's, and a child must not outlive
//! this command however that ends. So children are started by a small *supervisor*, which stays
//! from one run to the next.

mod calls;
mod child;
mod conversation;
mod messages;
mod pipes;
mod supervisor;

pub use supervisor::supervise_if_asked;

use super::streams::{collected, Stream};
use super::wiring::Streams;
use super::Conversation;
use super::{CancellationToken, Environment, Launch, Run, Usage, GLANCE, INTERRUPTION};
use calls::{geteuid, raise, ready, signal, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIG_DFL, SIG_IGN};
use messages::{Reply, Request};
use std::ffi::{c_int, CString};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, os::fd::AsRawFd};
use supervisor::{GO_ON, PAUSE};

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

/// Whether nobody but this user can read or change a folder.
pub fn is_private(folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|found| found.uid() == geteuid() && found.mode() & 0o077 == 0)
}

/// When a file was last saved, moved or copied over. No program can set this time.
pub fn time_of_change(file: &fs::Metadata) -> Option<SystemTime> {
    let since = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since)
}

/// The bytes that programs could still take, where the system tells. A container may have fewer.
pub fn free_memory() -> Option<u64> {
    let all = fs::read_to_string("/proc/meminfo").ok()?;
    let line = all.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    let container = fs::read_to_string("/sys/fs/cgroup/memory.max")
        .ok()
        .and_then(|most| most.trim().parse().ok());
    Some((kilobytes << 10).min(container.unwrap_or(u64::MAX)))
}

/// Whether more threads want a core right now than a hunt's own jobs could explain.
pub fn is_machine_busy() -> bool {
    let figures = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let running = figures.split([' ', '/']).nth(3).and_then(|count| count.parse().ok());
    running.unwrap_or(0) > 1 + std::thread::available_parallelism().map_or(1, usize::from)
}

/// The largest stack that a child can get. On macOS the linker can give more.
pub fn most_stack_bytes() -> Option<u64> {
    cfg!(target_os = "linux").then(|| calls::limits(calls::Resource::StackBytes)[1])
}

/// Whether the system would run this file. It runs none from a place that is mounted `noexec`.
pub fn may_run(program: &Path) -> bool {
    const TO_EXECUTE: c_int = 1;
    let path = CString::new(program.as_os_str().as_encoded_bytes());
    // SAFETY: the path ends in a zero byte.
    path.is_ok_and(|path| unsafe { calls::access(path.as_ptr(), TO_EXECUTE) } == 0)
}

/// Makes a command yield to the user's work, and outlast a Ctrl-C in the terminal.
pub fn put_in_the_background(command: &mut Command) {
    let give_way = || {
        calls::nice(10);
        Ok(())
    };
    // SAFETY: the closure makes only system calls, which is safe after a fork.
    unsafe { command.process_group(0).pre_exec(give_way) };
}

/// Whoever reads a pipe that was passed down would wait for this process. It must have opened nothing yet.
pub fn close_inherited_files() {
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers = Vec::from_iter(open.filter_map(|entry| entry.file_name().to_str()?.parse().ok()));
    for descriptor in numbers.into_iter().filter(|&number: &c_int| number > 2) {
        // SAFETY: nothing in this process owns any of these, and the listing's own is closed already.
        unsafe { calls::close(descriptor) };
    }
}

/// Makes a file and holds it, unless another process does.
pub fn locked(path: &Path) -> Option<fs::File> {
    const ALONE_AND_AT_ONCE: c_int = 2 | 4;
    let file = fs::File::options().append(true).create(true).open(path).ok()?;
    (calls::flock(file.as_raw_fd(), ALONE_AND_AT_ONCE) == 0).then_some(file)
}

pub fn give_a_stack(command: &mut Command, bytes: u64) {
    let set = move || {
        calls::set_limit(calls::Resource::StackBytes, bytes);
        Ok(())
    };
    // SAFETY: the closure makes two system calls, which is safe after a fork.
    unsafe { command.pre_exec(set) };
}

pub fn status_as_a_shell_gives_it(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
}

pub fn exit_status(code: u8) -> ExitStatus {
    ExitStatus::from_raw(c_int::from(code) << 8)
}

/// A supervisor. When this is dropped it kills its child, if it has one, and ends.
pub struct Resident {
    pub child: Child,
    line: BufReader<UnixStream>,
}

impl Resident {
    /// One whose child stays, with pipes to its stdin and stdout.
    pub(super) fn start(launch: Launch, environment: &Environment) -> io::Result<Self> {
        let mut resident = Self::idle(environment, Stdio::piped)?;
        resident.line.get_mut().write_all(&Request::encode(launch, Streams::Server))?;
        Ok(resident)
    }

    fn idle(environment: &Environment, stream: fn() -> Stdio) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let mut command = Command::new(env::current_exe()?);
        command
            .arg(supervisor::FLAG)
            .stdin(stream())
            .stdout(stream())
            .stderr(OwnedFd::from(theirs));
        environment.set(&mut command);
        // In a group of its own, it outlives a kill of ours, and can then end its child.
        Ok(Self {
            child: command.process_group(0).spawn()?,
            line: BufReader::with_capacity(1 << 16, ours),
        })
    }

    /// `None` if the supervisor is lost, as when its child has killed or stopped it.
    fn run(
        &mut self,
        launch: Launch,
        streams: Streams,
        token: &CancellationToken,
    ) -> io::Result<Option<Run>> {
        if self.line.get_mut().write_all(&Request::encode(launch, streams)).is_err() {
            return Ok(None);
        }
        let started = Instant::now();
        let (folder, partner_time) = match streams {
            Streams::Partner(folder, partner, _) => (folder, partner.limits.time),
            Streams::Captured(folder) => (folder, Duration::ZERO),
            Streams::Server => return Err(ErrorKind::InvalidInput.into()),
        };
        // On a busy machine a run may last far longer than it is charged.
        let deadline = started + 20 * (launch.limits.time + partner_time) + Duration::from_secs(10);
        let (mut course, mut conversation) = (None, None);
        let mut was_paused = false;
        loop {
            let is_paused = token.is_paused.load(Relaxed);
            if std::mem::replace(&mut was_paused, is_paused) || is_paused {
                calls::kill(self.child.id() as c_int, if is_paused { PAUSE } else { GO_ON });
            }
            let is_ready = !self.line.buffer().is_empty()
                || ready([Some(self.line.get_ref().as_raw_fd())], GLANCE)[0];
            // A quick run is left to end, which spares the supervisor.
            if started.elapsed() > GLANCE && token.check().is_err() {
                return Err(ErrorKind::Interrupted.into());
            } else if !is_ready && Instant::now() < deadline {
                continue;
            } else if !is_ready || self.line.fill_buf().map_or(true, <[u8]>::is_empty) {
                return Ok(None);
            }
            match Reply::read(&mut self.line)? {
                Reply::Course(told, transcript) => course = Some((told, transcript)),
                Reply::Ended(usage) => {
                    let Some((course, transcript)) = course.take() else {
                        let stdout = conversation.as_ref().map(|_| Vec::new());
                        return Ok(Some(Run {
                            conversation,
                            ..collected(usage, folder, stdout, Stream::Stderr)
                        }));
                    };
                    let partner = collected(usage, folder, Some(transcript), Stream::PartnerStderr);
                    conversation =
                        Some(Box::new(Conversation { partner, course, false_start: None }));
                }
                Reply::Failed(why) => return Err(io::Error::other(why)),
            }
        }
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        let _ = self.line.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.child.wait();
    }
}

#[derive(Default)]
pub struct Launcher(Option<Resident>);

impl Launcher {
    pub(super) fn run(
        &mut self,
        launch: Launch,
        streams: Streams,
        environment: &Environment,
        token: &CancellationToken,
    ) -> io::Result<Run> {
        let mut is_second_try = false;
        loop {
            let mut supervisor =
                self.0.take().map_or_else(|| Resident::idle(environment, Stdio::null), Ok)?;
            let started = Instant::now();
            if let Some(run) = supervisor.run(launch, streams, token)? {
                self.0 = Some(supervisor);
                return Ok(run);
            }
            supervisor.child.kill()?;
            let (status, time) = (supervisor.child.wait()?, started.elapsed());
            // Anyone may have ended one supervisor. If the next ends too, it was the child.
            if std::mem::replace(&mut is_second_try, true) {
                let usage = Usage { status, time, processor_time: None, peak_bytes: None };
                return Ok(Run::new(usage, Vec::new(), Vec::new()));
            }
        }
    }
}
