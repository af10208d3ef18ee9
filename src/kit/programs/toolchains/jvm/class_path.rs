//! The libraries that the user gives a tool of the JVM's.

use crate::checkout::paths_in;
use crate::programs::compile::{Reading, Tool};
use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

pub struct ClassPath {
    /// Each leads to the same place from any folder.
    entries: Vec<PathBuf>,
    pub is_from_the_variable: bool,
}

impl ClassPath {
    /// As the tool itself would find it: in its last such option, or else in `CLASSPATH`.
    pub fn of(tool: &Tool) -> Self {
        let command = tool.command();
        let value_at = |place: usize| match command[place].to_str()? {
            "-cp" | "-classpath" | "--class-path" => command.get(place + 1).cloned(),
            word => word.strip_prefix("--class-path=").map(OsString::from),
        };
        let given = (0..command.len()).rev().find_map(value_at);
        let variable = env::var_os("CLASSPATH").filter(|list| given.is_none() && !list.is_empty());
        let entries = given.iter().chain(&variable).flat_map(env::split_paths).flat_map(expanded);
        let entries =
            entries.flat_map(|entry| path::absolute(Path::new(".").join(entry))).collect();
        Self { entries, is_from_the_variable: variable.is_some() }
    }

    /// The whole path, with the program's `own` classes first.
    pub fn after(&self, own: &Path) -> OsString {
        let all = [own].into_iter().chain(self.entries.iter().map(|entry| &**entry));
        env::join_paths(all).unwrap_or_else(|_| own.into())
    }

    /// `None` if a build of this `text` may read more, so that the cache must not keep it.
    pub fn reading(&self, tool: &Tool, text: &[u8]) -> Option<Reading> {
        (tool.command().len() == 1 && self.entries.is_empty()).then(|| Reading::of(text))
    }
}

/// `lib/*` stands for each jar in `lib`.
fn expanded(entry: PathBuf) -> Vec<PathBuf> {
    if !entry.ends_with("*") {
        return vec![entry];
    }
    let is_a_jar =
        |file: &PathBuf| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jar"));
    paths_in(&entry.with_file_name("")).filter(is_a_jar).collect()
}
