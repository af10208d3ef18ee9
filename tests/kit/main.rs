//! The `wizards` command, through the real binary.

mod blame;
mod bundle;
mod cache;
#[path = "../common/mod.rs"]
mod common;
mod explain;
mod files;
mod folders;
mod inputs;
mod judge;
#[path = "../common/kit.rs"]
mod kit;
mod languages;
#[cfg(target_os = "linux")]
mod linux;
mod others;
mod reach;
mod stress;
mod usage;
mod warm;

use common::*;
use kit::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

#[derive(Debug)]
struct Reply {
    status: i32,
    stdout: String,
    stderr: String,
}

/// An empty folder of the test's own, in which the command runs and keeps its temporary files.
struct Sandbox(PathBuf);

impl Sandbox {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kit").join(name);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("tmp")).unwrap();
        Self(folder)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(program("wizards"));
        command.args(arguments).current_dir(&self.0);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.0.join("tmp"))));
        command.env("XDG_CACHE_HOME", shared_cache());
        command
    }

    fn run(&self, arguments: &[&str]) -> Reply {
        let reply = reply(&mut self.command(arguments), b"");
        self.assert_tidy();
        reply
    }

    /// Runs a command line in which no word has a space.
    fn line(&self, line: &str) -> Reply {
        self.run(&Vec::from_iter(line.split_whitespace()))
    }

    fn assert_tidy(&self) {
        assert_eq!(
            fs::read_dir(self.0.join("tmp")).unwrap().count(),
            0,
            "temporary files were left"
        );
    }
}

/// The tests leave the user's own cache alone.
fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

fn reply(command: &mut Command, input: &[u8]) -> Reply {
    let output = piped(command, input);
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), text(&output.stderr));
    assert!(!stdout.contains('\x1b') && !stderr.contains('\x1b'), "an escape went to a pipe");
    Reply { status: output.status.code().unwrap(), stdout, stderr }
}

fn wizards(arguments: &[&str], input: impl AsRef<[u8]>) -> Reply {
    reply(Command::new(program("wizards")).args(arguments), input.as_ref())
}

fn rustc(source: &Path, options: &[&str]) -> PathBuf {
    let name = source.with_extension(std::env::consts::EXE_EXTENSION);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.file_name().unwrap());
    let built = Command::new("rustc").args(options).arg(source).arg("-o").arg(&program).output();
    let built = built.unwrap();
    assert!(built.status.success(), "{}", text(&built.stderr));
    program
}

/// The verdict on the first test.
#[track_caller]
fn assert_verdict(reply: &Reply, verdict: &str) {
    let first = reply.stdout.lines().find(|line| line.starts_with(char::is_uppercase));
    assert_eq!(first.and_then(|line| line.split(' ').next()), Some(verdict), "{reply:?}");
    assert_eq!(reply.status, i32::from(!["AC", "RAN"].contains(&verdict)), "{reply:?}");
}

#[track_caller]
fn assert_says(reply: &Reply, status: i32, words: &str) {
    assert!(
        reply.status == status && (reply.stdout.contains(words) || reply.stderr.contains(words)),
        "{words}: {reply:?}"
    );
}

/// A sandbox with one test of 168A in `tests`, whose answer is 1.
fn one_test(name: &str) -> Sandbox {
    let sandbox = Sandbox::new(name);
    sandbox.write("tests/1.in", "10 1 14\n");
    sandbox
}

/// The path of the program that misbehaves on demand.
static UNRULY: LazyLock<String> = LazyLock::new(|| {
    let source = root().join("tests/kit/attempts/unruly.rs");
    rustc(&source, &["--edition=2021"]).to_str().unwrap().to_owned()
});
