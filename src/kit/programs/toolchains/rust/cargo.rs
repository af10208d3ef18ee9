//! Builds a file that is a binary of a Cargo package, and so may need the package's dependencies.

use super::package::{strings, Package, CARGO};
use super::{checks, stack_for_rust};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::cache::{self, Digest};
use crate::programs::compile::{words, Words};
use crate::programs::toolchains::{Built, Job};
use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// Two builds of one binary leave it in the same place, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// `None` if the file is no binary of a package.
pub fn build(job: &mut Job) -> Option<Fallible<Built>> {
    let package = Package::around(job.context.path, &mut job.context.runner)?;
    let (Package { folder, workspace, .. }, name) = (&package, package.binary.as_ref()?);
    let cargo = |arguments| [CARGO.command(), words(arguments)].concat();
    let command = [
        cargo("rustc --release --quiet --message-format=json-render-diagnostics --target-dir"),
        vec![target_of(job, workspace).into(), "--bin".into(), name.into(), "--".into()],
        options_for_rustc(OS, job.memory_bytes),
        checks(job),
    ];
    let (_turn, lock) = (TURN.lock(), workspace.join("Cargo.lock"));
    let had_a_lock = lock.exists();
    let messages = job.context.run(&CARGO, command.concat(), Some(folder));
    if !had_a_lock {
        let _ = fs::remove_file(lock);
    }
    Some(messages.and_then(|messages| {
        let built = strings(&String::from_utf8_lossy(&messages), "executable").last();
        let built = built.ok_or_else(|| Failure::Usage("Cargo made no program".to_owned()))?;
        let program = job.place_for(&format!("from-cargo{EXE_SUFFIX}"));
        fs::copy(&built, &program).map_err(Failure::cannot("copy", built.as_ref()))?;
        Ok(job.native(program))
    }))
}

/// Cargo builds in the cache, so that the user's folder stays as it is.
fn target_of(job: &Job, workspace: &Path) -> PathBuf {
    let parent = cache::folder().unwrap_or_else(|| job.context.scratch.folder().to_owned());
    let target = parent.join(Digest::of(workspace).name() + ".cargo");
    cache::mark_as_used(&target);
    target
}

fn options_for_rustc(system: &str, stack_bytes: u64) -> Words {
    [words("--cfg ONLINE_JUDGE"), stack_for_rust(system, stack_bytes)].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn cargo_is_given_the_stack_too() {
        let options = super::options_for_rustc("macos", 1 << 20);
        assert!(options.contains(&"-Clink-arg=-Wl,-stack_size,0x100000".into()));
    }

    #[test]
    fn a_path_may_hold_quotes_and_backslashes() {
        let json = r#"{"executable":null}{"executable":"C:\\a \"b\".exe","fresh":true}"#;
        assert_eq!(Vec::from_iter(super::strings(json, "executable")), [r#"C:\a "b".exe"#]);
    }
}
