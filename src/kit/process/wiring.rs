//! Where a run's input comes from, and where its output goes.

use super::{Feed, Launch, Run};
use std::ffi::OsString;
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Wiring<'a> {
    /// Its input is in a file, and its output is captured.
    Fed(Feed<'a>),
    /// Stdin and stdout are joined to the stdout and stdin of a partner. To record what they say
    /// makes them slower.
    Conversation { partner: Launch<'a>, recording: Recording },
}

/// The files that a problem reads and writes in place of stdin and stdout.
#[derive(Clone, Default)]
pub struct FileNames {
    pub input: Option<OsString>,
    pub output: Option<OsString>,
}

/// What a launcher joins a child's stdin and stdout to.
#[derive(Clone, Copy)]
pub(super) enum Streams<'a> {
    /// Files in this folder.
    Captured(&'a Path),
    /// Pipes to this process, for as long as the child stays.
    #[cfg(unix)]
    Server,
    /// A partner. The stderr of each goes to a file in the folder.
    #[cfg_attr(windows, allow(dead_code, reason = "Windows refuses a conversation"))]
    Partner(&'a Path, Launch<'a>, Recording),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Recording {
    Off,
    On,
}

/// What came of a conversation, beyond the run of the program that was judged.
#[cfg_attr(windows, allow(dead_code, reason = "Windows refuses a conversation"))]
pub struct Conversation {
    /// Its stdout is the end of the transcript, in which each line starts with its speaker's mark.
    pub partner: Run,
    pub course: Course,
    /// Why the partner fails on this input before it reads or writes, if it was seen to.
    pub false_start: Option<FalseStart>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FalseStart {
    ForWantOfAnAnswer,
    Broken,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Course {
    /// Whether the partner ended before its input did.
    pub has_partner_left: bool,
    /// Whether the partner had to be killed.
    pub was_partner_stopped: bool,
    /// Whether each waited for the other when time ran out.
    pub were_both_waiting: bool,
    /// Whether the program printed too much that nobody was there to read.
    pub has_flooded: bool,
}

/// The marks of the judged program and of its partner in a transcript.
pub const SPEAKERS: [u8; 2] = *b"><";
