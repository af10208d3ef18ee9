//! A temporary folder that is removed afterwards, even after Ctrl-C.

use crate::cli::{Failure, Fallible};
use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Fallible<Self> {
        // From here on, a signal lets the stack unwind, which drops this.
        super::system::catch_interruptions();
        let parent = std::path::absolute(std::env::temp_dir())?;
        let mut tries = 0;
        loop {
            let folder = parent.join(format!("wizards-{}-{tries}", std::process::id()));
            match super::system::create_private_folder(&folder) {
                Ok(()) => return Ok(Self(folder)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => tries += 1,
                Err(error) => return Err(Failure::cannot("make a folder in", &parent)(error)),
            }
        }
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Makes a new file, which nobody who holds the old one open can see or disturb.
    pub fn write(&self, name: impl AsRef<OsStr>, bytes: &[u8]) -> Fallible<PathBuf> {
        let path = self.0.join(name.as_ref());
        let _ = fs::remove_file(&path);
        fs::write(&path, bytes).map_err(Failure::cannot("write", &path))?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
