//! Keeps a copy of the user's tests, and puts back any that a program overwrites.

use super::folder::TestFiles;
use crate::cli::terminal::warn;
use crate::cli::{Failure, Fallible};
use crate::process::Scratch;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// When it is dropped, it looks at every file once more.
pub struct Keeper {
    /// Each file, with the path of its copy.
    copies: BTreeMap<PathBuf, PathBuf>,
    _scratch: Scratch,
}

impl Keeper {
    pub fn of<'a>(tests: impl IntoIterator<Item = &'a TestFiles>) -> Fallible<Self> {
        let (scratch, mut copies) = (Scratch::new()?, BTreeMap::new());
        // A file that cannot be read fails its own test later.
        let is_readable = |file: &&PathBuf| file.is_file() && fs::File::open(file).is_ok();
        for (number, file) in
            tests.into_iter().flat_map(TestFiles::paths).filter(is_readable).enumerate()
        {
            let copy = scratch.folder().join(number.to_string());
            fs::copy(file, &copy).map_err(Failure::cannot("keep a copy of", file))?;
            copies.insert(file.clone(), copy);
        }
        Ok(Self { copies, _scratch: scratch })
    }

    pub fn restore(&self, test: &TestFiles) {
        let copies = test.paths().filter_map(|file| self.copies.get_key_value(file));
        copies.for_each(|(file, copy)| put_back(file, copy));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.copies.iter().for_each(|(file, copy)| put_back(file, copy));
    }
}

fn put_back(file: &Path, copy: &Path) {
    let Ok(kept) = fs::read(copy) else { return };
    if fs::read(file).is_ok_and(|now| now == kept) {
        return;
    }
    let name = file.display();
    warn(&match fs::write(file, kept) {
        Ok(()) => {
            format!("a program overwrote {name}, which belongs to the tests, so it was put back")
        }
        Err(error) => format!("a program overwrote {name}, and it cannot be put back: {error}"),
    });
}
