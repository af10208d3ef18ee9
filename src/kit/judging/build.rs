//! Turns a source file into a command, in a temporary folder.

use super::languages::{tool, variable_words, words, Family, Language};
use super::sources;
use crate::bundle::{library, Bundle};
use crate::cli::{Failure, Outcome};
use crate::process::{self, Limits, Scratch};
use crate::text::decoded;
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
const JVM_OPTIONS: &str = "-Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true \
                           -Duser.language=en -Duser.country=US";
/// macOS takes no larger stack.
const LARGEST_STACK: u64 = 512 << 20;

type Words = Vec<OsString>;

pub struct Builder<'a> {
    pub language: &'static Language,
    pub path: &'a Path,
    pub text: &'a [u8],
    pub memory_bytes: u64,
    pub scratch: &'a Scratch,
}

impl Builder<'_> {
    /// The command, and the dialect in which it built. If none does, the first one's failure.
    pub fn build(&self) -> Outcome<(Words, usize)> {
        let mut first_failure = None;
        for dialect in 0..self.language.dialects.len() {
            match self.build_in(dialect, "") {
                Ok(command) => return Ok((command, dialect)),
                Err(Failure::Usage(message)) => _ = first_failure.get_or_insert(message),
                Err(other) => return Err(other),
            }
        }
        let mut message = first_failure.unwrap_or_default();
        let is_about_a_lack = |line: &&str| line.contains("not found") || line.contains("No such");
        if message.lines().filter(is_about_a_lack).any(|line| line.contains("bits/stdc++.h")) {
            message += "\nOnly GCC has bits/stdc++.h, and the g++ of macOS is Clang. Install GCC \
                        and set CXX to it, as in CXX=g++-14, or include the standard headers.";
        }
        Err(Failure::Usage(message))
    }

    /// `checks` are the options for a second program that checks itself, or nothing.
    pub fn build_in(&self, dialect: usize, checks: &str) -> Outcome<Words> {
        let Language { tool: compiler, options, dialects, flags, family, .. } = *self.language;
        let flags = flags.map(variable_words).unwrap_or_default();
        let has_own_edition =
            flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
        let dialect = if has_own_edition { "" } else { dialects[dialect].1 };
        let start = [tool(compiler), words(options), words(dialect), flags, words(checks)].concat();
        // A name that starts with a dot cannot be taken for an option.
        let source = Path::new(".").join(self.path);
        let name = if checks.is_empty() { "attempt" } else { "checked" };
        let program = self.scratch.folder().join(format!("{name}{EXE_SUFFIX}"));
        let rest = match family {
            Family::Python => return self.python(start, source),
            Family::Java | Family::Kotlin => return self.for_the_jvm(start),
            Family::C => self.c_arguments(&start, source)?,
            Family::Rust => self.rust_arguments(source)?,
            Family::Go => vec![self.scratch.write("main.go", self.text)?.into()],
        };
        self.compile([start, vec!["-o".into(), program.clone().into()], rest].concat())?;
        Ok(vec![program.into()])
    }

    fn python(&self, mut command: Words, source: PathBuf) -> Outcome<Words> {
        let check = vec!["-c".into(), CHECK_PYTHON.into(), self.path.into()];
        let interpreter = self.compile([command.clone(), check].concat())?;
        if command.len() == 1 && !interpreter.is_empty() {
            command[0] = String::from_utf8_lossy(&interpreter).into_owned().into();
        }
        Ok([command, vec!["-B".into(), source.into()]].concat())
    }

    /// Java wants a file to be named for its class, so a copy is built.
    fn for_the_jvm(&self, start: Words) -> Outcome<Words> {
        let text = decoded(self.text.to_vec());
        let (file, class) = sources::java_names(&String::from_utf8_lossy(&text));
        let is_java = self.language.family == Family::Java;
        let copy =
            self.scratch.write(if is_java { file + ".java" } else { "Main.kt".into() }, &text)?;
        let built =
            if is_java { self.scratch.folder().to_owned() } else { copy.with_extension("jar") };
        self.compile([start, vec!["-d".into(), built.clone().into(), copy.into()]].concat())?;

        let megabytes = (self.memory_bytes >> 20).max(8);
        let options = words(&format!("-Xmx{megabytes}m {JVM_OPTIONS}"));
        let entry = if is_java {
            vec!["-cp".into(), built.into(), class.into()]
        } else {
            vec!["-jar".into(), built.into()]
        };
        Ok([tool(("java", "JAVA")), options, entry].concat())
    }

    /// Where `%I64d` must be rewritten, that is done after the preprocessor, so that headers and
    /// macros are covered, and messages still name the user's lines.
    fn c_arguments(&self, start: &[OsString], source: PathBuf) -> Outcome<Words> {
        let mut arguments: Words = vec![source.into()];
        if !cfg!(windows) {
            arguments.push("-D__int64=long long".into());
            let needs_rewriting = |file: &PathBuf| {
                std::fs::read(file).is_ok_and(|text| sources::with_standard_formats(&text) != text)
            };
            if sources::with_headers(self.path).iter().any(needs_rewriting) {
                let whole = self.compile([start, &arguments, &["-E".into()]].concat())?;
                let name = if self.language.name == "C" { "whole.i" } else { "whole.ii" };
                arguments =
                    vec![self.scratch.write(name, &sources::with_standard_formats(&whole))?.into()];
            }
        }
        arguments.push("-lm".into());
        arguments.extend(stack_option(OS, false, self.memory_bytes).map(OsString::from));
        Ok(arguments)
    }

    /// The library is built beside the attempt, whose own files then stay where they are.
    fn rust_arguments(&self, source: PathBuf) -> Outcome<Words> {
        let stack = stack_option(OS, cfg!(target_env = "msvc"), self.memory_bytes);
        let mut arguments =
            Words::from_iter(stack.map(|option| format!("-Clink-arg={option}").into()));
        // What cannot be bundled may still use the library.
        let bundle = Bundle::of(self.path, &String::from_utf8_lossy(self.text));
        if bundle.map_or(true, |bundle| bundle.has_library) {
            let mut option = OsString::from("--extern=wizards=");
            option.push(self.built_library()?);
            arguments.push(option);
        }
        arguments.push(source.into());
        Ok(arguments)
    }

    fn built_library(&self) -> Outcome<PathBuf> {
        let built = self.scratch.folder().join("libwizards.rlib");
        if !built.exists() {
            let source = self.scratch.write("wizards.rs", library::whole().as_bytes())?;
            let options = words("-O --edition=2021 --crate-type=rlib");
            let files = vec![source.into(), "-o".into(), built.clone().into()];
            self.compile([tool(self.language.tool), options, files].concat())?;
        }
        Ok(built)
    }

    /// Returns what the compiler printed.
    fn compile(&self, command: Words) -> Outcome<Vec<u8>> {
        let Language { name, tool: (_, variable), .. } = self.language;
        let run = match process::run(&command, b"", Limits::FOR_TOOLS, self.scratch) {
            Err(Failure::Usage(why)) => {
                let advice = format!("install it, or name another in {variable}");
                return Err(Failure::Usage(format!("{why}\n{name} needs that program: {advice}")));
            }
            outcome => outcome?,
        };
        let status = run.usage.status;
        if status.success() {
            return Ok(run.stdout);
        }
        let is_preprocessing = command.iter().any(|word| word == "-E");
        let printed = if is_preprocessing { run.stderr } else { [run.stdout, run.stderr].concat() };
        let mut message = String::from_utf8_lossy(&printed).into_owned();
        // A copy that was built has the lines of the user's file.
        let path = self.path.display().to_string();
        for word in command.iter().map(Path::new) {
            if word.starts_with(self.scratch.folder()) && Language::of(word).is_some() {
                message = message.replace(&word.display().to_string(), &path);
            }
        }
        Err(Failure::Usage(format!("cannot build {path} ({status})\n{}", message.trim_end())))
    }
}

/// Windows and macOS fix the size of the stack when they link.
fn stack_option(system: &str, is_msvc: bool, bytes: u64) -> Option<String> {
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
    #[test]
    fn the_stack_is_set_where_linking_fixes_it() {
        let option = |system, bytes| super::stack_option(system, false, bytes);
        assert_eq!(option("macos", 256 << 20).unwrap(), "-Wl,-stack_size,0x10000000");
        assert_eq!(option("macos", 4 << 30).unwrap(), "-Wl,-stack_size,0x20000000");
        assert_eq!(option("windows", 1 << 20).unwrap(), "-Wl,--stack,1048576");
        assert_eq!(option("linux", 1 << 20), None);
    }
}
