//! A small copy of this command that starts one child at a time, passes on its output, enforces
//! its limits, and kills its process group at the end.
//!
//! Its stderr is a socket to the command. When that closes, for any reason, it kills the child.

use super::super::{check_interruption, Limits, Usage, GRACE, MOST_OUTPUT};
use super::calls::{
    ending_of, getpagesize, getpgid, kill, limit, nudge, ready, set_limit, signal, Ending,
    Resource, SIGCHLD, SIGKILL,
};
use super::messages::{Reply, Request};
use std::ffi::{c_int, OsString};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const FLAG: &str = "--supervise";
const MEMORY_CHECK_PERIOD: Duration = Duration::from_millis(10);
/// Output is passed on in pieces of about this size, and the last goes with the figures.
const PIECE: usize = 1 << 16;

/// The descriptor to which a byte is written when a child ends.
static BELL: AtomicI32 = AtomicI32::new(-1);

/// Becomes a supervisor, and never returns, if these arguments ask for that.
pub fn supervise_if_asked(arguments: &[OsString]) {
    if arguments == [FLAG] {
        std::process::exit(serve().is_err().into())
    }
}

fn serve() -> io::Result<()> {
    extern "C" fn ring(_: c_int) {
        nudge(BELL.load(Relaxed));
    }
    let line = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    let (bell, rope) = UnixStream::pair()?;
    rope.set_nonblocking(true)?;
    BELL.store(rope.as_raw_fd(), Relaxed);
    super::catch_interruptions();
    // SAFETY: the handler only loads an atomic and writes to a socket, which is safe in a signal.
    unsafe { signal(SIGCHLD, ring as extern "C" fn(c_int) as usize) };
    // Where Linux pipes a dump to a program, it ignores every limit but 1.
    set_limit(Resource::CoreBytes, cfg!(target_os = "linux").into());

    let mut requests = BufReader::new(&line);
    let (usual_stack, born) = (limit(Resource::StackBytes), Instant::now());
    let mut supervisor =
        Supervisor { line: &line, bell, buffer: vec![0; PIECE], unsent: Vec::new() };
    loop {
        let request = Request::read(&mut requests)?;
        let Limits { time, stack_bytes, .. } = request.limits;
        set_limit(Resource::StackBytes, stack_bytes.unwrap_or(usual_stack));
        // No child gets this far within its time. It ends one that spins after we are killed.
        // It binds this process too, hence its age.
        const MOST_BUSY_THREADS: u64 = 16;
        set_limit(
            Resource::ProcessorSeconds,
            (time.as_secs() + 1) * MOST_BUSY_THREADS + born.elapsed().as_secs(),
        );
        let reply = supervisor
            .run(&request)
            .map_or_else(|error| Reply::Failed(error.to_string()), Reply::Ended);
        // Its child was killed for no fault of its own, so there are no figures to report.
        if check_interruption().is_err() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        reply.append_to(&mut supervisor.unsent);
        supervisor.send()?;
        if request.stdin.is_none() {
            return Ok(());
        }
    }
}

struct Supervisor<'a> {
    line: &'a UnixStream,
    bell: UnixStream,
    buffer: Vec<u8>,
    unsent: Vec<u8>,
}

/// A child's stdout and stderr, each until it ends, and how much has come on the first.
struct Pipes {
    open: [Option<File>; 2],
    printed: usize,
}

impl Supervisor<'_> {
    fn send(&mut self) -> io::Result<()> {
        let sent = self.line.write_all(&self.unsent);
        self.unsent.clear();
        sent
    }

    fn run(&mut self, request: &Request) -> io::Result<Usage> {
        let (mut command, limits) = (command(request)?, request.limits);
        let started = Instant::now();
        let mut child = command.spawn()?;
        let open = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let (mut pipes, child) = (
            Pipes { open: open.map(|pipe| pipe.map(File::from)), printed: 0 },
            child.id() as c_int,
        );
        let whole_group = -child;
        // A child that stays is not being judged, and is only kept from running away.
        let period = MEMORY_CHECK_PERIOD * if request.stdin.is_some() { 1 } else { 5 };

        let (mut peak_bytes, mut last_check, mut is_wanted) = (0, started, true);
        let ending = loop {
            let time_left = limits.time.saturating_sub(started.elapsed());
            is_wanted &=
                self.pass_on(&mut pipes, time_left.clamp(Duration::from_millis(1), period));
            if let Some(ending) = ending_of(child).transpose() {
                break ending;
            } else if last_check.elapsed() > period {
                (peak_bytes, last_check) =
                    (peak_bytes.max(largest_resident(child)), Instant::now());
            }
            let is_over_a_limit = started.elapsed() > limits.time
                || peak_bytes > limits.memory_bytes
                || pipes.printed > MOST_OUTPUT;
            if !is_wanted || is_over_a_limit || check_interruption().is_err() {
                kill(whole_group, SIGKILL);
                // It may have left its group.
                kill(child, SIGKILL);
            }
        };
        let time = started.elapsed();
        kill(whole_group, SIGKILL);
        while is_wanted
            && pipes.open.iter().any(Option::is_some)
            && started.elapsed() < time + GRACE
        {
            is_wanted = self.pass_on(&mut pipes, MEMORY_CHECK_PERIOD);
        }
        let Ending { status, processor_time, peak_bytes: final_peak } = ending?;
        let peak_bytes = Some(peak_bytes.max(final_peak));
        Ok(Usage {
            status: ExitStatus::from_raw(status),
            time,
            processor_time: Some(processor_time),
            peak_bytes,
        })
    }

    /// Waits until there is output to pass on, or the child ends. Tells whether the command is there.
    fn pass_on(&mut self, pipes: &mut Pipes, patience: Duration) -> bool {
        let [stdout, stderr] = pipes.open.each_ref().map(|pipe| pipe.as_ref().map(File::as_raw_fd));
        let [has_stdout, has_stderr, has_rung, has_hung_up] = ready(
            [stdout, stderr, Some(self.bell.as_raw_fd()), Some(self.line.as_raw_fd())],
            patience,
        );
        if has_rung {
            let _ = self.bell.read(&mut self.buffer);
        }
        for (stream, is_ready) in [has_stdout, has_stderr].into_iter().enumerate() {
            let Some(pipe) = pipes.open[stream].as_mut().filter(|_| is_ready) else { continue };
            let Ok(count @ 1..) = pipe.read(&mut self.buffer) else {
                pipes.open[stream] = None;
                continue;
            };
            let text = self.buffer[..count].to_vec();
            if stream == 1 {
                Reply::Stderr(text).append_to(&mut self.unsent);
            } else if pipes.printed <= MOST_OUTPUT {
                pipes.printed += count;
                Reply::Stdout(text).append_to(&mut self.unsent);
            }
        }
        !has_hung_up && (self.unsent.len() < PIECE || self.send().is_ok())
    }
}

fn command(
    Request { command: words, variables, folder, stdin, is_measured, .. }: &Request,
) -> io::Result<Command> {
    let mut command = Command::new(words.first().ok_or(io::ErrorKind::InvalidData)?);
    command
        .args(&words[1..])
        .envs(variables.lines().filter_map(|line| line.split_once('=')))
        .process_group(0);
    match stdin {
        Some(path) => {
            command.stdin(File::open(path)?).stdout(Stdio::piped()).stderr(Stdio::piped())
        }
        None => command.stderr(Stdio::null()),
    };
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    if *is_measured {
        // SAFETY: the closure does nothing. Having one makes std fork, and a forked child, unlike
        // a spawned one, is not charged for the pages of this program's code.
        unsafe { command.pre_exec(|| Ok(())) };
    }
    Ok(command)
}

/// The resident bytes of the largest process in the group, or 0 where there is no `/proc`.
fn largest_resident(group: c_int) -> u64 {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let pages = |process: c_int| {
        fs::read_to_string(format!("/proc/{process}/statm")).ok()?.split(' ').nth(1)?.parse().ok()
    };
    let most: Option<u64> =
        processes.filter(|&process| getpgid(process) == group).filter_map(pages).max();
    most.unwrap_or(0) * getpagesize() as u64
}
