//! Keeps `bits/stdc++.h` precompiled, as it takes most of the time of a C++ build.
//!
//! There is a folder in the cache for each compiler and set of flags, and it goes last on the
//! include path. GCC uses the precompiled header there only where that changes nothing.

use crate::cli::terminal::warn;
use crate::process::{check_interruption, Runner};
use crate::programs::compile::cache::{self, Digest};
use crate::programs::compile::{words, Stamp, Words};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub const HEADER: &str = "bits/stdc++.h";
const PRECOMPILED: &str = "bits/stdc++.h.gch";
/// Lists the files that it was made from, after a digest of their stamps and its own.
const SOURCES: &str = "sources";

/// The folders that this run has missed, each with its compiler and flags.
static WANTED: Mutex<BTreeMap<PathBuf, Words>> = Mutex::new(BTreeMap::new());

pub struct Precompiled {
    folder: PathBuf,
    command: Words,
}

impl Precompiled {
    /// `key` stands for the compiler and the flags of `command`.
    pub fn new(mut key: Digest, command: Words) -> Option<Self> {
        key.add(["CPATH", "CPLUS_INCLUDE_PATH"].map(std::env::var_os));
        Some(Self { folder: cache::folder()?.join(key.name() + ".headers"), command })
    }

    /// The options that put it on the include path, if it is there and up to date.
    pub fn options(&self) -> Option<Words> {
        let listed = fs::read_to_string(self.folder.join(SOURCES)).ok()?;
        let (seal, sources) = listed.split_once('\n')?;
        (seal == seal_of(&self.folder, sources)).then_some(())?;
        cache::mark_as_used(&self.folder);
        Some(vec!["-isystem".into(), self.folder.clone().into()])
    }

    /// Has it made once the verdicts have been printed.
    pub fn order(&self) {
        if let Ok(mut wanted) = WANTED.lock() {
            wanted.insert(self.folder.clone(), self.command.clone());
        }
    }

    pub fn discard(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn seal_of(folder: &Path, sources: &str) -> String {
    let stamps = Vec::from_iter(sources.lines().map(|file| Stamp::of(file.as_ref())));
    Digest::of((stamps, Stamp::of(&folder.join(PRECOMPILED)))).name()
}

/// Makes the precompiled headers that this run's builds have missed.
pub fn precompile_headers() {
    let wanted = WANTED.lock().map(|mut wanted| std::mem::take(&mut *wanted)).unwrap_or_default();
    if wanted.is_empty() || check_interruption().is_err() {
        return;
    }
    warn(&format!("precompiling {HEADER}, so that later builds with these flags are quick"));
    std::thread::scope(|scope| {
        for (folder, command) in wanted {
            scope.spawn(move || cache::store_folder(&folder, |draft| precompile(command, draft)));
        }
    });
}

/// Where the compiler fails, the folder is kept without one, so that no later run waits for that.
fn precompile(command: Words, folder: &Path) -> Option<()> {
    let mut runner = Runner::for_tools().ok()?;
    let source =
        runner.scratch().write("all.h", format!("#include <{HEADER}>\n").as_bytes()).ok()?;
    fs::create_dir(folder.join("bits")).ok()?;
    // GCC looks for the header itself here if it is included for a second time.
    fs::write(folder.join(HEADER), format!("#include_next <{HEADER}>\n")).ok()?;
    let made = folder.join(PRECOMPILED);
    let list = runner.scratch().folder().join("dependencies");
    let files = vec![list.clone().into(), source.into(), "-o".into(), made.clone().into()];
    let command = [command, words("-x c++-header -MD -MP -MF"), files].concat();
    let run = runner.run_tool(&command, None).ok()?;
    if !run.has_succeeded() {
        let _ = fs::remove_file(made);
    }
    let sources = headers_in(&fs::read_to_string(list).unwrap_or_default());
    fs::write(folder.join(SOURCES), format!("{}\n{sources}", seal_of(folder, &sources))).ok()
}

/// The headers in a list of dependencies, each on a line. Each is a target of its own there.
fn headers_in(list: &str) -> String {
    let headers = list.lines().filter_map(|line| line.strip_suffix(':'));
    Vec::from_iter(headers.map(|header| header.replace("\\ ", " "))).join("\n")
}
