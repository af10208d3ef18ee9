//! What is particular to building Rust.

use super::builder::{Builder, Words};
use super::compiler::Reading;
use super::languages::{tool, words, RUST};
use super::link::stack_option;
use crate::bundle::{parts_of, Library};
use crate::cli::{Failure, Fallible};
use crate::process::Runner;
use std::env::consts::OS;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

impl Builder<'_> {
    /// The library is built beside the attempt, whose own files then stay where they are.
    pub fn build_rust(&mut self, start: Words) -> Fallible {
        let mut arguments = stack_for_rust(OS, self.memory_bytes);
        // What cannot be bundled may still use the library.
        let parts = parts_of(self.path, &String::from_utf8_lossy(self.text));
        let has_library = parts.map_or(true, |(_, has_library)| has_library);
        let library =
            has_library.then(|| Library::of(self.path)).transpose().map_err(Failure::Usage)?;
        let text =
            String::from_iter(library.iter().flat_map(|it| &it.files).map(|(_, text)| &**text));
        if let Some(library) = &library {
            let mut option = OsString::from("--extern=wizards=");
            option.push(self.built_library(library, text.as_bytes())?);
            arguments.push(option);
        }
        arguments.push(self.source().into());
        let mut reading = self.expanded([&start[..], &arguments].concat())?;
        reading.text.extend(text.bytes());
        self.link(start, arguments, Some(&reading))
    }

    /// The compiler's notes about it name its files as `wizards/src/...`.
    fn built_library(&mut self, library: &Library, text: &[u8]) -> Fallible<PathBuf> {
        let [sources, folder] = ["src", "library"].map(|name| self.scratch.folder().join(name));
        let built = folder.join("libwizards.rlib");
        if !built.exists() {
            for (path, text) in &library.files {
                let folder = sources.join(path.parent().unwrap_or(path));
                fs::create_dir_all(&folder).map_err(Failure::cannot("make", &folder))?;
                self.scratch.write(sources.join(path), text.as_bytes())?;
            }
            let renaming = format!("--remap-path-prefix={}=wizards/src", sources.display());
            let files = vec![
                renaming.into(),
                sources.join("lib.rs").into(),
                "-o".into(),
                built.clone().into(),
            ];
            let options = words("-O --edition=2021 --crate-type=rlib --crate-name=wizards");
            let command = [tool(self.language.tool), options, files].concat();
            self.make(self.language, command, &folder, Some(&Reading::of(text)))?;
        }
        Ok(built)
    }
}

pub fn stack_for_rust(system: &str, bytes: u64) -> Words {
    let stack = stack_option(system, cfg!(target_env = "msvc"), bytes);
    Words::from_iter(stack.map(|option| format!("-Clink-arg={option}").into()))
}

/// What rustc says of a file that is to be built alone.
pub enum Soundness {
    Builds,
    Fails(String),
    NoCompiler,
}

/// Compiles a bundle in each edition that a judge may have, until one takes it.
pub fn soundness_of(bundle: &str) -> Fallible<Soundness> {
    let mut runner = Runner::for_tools()?;
    let rustc = |options: &str| [tool(RUST.tool), words(options)].concat();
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
