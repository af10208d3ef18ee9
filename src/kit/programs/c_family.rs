//! What is particular to building C and C++.

use super::build::{stack_option, Builder, Words};
use super::compiler::Reading;
use super::sources;
use crate::cli::Fallible;
use std::env::consts::OS;
use std::ffi::OsString;
use std::path::PathBuf;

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

impl Builder<'_> {
    /// Where `%I64d` must be rewritten, that is done after the preprocessor, so that headers and
    /// macros are covered, and messages still name the user's lines.
    pub fn c_arguments(
        &mut self,
        start: &[OsString],
        source: PathBuf,
    ) -> Fallible<(Words, Reading)> {
        let mut arguments: Words = vec![source.into()];
        arguments.extend((!cfg!(windows)).then(|| "-D__int64=long long".into()));
        let whole = self.preprocessed([start, &arguments].concat())?;
        let needs_rewriting = |file: &PathBuf| {
            std::fs::read(file).is_ok_and(|text| sources::with_standard_formats(&text) != text)
        };
        if !cfg!(windows) && sources::with_headers(self.path).iter().any(needs_rewriting) {
            let name = if self.language.name == "C" { "whole.i" } else { "whole.ii" };
            let rewritten =
                self.scratch.write(name, &sources::with_standard_formats(&whole.text))?;
            arguments = vec![rewritten.into()];
        }
        arguments.extend(stack_option(OS, false, self.memory_bytes).map(OsString::from));
        Ok((arguments, whole))
    }
}
