//! A small copy of this command that starts one child at a time, passes on its output, enforces
//! its limits, and kills its process group at the end.
//!
//! Its stderr is a socket to the command. When that closes, for any reason, it kills the child.

use super::super::{check_interruption, Usage, GRACE, MOST_OUTPUT};
use super::calls::{kill, nudge, ready, set_limit, signal, Resource};
use super::calls::{SIGCHLD, SIGCONT, SIGSTOP, SIGWINCH};
use super::child::{Child, GROUP};
use super::messages::{Ends, Reply, Request};
use std::ffi::{c_int, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const FLAG: &str = "--supervise";
/// These ask it to pause its child and to let that go on. Neither harms one that is still starting.
pub const PAUSE: c_int = SIGWINCH;
pub const GO_ON: c_int = SIGCONT;
/// How often a child is looked at.
pub const LOOK_PERIOD: Duration = Duration::from_millis(10);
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
    extern "C" fn relay(number: c_int) {
        if let group @ 1.. = GROUP.load(Relaxed) {
            kill(-group, if number == PAUSE { SIGSTOP } else { SIGCONT });
        }
    }
    let line = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    let (bell, rope) = UnixStream::pair()?;
    rope.set_nonblocking(true)?;
    BELL.store(rope.as_raw_fd(), Relaxed);
    super::catch_interruptions();
    for (number, handler) in
        [(SIGCHLD, ring as extern "C" fn(c_int)), (PAUSE, relay), (GO_ON, relay)]
    {
        // SAFETY: each handler loads an atomic and makes one call that is safe in a signal.
        unsafe { signal(number, handler as usize) };
    }
    // Where Linux pipes a dump to a program, it ignores every limit but 1.
    set_limit(Resource::CoreBytes, cfg!(target_os = "linux").into());

    let mut requests = BufReader::new(&line);
    let mut supervisor =
        Supervisor { line: &line, bell, buffer: vec![0; PIECE], unsent: Vec::new() };
    loop {
        let request = Request::read(&mut requests)?;
        let usage = match &request.ends {
            Ends::Captured(stdin) => File::open(stdin).and_then(|stdin| {
                supervisor.run(
                    &request,
                    [stdin.into(), Stdio::piped(), Stdio::piped()],
                    LOOK_PERIOD,
                )
            }),
            // A child that stays is not being judged, and is only kept from running away.
            Ends::Server => supervisor.run(
                &request,
                [Stdio::inherit(), Stdio::inherit(), Stdio::null()],
                5 * LOOK_PERIOD,
            ),
            Ends::Partner(partner, recording) => supervisor.converse(&request, partner, *recording),
        };
        // Its child was killed for no fault of its own, so there are no figures to report.
        if check_interruption().is_err() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        supervisor.say(usage.map_or_else(|error| Reply::Failed(error.to_string()), Reply::Ended));
        supervisor.send()?;
        if let Ends::Server = request.ends {
            return Ok(());
        }
    }
}

pub(super) struct Supervisor<'a> {
    line: &'a UnixStream,
    bell: UnixStream,
    pub buffer: Vec<u8>,
    unsent: Vec<u8>,
}

/// A child's stdout and stderr, each until it ends, and how much has come on the first.
struct Pipes {
    open: [Option<File>; 2],
    printed: usize,
}

impl Supervisor<'_> {
    pub fn say(&mut self, reply: Reply) {
        reply.append_to(&mut self.unsent);
    }

    fn send(&mut self) -> io::Result<()> {
        let sent = self.line.write_all(&self.unsent);
        self.unsent.clear();
        sent
    }

    /// Waits until one of these can be read or a child ends, and tells which can. `None` if the
    /// command has gone.
    pub fn wait(&mut self, [a, b, c, d]: [Option<c_int>; 4], wait: Duration) -> Option<[bool; 4]> {
        let [bell, line] = [self.bell.as_raw_fd(), self.line.as_raw_fd()].map(Some);
        let [are_ready @ .., has_rung, has_hung_up] = ready([a, b, c, d, bell, line], wait);
        if has_rung {
            let _ = self.bell.read(&mut self.buffer);
        }
        (!has_hung_up).then_some(are_ready)
    }

    /// Runs one child, and measures its memory once in each `period`.
    fn run(
        &mut self,
        request: &Request,
        streams: [Stdio; 3],
        period: Duration,
    ) -> io::Result<Usage> {
        let (mut child, open) = Child::start(request, streams)?;
        let (mut pipes, time) = (Pipes { open, printed: 0 }, request.limits.time);
        let (mut is_wanted, mut stopped_at) = (true, None);
        loop {
            let time_left = time.saturating_sub(child.charge_for(child.started.elapsed()));
            is_wanted &= self.pass_on(
                &mut child,
                &mut pipes,
                time_left.clamp(Duration::from_millis(1), period),
            );
            if child.has_ended()? {
                break;
            } else if child.last_look.elapsed() > period && child.is_too_large() {
                child.kill();
            }
            let charge = child.charge_for(child.started.elapsed());
            let is_late = charge > time;
            stopped_at = stopped_at.or(is_late.then_some(charge));
            if !is_wanted || is_late || pipes.printed > MOST_OUTPUT || check_interruption().is_err()
            {
                child.kill();
            }
        }
        let ended = Instant::now();
        while is_wanted && pipes.open.iter().any(Option::is_some) && ended.elapsed() < GRACE {
            is_wanted = self.pass_on(&mut child, &mut pipes, LOOK_PERIOD);
        }
        let usage = child.usage().ok_or(io::ErrorKind::InvalidData)?;
        // Its last wait for a core is told only afterwards, and must not hide why it was killed.
        Ok(Usage { time: stopped_at.unwrap_or(usage.time), ..usage })
    }

    /// Waits until there is output to pass on, or the child ends.
    /// Tells whether the command is there.
    fn pass_on(&mut self, child: &mut Child, pipes: &mut Pipes, wait: Duration) -> bool {
        let [stdout, stderr] = pipes.open.each_ref().map(|pipe| pipe.as_ref().map(File::as_raw_fd));
        let Some([has_stdout, has_stderr, ..]) = self.wait([stdout, stderr, None, None], wait)
        else {
            return false;
        };
        for (stream, is_ready) in [has_stdout, has_stderr].into_iter().enumerate() {
            let Some(pipe) = pipes.open[stream].as_mut().filter(|_| is_ready) else { continue };
            let Ok(count @ 1..) = pipe.read(&mut self.buffer) else {
                pipes.open[stream] = None;
                continue;
            };
            child.note_output(count);
            let text = self.buffer[..count].to_vec();
            if stream == 1 {
                self.say(Reply::Stderr(text));
            } else if pipes.printed <= MOST_OUTPUT {
                pipes.printed += count;
                self.say(Reply::Stdout(text));
            }
        }
        self.unsent.len() < PIECE || self.send().is_ok()
    }
}
