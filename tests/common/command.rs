//! Ways to run the `wizards` command.

use super::{piped, program, text};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Debug)]
pub struct Reply {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Reply {
    pub fn last_line(&self) -> &str {
        self.stdout.lines().last().unwrap_or_default()
    }

    /// Its stdout, without the names of programs in the headings.
    pub fn with_plain_headings(mut self) -> Self {
        let plain = |line: &str| match line.split_once(", by ") {
            Some((heading, _)) if line.starts_with("--- ") => format!("{heading}\n"),
            _ => format!("{line}\n"),
        };
        self.stdout = self.stdout.lines().map(plain).collect();
        self
    }
}

/// An empty folder of the test's own, in which the command runs and keeps its temporary files.
pub struct Sandbox(pub PathBuf);

impl Sandbox {
    pub fn new(name: &str) -> Self {
        Self::at(Path::new(env!("CARGO_TARGET_TMPDIR")).join("kit").join(name))
    }

    pub fn at(folder: PathBuf) -> Self {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("tmp")).unwrap();
        Self(folder)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(program("wizards"));
        command.args(arguments).current_dir(&self.0);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.0.join("tmp"))));
        command.env("XDG_CACHE_HOME", shared_cache()).env("SANDBOX", &self.0);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Reply {
        let reply = reply(&mut self.command(arguments), b"");
        self.assert_tidy();
        reply
    }

    /// Runs a command line in which no word has a space.
    pub fn line(&self, line: &str) -> Reply {
        self.run(&Vec::from_iter(line.split_whitespace()))
    }

    /// Runs some other program here, which must succeed.
    pub fn tool(&self, line: &str) {
        let words = Vec::from_iter(line.split(' '));
        let status = Command::new(words[0]).args(&words[1..]).current_dir(&self.0).status();
        assert!(status.unwrap().success(), "{line}");
    }

    pub fn assert_tidy(&self) {
        assert_eq!(
            fs::read_dir(self.0.join("tmp")).unwrap().count(),
            0,
            "temporary files were left"
        );
    }
}

/// The tests leave the user's own cache alone.
pub fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache")
}

pub fn reply(command: &mut Command, input: &[u8]) -> Reply {
    let output = piped(command, input);
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), text(&output.stderr));
    assert!(!stdout.contains('\x1b') && !stderr.contains('\x1b'), "an escape went to a pipe");
    Reply { status: output.status.code().unwrap(), stdout, stderr }
}

pub fn wizards(arguments: &[&str], input: impl AsRef<[u8]>) -> Reply {
    reply(Command::new(program("wizards")).args(arguments), input.as_ref())
}

pub fn rustc(source: &Path, options: &[&str]) -> PathBuf {
    let name = source.with_extension(std::env::consts::EXE_EXTENSION);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.file_name().unwrap());
    let built = Command::new("rustc").args(options).arg(source).arg("-o").arg(&program).output();
    let built = built.unwrap();
    assert!(built.status.success(), "{}", text(&built.stderr));
    program
}

#[track_caller]
pub fn assert_says(reply: &Reply, status: i32, words: &str) {
    assert!(
        reply.status == status && (reply.stdout.contains(words) || reply.stderr.contains(words)),
        "{words}: {reply:?}"
    );
}
