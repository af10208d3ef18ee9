//! Has Cargo build what is timed with `--release`. The benchmarks' own profile is made for building
//! quickly after an edit, so its programs are slower to start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What the release profile gives `rustc`.
const OPTIONS: [&str; 6] = [
    "--edition=2021",
    "-Copt-level=3",
    "-Clto",
    "-Ccodegen-units=1",
    "-Cpanic=abort",
    "-Cstrip=symbols",
];

/// Builds the library and these programs, and gives the folder that holds them.
pub fn build(programs: impl IntoIterator<Item = String>) -> Result<PathBuf, String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--lib", "--target-dir"]).arg(&target);
    cargo.args(programs.into_iter().map(|name| format!("--bin={name}")));
    match cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status() {
        Ok(status) if status.success() => Ok(target.join("release")),
        ending => Err(format!("cargo build --release failed: {ending:?}")),
    }
}

/// Builds a program that is no part of the package in the same way.
pub fn rustc(source: &Path, program: &Path, options: &[OsString]) -> Result<(), String> {
    let mut rustc = Command::new("rustc");
    match rustc.arg(source).args(OPTIONS).args(options).arg("-o").arg(program).status() {
        Ok(status) if status.success() => Ok(()),
        ending => Err(format!("cannot build {}: {ending:?}", source.display())),
    }
}
