//! The private folder in which a program runs, and the files that stand for its stdin and stdout.

use super::streams::written;
use super::{FileNames, Run, Scratch};
use crate::cli::{Failure, Fallible};
use std::fs::{self, File, FileTimes};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The name of the file that stands for stdin, beside those for stdout and stderr.
pub const STDIN: &str = "stdin";

/// A program's input, and where it is put.
#[derive(Clone, Copy)]
pub struct Feed<'a> {
    pub input: &'a [u8],
    /// Whether it is on stdin, as well as in any file that the problem names.
    pub is_on_stdin: bool,
    pub names: &'a FileNames,
}

impl<'a> Feed<'a> {
    pub fn on_stdin(input: &'a [u8]) -> Self {
        Self { input, is_on_stdin: true, names: &FileNames { input: None, output: None } }
    }
}

pub struct Folders {
    /// The program's temporary folder. It holds the other two, so `..` is private as well.
    pub temporary: PathBuf,
    pub own: PathBuf,
    /// Where the program's interactor runs.
    pub partners: PathBuf,
    /// Stdin is a file, so a program need not read it, and may map it or ask for its size.
    pub stdin: PathBuf,
    stdin_file: File,
    /// Whether the system notes when a file here is read.
    notes_reading: bool,
}

impl Folders {
    pub fn new(scratch: &Scratch) -> Fallible<Self> {
        let (temporary, stdin) = (scratch.folder().join("tmp"), scratch.folder().join(STDIN));
        let made = || -> io::Result<Self> {
            let stdin_file = File::create(&stdin)?;
            fill(&stdin_file, b"?")?;
            fs::read(&stdin)?;
            fs::create_dir(&temporary)?;
            let (own, partners) = (temporary.join("run"), temporary.join("interactor"));
            let notes_reading = was_read(&stdin);
            Ok(Self { temporary, own, partners, stdin, stdin_file, notes_reading })
        };
        made().map_err(Failure::cannot("write in", scratch.folder()))
    }

    /// Removes all that the last run left. The folders stay, as a warm runner lives in one.
    pub fn empty(&self) -> Fallible {
        let (own, partners) = (&*self.own, &*self.partners);
        [(&*self.temporary, &[own, partners][..]), (own, &[]), (partners, &[])]
            .into_iter()
            .try_for_each(|(folder, kept)| {
                empty_but_for(folder, kept).map_err(Failure::cannot("empty", folder))
            })
    }

    /// Puts an input in place for the next run.
    pub fn feed(&self, Feed { input, is_on_stdin, names }: Feed) -> Fallible {
        let on_stdin = if is_on_stdin { input } else { b"" };
        fill(&self.stdin_file, on_stdin).map_err(Failure::cannot("write", &self.stdin))?;
        let Some(path) = names.input.as_ref().map(|name| self.own.join(name)) else {
            return Ok(());
        };
        let written = File::create(&path).and_then(|file| fill(&file, input));
        written.map_err(Failure::cannot("write", &path))
    }

    /// Adds to a run what it did with its files.
    pub fn collect(&self, Feed { input, is_on_stdin, names }: Feed, run: Run) -> Run {
        let has_read = (is_on_stdin && was_read(&self.stdin))
            || names.input.as_ref().is_some_and(|name| was_read(&self.own.join(name)));
        // A warm runner reads the input itself.
        let is_known = self.notes_reading && !run.is_warm && !input.is_empty();
        Run {
            output_file: names.output.as_ref().and_then(|name| written(&self.own.join(name))),
            has_read_input: is_known.then_some(has_read),
            ..run
        }
    }
}

fn empty_but_for(folder: &Path, kept: &[&Path]) -> io::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return fs::create_dir(folder),
        entries => entries?,
    };
    for entry in entries {
        let entry = entry?;
        match (entry.path(), entry.file_type()?.is_dir()) {
            (path, true) if kept.contains(&&*path) => {}
            (path, true) => fs::remove_dir_all(path)?,
            (path, false) => fs::remove_file(path)?,
        }
    }
    Ok(())
}

/// Replaces a file's bytes, and marks it as never read.
fn fill(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))
}

/// The time of the last access shows any way of reading, such as a map or `/dev/stdin`.
fn was_read(path: &Path) -> bool {
    fs::metadata(path).and_then(|file| file.accessed()).ok() != Some(SystemTime::UNIX_EPOCH)
}
