//! The files that take a child's stdout and stderr. Unlike a pipe, a file never makes the child wait
//! for us, so none of its time has to be forgiven.

use super::stderr::Stderr;
use super::{locked, Run, Usage, MOST_IN_A_FILE, MOST_OUTPUT};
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

    /// An empty file, which nothing that an earlier run has left behind can write to.
    ///
    /// To make two files costs a tenth of a short run, so the last one is used again if it can be
    /// locked: a lock lasts for as long as any process has the file. On Windows it would shut us out.
    pub fn create_in(self, folder: &Path) -> io::Result<File> {
        let path = self.path_in(folder);
        let for_us_alone = || cfg!(unix).then(|| locked(&path)).flatten();
        let file = for_us_alone().or_else(|| {
            let _ = fs::remove_file(&path);
            for_us_alone()
        });
        // This handle is closed at once, as ext4 sends to the disk whatever is written after such a cut.
        File::create(&path)?;
        file.map_or_else(|| File::options().append(true).open(&path), Ok)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Scratch;
    use std::io::Write;

    #[test]
    fn no_run_gets_the_output_of_an_earlier_one_even_if_that_goes_on_writing() {
        let scratch = Scratch::new().ok().unwrap();
        let mut left_behind = Vec::new();
        for lingers in [false, false, true, true, false, true, false] {
            let mut file = Stream::Stdout.create_in(scratch.folder()).unwrap();
            file.write_all(b"own").unwrap();
            left_behind.iter().for_each(|mut old: &File| old.write_all(b"late").unwrap());
            assert_eq!(written(&Stream::Stdout.path_in(scratch.folder())).unwrap(), b"own");
            left_behind.extend(lingers.then_some(file));
        }
    }
}
