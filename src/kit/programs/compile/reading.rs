//! What a compiler reads, and whether that has changed since.

use crate::process::time_of_change;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// All that a compiler would read.
pub struct Reading {
    pub text: Vec<u8>,
    /// The files that this came from, each as it was just afterwards.
    files: Vec<(PathBuf, Option<Stamp>)>,
    began: SystemTime,
}

/// What changes when a file is saved, or is replaced by one that keeps its own time.
#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Stamp {
    bytes: u64,
    saved: SystemTime,
    replaced: SystemTime,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let found = fs::metadata(file).ok()?;
        Some(Self {
            bytes: found.len(),
            saved: found.modified().ok()?,
            replaced: time_of_change(&found)?,
        })
    }
}

impl Reading {
    /// For a copy that nobody else can change.
    pub fn of(text: &[u8]) -> Self {
        Self::from_files(text.to_vec(), [], SystemTime::now())
    }

    pub fn from_files(
        text: Vec<u8>,
        files: impl IntoIterator<Item = PathBuf>,
        began: SystemTime,
    ) -> Self {
        let stamped = |file: PathBuf| (file.clone(), Stamp::of(&file));
        Self { text, files: files.into_iter().map(stamped).collect(), began }
    }

    /// Whether no file has changed since the reading began.
    pub fn still_stands(&self) -> bool {
        self.files.iter().all(|(file, stamp)| {
            Stamp::of(file) == *stamp && stamp.is_none_or(|stamp| stamp.replaced < self.began)
        })
    }
}
