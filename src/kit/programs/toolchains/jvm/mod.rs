//! Java and Kotlin.

mod class_path;
mod names;

use super::{Built, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::process::command_from_anywhere;
use crate::programs::compile::{words, Reading, Tool, Words};
use crate::programs::diagnose::{Cause, Signs};
use crate::programs::roles::{BuildMode, Role};
use crate::programs::warm::Warm;
use crate::text::{decoded, find};
use class_path::ClassPath;
use names::java_names;
use std::ffi::OsString;
use std::path::Path;

pub const JAVA: Language = Language {
    extensions: &["java"],
    tool: Tool { version: Some("-J-XX:-UsePerfData -version"), ..Tool::named("javac", "JAVAC") },
    options: |_| JAVAC_OPTIONS.to_owned(),
    build: build_java,
    overhead_bytes: 192 << 20,
    signs: Signs {
        bugs: &["[divzero]"],
        openings: &["File(", "FileReader", "FileWriter", "FileInputStream", "PrintWriter(\""],
        never_started: &[
            "Error occurred during initialization of",
            "Could not create the Java Virtual Machine",
            "insufficient memory for the Java Runtime Environment",
            "Could not find or load main class",
            "LinkageError occurred while loading main class",
            "A JNI error has occurred",
            "Main method not found",
        ],
        cause,
        ..Signs::NONE
    },
    ..Language::PLAIN
};

pub const KOTLIN: Language = Language {
    extensions: &["kt"],
    tool: Tool {
        // It would take seconds to tell.
        version: None,
        ..Tool::named(if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" }, "KOTLINC")
    },
    options: |_| "-include-runtime".to_owned(),
    build: build_kotlin,
    ..JAVA
};

const JVM: Tool = Tool::named("java", "JAVA");
const RUNNER: &str = include_str!("Runner.java");
const ASSERTIONS_ARE_ON: &str =
    "\n      it runs with -ea, which some templates take for a sign to \
    use local files; JAVA='java -da' turns that off";
const JAVAC_OPTIONS: &str =
    "-J-XX:-UsePerfData -J-Duser.language=en -encoding UTF-8 -Xlint:divzero";
/// The large old generation lets one array take most of the heap, as on Codeforces.
const JVM_OPTIONS: &str =
    "-Xss64m -XX:NewRatio=5 -XX:-UsePerfData -DONLINE_JUDGE=true -Duser.language=en \
    -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8";

/// Java wants a file to be named for its class, so a copy is built.
fn build_java(job: &mut Job, start: Words) -> Fallible<Built> {
    let (text, built) = (decoded(job.text.to_vec()), job.place_for("built"));
    let (file, class) = java_names(&String::from_utf8_lossy(&text));
    let copy = job.context.scratch.write(file + ".java", &text)?;
    // With no class path, javac would use the classes in the current folder, which the program is not run with.
    let libraries = ClassPath::of(&JAVA.tool);
    let files =
        vec!["-cp".into(), libraries.after(&built), "-d".into(), built.clone().into(), copy.into()];
    let (command, reading) = ([start, files].concat(), libraries.reading(&JAVA.tool, &text));
    match job.context.make(&JAVA.tool, command.clone(), &built, reading.as_ref()) {
        // javac tells nobody which other sources it reads, so such a build is not cached.
        Err(Failure::Usage(_))
            if !JAVA.tool.is_given("-sourcepath") && !JAVA.tool.is_given("--source-path") =>
        {
            let command = [command, neighbours(job.context.path, &class)].concat();
            job.context.make(&JAVA.tool, command, &built, None)?
        }
        made => made?,
    }
    let entry = vec![ClassPath::of(&JVM).after(&built), class.into()];
    Ok(on_the_jvm(job, [words("-cp"), entry.clone()].concat(), entry))
}

fn build_kotlin(job: &mut Job, mut command: Words) -> Fallible<Built> {
    let (text, built) = (decoded(job.text.to_vec()), job.place_for("built"));
    let (copy, jar) = (job.context.scratch.write("Main.kt", &text)?, built.join("Main.jar"));
    let libraries = ClassPath::of(&KOTLIN.tool);
    if libraries.is_from_the_variable {
        command.extend(["-cp".into(), libraries.after(&built)]);
    }
    command.extend(["-d".into(), jar.clone().into(), copy.into()]);
    let reading = libraries.reading(&KOTLIN.tool, &text);
    job.context.make(&KOTLIN.tool, command, &built, reading.as_ref())?;

    // Only the jar knows its main class, and with -jar the JVM heeds no other class path than this.
    let (path, mut option) =
        (ClassPath::of(&JVM).after(&jar), OsString::from("-Xbootclasspath/a:"));
    option.push(&path);
    let launch = (path != jar).then_some(option).into_iter().chain(["-jar".into(), jar.into()]);
    Ok(on_the_jvm(job, launch.collect(), vec![path]))
}

/// A JVM is to `launch` the program, and a warm runner is to load this `entry`.
fn on_the_jvm(job: &mut Job, launch: Words, entry: Words) -> Built {
    // Unlike -Xmx, this gives way to any size that the user's options need.
    let heap = format!(
        "-XX:MaxRAMPercentage=100 -XX:ErgoHeapSizeLimit={}m",
        (job.memory_bytes >> 20).max(8)
    );
    let assertions = if job.role == Role::Helper { "-ea" } else { "" };
    let ours = format!("{JVM_OPTIONS} {} {heap} {assertions}", for_the_collector());
    let jvm = |more: &str| command_from_anywhere(&JVM.with(&format!("{ours} {more}")), &[]);
    let messages = job.context.messages.clone();
    // No class of the program lives long enough in a runner for the slower compiler to pay.
    let warm = runner(job)
        .map(|it| Warm::new([jvm("-XX:TieredStopAtLevel=1"), it].concat(), entry, job.role));
    job.context.messages = messages;
    let runs_assertions =
        !assertions.is_empty() && !JVM.is_given("-da") && find(job.text, "assert").is_some();
    let hint = if runs_assertions { ASSERTIONS_ARE_ON } else { "" };
    Built { warm, hint, ..Built::of([jvm(""), launch].concat()) }
}

/// The JVM takes only one, so ours must give way to the user's.
fn for_the_collector() -> &'static str {
    let chooses_one = |word: &&str| word.starts_with("-XX:+Use") && word.ends_with("GC");
    match JVM.command().iter().filter_map(|word| word.to_str()).find(chooses_one) {
        None => "-XX:+UseSerialGC",
        // It is experimental, and would put its advice on stdout.
        Some("-XX:+UseEpsilonGC") => "-XX:+UnlockExperimentalVMOptions -Xlog:disable",
        Some(_) => "",
    }
}

/// The JVM's arguments for the warm runner, if that is wanted and can be built.
fn runner(job: &mut Job) -> Option<Words> {
    (job.mode == BuildMode::Hunting).then_some(())?;
    let (built, source) = (
        job.place_for("runner"),
        job.context.scratch.write("Runner.java", RUNNER.as_bytes()).ok()?,
    );
    let files =
        vec!["-cp".into(), built.clone().into(), "-d".into(), built.clone().into(), source.into()];
    let command = [JAVA.tool.with(JAVAC_OPTIONS), files].concat();
    job.context.make(&JAVA.tool, command, &built, Some(&Reading::of(RUNNER.as_bytes()))).ok()?;
    Some(vec!["-cp".into(), built.into(), "Runner".into()])
}

/// The options with which javac builds the sources that a file needs: those beside it, those in
/// the tree of its package, and those in the current folder.
fn neighbours(source: &Path, class: &str) -> Words {
    let source = std::path::absolute(source).unwrap_or_else(|_| source.to_owned());
    let package_depth = class.matches('.').count();
    let folders = [1, 1 + package_depth].map(|levels| source.ancestors().nth(levels));
    let folders = std::env::join_paths(folders.into_iter().flatten().chain([Path::new(".")]));
    vec!["-Xprefer:source".into(), "-sourcepath".into(), folders.unwrap_or_default()]
}

fn cause(said: &str) -> Option<Cause> {
    let first_line = said.split_once("Exception in thread ")?.1.lines().next()?;
    let mut words = first_line.split(|c: char| !c.is_alphabetic());
    Some(
        match words
            .find(|word| word.ends_with("Error") || word.ends_with("Exception"))
            .unwrap_or("")
        {
            "AssertionError" => Cause::Assertion,
            "NumberFormatException" | "NoSuchElementException" | "InputMismatchException" => {
                Cause::Parsing
            }
            name if name.ends_with("IndexOutOfBoundsException") => Cause::Index,
            "OutOfMemoryError" => Cause::OutOfMemory,
            "StackOverflowError" => Cause::OutOfStack,
            _ => Cause::Other,
        },
    )
}
