//! Makes a native program, with the stack that it is allowed.

use super::{Built, Job};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::{words, Reading, Words};
use crate::programs::roles::BuildMode;
use std::env::consts::{EXE_SUFFIX, OS};
use std::path::PathBuf;

/// The linker says this of over 2 GB of static data.
const TOO_LARGE_TO_LINK: &str = "relocation truncated to fit";
const FAULTS_OF_LINKING: [&str; 5] =
    ["-static", "cannot find -l", "unable to find library", "ld returned", "linking with"];
/// A program that was built with checks is to name its callers.
const FOR_CHECKS: &[[&str; 2]] =
    &[["UBSAN_OPTIONS", "print_stacktrace=1"], ["RUST_BACKTRACE", "1"]];
/// macOS takes no larger stack.
const LARGEST_STACK: u64 = 512 << 20;

impl Job<'_> {
    /// How to run the native `program` that it has made.
    pub(super) fn native(&self, program: PathBuf) -> Built {
        let variables = if self.mode == BuildMode::Checking { FOR_CHECKS } else { &[] };
        Built { variables, ..Built::of(vec![program.into()]) }
    }
}

/// Links with the option `statically` where that is possible, as Codeforces does. It makes a
/// program start sooner.
pub fn link(
    job: &mut Job,
    [start, rest]: [Words; 2],
    statically: Option<&str>,
    reading: Option<&Reading>,
) -> Fallible<Built> {
    let (tool, folder) = (&job.language.tool, job.place_for("built"));
    let program = folder.join(format!("attempt{EXE_SUFFIX}"));
    let command = [start, vec!["-o".into(), program.clone().into()], rest].concat();
    let (built, is_limit_lower) = (job.native(program), job.memory_bytes <= 2 << 30);
    let finish = |made| match made {
        Err(Failure::Usage(message)) if message.contains(TOO_LARGE_TO_LINK) && is_limit_lower => {
            Ok(Built::default())
        }
        made => made.map(|()| built),
    };
    if let Some(option) = statically.filter(|_| OS == "linux" && job.mode != BuildMode::Checking) {
        match job.context.make(tool, [command.clone(), words(option)].concat(), &folder, reading) {
            Err(Failure::Usage(message))
                if FAULTS_OF_LINKING.iter().any(|fault| message.contains(fault)) => {}
            outcome => return finish(outcome),
        }
    }
    finish(job.context.make(tool, command, &folder, reading))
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
