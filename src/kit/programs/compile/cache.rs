//! Keeps what compilers have made, in the user's cache folder, by a digest of all that went in.
//!
//! An entry is a folder, which appears whole by a rename and has a seal that shows any later change.
//! So two runs can share the cache, and one that is damaged or cannot be written only costs time.

use super::Stamp;
use crate::process::{create_private_folder, is_private, locked};
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Beyond this, the entries that were used longest ago are removed.
const MOST_BYTES: u64 = 1 << 30;

/// The file in an entry that has the digest of its stamps, and then lists its sources.
const SEAL: &str = "seal";

/// Two SipHash states, for 128 bits.
#[derive(Clone)]
pub struct Digest([DefaultHasher; 2]);

impl Digest {
    pub fn of(first: impl Hash) -> Self {
        let mut digest = Self(Default::default());
        digest.0[1].write_u8(1);
        digest.add(first);
        digest
    }

    pub fn add(&mut self, more: impl Hash) {
        self.0.iter_mut().for_each(|state| more.hash(state));
    }

    pub fn name(&self) -> String {
        format!("{:016x}{:016x}", self.0[0].finish(), self.0[1].finish())
    }
}

/// `None` if there is no such folder that is this user's alone.
pub fn folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(variable("HOME")?.join("Library/Caches")),
        _ => Some(variable("HOME")?.join(".cache")),
    };
    let parent = variable("XDG_CACHE_HOME").or_else(usual)?;
    let folder = parent.join("wizards");
    let _ = fs::create_dir_all(&parent).and_then(|()| create_private_folder(&folder));
    is_private(&folder).then_some(folder)
}

/// The place of an entry, which may not be there yet.
pub struct Entry(pub PathBuf);

impl Entry {
    pub fn of(key: &Digest) -> Option<Self> {
        Some(Self(folder()?.join(key.name() + ".built")))
    }

    /// Whether it is there, and neither it nor its sources have changed.
    pub fn is_sound(&self) -> bool {
        mark_as_used(&self.0);
        let listed = fs::read_to_string(self.0.join(SEAL)).unwrap_or_default();
        listed.split_once('\n').is_some_and(|(seal, sources)| seal == seal_of(&self.0, sources))
    }

    /// Has `fill` make it in a folder, unless another run is doing so. That gives the paths of any
    /// sources that the key does not cover, each on a line.
    pub fn make(&self, fill: impl FnOnce(&Path) -> Option<String>) {
        let workplace = self.0.with_extension("draft");
        let (draft, lock) = (workplace.join("entry"), workplace.join("lock"));
        let _ = fs::create_dir(&workplace);
        let Some(_lock) = locked(&lock) else { return };
        // A lock ends with its process, so any draft that lies here was left by one that was killed.
        let _ = fs::remove_dir_all(&draft);
        if let Some(sources) = fs::create_dir(&draft).ok().and_then(|()| fill(&draft)) {
            let seal = format!("{}\n{sources}", seal_of(&draft, &sources));
            self.discard();
            let _ = fs::write(draft.join(SEAL), seal).and_then(|()| fs::rename(&draft, &self.0));
        }
        let _ = fs::remove_dir_all(workplace);
        self.0.parent().into_iter().for_each(|folder| trim(folder, MOST_BYTES));
    }

    pub fn discard(&self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn seal_of(folder: &Path, sources: &str) -> String {
    let own = files_in(folder).into_iter().filter(|file| !file.ends_with(SEAL));
    let files = own.chain(sources.lines().map(PathBuf::from));
    Digest::of(Vec::from_iter(files.map(|file| Stamp::of(&file)))).name()
}

/// In order, and at any depth. A file holds only itself.
fn files_in(place: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(place) else { return vec![place.to_owned()] };
    let mut files = Vec::from_iter(entries.flatten().flat_map(|entry| files_in(&entry.path())));
    files.sort();
    files
}

pub fn copy_files(from: &Path, to: &Path) -> Option<()> {
    files_in(from).iter().try_for_each(|file| {
        let copy = to.join(file.strip_prefix(from).ok()?);
        fs::create_dir_all(copy.parent()?).and_then(|()| fs::copy(file, &copy)).ok().map(drop)
    })
}

pub fn mark_as_used(entry: &Path) {
    let _ = File::open(entry).and_then(|entry| entry.set_modified(SystemTime::now()));
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    fs::metadata(entry).ok()?.modified().ok()
}

fn trim(folder: &Path, most_bytes: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries = Vec::from_iter(entries.map(|entry| (last_use(&entry.path()), entry.path())));
    entries.sort();
    let mut kept = 0;
    for (_, entry) in entries.into_iter().rev() {
        kept += files_in(&entry).iter().flat_map(fs::metadata).map(|file| file.len()).sum::<u64>();
        if kept > most_bytes {
            let _ = fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_entries_that_were_used_longest_ago_go_first() {
        let Ok(scratch) = crate::process::Scratch::new() else { panic!("no temporary folder") };
        for (name, age) in [("a", 2), ("b", 3), ("c", 1)] {
            fs::write(scratch.folder().join(name), [0; 10]).unwrap();
            let file = File::options().append(true).open(scratch.folder().join(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(100 * age)).unwrap();
        }
        trim(scratch.folder(), 25);
        assert_eq!(
            ["a", "b", "c"].map(|name| scratch.folder().join(name).exists()),
            [true, false, true]
        );
    }
}
