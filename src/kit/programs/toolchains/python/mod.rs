//! Python. A program runs from a copy, so the user may go on editing it.

use super::{Built, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::process::command_from_anywhere;
use crate::programs::compile::{Tool, Words};
use crate::programs::diagnose::{Cause, Signs};
use crate::programs::roles::{BuildMode, Role};
use crate::programs::warm::Warm;
use crate::text::find;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

pub const PYTHON: Language = Language {
    extensions: &["py"],
    tool: Tool::named(if cfg!(windows) { "python" } else { "python3" }, "PYTHON"),
    build,
    sees_cr: false,
    signs: Signs { bugs: &["\"is\" with"], openings: &["open(\"", "open('"], cause, ..Signs::NONE },
    ..Language::PLAIN
};

const START: &str = include_str!("start.py");
const ONE_RUN: &str = "exec(CODE, new_main(sys.argv[3:], 2))";
const MANY_RUNS: &str = include_str!("runner.py");
/// Checks the syntax, and names the interpreter itself: a version manager's wrapper is slow.
const CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')
getattr(sys.stdout, 'buffer', sys.stdout).write(sys.executable.encode('utf-8'))";

fn build(job: &mut Job, interpreter: Words) -> Fallible<Built> {
    let path =
        job.context.path.canonicalize().map_err(Failure::cannot("read", job.context.path))?;
    let (copies, folder) = (job.context.scratch.folder(), path.parent().unwrap_or(&path));
    let copy = job.context.scratch.write("__main__.py", job.text)?;
    copy_imports(job.text, folder, copies);

    let check = vec!["-c".into(), CHECK.into(), copy.into(), job.context.path.into()];
    let itself = job.run([interpreter.clone(), check].concat())?;
    let interpreter = match interpreter.len() == 1 && !itself.is_empty() {
        true => vec![String::from_utf8_lossy(&itself).into_owned().into()],
        false => command_from_anywhere(&interpreter, &[]),
    };
    let running = |script: &str| {
        let script = format!("{START}\n{script}").into();
        [&interpreter[..], &["-c".into(), script, copies.into(), path.clone().into()]].concat()
    };
    // A forked run is charged for fewer pages, so one that comes near the limit is run fresh.
    let most_kilobytes = vec![(job.memory_bytes >> 11).to_string().into()];
    let warm = (cfg!(unix) && job.mode == BuildMode::Hunting)
        .then(|| Warm::new(running(MANY_RUNS), most_kilobytes, job.role).that_forks(lifetime(job)));
    Ok(Built { warm, ..Built::of(running(ONE_RUN)) })
}

/// The fewest and the most runs after which a warm runner is replaced. All forks of one interpreter
/// share its hash seed, so an attempt's is, and more often if it may use hashes.
fn lifetime(job: &Job) -> Option<RangeInclusive<usize>> {
    let uses_hashes =
        ["set", "{", "hash", "dict", "Counter"].iter().any(|sign| find(job.text, sign).is_some());
    (job.role == Role::Attempt).then_some(if uses_hashes { 24..=256 } else { 1024..=1024 })
}

fn cause(said: &str) -> Option<Cause> {
    let (_, frames) = said.rsplit_once("Traceback (most recent call last):")?;
    let exception = frames.lines().find(|line| line.starts_with(char::is_alphabetic));
    Some(match exception.unwrap_or("").split(':').next()? {
        "AssertionError" => Cause::Assertion,
        "ValueError" | "EOFError" | "StopIteration" => Cause::Parsing,
        "IndexError" | "KeyError" => Cause::Index,
        "MemoryError" => Cause::OutOfMemory,
        "RecursionError" => Cause::OutOfStack,
        _ => Cause::Other,
    })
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
