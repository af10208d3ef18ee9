//! What is particular to building C and C++.

use super::builder::{Builder, Words};
use super::compiler::Reading;
use super::languages::words;
use super::link::stack_option;
use super::precompiled::{Precompiled, HEADER};
use super::sources;
use crate::cli::{Failure, Fallible};
use std::env::consts::OS;
use std::ffi::OsString;
use std::path::PathBuf;

/// These add what the compiler does not say by default, and leave a failed build's message short.
const WARNINGS: &str = "-Wuninitialized -Wreturn-type -Wparentheses -Wformat -Warray-bounds \
                        -Wsequence-point -Wunused-value";

/// The flags for the compiler, and those for the linker, which looks in a library only for what
/// the files before it lack.
pub fn split_libraries(flags: Words) -> (Words, Words) {
    let mut is_awaited = false;
    flags.into_iter().partition(|flag| {
        let flag = flag.to_string_lossy();
        let is_a_file =
            !flag.starts_with('-') && [".a", ".so", ".dylib"].iter().any(|end| flag.ends_with(end));
        let is_for_the_linker =
            is_awaited || is_a_file || flag.starts_with("-l") || flag.starts_with("-Wl,");
        is_awaited = flag == "-l" || flag == "-Xlinker";
        !is_for_the_linker && !is_awaited
    })
}

/// Whether a failed build's message puts the blame on a precompiled header.
fn is_about_the_header(message: &str) -> bool {
    ["PCH", "pch", "precompiled", "internal compiler error"]
        .iter()
        .any(|words| message.contains(words))
}

impl Builder<'_> {
    /// `start` is the compiler with its flags. `is_usual` says that it is in the first dialect.
    pub fn build_c(&mut self, mut start: Words, libraries: &Words, is_usual: bool) -> Fallible {
        start.extend((!cfg!(windows)).then(|| "-D__int64=long long".into()));
        let has_windows_formats = |file: &PathBuf| {
            std::fs::read(file).is_ok_and(|text| sources::with_standard_formats(&text) != text)
        };
        let needs_rewriting =
            !cfg!(windows) && sources::with_headers(self.path).iter().any(has_windows_formats);
        let key = (self.language.name == "C++" && !needs_rewriting)
            .then(|| self.key(self.language, &start, b""));
        let precompiled = key.flatten().and_then(|key| Precompiled::new(key, start.clone()));

        if let Some((precompiled, options)) =
            precompiled.as_ref().and_then(|each| Some((each, each.options()?)))
        {
            let start = [start.clone(), options].concat();
            let reading = self.preprocessed([&start[..], &[self.source().into()]].concat());
            match reading.and_then(|reading| self.link_c(start, self.source(), libraries, &reading))
            {
                Err(Failure::Usage(message)) if is_about_the_header(&message) => {
                    precompiled.discard()
                }
                built => return built,
            }
        }
        let reading = self.preprocessed([&start[..], &[self.source().into()]].concat())?;
        let source = if needs_rewriting { self.rewritten(&reading)? } else { self.source() };
        let built = self.link_c(start, source, libraries, &reading);
        // Clang would never use the precompiled header, nor would GCC after any other code.
        let would_use_it = reading.starts_with(HEADER) && !self.is_compiler("clang");
        if would_use_it && (is_usual || built.is_ok()) {
            precompiled.iter().for_each(Precompiled::order);
        }
        built
    }

    /// `%I64d` is rewritten after the preprocessor, so that headers and macros are covered, and
    /// messages still name the user's lines.
    fn rewritten(&self, whole: &Reading) -> Fallible<PathBuf> {
        let name = if self.language.name == "C" { "whole.i" } else { "whole.ii" };
        self.scratch.write(name, &sources::with_standard_formats(&whole.text))
    }

    fn link_c(
        &mut self,
        start: Words,
        source: PathBuf,
        libraries: &Words,
        reading: &Reading,
    ) -> Fallible {
        // With -Werror, more warnings would fail a build that the user's own flags allow.
        let is_strict = start.iter().any(|flag| flag.to_string_lossy().starts_with("-Werror"));
        let mut rest = [&[source.into()], &libraries[..], &["-lm".into()]].concat();
        rest.extend(stack_option(OS, false, self.memory_bytes).map(OsString::from));
        let warnings = if is_strict { Vec::new() } else { words(WARNINGS) };
        self.link([start, warnings].concat(), rest, Some(reading))
    }
}
