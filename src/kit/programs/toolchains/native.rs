//! Makes a native program, with the stack that it is allowed.

use super::{Built, Job};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::{Preset, Reading, Words};
use crate::programs::Purpose;
use std::env::consts::{EXE_SUFFIX, OS};

/// The linker says this of over 2 GB of static data.
pub const TOO_LARGE_TO_LINK: &str = "relocation truncated to fit";
const FAULTS_OF_LINKING: [&str; 5] =
    ["-static", "cannot find -l", "unable to find library", "ld returned", "linking with"];
/// macOS takes no larger stack.
const LARGEST_STACK: u64 = 512 << 20;

/// Links with the option `statically` where that is possible, as Codeforces does. It makes a
/// program start sooner.
pub fn link(
    job: &mut Job,
    [start, rest]: [Words; 2],
    statically: Option<Preset>,
    reading: Option<&Reading>,
) -> Fallible<Built> {
    let (tool, folder) = (&job.language.tool, job.place_for("built"));
    let program = folder.join(format!("attempt{EXE_SUFFIX}"));
    let command = [start, vec!["-o".into(), program.clone().into()], rest].concat();
    let built = |()| Built::of(vec![program.into()]);
    if let Some(option) = statically.filter(|_| OS == "linux" && job.purpose != Purpose::Checking) {
        match job.shop.make(
            tool,
            [command.clone(), tool.options(&[option])].concat(),
            &folder,
            reading,
        ) {
            Err(Failure::Usage(message))
                if FAULTS_OF_LINKING.iter().any(|fault| message.contains(fault)) => {}
            outcome => return outcome.map(built),
        }
    }
    job.shop.make(tool, command, &folder, reading).map(built)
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
