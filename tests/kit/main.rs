//! The `wizards` command, through the real binary.
//!
//! `cargo test` leaves these out. Run them with `cargo test --bin wizards --test kit`.

mod added;
mod blame;
mod bundling;
mod cache;
mod catalogue;
mod checkouts;
mod checks;
#[path = "../common/mod.rs"]
mod common;
mod comparing;
mod explain;
mod files;
mod finding;
mod folders;
mod inputs;
#[cfg(unix)]
mod interactive;
mod judge;
mod languages;
#[cfg(target_os = "linux")]
mod linux;
mod named_files;
mod others;
mod own_bundles;
mod packages;
mod private;
#[path = "../common/problems.rs"]
mod problems;
mod reach;
mod references;
mod rooms;
mod run;
mod saving;
mod stress;
mod toolchains;
mod usage;
mod warm;

use common::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The verdict on the first test.
#[track_caller]
fn assert_verdict(reply: &Reply, verdict: &str) {
    let first = reply.stdout.lines().find(|line| line.starts_with(char::is_uppercase));
    assert_eq!(first.and_then(|line| line.split(' ').next()), Some(verdict), "{reply:?}");
    assert_eq!(reply.status, i32::from(!["AC", "RAN"].contains(&verdict)), "{reply:?}");
}

/// A sandbox with one test of 168A in `tests`, whose answer is 1.
fn one_test(name: &str) -> Sandbox {
    let sandbox = Sandbox::new(name);
    sandbox.write("tests/1.in", "10 1 14\n");
    sandbox
}

/// The path of the program that misbehaves on demand.
static UNRULY: LazyLock<String> = LazyLock::new(|| {
    let source = root().join("tests/kit/attempts/unruly.rs");
    rustc(&source, &["--edition=2021"]).to_str().unwrap().to_owned()
});

fn eventually<T>(what: &str, poll: impl Fn() -> Option<T>) -> T {
    let polls = (0..20_000).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    polls.into_iter().find_map(|()| poll()).unwrap_or_else(|| panic!("never: {what}"))
}
