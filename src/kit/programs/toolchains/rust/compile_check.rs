//! Tells whether a bundle builds as a judge would build it.

use super::package::Package;
use super::{editions, RUST};
use crate::cli::Fallible;
use crate::process::Runner;
use crate::programs::compile::words;

/// What rustc says of a file that is to be built alone.
pub enum CompileCheck {
    /// In this edition.
    Builds(String),
    Fails(String),
    NoCompiler,
}

/// Compiles the bundle of a program in each edition that it may be in, until one takes it.
pub fn compile_check(
    bundle: &str,
    package: Option<&Package>,
    runner: &mut Runner,
) -> Fallible<CompileCheck> {
    let rustc = |options: &str| [RUST.tool.command(), words(options)].concat();
    if !runner.run_tool(&rustc("-V"), None).is_ok_and(|run| run.has_succeeded()) {
        return Ok(CompileCheck::NoCompiler);
    }
    let source = runner.scratch().write("bundle.rs", bundle.as_bytes())?;
    let folder = format!("{}{}", runner.scratch().folder().display(), std::path::MAIN_SEPARATOR);
    let mut first_error = None;
    for edition in editions(package) {
        let files = vec![source.clone().into(), "-o".into(), source.with_extension("o").into()];
        let options = format!("-O --edition={edition} --cfg ONLINE_JUDGE -Awarnings --emit=obj");
        let run = runner.run_tool(&[rustc(&options), files].concat(), None)?;
        if run.has_succeeded() {
            return Ok(CompileCheck::Builds(edition.to_owned()));
        }
        first_error.get_or_insert(String::from_utf8_lossy(&run.stderr).replace(&folder, ""));
    }
    Ok(CompileCheck::Fails(first_error.unwrap_or_default()))
}
