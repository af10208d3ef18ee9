//! Keeps what compilers have made, in the user's cache folder, by a digest of all that went in.
//!
//! An entry is one file, which appears whole by a rename and is checked when it is read. So two
//! runs can share the cache, and one that is damaged or cannot be written only costs time.

use crate::process::{create_private_folder, is_private};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

/// Beyond this, the entries that were used longest ago are removed.
const MOST_BYTES: u64 = 1 << 30;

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

/// Fills the folder `built` from the cache, if it has a sound entry for `key`.
pub fn fetch(key: &Digest, built: &Path) -> Option<()> {
    let path = folder()?.join(key.name());
    let entry = fs::metadata(&path)
        .ok()
        .filter(|found| found.is_file() && found.len() <= MOST_BYTES)
        .and_then(|_| fs::read(&path).ok())?;
    let (seal, mut rest) = entry.split_at_checked(key.name().len())?;
    (seal == Digest::of((key.name(), rest)).name().as_bytes()).then_some(())?;
    while !rest.is_empty() {
        let name = Path::new(std::str::from_utf8(take_field(&mut rest)?).ok()?);
        name.components().all(|part| matches!(part, Component::Normal(_))).then_some(())?;
        write_program(&built.join(name), take_field(&mut rest)?).ok()?;
    }
    mark_as_used(&path);
    Some(())
}

pub fn mark_as_used(entry: &Path) {
    let opened =
        if entry.is_dir() { File::open(entry) } else { File::options().append(true).open(entry) };
    let _ = opened.and_then(|entry| entry.set_modified(SystemTime::now()));
}

/// Has `fill` make an entry that is a whole folder, which too appears by a rename.
pub fn store_folder(entry: &Path, fill: impl FnOnce(&Path) -> Option<()>) -> Option<()> {
    let draft = entry.with_extension(format!("{}.draft", std::process::id()));
    fs::create_dir(&draft).ok()?;
    let stored = fill(&draft).and_then(|()| {
        let _ = fs::remove_dir_all(entry);
        fs::rename(&draft, entry).ok()
    });
    let _ = fs::remove_dir_all(draft);
    trim(entry.parent()?, MOST_BYTES);
    stored
}

fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (field, after) = after.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *rest = after;
    Some(field)
}

fn write_program(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Keeps the files in `built` under `key`, if it can.
pub fn store(key: &Digest, built: &Path) -> Option<()> {
    let (folder, mut body) = (folder()?, Vec::new());
    pack(built, Path::new(""), &mut body).ok()?;
    // Each build has a folder of its own, so no two drafts have one name.
    let draft = folder.join(Digest::of((built, key.name())).name() + ".draft");
    let entry = [Digest::of((key.name(), &body[..])).name().as_bytes(), &body].concat();
    let stored =
        fs::write(&draft, entry).and_then(|()| fs::rename(&draft, folder.join(key.name())));
    let _ = fs::remove_file(draft);
    trim(&folder, MOST_BYTES);
    stored.ok()
}

fn pack(root: &Path, inside: &Path, body: &mut Vec<u8>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(inside))? {
        let name = inside.join(entry?.file_name());
        if root.join(&name).is_dir() {
            pack(root, &name, body)?;
            continue;
        }
        for field in [name.as_os_str().as_encoded_bytes(), &fs::read(root.join(&name))?] {
            body.extend((field.len() as u64).to_le_bytes());
            body.extend(field);
        }
    }
    Ok(())
}

fn bytes_in(entry: &fs::DirEntry) -> u64 {
    match entry.metadata() {
        Ok(found) if found.is_dir() => fs::read_dir(entry.path())
            .into_iter()
            .flatten()
            .flatten()
            .map(|inner| bytes_in(&inner))
            .sum(),
        found => found.map_or(0, |found| found.len()),
    }
}

fn trim(folder: &Path, most_bytes: u64) {
    let described = |entry: fs::DirEntry| {
        let found = entry.metadata().ok()?;
        Some((found.modified().ok()?, bytes_in(&entry), entry.path()))
    };
    let mut entries =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().filter_map(described));
    entries.sort();
    let mut kept = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        kept += bytes;
        if kept > most_bytes {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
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
