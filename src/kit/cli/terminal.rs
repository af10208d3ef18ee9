//! Printing, with colour and progress only where a person is watching.

use super::{Failure, Fallible};
use crate::problems::picture::Ink;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

const ERASE_LINE: &str = "\r\x1b[K";
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// Writes to stdout. A reader that has gone away is no failure, and changes no exit status.
pub fn print(text: &[u8]) -> Fallible {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Fault(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn say(line: &str) -> Fallible {
    print(format!("{line}\n").as_bytes())
}

pub fn say_any(line: Option<String>) -> Fallible {
    line.map_or(Ok(()), |line| say(&line))
}

/// A line on stderr that changes no exit status.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "wizards: {message}");
}

pub fn has_colour() -> bool {
    let declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    !declined && takes_escapes(&io::stdout())
}

/// Green for good news and red for bad.
pub fn coloured(text: &str, is_good: bool) -> String {
    if has_colour() { Ink::of(is_good) } else { Ink::Plain }.on(text)
}

/// The older Windows console prints escapes as they are. Its successors set one of these.
fn takes_escapes(stream: &impl IsTerminal) -> bool {
    let is_modern = match std::env::var_os("TERM") {
        Some(name) => name != "dumb",
        None => !cfg!(windows) || std::env::var_os("WT_SESSION").is_some(),
    };
    is_modern && stream.is_terminal()
}

/// One line on stderr that is rewritten as work goes on, and erased when dropped.
#[derive(Default)]
pub struct Progress {
    last_shown: Option<Instant>,
}

impl Progress {
    pub fn of(message: &str) -> Self {
        let mut progress = Self::default();
        progress.show(|| message.to_owned());
        progress
    }

    pub fn show(&mut self, message: impl FnOnce() -> String) {
        let is_due = self.last_shown.is_none_or(|last| last.elapsed() >= PROGRESS_PERIOD);
        if is_due && takes_escapes(&io::stderr()) {
            self.last_shown = Some(Instant::now());
            let _ = write!(io::stderr(), "{ERASE_LINE}{:.72}", message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.last_shown.is_some() {
            let _ = write!(io::stderr(), "{ERASE_LINE}");
        }
    }
}
