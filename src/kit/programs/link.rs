//! Makes a native program, with the stack that it is allowed.

use super::builder::{Builder, Purpose, Words};
use super::compiler::Reading;
use super::languages::{words, Family};
use super::sources;
use crate::cli::{Failure, Fallible};
use std::env::consts::OS;
use std::path::PathBuf;

/// The linker says this of over 2 GB of static data.
pub const TOO_LARGE_TO_LINK: &str = "relocation truncated to fit";
const FAULTS_OF_LINKING: [&str; 5] =
    ["-static", "cannot find -l", "unable to find library", "ld returned", "linking with"];
/// macOS takes no larger stack.
const LARGEST_STACK: u64 = 512 << 20;

impl Builder<'_> {
    /// Links statically where that is safe and possible, as Codeforces does.
    pub fn link(&mut self, start: Words, rest: Words, reading: Option<&Reading>) -> Fallible {
        let command = [start, vec!["-o".into(), self.program().into()], rest].concat();
        if self.may_link_statically() {
            let statically = [command.clone(), words(self.language.statically)].concat();
            match self.make(self.language, statically, &self.built(), reading) {
                Err(Failure::Usage(message))
                    if FAULTS_OF_LINKING.iter().any(|fault| message.contains(fault)) => {}
                outcome => return outcome,
            }
        }
        self.make(self.language, command, &self.built(), reading)
    }

    fn may_link_statically(&self) -> bool {
        // Threads need the shared library in a glibc before 2.34.
        let has_threads = |file: &PathBuf| {
            std::fs::read_to_string(file)
                .is_ok_and(|text| text.contains("thread") || text.contains("async"))
        };
        let is_safe = self.language.family != Family::C
            || !sources::with_headers(self.path).iter().any(has_threads);
        let is_wanted = self.purpose != Purpose::Checking && !self.language.statically.is_empty();
        OS == "linux" && is_safe && is_wanted
    }
}

/// Windows and macOS fix the size of the stack when they link.
pub fn stack_option(system: &str, is_msvc: bool, bytes: u64) -> Option<String> {
    let bytes = bytes.min(LARGEST_STACK);
    match system {
        "windows" if is_msvc => Some(format!("/STACK:{bytes}")),
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{bytes:#x}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stack_is_set_where_linking_fixes_it() {
        let option = |system, bytes| super::stack_option(system, false, bytes);
        assert_eq!(option("macos", 256 << 20).unwrap(), "-Wl,-stack_size,0x10000000");
        assert_eq!(option("macos", 4 << 30).unwrap(), "-Wl,-stack_size,0x20000000");
        assert_eq!(option("windows", 1 << 20).unwrap(), "-Wl,--stack,1048576");
        assert_eq!(option("linux", 1 << 20), None);
    }
}
