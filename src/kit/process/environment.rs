//! The variables that a child gets.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

/// A variable whose name starts with one of these changes how a runtime behaves. No judge sets
/// them, and `PYTHONUNBUFFERED`, for one, would hide a missing flush.
const SETTINGS: &str = "PYTHON PYPY JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS RUST_MIN_STACK \
    RUST_LIB_BACKTRACE GOGC GODEBUG GOMAXPROCS GOMEMLIMIT GOTRACEBACK MALLOC_ Malloc GLIBC_TUNABLES \
    GLIBCXX_ LD_PRELOAD DYLD_INSERT_LIBRARIES _STDBUF_ UBSAN_OPTIONS LSAN_OPTIONS NODE_OPTIONS \
    RUBYOPT PERL5OPT PERLIO GHCRTS OCAMLRUNPARAM PWD OLDPWD";
/// These name the folders of a user's programs and libraries, so they are passed on.
const SEARCH_PATHS: &str = "PATH PYTHONPATH PYTHONHOME PYTHONUSERBASE CLASSPATH LD_LIBRARY_PATH \
    DYLD_LIBRARY_PATH NODE_PATH RUBYLIB PERL5LIB";

#[derive(Clone, Copy, PartialEq)]
pub enum Children {
    /// Compilers, which run in the user's folder.
    Tools,
    /// Attempts and their helpers, which run in a private folder.
    Programs,
}

pub struct Environment {
    pub children: Children,
    pub temporary_folder: PathBuf,
}

impl Environment {
    pub fn set(&self, command: &mut Command) {
        match self.children {
            Children::Tools => ask_for_english(command),
            Children::Programs => set_as_a_judge_does(command),
        }
        // A backtrace would hide the panic's message. Temporary files go when the folder does.
        command.env("RUST_BACKTRACE", "0").env("TMPDIR", &self.temporary_folder);
        // A user who builds with a sanitizer does not mean a leak to be a crash.
        command.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1");
    }
}

/// A compiler's messages are matched in English.
fn ask_for_english(command: &mut Command) {
    // LC_ALL would overrule these, and must still say how the names of files are encoded.
    let encoding = env::var_os("LC_ALL").filter(|all| !all.is_empty());
    command.envs(encoding.map(|all| ("LC_CTYPE", all)));
    command.env_remove("LC_ALL").env_remove("LANGUAGE").env("LC_MESSAGES", "C");
}

fn set_as_a_judge_does(command: &mut Command) {
    // This is Java's own default, which `-- java Main` relies on.
    command.envs(from_anywhere(".".as_ref()).map(|here| ("CLASSPATH", here)));
    for (name, value) in env::vars_os() {
        let text = name.to_string_lossy();
        if SEARCH_PATHS.split(' ').any(|known| known == text) && !value.is_empty() {
            command.env(&name, from_anywhere(&value).unwrap_or(value));
        } else if SETTINGS.split(' ').any(|start| text.starts_with(start)) {
            command.env_remove(&name);
        }
    }
    // Python would otherwise leave a folder beside each module that it imports.
    command.env("PYTHONDONTWRITEBYTECODE", "1");
}

/// A list of paths that leads to the same places from any folder.
pub fn from_anywhere(list: &OsStr) -> Option<OsString> {
    let absolute = |path: PathBuf| std::path::absolute(PathBuf::from(".").join(path)).ok();
    let paths: Option<Vec<_>> = env::split_paths(list).map(absolute).collect();
    env::join_paths(paths?).ok()
}
