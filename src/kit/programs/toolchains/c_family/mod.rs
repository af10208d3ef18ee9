//! C and C++.

pub mod precompiled;
mod sanitizers;
mod windows_formats;

use super::native::{self, stack_option};
use super::{Built, Dialect, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::cache::Digest;
use crate::programs::compile::{words, Reading, Stamp, Tool, Words};
use crate::programs::diagnose::Signs;
use crate::programs::roles::BuildMode;
use crate::text::find;
use precompiled::Precompiled;
use std::collections::BTreeSet;
use std::env::consts::OS;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use windows_formats::with_standard_formats;

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++"],
    tool: Tool { flags: Some("CXXFLAGS"), hides_files, ..Tool::named("g++", "CXX") },
    dialects: |_| {
        Dialect::list(&[
            ("C++20", "-std=gnu++2a"),
            ("C++17", "-std=gnu++17"),
            ("C++23", "-std=gnu++2b"),
        ])
    },
    build: |job, start| build(job, start, true),
    ..C
};

pub const C: Language = Language {
    extensions: &["c"],
    tool: Tool { flags: Some("CFLAGS"), hides_files, ..Tool::named("gcc", "CC") },
    options,
    // Newer compilers refuse by default what the judge's C11 only warns of.
    dialects: |_| Dialect::list(&[("", ""), ("C11", "-std=gnu11 -fpermissive")]),
    build: |job, start| build(job, start, false),
    last_resort: |_, message| Err(with_advice(message)),
    files: with_headers,
    sees_cr: false,
    signs: Signs {
        bugs: &[
            "uninitialized",
            "[-Wreturn-",
            "[-Wformat",
            "[-Warray-bounds",
            "[-Waggressive-loop",
            "[-Wsequence-point",
            "[-Wunsequenced",
            "[-Woverflow",
            "[-Winteger-overflow",
            "[-Wconstant-conversion",
            "[-Wshift-count-",
            "[-Wshift-overflow",
            "[-Wdiv",
            "[-Wmemset-",
            "[-Wsizeof-",
            "[-Winfinite-recursion",
            "[-Wunused-comparison",
            "statement has no effect",
            "assignment used as truth value",
            "assignment as a condition",
            "around comparison in operand",
            "has lower precedence than ==",
            "their mathematical meaning",
        ],
        is_a_false_alarm: is_about_an_int64,
        openings: &["fopen", "freopen", "fstream "],
        never_started: &["error while loading shared libraries"],
        complaint: Some(sanitizers::complaint),
        ..Signs::NONE
    },
    ..Language::PLAIN
};

/// An older compiler refuses a warning that it does not know, unless that is being turned off. So
/// these are all of them, less those that would bury the errors of a failed build.
const WARNINGS: &str = "-Wall -Wno-sign-compare -Wno-unused-variable -Wno-unused-function \
    -Wno-unused-but-set-variable -Wno-misleading-indentation -Wno-char-subscripts";

/// A warning is known by its name, on one line. These change no program, so they follow the user's flags.
const READABLE_MESSAGES: &str = "-fdiagnostics-show-option -fmessage-length=0";

/// What we turn off would stay off under a `-Wall` of the user's.
fn options(tool: &Tool) -> String {
    let warnings = if tool.is_given("-Wall") { "" } else { WARNINGS };
    format!("-O2 -DONLINE_JUDGE {warnings}")
}

fn hides_files(word: &str) -> bool {
    "-l -L -Wl -T -Xlinker -fprofile -fplugin -specs"
        .split(' ')
        .any(|start| word.starts_with(start))
}

/// An `int64_t` is a `long` here, and `%lld` fits it everywhere. A plain `long` is another matter.
fn is_about_an_int64(warning: &str, source: &str) -> bool {
    let Some((wanted, given)) = warning.split_once("but") else { return false };
    let is_a_long =
        given.contains("long") && !given.contains("long long") && !given.contains("double");
    let is_as_indirect = wanted.contains('*') == given.contains('*');
    let has_64_bits = given.contains("aka") || source.contains("64_t");
    wanted.contains("long long") && is_a_long && is_as_indirect && has_64_bits
}

/// Headers that compilers often lack, and what to do then.
const ADVICE: [(&str, &str); 3] = [
    ("bits/stdc++.h", "Only GCC has bits/stdc++.h, and the g++ of macOS is Clang. Install GCC and set CXX to it, as in CXX=g++-14, or include the standard headers."),
    ("testlib.h", "Name the folder that holds testlib.h, as in CXXFLAGS='-I path/to/testlib'."),
    ("atcoder/", "Name the folder that holds the folder atcoder, as in CXXFLAGS='-I path/to/ac-library'."),
];

fn with_advice(message: String) -> Failure {
    let lacks =
        || message.lines().filter(|line| line.contains("not found") || line.contains("No such"));
    let advice = ADVICE.iter().find(|(header, _)| lacks().any(|line| line.contains(header)));
    Failure::Usage(advice.map_or(message.clone(), |(_, advice)| format!("{message}\n{advice}")))
}

/// Under `-Werror`, a warning that only we have asked for must not fail the build, and is still shown.
fn build(job: &mut Job, mut start: Words, is_cpp: bool) -> Fallible<Built> {
    match compile(job, start.clone(), is_cpp) {
        Err(Failure::Usage(said))
            if said.contains("[-Werror") && !job.language.tool.is_given("-Wall") =>
        {
            start.retain(|word| word != "-Wall");
            let built = compile(job, start, is_cpp)?;
            let as_warnings = said.replace("error: ", "warning: ");
            job.context.messages =
                as_warnings.replace("[-Werror=", "[-W").replace("[-Werror,", "[");
            Ok(built)
        }
        outcome => outcome,
    }
}

fn compile(job: &mut Job, mut start: Words, is_cpp: bool) -> Fallible<Built> {
    let (tool, path) = (&job.language.tool, job.context.path);
    let (flags, libraries) = split_libraries(tool.user_s_flags());
    start.extend(flags.into_iter().chain(words(READABLE_MESSAGES)));
    if job.mode == BuildMode::Checking {
        start.extend(sanitizers::options(path, is_cpp));
    }
    start.extend((!cfg!(windows)).then(|| "-D__int64=long long".into()));
    let texts = Vec::from_iter(with_headers(path).iter().flat_map(fs::read));
    let needs_rewriting =
        !cfg!(windows) && texts.iter().any(|text| with_standard_formats(text) != *text);
    // Threads need the shared library in a glibc before 2.34.
    let has_threads =
        texts.iter().any(|text| find(text, "thread").or(find(text, "async")).is_some());
    let link = |job: &mut Job, start: Words, source: PathBuf, reading: &Reading| {
        let stack = Words::from_iter(stack_option(OS, false, job.memory_bytes).map(OsString::from));
        let rest = [vec![source.into()], stack, libraries.clone(), words("-lm")].concat();
        let statically = (!has_threads && !tool.is_given("-pie")).then_some("-static");
        native::link(job, [start, rest], statically, Some(reading))
    };

    let key = (is_cpp && !needs_rewriting).then(|| job.context.key(tool, &start, b""));
    let precompiled = key.flatten().and_then(|key| Precompiled::new(key, start.clone()));
    if let Some((precompiled, options)) =
        precompiled.as_ref().and_then(|it| Some((it, it.options()?)))
    {
        let (start, source) = ([start.clone(), options].concat(), job.source());
        match preprocessed(job, &start).and_then(|reading| link(job, start, source, &reading)) {
            Err(Failure::Usage(message)) if is_about_the_header(&message) => {
                precompiled.entry.discard()
            }
            built => return built,
        }
    }
    // With -dD the text shows any macro that would keep GCC from the precompiled header.
    let with_macros = words(if precompiled.is_some() { "-dD" } else { "" });
    let reading = preprocessed(job, &[start.clone(), with_macros].concat())?;
    // `%I64d` is rewritten after the preprocessor, so that headers and macros are covered, and
    // messages still name the user's lines.
    let source = match needs_rewriting {
        true => job.context.scratch.write(
            if is_cpp { "whole.ii" } else { "whole.i" },
            &with_standard_formats(&reading.text),
        )?,
        false => job.source(),
    };
    let built = link(job, start, source, &reading);
    // Clang would never use the precompiled header.
    let is_clang = job.context.version_of(tool).is_some_and(|version| version.contains("clang"));
    if precompiled::would_serve(&reading.text)
        && !is_clang
        && (job.dialect.name.is_none() || built.is_ok())
    {
        precompiled.iter().for_each(Precompiled::order);
    }
    built
}

/// The flags for the compiler, and those for the linker, which looks in a library only for what
/// the files before it lack.
fn split_libraries(flags: Words) -> (Words, Words) {
    let mut is_awaited = false;
    flags.into_iter().partition(|flag| {
        let flag = flag.to_string_lossy();
        let is_a_file =
            !flag.starts_with('-') && [".a", ".so", ".dylib"].iter().any(|end| flag.ends_with(end));
        let is_for_the_linker =
            is_awaited || is_a_file || flag.starts_with("-l") || flag.starts_with("-Wl,");
        is_awaited = flag == "-l" || flag == "-Xlinker";
        !is_for_the_linker && !is_awaited
    })
}

/// Whether a failed build's message puts the blame on a precompiled header.
fn is_about_the_header(message: &str) -> bool {
    ["PCH", "pch", "precompiled", "internal compiler error"]
        .iter()
        .any(|words| message.contains(words))
}

/// What the preprocessor makes of a C or C++ file. Its line markers name every header, and a
/// pragma names any precompiled one, which stands in for the header's text.
fn preprocessed(job: &mut Job, start: &Words) -> Fallible<Reading> {
    let began = SystemTime::now();
    let mut text =
        job.run([start.clone(), vec![job.source().into()], words("-E -fpch-preprocess")].concat())?;
    let named_after = |start: &[u8]| -> BTreeSet<PathBuf> {
        let lines = text.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(start));
        lines
            .filter_map(|rest| Some(std::str::from_utf8(rest).ok()?.split('"').next()?.into()))
            .collect()
    };
    let (headers, precompiled) =
        (named_after(b"# 1 \""), named_after(b"#pragma GCC pch_preprocess \""));
    for file in &precompiled {
        text.extend(format!("\n/* {} */\n", Digest::of(Stamp::of(file)).name()).bytes());
    }
    Ok(Reading::from_files(text, headers.into_iter().chain(precompiled), began))
}

/// A C or C++ file, and the headers of its own that it includes at any depth.
fn with_headers(path: &Path) -> Vec<PathBuf> {
    let (mut files, mut next) = (vec![path.to_owned()], 0);
    while let Some(file) = files.get(next).cloned() {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        let is_include =
            |line: &&str| line.trim_start().starts_with('#') && line.contains("include");
        for name in text.lines().filter(is_include).filter_map(|line| line.split('"').nth(1)) {
            let header = file.with_file_name(name).canonicalize().ok();
            files.extend(header.filter(|header| !files.contains(header)));
        }
        next += 1;
    }
    files
}
