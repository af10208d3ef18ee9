//! Turns ATTEMPT into a command that can be run.

use crate::arguments::Arguments;
use crate::bundle;
use crate::failure::{Failure, Outcome};
use crate::problems::Problem;
use crate::process::{self, Limits, Run, Scratch, UNLIMITED};
use crate::terminal::Progress;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_bytes: UNLIMITED };
/// Checks the syntax, and names the interpreter itself: a version manager's wrapper is slow.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(sys.executable.encode())";

/// ATTEMPT, as the user gave it.
pub enum Choice {
    Ours,
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Choice {
    pub fn take(arguments: &mut Arguments) -> Outcome<Self> {
        match (arguments.word(), arguments.command()) {
            (None, None) => Ok(Self::Ours),
            (Some(file), None) => Ok(Self::File(file.into())),
            (None, Some(command)) if !command.is_empty() => Ok(Self::Command(command)),
            (None, Some(_)) => Err(arguments.wrong("a command is needed after --")),
            (Some(_), Some(_)) => Err(arguments.wrong("give a file or a command, not both")),
        }
    }

    pub fn words(&self) -> Vec<OsString> {
        match self {
            Self::Ours => Vec::new(),
            Self::File(path) => vec![path.into()],
            Self::Command(command) => [&["--".into()], &command[..]].concat(),
        }
    }
}

pub struct Attempt {
    command: Vec<OsString>,
    pub limits: Limits,
    scratch: Scratch,
}

impl Attempt {
    pub fn build(problem: &Problem, choice: &Choice, time: Option<Duration>) -> Outcome<Self> {
        let time = time.unwrap_or(problem.time_limit);
        let limits = Limits { time, memory_bytes: problem.memory_limit_mb << 20 };
        let mut attempt = Self { command: Vec::new(), limits, scratch: Scratch::new()? };
        let _progress = Progress::of("building");
        attempt.command = match choice {
            Choice::Command(command) => command.clone(),
            Choice::File(path) => attempt.build_file(path)?,
            Choice::Ours => {
                let name = format!("{}.rs", problem.name);
                attempt.build_file(&attempt.scratch.write(name, problem.solver.as_bytes())?)?
            }
        };
        Ok(attempt)
    }

    pub fn run(&self, input: &[u8]) -> Outcome<Run> {
        process::run(&self.command, input, self.limits, &self.scratch)
    }

    fn build_file(&self, path: &Path) -> Outcome<Vec<OsString>> {
        let text = fs::read(path).map_err(Failure::cannot("read", path))?;
        // A name that starts with a dot cannot be taken for an option.
        let source = Path::new(".").join(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut build = match extension.as_str() {
            "py" => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                let check = [tool("PYTHON", python), "-c".into(), CHECK_PYTHON.into(), path.into()];
                return Ok(vec![self.compile(&check, path)?.into(), "-B".into(), source.into()]);
            }
            "c" => self.gcc(tool("CC", "gcc"), source, "-lm"),
            "cpp" | "cc" | "cxx" => self.gcc(tool("CXX", "g++"), source, "-std=gnu++2a"),
            "rs" => self.rustc(source, &text)?,
            _ => {
                return Err(Failure::Usage(format!(
                    "{} is not a .rs, .cpp, .c or .py file; put -- before any other program",
                    path.display()
                )))
            }
        };
        let program = self.scratch.folder().join(format!("attempt{EXE_SUFFIX}"));
        build.extend(["-o".into(), program.clone().into()]);
        self.compile(&build, path)?;
        Ok(vec![program.into()])
    }

    fn gcc(&self, compiler: OsString, source: PathBuf, option: &str) -> Vec<OsString> {
        let mut build = vec![compiler, source.into()];
        build.extend(["-O2", "-DONLINE_JUDGE", option].map(OsString::from));
        build.extend(self.stack_option(false).map(OsString::from));
        build
    }

    fn rustc(&self, source: PathBuf, text: &[u8]) -> Outcome<Vec<OsString>> {
        let mut build = vec![tool("RUSTC", "rustc")];
        build.extend(["-O", "--edition=2021", "--crate-name=attempt"].map(OsString::from));
        let stack = self.stack_option(cfg!(target_env = "msvc"));
        build.extend(stack.map(|option| format!("-Clink-arg={option}").into()));
        let text = String::from_utf8_lossy(text);
        if bundle::Bundle::of(&source, &text).map_or(true, |bundle| bundle.has_library) {
            let library = self.scratch.write("wizards.rs", bundle::library::whole().as_bytes())?;
            let rlib = library.with_file_name("libwizards.rlib");
            let mut command =
                vec![tool("RUSTC", "rustc"), library.into(), "-o".into(), rlib.clone().into()];
            command.extend(["-O", "--edition=2021", "--crate-type=rlib"].map(OsString::from));
            self.compile(&command, &source)?;
            build.push(format!("--extern=wizards={}", rlib.display()).into());
        }
        build.push(source.into());
        Ok(build)
    }

    /// Windows fixes the size of the stack when it links.
    fn stack_option(&self, is_msvc: bool) -> Option<String> {
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        cfg!(windows).then(|| format!("{option}{}", self.limits.memory_bytes))
    }

    /// Returns what the compiler printed.
    fn compile(&self, command: &[OsString], path: &Path) -> Outcome<String> {
        let Run { usage, stdout, stderr } =
            process::run(command, b"", BUILD_LIMITS, &self.scratch)?;
        if usage.status.success() {
            return Ok(String::from_utf8_lossy(&stdout).into_owned());
        }
        let message = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
        let (path, status) = (path.display(), usage.status);
        Err(Failure::Usage(format!("cannot build {path} ({status})\n{}", message.trim_end())))
    }
}

/// The program that `variable` names, or else the usual one.
fn tool(variable: &str, usual: &str) -> OsString {
    std::env::var_os(variable).filter(|name| !name.is_empty()).unwrap_or_else(|| usual.into())
}
