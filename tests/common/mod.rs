//! What the test programs share: sources of input, and ways to run a program.

#![allow(dead_code, unused_imports, reason = "each test program uses a part of this")]

mod command;
mod seeded;
mod sequences;

pub use command::*;
pub use seeded::seeded;
pub use sequences::sequences;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use wizards::{simd::Simd, Output};

/// Says that a check cannot be made here. It goes straight to stderr, so a passing test shows it.
pub fn skipped(what: &str) {
    let _ = writeln!(io::stderr(), "SKIPPED: {what}");
}

/// The portable routines, and the AVX2 ones where they can run.
pub fn both_routines() -> Vec<Simd> {
    static SAID: std::sync::Once = std::sync::Once::new();
    if Simd::best() != Simd::PORTABLE {
        return vec![Simd::PORTABLE, Simd::best()];
    }
    SAID.call_once(|| skipped("the AVX2 routines, which are missing or turned off"));
    vec![Simd::PORTABLE]
}

/// Runs this program's tests that match `filter` again, in a process that may not use AVX2.
pub fn rerun_without_avx2(filter: &str) {
    let mut this_program = Command::new(std::env::current_exe().unwrap());
    let report = this_program.arg(filter).env("WIZARDS_PORTABLE", "1").output().unwrap();
    let report = text(&report.stdout);
    assert!(report.contains("test result: ok.") && !report.contains(" 0 passed"), "{report}");
    if both_routines().len() == 1 {
        skipped(&format!("the tests named {filter} with AVX2"));
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Gives at most `size` bytes to each read, as a pipe may.
pub struct Trickle<'a> {
    pub text: &'a [u8],
    pub size: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(room.len());
        self.text.read(&mut room[..size])
    }
}

/// Stands for a person who has stopped typing: to read from it would be to wait.
pub struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read more input than was needed")
    }
}

/// `text` in two reads, for each place where it can be cut.
pub fn cuts(text: &[u8]) -> impl Iterator<Item = impl Read + '_> {
    (0..=text.len()).map(|at| text[..at].chain(&text[at..]))
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// What `write` wrote, and what it returned.
pub fn written<T>(write: impl FnOnce(&mut Output) -> T) -> (Vec<u8>, T) {
    let mut bytes = Vec::new();
    let result = write(&mut Output::new(&mut bytes));
    (bytes, result)
}

/// One of the package's programs, by name.
pub fn program(name: &str) -> PathBuf {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Path::new(env!("CARGO_BIN_EXE_wizards")).with_file_name(name)
}

pub fn piped(command: &mut Command, input: &[u8]) -> process::Output {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A program may end without reading everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}
