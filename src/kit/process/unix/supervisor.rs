//! A small copy of this command that starts one child at a time, enforces
//! its limits, and kills its process group at the end.
//!
//! Its stderr is a socket to the command. When that closes, for any reason, it kills the child.

use super::super::folder::STDIN;
use super::super::streams::{is_longer, Stream};
use super::super::{check_interruption, Usage, MOST_OUTPUT};
use super::calls::{kill, nudge, ready, set_limit, signal, Resource};
use super::calls::{SIGCHLD, SIGCONT, SIGSTOP, SIGWINCH};
use super::child::{Child, GROUP};
use super::messages::{Ends, Reply, Request};
use std::ffi::{c_int, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

pub const FLAG: &str = "--supervise";
/// These ask it to pause its child and to let that go on. Neither harms one that is still starting.
pub const PAUSE: c_int = SIGWINCH;
pub const GO_ON: c_int = SIGCONT;
/// How often a child is looked at.
pub const LOOK_PERIOD: Duration = Duration::from_millis(10);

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
    let mut supervisor = Supervisor { line: &line, bell, unsent: Vec::new() };
    loop {
        let request = Request::read(&mut requests)?;
        let usage = match &request.ends {
            Ends::Captured(folder) => supervisor.run_captured(&request, folder),
            // A child that stays is not being judged, and is only kept from running away.
            Ends::Server => {
                let streams = [Stdio::inherit(), Stdio::inherit(), Stdio::null()];
                supervisor.run(&request, streams, 5 * LOOK_PERIOD, || false)
            }
            Ends::Partner(folder, partner, recording) => {
                supervisor.converse([&request, partner], folder, *recording)
            }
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
    unsent: Vec<u8>,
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
    pub fn wait(&mut self, [a, b]: [Option<c_int>; 2], wait: Duration) -> Option<[bool; 2]> {
        let [bell, line] = [self.bell.as_raw_fd(), self.line.as_raw_fd()].map(Some);
        let [are_ready @ .., has_rung, has_hung_up] = ready([a, b, bell, line], wait);
        if has_rung {
            let _ = self.bell.read(&mut [0; 64]);
        }
        (!has_hung_up).then_some(are_ready)
    }

    fn run_captured(&mut self, request: &Request, folder: &Path) -> io::Result<Usage> {
        let (stdout, stderr) =
            (Stream::Stdout.create_in(folder)?, Stream::Stderr.create_in(folder)?);
        let streams =
            [File::open(folder.join(STDIN))?, stdout.try_clone()?, stderr].map(Stdio::from);
        self.run(request, streams, LOOK_PERIOD, || is_longer(&stdout, MOST_OUTPUT as u64))
    }

    /// Runs one child, and measures its memory once in each `period`.
    fn run(
        &mut self,
        request: &Request,
        streams: [Stdio; 3],
        period: Duration,
        has_flooded: impl Fn() -> bool,
    ) -> io::Result<Usage> {
        let (mut child, time) = (Child::start(request, streams)?, request.limits.time);
        let mut stopped_at = None;
        loop {
            let time_left = time.saturating_sub(child.charge_for(child.started.elapsed()));
            let wait = time_left.clamp(Duration::from_millis(1), period);
            let is_wanted = self.wait([None; 2], wait).is_some() && check_interruption().is_ok();
            if child.has_ended()? {
                break;
            }
            let is_too_large = child.last_look.elapsed() > period && child.is_too_large();
            let charge = child.charge_for(child.started.elapsed());
            stopped_at = stopped_at.or((charge > time).then_some(charge));
            if !is_wanted || is_too_large || charge > time || has_flooded() {
                child.kill();
            }
        }
        let usage = child.usage().ok_or(io::ErrorKind::InvalidData)?;
        // Its last wait for a core is told only afterwards, and must not hide why it was killed.
        Ok(Usage { time: stopped_at.unwrap_or(usage.time), ..usage })
    }
}
