//! Keeps `bits/stdc++.h` precompiled, as it takes most of the time of a C++ build.
//!
//! There is a folder in the cache for each compiler and set of flags, and it goes last on the
//! include path. GCC uses the precompiled header there only where that changes nothing.

use crate::cli::terminal::warn;
use crate::process::{close_inherited_files, put_in_the_background};
use crate::programs::compile::cache::{Digest, Entry};
use crate::programs::compile::{words, Words};
use crate::text::find;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

const HEADER: &str = "bits/stdc++.h";
/// With this, a copy of the command makes one entry, after the run that missed it has ended.
const FLAG: &str = "--precompile";

/// The entries that this run has missed, each with its compiler and flags.
static WANTED: Mutex<BTreeMap<PathBuf, Words>> = Mutex::new(BTreeMap::new());

pub struct Precompiled {
    pub entry: Entry,
    command: Words,
}

impl Precompiled {
    /// `key` stands for the compiler and the flags of `command`.
    pub fn new(mut key: Digest, command: Words) -> Option<Self> {
        key.add(["CPATH", "CPLUS_INCLUDE_PATH"].map(env::var_os));
        Some(Self { entry: Entry::of(&key)?, command })
    }

    /// The options that put it on the include path, if it is there and up to date.
    pub fn options(&self) -> Option<Words> {
        self.entry.is_sound().then(|| vec!["-isystem".into(), self.entry.0.clone().into()])
    }

    /// Has it made once this run is over.
    pub fn order(&self) {
        if let Ok(mut wanted) = WANTED.lock() {
            wanted.insert(self.entry.0.clone(), self.command.clone());
        }
    }
}

/// Whether GCC would use one for this preprocessed text. The header must be the first that the main
/// file includes, with no code before it and no macro that changes the library.
pub fn would_serve(text: &[u8]) -> bool {
    let lines = text.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    let mut is_the_user_s = false;
    for line in lines.filter(|line| !line.trim().is_empty()) {
        match Vec::from_iter(line.trim_end().splitn(3, ' '))[..] {
            ["#", _, place] => {
                let (file, flags) = place.rsplit_once('"').unwrap_or_default();
                // The compiler brings this one in by itself, after its own macros and the flags'.
                let is_implicit = file.starts_with("\"<") || file.ends_with("stdc-predef.h");
                if flags.starts_with(" 1") && !is_implicit {
                    return file.ends_with(HEADER);
                }
                is_the_user_s = !is_implicit;
            }
            ["#define", name, ..]
                if is_the_user_s && (name.starts_with("_GLIBCXX") || name == "NDEBUG") =>
            {
                break
            }
            ["#define" | "#undef", ..] => {}
            _ => break,
        }
    }
    false
}

/// Starts on the precompiled headers that this run's builds have missed, and waits for none.
pub fn start_precompiling() {
    let (Ok(wanted), Ok(this_program)) = (WANTED.lock(), env::current_exe()) else { return };
    for (entry, compiler) in wanted.iter() {
        let mut command = Command::new(&this_program);
        put_in_the_background(command.arg(FLAG).arg(entry).args(compiler));
        let _ = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    }
    if !wanted.is_empty() {
        warn(&format!("precompiling {HEADER} in the background, so that later builds are quick"));
    }
}

/// Makes an entry, and never returns, if these arguments ask for that.
pub fn precompile_if_asked(arguments: &[OsString]) {
    if let Some([entry, compiler, options @ ..]) = arguments.strip_prefix(&[FLAG.into()]) {
        close_inherited_files();
        Entry(entry.into()).make(|draft| precompile(Command::new(compiler).args(options), draft));
        std::process::exit(0)
    }
}

/// Where the compiler fails, the entry is kept without one, so that no later run tries again.
fn precompile(compiler: &mut Command, folder: &Path) -> Option<String> {
    let [source, list, made] =
        ["all.h", "dependencies", &format!("{HEADER}.gch")].map(|name| folder.join(name));
    fs::write(&source, format!("#include <{HEADER}>\n")).ok()?;
    fs::create_dir(folder.join("bits")).ok()?;
    // GCC looks for the header itself here if it is included for a second time.
    fs::write(folder.join(HEADER), format!("#include_next <{HEADER}>\n")).ok()?;
    compiler.args(words("-x c++-header -MD -MP -MF")).args([&list, &source]).arg("-o").arg(&made);
    let run = compiler.env("TMPDIR", folder).env("LC_ALL", "C").output().ok()?;
    // One that was killed, or whose helper was, may do better the next time.
    if find(&run.stderr, " signal ").is_some() {
        return None;
    } else if run.status.code()? != 0 {
        let _ = fs::remove_file(made);
    }
    Some(headers_in(&fs::read_to_string(list).unwrap_or_default()))
}

/// The headers in a list of dependencies, each on a line. Each is a target of its own there.
fn headers_in(list: &str) -> String {
    let headers = list.lines().filter_map(|line| line.strip_suffix(':'));
    Vec::from_iter(headers.map(|header| header.replace("\\ ", " "))).join("\n")
}
