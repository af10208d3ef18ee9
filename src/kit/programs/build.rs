//! Chooses how a source file is built, and in which dialect.

use super::builder::{Builder, Built};
use super::c_family::split_libraries;
use super::compiler::own_words;
use super::languages::{tool, variable_words, words, Family, Language};
use crate::cli::{Failure, Fallible};
use std::ffi::OsString;

/// Headers that compilers often lack, and what to do then.
const ADVICE: [(&str, &str); 3] = [
    ("bits/stdc++.h", "Only GCC has bits/stdc++.h, and the g++ of macOS is Clang. Install GCC and set CXX to it, as in CXX=g++-14, or include the standard headers."),
    ("testlib.h", "Name the folder that holds testlib.h, as in CXXFLAGS='-I path/to/testlib'."),
    ("atcoder/", "Name the folder that holds the folder atcoder, as in CXXFLAGS='-I path/to/ac-library'."),
];

impl Builder<'_> {
    /// Tries each dialect. If none will do, the failure is the first one's.
    pub fn build(&mut self) -> Fallible<Built> {
        let mut first_failure = None;
        for dialect in 0..self.language.dialects.len() {
            match self.build_in(dialect) {
                Ok(built) => return Ok(Built { dialect, ..built }),
                Err(Failure::Usage(message)) => _ = first_failure.get_or_insert(message),
                Err(other) => return Err(other),
            }
        }
        let is_rust = self.language.family == Family::Rust;
        let by_cargo = is_rust.then(|| self.with_cargo()).flatten();
        by_cargo
            .unwrap_or_else(|| Err(with_advice(self.language, first_failure.unwrap_or_default())))
    }

    fn build_in(&mut self, dialect: usize) -> Fallible<Built> {
        let Language { tool: compiler, options, dialects, flags, family, .. } = *self.language;
        let flags = flags.map(variable_words).unwrap_or_default();
        let has_own_edition =
            flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
        let is_usual = dialect == 0;
        let dialect = if has_own_edition { "" } else { dialects[dialect].1 };
        let (flags, libraries) =
            if family == Family::C { split_libraries(flags) } else { (flags, Vec::new()) };
        let start = [tool(compiler), words(options), words(dialect), flags, self.checks()].concat();
        match family {
            Family::Python => return self.build_python(start),
            Family::Java | Family::Kotlin => return self.build_for_the_jvm(start),
            Family::C => self.build_c(start, &libraries, is_usual)?,
            Family::Rust => self.build_rust(start)?,
            // Go has a cache of its own.
            Family::Go => {
                self.link(start, vec![self.scratch.write("main.go", self.text)?.into()], None)?
            }
        }
        Ok(Built::of(vec![self.program().into()]))
    }
}

fn with_advice(language: &Language, message: String) -> Failure {
    let has_a_tilde = |word: &OsString| word.to_string_lossy().contains("~/");
    if let Some(word) = own_words(language).into_iter().find(has_a_tilde) {
        let advice = "is not expanded, as no shell reads it: write $HOME, inside double quotes";
        return Failure::Usage(format!("{message}\nThe ~ in {} {advice}.", word.display()));
    }
    let lacks =
        || message.lines().filter(|line| line.contains("not found") || line.contains("No such"));
    let advice = ADVICE.iter().find(|(header, _)| lacks().any(|line| line.contains(header)));
    Failure::Usage(advice.map_or(message.clone(), |(_, advice)| format!("{message}\n{advice}")))
}
