//! Tells whether a bundle builds.

use super::RUST;
use crate::cli::Fallible;
use crate::process::Runner;
use crate::programs::compile::words;

/// What rustc says of a file that is to be built alone.
pub enum Soundness {
    Builds,
    Fails(String),
    NoCompiler,
}

/// Compiles a bundle in each edition that a judge may have, until one takes it.
pub fn soundness_of(bundle: &str) -> Fallible<Soundness> {
    let mut runner = Runner::for_tools()?;
    let rustc = |options: &str| [RUST.tool.command(), words(options)].concat();
    if !runner.run_tool(&rustc("-V"), None).is_ok_and(|run| run.has_succeeded()) {
        return Ok(Soundness::NoCompiler);
    }
    let source = runner.scratch().write("bundle.rs", bundle.as_bytes())?;
    let folder = format!("{}{}", runner.scratch().folder().display(), std::path::MAIN_SEPARATOR);
    let mut first_error = None;
    for edition in [2021, 2024, 2018] {
        let files = vec![source.clone().into(), "-o".into(), source.with_extension("o").into()];
        let options = format!("--edition={edition} --cfg ONLINE_JUDGE -Awarnings --emit=obj");
        let run = runner.run_tool(&[rustc(&options), files].concat(), None)?;
        if run.has_succeeded() {
            return Ok(Soundness::Builds);
        }
        first_error.get_or_insert(String::from_utf8_lossy(&run.stderr).replace(&folder, ""));
    }
    Ok(Soundness::Fails(first_error.unwrap_or_default()))
}
