//! What is particular to Python. A program runs from a copy, so the user may go on editing it.

use super::builder::{Builder, Built, Purpose, Words};
use super::given::from_anywhere;
use super::warm::Warm;
use crate::cli::{Failure, Fallible};
use std::fs;
use std::path::Path;

const START: &str = include_str!("start.py");
const ONE_RUN: &str = "exec(CODE, new_main(sys.argv[3:], 2))";
const MANY_RUNS: &str = include_str!("runner.py");
/// Checks the syntax, and names the interpreter itself: a version manager's wrapper is slow.
const CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')
getattr(sys.stdout, 'buffer', sys.stdout).write(sys.executable.encode('utf-8'))";

impl Builder<'_> {
    pub fn build_python(&mut self, interpreter: Words) -> Fallible<Built> {
        let path = self.path.canonicalize().map_err(Failure::cannot("read", self.path))?;
        let (copies, folder) = (self.scratch.folder(), path.parent().unwrap_or(&path));
        let copy = self.scratch.write("__main__.py", self.text)?;
        copy_imports(self.text, folder, copies);

        let check = vec!["-c".into(), CHECK.into(), copy.into(), self.path.into()];
        let itself = self.compile([interpreter.clone(), check].concat(), None)?;
        let interpreter = match interpreter.len() == 1 && !itself.is_empty() {
            true => vec![String::from_utf8_lossy(&itself).into_owned().into()],
            false => from_anywhere(&interpreter, &[]),
        };
        let running = |script: &str| {
            let script = format!("{START}\n{script}").into();
            [&interpreter[..], &["-c".into(), script, copies.into(), path.clone().into()]].concat()
        };
        // A forked run is charged for fewer pages, so one that comes near the limit is run fresh.
        let most_kilobytes = vec![(self.memory_bytes >> 11).to_string().into()];
        let warm = (cfg!(unix) && self.purpose == Purpose::Hunting).then(|| {
            Warm::new(running(MANY_RUNS), most_kilobytes, self.duty).that_forks(self.text)
        });
        Ok(Built { warm, ..Built::of(running(ONE_RUN)) })
    }
}

/// Copies the modules and packages in `folder` that a `source` imports, and those that they do. One
/// that is missed is still found, in the folder itself.
fn copy_imports(source: &[u8], folder: &Path, copies: &Path) {
    let source = String::from_utf8_lossy(source);
    let imports = source.lines().filter(|line| line.contains("import "));
    let names = imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    for name in names.filter(|name| !name.is_empty()) {
        copy_module(format!("{name}.py").as_ref(), folder, copies);
        if folder.join(name).join("__init__.py").is_file() {
            copy_module(name.as_ref(), folder, copies);
        }
    }
}

/// `inside` is the path of a file or a package, from `folder`.
fn copy_module(inside: &Path, folder: &Path, copies: &Path) {
    let (own, copy) = (folder.join(inside), copies.join(inside));
    if copy.exists() {
        return;
    }
    if own.is_dir() && fs::create_dir(&copy).is_ok() {
        for entry in fs::read_dir(own).into_iter().flatten().flatten() {
            copy_module(&inside.join(entry.file_name()), folder, copies);
        }
    } else if let Ok(text) = fs::read(&own) {
        let is_source = inside.extension().is_some_and(|end| end == "py");
        if fs::write(copy, &text).is_ok() && is_source {
            copy_imports(&text, folder, copies);
        }
    }
}
