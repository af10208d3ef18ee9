//! A child that stays, and answers one request after another.
//!
//! A request is a line. A reply is the line `wizards STATUS MICROSECONDS LENGTH LENGTH`, and then
//! so many bytes of stdout and of stderr. The time is the processor's, or `-` if that is not known.

use super::system::Resident;
use super::{check_interruption, Launch, Runner, GLANCE};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const LONGEST_HEADER: u64 = 64;

pub struct Served {
    pub status: i32,
    pub processor_time: Option<Duration>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// It is killed, with all that it started, when this is dropped.
pub struct Server {
    requests: ChildStdin,
    pub requests_sent: usize,
    replies: Receiver<Served>,
    _process: Resident,
}

impl Server {
    pub fn start(launch: Launch, runner: &Runner) -> Option<Self> {
        let launch = Launch { folder: Some(&runner.folders.own), ..launch };
        let mut process = Resident::start(launch, &runner.environment).ok()?;
        let (requests, mut stdout) =
            (process.child.stdin.take()?, BufReader::new(process.child.stdout.take()?));
        let (sender, replies) = mpsc::channel();
        // No other way to wait for a pipe for a limited time works on every system.
        std::thread::spawn(move || {
            while read_reply(&mut stdout).is_some_and(|reply| sender.send(reply).is_ok()) {}
        });
        Some(Self { requests, requests_sent: 0, replies, _process: process })
    }

    pub fn send(&mut self, request: &str) -> Option<()> {
        self.requests_sent += 1;
        self.requests.write_all(format!("{request}\n").as_bytes()).ok()
    }

    /// `None` if it has ended, speaks nonsense or takes too long. It is of no further use then.
    pub fn reply(&mut self, wait: Duration) -> Option<Served> {
        let deadline = Instant::now() + wait;
        loop {
            match self.replies.recv_timeout(GLANCE.min(wait)) {
                Err(RecvTimeoutError::Timeout)
                    if Instant::now() <= deadline && check_interruption().is_ok() => {}
                reply => return reply.ok(),
            }
        }
    }
}

fn read_reply(source: &mut impl BufRead) -> Option<Served> {
    let mut header = String::new();
    source.take(LONGEST_HEADER).read_line(&mut header).ok()?;
    let ["wizards", status, time, stdout, stderr] = Vec::from_iter(header.split_whitespace())[..]
    else {
        return None;
    };
    let mut take = |length: &str| {
        let (length, mut bytes) = (length.parse().ok()?, Vec::new());
        (source.take(length).read_to_end(&mut bytes).ok()? as u64 == length).then_some(bytes)
    };
    let processor_time = time.parse().ok().map(Duration::from_micros);
    Some(Served {
        status: status.parse().ok()?,
        processor_time,
        stdout: take(stdout)?,
        stderr: take(stderr)?,
    })
}
