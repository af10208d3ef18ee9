//! Rust.

mod cargo;
pub mod compile_check;
pub mod package;

use super::native::{link, stack_option};
use super::{Built, Dialect, Job, Language};
use crate::bundle::{parts_of, Library};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::{words, Reading, Tool, Words};
use crate::programs::diagnose::{Cause, Signs};
use crate::programs::roles::BuildMode;
use package::Package;
use std::env::consts::OS;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

pub const RUST: Language = Language {
    extensions: &["rs"],
    tool: Tool {
        flags: Some("RUSTFLAGS"),
        version: Some("-vV"),
        hides_files: |word| {
            ["-l", "-L", "--extern"].iter().any(|it| word.starts_with(it)) || word.contains("link")
        },
        ..Tool::named("rustc", "RUSTC")
    },
    // rustc refuses a second name.
    options: |tool| {
        let name = if tool.is_given("--crate-name") { "" } else { "--crate-name=attempt" };
        format!("-O --cfg ONLINE_JUDGE {name}")
    },
    dialects,
    build,
    last_resort: |job, message| cargo::build(job).unwrap_or(Err(Failure::Usage(message))),
    files: |path| {
        let parts = parts_of(path, &fs::read_to_string(path).unwrap_or_default());
        parts.map_or_else(|_| vec![path.to_owned()], |(files, _)| files)
    },
    signs: Signs {
        bugs: &[
            "cannot return without recursing",
            "useless due to type limits",
            "unreachable pattern",
            "unused comparison",
        ],
        openings: &["File::open", "File::create", "fs::read", "fs::write"],
        cause: |said| said.contains("has overflowed its stack").then_some(Cause::OutOfStack),
        complaint: Some(|lines| {
            Some((*lines.get(1).filter(|_| lines[0].contains("panicked at "))?).to_owned())
        }),
        ..Signs::NONE
    },
    ..Language::PLAIN
};

/// The edition that judges have most often.
pub const USUAL_EDITION: &str = "2021";

/// Those to try in turn. A package's own comes first, as the same text may mean more in another.
fn editions(package: Option<&Package>) -> Vec<&str> {
    let own = package.map(|package| &*package.edition);
    let others =
        [USUAL_EDITION, "2024", "2018"].into_iter().filter(|&edition| Some(edition) != own);
    own.into_iter().chain(others).collect()
}

fn dialects(job: &mut Job) -> Vec<Dialect> {
    if RUST.tool.is_given("--edition") {
        return vec![Dialect::default()];
    }
    let dialect = |edition| Dialect {
        name: (edition != USUAL_EDITION).then(|| format!("edition {edition}")),
        options: format!("--edition={edition}"),
    };
    let package = Package::around(job.context.path, &mut job.context.runner);
    editions(package.as_ref()).into_iter().map(dialect).collect()
}

/// The options that make the program check itself, if it is to.
fn checks(job: &Job) -> Words {
    let is_wanted = job.mode == BuildMode::Checking;
    words(if is_wanted { "-Coverflow-checks=on -Cdebug-assertions=on -Cdebuginfo=1" } else { "" })
}

/// The library is built beside the attempt, whose own files then stay where they are.
fn build(job: &mut Job, start: Words) -> Fallible<Built> {
    let stack = stack_for_rust(OS, job.memory_bytes);
    let start = [start, stack, RUST.tool.user_s_flags(), checks(job)].concat();
    let (path, mut arguments) = (job.context.path, Words::new());
    // What cannot be bundled may still use the library.
    let has_library =
        parts_of(path, &String::from_utf8_lossy(job.text)).map_or(true, |(_, has)| has);
    let library = has_library.then(|| Library::of(path)).transpose().map_err(Failure::Usage)?;
    let text = String::from_iter(library.iter().flat_map(|it| &it.files).map(|(_, text)| &**text));
    if let Some(library) = &library {
        let mut option = OsString::from("--extern=wizards=");
        option.push(built_library(job, library, text.as_bytes())?);
        arguments.push(option);
    }
    arguments.push(job.source().into());
    let mut reading = expanded(job, [&start[..], &arguments].concat())?;
    reading.text.extend(text.bytes());
    let has_chosen =
        RUST.tool.user_s_words().iter().any(|word| word.to_string_lossy().contains("crt-static"));
    let statically = (!has_chosen).then_some("-Ctarget-feature=+crt-static");
    link(job, [start, arguments], statically, Some(&reading))
}

/// The compiler's notes about it name its files as `wizards/src/...`.
fn built_library(job: &mut Job, library: &Library, text: &[u8]) -> Fallible<PathBuf> {
    let [sources, folder] = ["src", "library"].map(|name| job.place_for(name));
    let built = folder.join("libwizards.rlib");
    if !built.exists() {
        for (path, text) in &library.files {
            let folder = sources.join(path.parent().unwrap_or(path));
            fs::create_dir_all(&folder).map_err(Failure::cannot("make", &folder))?;
            job.context.scratch.write(sources.join(path), text.as_bytes())?;
        }
        let renaming = format!("--remap-path-prefix={}=wizards/src", sources.display());
        let files =
            vec![renaming.into(), sources.join("lib.rs").into(), "-o".into(), built.clone().into()];
        let options = words("-O --edition=2021 --crate-type=rlib --crate-name=wizards");
        let command = [RUST.tool.command(), options, files].concat();
        job.context.make(&RUST.tool, command, &folder, Some(&Reading::of(text)))?;
    }
    Ok(built)
}

/// The files and variables that a Rust file brings in, with their contents.
fn expanded(job: &mut Job, command: Words) -> Fallible<Reading> {
    let (began, list) = (SystemTime::now(), job.place_for("dependencies"));
    job.run([command, words("--emit=dep-info -o"), vec![list.clone().into()]].concat())?;
    let list = fs::read_to_string(&list).map_err(Failure::cannot("read", &list))?;
    // Each file has a line of its own, as a target of make with nothing to depend on.
    let files = Vec::from_iter(
        list.lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| Some(PathBuf::from(line.strip_suffix(':')?.replace("\\ ", " ")))),
    );
    let mut text = job.context.without_scratch(&list).into_bytes();
    for file in &files {
        let content = fs::read(file).map_err(Failure::cannot("read", file))?;
        text.extend(content.len().to_le_bytes().into_iter().chain(content));
    }
    Ok(Reading::from_files(text, files, began))
}

fn stack_for_rust(system: &str, bytes: u64) -> Words {
    let stack = stack_option(system, cfg!(target_env = "msvc"), bytes);
    Words::from_iter(stack.map(|option| format!("-Clink-arg={option}").into()))
}
