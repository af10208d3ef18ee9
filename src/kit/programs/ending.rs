//! Why a program ended badly, from its exit status and from what its runtime has printed.

use super::Program;
use crate::process::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It chose a status other than 0.
    Exit,
    Assertion,
    /// An exception of the kind that malformed or missing text raises.
    Parsing,
    /// An exception for an index or a key that is not there.
    Index,
    OutOfMemory,
    OutOfStack,
    /// Any other exception, or a signal.
    Other,
}

/// The exceptions of Python and the JVM that have a cause of their own.
const EXCEPTIONS: [(Cause, &str); 5] = [
    (Cause::Assertion, "AssertionError"),
    (Cause::Parsing, "ValueError EOFError StopIteration NumberFormatException NoSuchElementException InputMismatchException"),
    (Cause::Index, "IndexError KeyError ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException IndexOutOfBoundsException"),
    (Cause::OutOfMemory, "MemoryError OutOfMemoryError"),
    (Cause::OutOfStack, "RecursionError StackOverflowError"),
];

/// How the messages start with which Rust's own library panics.
const RUST_S_PANICS: [&str; 9] = [
    "index out",
    "range ",
    "slice ",
    "byte index",
    "attempt to",
    "called `",
    "internal error",
    "not ",
    "capacity",
];

impl Program {
    /// `None` if the run has succeeded.
    pub fn cause_of(&self, run: &Run) -> Option<Cause> {
        Cause::of(run, self.source.as_ref().map(|source| &*source.text))
    }
}

impl Cause {
    /// The same, where the program's `source` may be known.
    pub fn of(run: &Run, source: Option<&str>) -> Option<Self> {
        (!run.has_succeeded()).then_some(())?;
        let said = String::from_utf8_lossy(&run.stderr);
        let by_name = |line: &str| {
            let is_a_class = |word: &&str| {
                ["Error", "Exception", "Iteration"].iter().any(|end| word.ends_with(end))
            };
            let name = line.split(|c: char| !c.is_alphabetic()).find(is_a_class);
            let known =
                EXCEPTIONS.iter().find(|(_, names)| names.split(' ').any(|it| Some(it) == name));
            known.map_or(Self::Other, |&(cause, _)| cause)
        };
        // A shell gives these for a signal, and Windows gives negative ones for a crash.
        let has_exited =
            run.usage.status.code().is_some_and(|code| code >= -1 && !(129..160).contains(&code));
        Some(if let Some((_, frames)) = said.rsplit_once("Traceback (most recent call last):") {
            by_name(frames.lines().find(|line| line.starts_with(char::is_alphabetic)).unwrap_or(""))
        } else if let Some((_, thrown)) = said.split_once("Exception in thread ") {
            by_name(thrown.lines().next().unwrap_or(""))
        } else if said.contains("has overflowed its stack") {
            Self::OutOfStack
        } else if let Some((_, panic)) = said.split_once("panicked at ") {
            let mut lines = panic.lines();
            let (place, message) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
            let number = place.rsplit(':').nth(2).and_then(|number| number.parse::<usize>().ok());
            let line =
                source.zip(number).and_then(|(source, number)| source.lines().nth(number - 1));
            // An `assert!` with a message of its own says nothing else, so its line has to tell.
            let is_an_accident = RUST_S_PANICS.iter().any(|start| message.starts_with(start))
                || line.is_some_and(|line| !line.contains("assert"));
            if message.starts_with("assertion") || !is_an_accident {
                Self::Assertion
            } else {
                Self::Other
            }
        } else if said.contains("\ngoroutine ") {
            Self::Other
        } else if has_exited {
            Self::Exit
        } else if said.lines().any(|line| line.contains("Assertion") && !line.contains("/bits/")) {
            Self::Assertion
        } else {
            Self::Other
        })
    }
}
