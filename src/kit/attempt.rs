//! Turns ATTEMPT into a command that can be run.

use crate::arguments::Arguments;
use crate::bundle;
use crate::failure::{Failure, Outcome};
use crate::problems::Problem;
use crate::process::{self, Limits, Run, Scratch};
use crate::terminal::Progress;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory_bytes: 4 << 30 };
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
        let program = self.scratch.folder().join(format!("attempt{EXE_SUFFIX}"));
        // A name that starts with a dot cannot be taken for an option.
        let mut source = Path::new(".").join(path);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // Windows fixes the size of the stack when it links.
        let stack = self.limits.memory_bytes;
        let gnu_stack = format!("-Wl,--stack,{stack}");
        let (mut build, stack_option) = match extension.as_str() {
            "py" => {
                let python = if cfg!(windows) { "python" } else { "python3" };
                let check = [tool("PYTHON", python, &["-c", CHECK_PYTHON]), vec![path.into()]];
                let python = self.compile(&check.concat(), path)?;
                return Ok(vec![python.into(), "-B".into(), source.into()]);
            }
            "c" => (tool("CC", "gcc", &["-O2", "-DONLINE_JUDGE", "-lm"]), gnu_stack),
            "cpp" | "cc" | "cxx" => {
                (tool("CXX", "g++", &["-O2", "-DONLINE_JUDGE", "-std=gnu++2a"]), gnu_stack)
            }
            "rs" => {
                let mut build =
                    tool("RUSTC", "rustc", &["-O", "--edition=2021", "--crate-name=attempt"]);
                if let Some(text) = str::from_utf8(&text).ok().filter(|t| bundle::needs_library(t))
                {
                    source =
                        self.scratch.write("bundle.rs", bundle::with_library(text).as_bytes())?;
                    // The solver comes first, so messages can give the user's file and lines.
                    if !path.to_string_lossy().contains('=') {
                        let (from, to) = (source.display(), path.display());
                        build.push(format!("--remap-path-prefix={from}={to}").into());
                    }
                }
                let link =
                    if cfg!(target_env = "msvc") { format!("/STACK:{stack}") } else { gnu_stack };
                (build, format!("-Clink-arg={link}"))
            }
            _ => {
                return Err(Failure::Usage(format!(
                    "{} is not a .rs, .cpp, .c or .py file; put -- before any other program",
                    path.display()
                )))
            }
        };
        // Before the options, since a library must follow what uses it.
        build.insert(1, source.into());
        build.extend(["-o".into(), program.clone().into()]);
        build.extend(cfg!(windows).then(|| stack_option.into()));
        self.compile(&build, path)?;
        Ok(vec![program.into()])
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

/// The program that `variable` names, or else the usual one, and its options.
fn tool(variable: &str, usual: &str, options: &[&str]) -> Vec<OsString> {
    let program = std::env::var_os(variable).filter(|name| !name.is_empty());
    let options = options.iter().map(OsString::from);
    [program.unwrap_or_else(|| usual.into())].into_iter().chain(options).collect()
}
