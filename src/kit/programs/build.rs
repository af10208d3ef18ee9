//! Turns a source file into a command, in a temporary folder.

use super::c_family::split_libraries;
use super::compiler::Reading;
use super::languages::{tool, variable_words, words, Family, Language};
use super::warm::{self, Warm};
use super::{sources, Duty};
use crate::bundle::{library, Bundle};
use crate::cli::{Failure, Fallible};
use crate::process::{Runner, Scratch};
use std::env::consts::{EXE_SUFFIX, OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Checks the syntax, and names the interpreter itself: a version manager's wrapper is slow.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
getattr(sys.stdout, 'buffer', sys.stdout).write(sys.executable.encode('utf-8'))";
/// The linker says this of over 2 GB of static data.
pub const TOO_LARGE_TO_LINK: &str = "relocation truncated to fit";
/// macOS takes no larger stack.
const LARGEST_STACK: u64 = 512 << 20;
/// Headers that compilers often lack, and what to do then.
const ADVICE: [(&str, &str); 3] = [
    ("bits/stdc++.h", "Only GCC has bits/stdc++.h, and the g++ of macOS is Clang. Install GCC and set CXX to it, as in CXX=g++-14, or include the standard headers."),
    ("testlib.h", "Name the folder that holds testlib.h, as in CXXFLAGS='-I path/to/testlib'."),
    ("atcoder/", "Name the folder that holds the folder atcoder, as in CXXFLAGS='-I path/to/ac-library'."),
];

pub type Words = Vec<OsString>;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To be run a few times.
    Judging,
    /// To be run very often, by a warm runner where there is one.
    Hunting,
    /// To check itself as it runs.
    Checking,
}

pub struct Builder<'a> {
    pub language: &'static Language,
    pub path: &'a Path,
    pub text: &'a [u8],
    pub duty: Duty,
    pub purpose: Purpose,
    pub memory_bytes: u64,
    /// Where the program is to stay.
    pub scratch: &'a Scratch,
    pub runner: Runner,
}

pub struct Built {
    pub command: Words,
    pub warm: Option<Warm>,
    pub dialect: usize,
}

impl Builder<'_> {
    /// Tries each dialect. If none will do, the failure is the first one's.
    pub fn build(&mut self) -> Fallible<Built> {
        let mut first_failure = None;
        for dialect in 0..self.language.dialects.len() {
            match self.build_in(dialect) {
                Ok((command, warm)) => return Ok(Built { command, warm, dialect }),
                Err(Failure::Usage(message)) => _ = first_failure.get_or_insert(message),
                Err(other) => return Err(other),
            }
        }
        if self.language.family == Family::Rust {
            let (options, program) = (
                self.cargo_options(OS),
                self.scratch.folder().join(format!("from-cargo{EXE_SUFFIX}")),
            );
            if let Some(built) = self.with_cargo(options, &program) {
                return built.map(|()| Built {
                    command: vec![program.into()],
                    warm: None,
                    dialect: 0,
                });
            }
        }
        let message = first_failure.unwrap_or_default();
        let lacks = || {
            message.lines().filter(|line| line.contains("not found") || line.contains("No such"))
        };
        let advice = ADVICE.iter().find(|(header, _)| lacks().any(|line| line.contains(header)));
        Err(Failure::Usage(
            advice.map_or(message.clone(), |(_, advice)| format!("{message}\n{advice}")),
        ))
    }

    fn cargo_options(&self, system: &str) -> Words {
        [words("--cfg ONLINE_JUDGE"), self.checks(), self.stack_for_rust(system)].concat()
    }

    fn checks(&self) -> Words {
        words(if self.purpose == Purpose::Checking { self.language.checks } else { "" })
    }

    /// The folder for what the compiler makes.
    pub fn built(&self) -> PathBuf {
        self.scratch.folder().join("built")
    }

    fn build_in(&mut self, dialect: usize) -> Fallible<(Words, Option<Warm>)> {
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
            Family::Python => return self.python(start, self.source()),
            Family::Java | Family::Kotlin => return self.for_the_jvm(start),
            Family::C => self.build_c(start, &libraries, is_usual)?,
            Family::Rust => {
                let (rest, reading) = self.rust_arguments(&start, self.source())?;
                self.link(start, rest, Some(&reading))?
            }
            // Go has a cache of its own.
            Family::Go => {
                self.link(start, vec![self.scratch.write("main.go", self.text)?.into()], None)?
            }
        }
        Ok((vec![self.program().into()], None))
    }

    /// A name that starts with a dot cannot be taken for an option.
    pub fn source(&self) -> PathBuf {
        Path::new(".").join(self.path)
    }

    fn program(&self) -> PathBuf {
        self.built().join(format!("attempt{EXE_SUFFIX}"))
    }

    /// Links statically where that is safe and possible, as Codeforces does.
    pub fn link(&mut self, start: Words, rest: Words, reading: Option<&Reading>) -> Fallible {
        let command = [start, vec!["-o".into(), self.program().into()], rest].concat();
        // Threads need the shared library in a glibc before 2.34.
        let has_threads = |file: &PathBuf| {
            std::fs::read_to_string(file)
                .is_ok_and(|text| text.contains("thread") || text.contains("async"))
        };
        let is_safe = self.language.family != Family::C
            || !sources::with_headers(self.path).iter().any(has_threads);
        if OS == "linux"
            && is_safe
            && self.purpose != Purpose::Checking
            && !self.language.statically.is_empty()
        {
            let is_about_linking = |message: &str| {
                [
                    "-static",
                    "cannot find -l",
                    "unable to find library",
                    "ld returned",
                    "linking with",
                ]
                .iter()
                .any(|words| message.contains(words))
            };
            match self.make(
                self.language,
                [command.clone(), words(self.language.statically)].concat(),
                &self.built(),
                reading,
            ) {
                Err(Failure::Usage(message)) if is_about_linking(&message) => {}
                outcome => return outcome,
            }
        }
        self.make(self.language, command, &self.built(), reading)
    }

    fn python(&mut self, mut command: Words, source: PathBuf) -> Fallible<(Words, Option<Warm>)> {
        let check = vec!["-c".into(), CHECK_PYTHON.into(), self.path.into()];
        let interpreter = self.compile([command.clone(), check].concat(), None)?;
        if command.len() == 1 && !interpreter.is_empty() {
            command[0] = String::from_utf8_lossy(&interpreter).into_owned().into();
        }
        command.push("-B".into());
        let runner =
            [command.clone(), vec!["-c".into(), warm::PYTHON.into(), source.clone().into()]]
                .concat();
        // A forked run is charged for fewer pages, so one that comes near the limit is run fresh.
        let most_kilobytes = vec![(self.memory_bytes >> 11).to_string().into()];
        let warm = (cfg!(unix) && self.purpose == Purpose::Hunting).then(|| {
            Warm::new(runner, most_kilobytes, self.duty).with_changing_hash_seeds(self.text)
        });
        Ok(([command, vec![source.into()]].concat(), warm))
    }

    fn stack_for_rust(&self, system: &str) -> Words {
        let stack = stack_option(system, cfg!(target_env = "msvc"), self.memory_bytes);
        Words::from_iter(stack.map(|option| format!("-Clink-arg={option}").into()))
    }

    /// The library is built beside the attempt, whose own files then stay where they are.
    fn rust_arguments(
        &mut self,
        start: &[OsString],
        source: PathBuf,
    ) -> Fallible<(Words, Reading)> {
        let mut arguments = self.stack_for_rust(OS);
        // What cannot be bundled may still use the library.
        let bundle = Bundle::of(self.path, &String::from_utf8_lossy(self.text));
        let library = bundle.map_or(true, |bundle| bundle.has_library).then(library::whole);
        if let Some(library) = &library {
            let mut option = OsString::from("--extern=wizards=");
            option.push(self.built_library(library.as_bytes())?);
            arguments.push(option);
        }
        arguments.push(source.into());
        let mut reading = self.expanded([start, &arguments].concat())?;
        reading.text.extend(library.unwrap_or_default().bytes());
        Ok((arguments, reading))
    }

    fn built_library(&mut self, text: &[u8]) -> Fallible<PathBuf> {
        let folder = self.scratch.folder().join("library");
        let built = folder.join("libwizards.rlib");
        if !built.exists() {
            let files = vec![
                self.scratch.write("wizards.rs", text)?.into(),
                "-o".into(),
                built.clone().into(),
            ];
            let command =
                [tool(self.language.tool), words("-O --edition=2021 --crate-type=rlib"), files]
                    .concat();
            self.make(self.language, command, &folder, Some(&Reading::of(text)))?;
        }
        Ok(built)
    }
}

/// Windows and macOS fix the size of the stack when they link.
pub fn stack_option(system: &str, is_msvc: bool, bytes: u64) -> Option<String> {
    let bytes = bytes.min(LARGEST_STACK);
    match system {
        "windows" if is_msvc => Some(format!("/STACK:{bytes}")),
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{bytes:#x}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargo_is_given_the_stack_too() {
        let (Ok(scratch), Ok(runner)) = (Scratch::new(), Runner::new()) else {
            panic!("no folder")
        };
        let builder = Builder {
            language: crate::programs::languages::RUST,
            path: "a.rs".as_ref(),
            text: b"",
            duty: Duty::Attempt,
            purpose: Purpose::Judging,
            memory_bytes: 1 << 20,
            scratch: &scratch,
            runner,
        };
        assert!(builder
            .cargo_options("macos")
            .contains(&"-Clink-arg=-Wl,-stack_size,0x100000".into()));
    }

    #[test]
    fn the_stack_is_set_where_linking_fixes_it() {
        let option = |system, bytes| stack_option(system, false, bytes);
        assert_eq!(option("macos", 256 << 20).unwrap(), "-Wl,-stack_size,0x10000000");
        assert_eq!(option("macos", 4 << 30).unwrap(), "-Wl,-stack_size,0x20000000");
        assert_eq!(option("windows", 1 << 20).unwrap(), "-Wl,--stack,1048576");
        assert_eq!(option("linux", 1 << 20), None);
    }
}
