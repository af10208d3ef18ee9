//! All that is known of a program while it is being built.

use super::languages::{words, Language};
use super::warm::Warm;
use super::{sources, Duty};
use crate::process::{Runner, Scratch};
use crate::text::find;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub type Words = Vec<OsString>;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To be run a few times.
    Judging,
    /// To be run very often, by a warm runner where there is one.
    Hunting,
    /// To check itself as it runs.
    Checking,
}

pub struct Builder<'a> {
    pub language: &'static Language,
    pub path: &'a Path,
    pub text: &'a [u8],
    pub duty: Duty,
    pub purpose: Purpose,
    pub memory_bytes: u64,
    /// Where the program is to stay.
    pub scratch: &'a Scratch,
    pub runner: Runner,
    /// What the compiler said of the program, the last time that it succeeded.
    pub messages: String,
}

pub struct Built {
    pub command: Words,
    pub warm: Option<Warm>,
    /// A place in its language's list of dialects.
    pub dialect: usize,
}

impl Built {
    pub fn of(command: Words) -> Self {
        Self { command, warm: None, dialect: 0 }
    }
}

impl Builder<'_> {
    /// The options that make the program check itself, if it is to.
    pub fn checks(&self) -> Words {
        if self.purpose != Purpose::Checking {
            return Vec::new();
        }
        // The debug mode of C++'s library makes each of these take linear time.
        const SLOWED: [&str; 6] =
            ["_bound", "binary_search", "equal_range", "pb_ds", "priority_queue", "_heap"];
        let is_slowed = |file: &PathBuf| {
            let text = std::fs::read(file).unwrap_or_default();
            SLOWED.iter().any(|name| find(&text, name).is_some())
        };
        let for_the_library = match self.language.name {
            "C++" if sources::with_headers(self.path).iter().any(is_slowed) => {
                "-D_GLIBCXX_ASSERTIONS"
            }
            "C++" => "-D_GLIBCXX_DEBUG",
            _ => "",
        };
        [words(self.language.checks), words(for_the_library)].concat()
    }

    /// A name that starts with a dot cannot be taken for an option.
    pub fn source(&self) -> PathBuf {
        Path::new(".").join(self.path)
    }

    /// The folder for what the compiler makes.
    pub fn built(&self) -> PathBuf {
        self.scratch.folder().join("built")
    }

    pub fn program(&self) -> PathBuf {
        self.built().join(format!("attempt{EXE_SUFFIX}"))
    }
}
