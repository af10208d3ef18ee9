//! What is particular to building Rust.

use super::builder::{Builder, Words};
use super::compiler::Reading;
use super::languages::{tool, words};
use super::link::stack_option;
use crate::bundle::{Bundle, Library};
use crate::cli::{Failure, Fallible};
use std::env::consts::OS;
use std::ffi::OsString;
use std::path::PathBuf;

impl Builder<'_> {
    /// The library is built beside the attempt, whose own files then stay where they are.
    pub fn build_rust(&mut self, start: Words) -> Fallible {
        let mut arguments = stack_for_rust(OS, self.memory_bytes);
        // What cannot be bundled may still use the library.
        let bundle = Bundle::of(self.path, &String::from_utf8_lossy(self.text));
        let has_library = bundle.map_or(true, |bundle| bundle.has_library);
        let library = has_library.then(|| Library::of(self.path).whole());
        let library = library.transpose().map_err(Failure::Usage)?;
        if let Some(library) = &library {
            let mut option = OsString::from("--extern=wizards=");
            option.push(self.built_library(library.as_bytes())?);
            arguments.push(option);
        }
        arguments.push(self.source().into());
        let mut reading = self.expanded([&start[..], &arguments].concat())?;
        reading.text.extend(library.unwrap_or_default().bytes());
        self.link(start, arguments, Some(&reading))
    }

    fn built_library(&mut self, text: &[u8]) -> Fallible<PathBuf> {
        let folder = self.scratch.folder().join("library");
        let built = folder.join("libwizards.rlib");
        if !built.exists() {
            let source = self.scratch.write("wizards.rs", text)?;
            let files = vec![source.into(), "-o".into(), built.clone().into()];
            let options = words("-O --edition=2021 --crate-type=rlib");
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
