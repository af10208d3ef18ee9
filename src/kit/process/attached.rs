//! Runs a program as a shell would: in this folder, with these streams and these variables.

use super::{check_interruption, system, GLANCE};
use crate::cli::{Failure, Fallible};
use std::ffi::OsString;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// Ctrl-C reaches the program too, and it gets this long to end in its own way.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub fn run_attached(command: &[OsString], stack_bytes: u64) -> Fallible<ExitStatus> {
    let mut child = Command::new(&command[0]);
    system::give_a_stack(child.args(&command[1..]), stack_bytes);
    let mut child = child.spawn().map_err(Failure::cannot("start", command[0].as_ref()))?;
    let (started, mut interrupted) = (Instant::now(), None);
    loop {
        if let Some(status) = child.try_wait()? {
            return check_interruption().map(|()| status);
        } else if check_interruption().is_err()
            && interrupted.get_or_insert_with(Instant::now).elapsed() > LAST_WORDS
        {
            child.kill()?;
        }
        std::thread::sleep(GLANCE.min(started.elapsed() / 8));
    }
}
