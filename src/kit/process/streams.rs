//! The files that take a child's stdout and stderr. Unlike a pipe, a file never makes the child wait
//! for us, so none of its time has to be forgiven.

use super::stderr::Stderr;
use super::{Run, Usage, MOST_IN_A_FILE, MOST_OUTPUT};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
    #[cfg_attr(windows, allow(dead_code, reason = "Windows refuses a conversation"))]
    PartnerStderr,
}

impl Stream {
    fn path_in(self, folder: &Path) -> PathBuf {
        folder.join(["stdout", "stderr", "partner-stderr"][self as usize])
    }

    /// Makes a new file, which nothing that an earlier run has left behind can write to.
    pub fn create_in(self, folder: &Path) -> io::Result<File> {
        let _ = fs::remove_file(self.path_in(folder));
        File::options().append(true).create(true).open(self.path_in(folder))
    }
}

/// The run that has left its `stderr` in this `folder`, and its `stdout` too unless that is given.
pub fn collected(usage: Usage, folder: &Path, stdout: Option<Vec<u8>>, stderr: Stream) -> Run {
    let stdout = stdout.or_else(|| written(&Stream::Stdout.path_in(folder))).unwrap_or_default();
    let mut said = Stderr::default();
    let file = File::open(stderr.path_in(folder));
    let length = file.and_then(|file| io::copy(&mut file.take(MOST_IN_A_FILE), &mut said));
    Run {
        has_filled_stderr: length.ok() == Some(MOST_IN_A_FILE),
        ..Run::new(usage, stdout, said.text)
    }
}

/// A little over `MOST_OUTPUT` of a file at most.
pub fn written(path: &Path) -> Option<Vec<u8>> {
    let (file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, Vec::new());
    file.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut bytes).ok().map(|_| bytes)
}

pub fn is_longer(file: &File, than: u64) -> bool {
    file.metadata().is_ok_and(|found| found.len() > than)
}
