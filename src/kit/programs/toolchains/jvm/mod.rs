//! Java and Kotlin.

mod names;

use super::{Built, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::{words, Preset, Reading, Tool, Words};
use crate::programs::diagnose::{Cause, Signs};
use crate::programs::run::warm::Warm;
use crate::programs::source::paths::from_anywhere;
use crate::programs::{Duty, Purpose};
use crate::text::decoded;
use names::java_names;
use std::path::Path;

pub const JAVA: Language = Language {
    extensions: &["java"],
    tool: Tool { version: Some("-J-XX:-UsePerfData -version"), ..Tool::named("javac", "JAVAC") },
    options: &[
        ("-J-XX:-UsePerfData", ""),
        ("-J-Duser.language=en", ""),
        ("-encoding UTF-8", "-encoding"),
        ("-Xlint:divzero", "-Xlint -nowarn -Werror"),
    ],
    build: build_java,
    overhead_bytes: 192 << 20,
    signs: Signs {
        bugs: &["[divzero]"],
        openings: &["File(", "FileReader", "FileWriter", "FileInputStream", "PrintWriter(\""],
        never_started: &[
            "Error occurred during initialization of",
            "Could not create the Java Virtual Machine",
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
    options: &[("-nowarn", "-Werror"), ("-include-runtime", "")],
    build: build_kotlin,
    ..JAVA
};

const JVM: Tool = Tool::named("java", "JAVA");
const RUNNER: &str = include_str!("Runner.java");
const JVM_OPTIONS: &[Preset] = &[
    ("-Xss64m", "-Xss -XX:ThreadStackSize"),
    ("-XX:+UseSerialGC", "-XX:+UseG1 -XX:+UseParallel -XX:+UseZ -XX:+UseShenandoah -XX:-UseSerial"),
    // The large old generation lets one array take most of the heap, as on Codeforces.
    ("-XX:NewRatio=5", "-Xmn"),
    ("-XX:-UsePerfData", "-XX:+UsePerfData"),
    ("-DONLINE_JUDGE=true", "-DONLINE_JUDGE"),
    ("-Duser.language=en", ""),
    ("-Duser.country=US", ""),
    ("-Dfile.encoding=UTF-8", ""),
    ("-Dstdout.encoding=UTF-8", ""),
    ("-Dsun.stdout.encoding=UTF-8", ""),
];

/// Java wants a file to be named for its class, so a copy is built.
fn build_java(job: &mut Job, start: Words) -> Fallible<Built> {
    let (text, built) = (decoded(job.text.to_vec()), job.place_for("built"));
    let (file, class) = java_names(&String::from_utf8_lossy(&text));
    let copy = job.shop.scratch.write(file + ".java", &text)?;
    let mut command = [start, vec!["-d".into(), built.clone().into(), copy.into()]].concat();
    // javac would use the classes in the current folder, which the program is not run with.
    if !JAVA.tool.is_given("-cp -classpath --class-path") {
        command.extend(["-cp".into(), built.clone().into()]);
    }
    let reading = Some(Reading::of(&text)).filter(|_| JAVA.tool.command().len() == 1);
    match job.shop.make(&JAVA.tool, command.clone(), &built, reading.as_ref()) {
        // javac tells nobody which other sources it reads, so such a build is not cached.
        Err(Failure::Usage(_)) if !JAVA.tool.is_given("-sourcepath --source-path") => {
            let command = [command, neighbours(job.shop.path, &class)].concat();
            job.shop.make(&JAVA.tool, command, &built, None)?
        }
        made => made?,
    }
    Ok(on_the_jvm(job, "-cp", vec![built.into(), class.into()]))
}

fn build_kotlin(job: &mut Job, start: Words) -> Fallible<Built> {
    let (text, built) = (decoded(job.text.to_vec()), job.place_for("built"));
    let (copy, jar) = (job.shop.scratch.write("Main.kt", &text)?, built.join("Main.jar"));
    let command = [start, vec!["-d".into(), jar.clone().into(), copy.into()]].concat();
    let reading = Some(Reading::of(&text)).filter(|_| KOTLIN.tool.command().len() == 1);
    job.shop.make(&KOTLIN.tool, command, &built, reading.as_ref())?;
    Ok(on_the_jvm(job, "-jar", vec![jar.into()]))
}

/// The JVM takes the `entry` to the program after this `option`.
fn on_the_jvm(job: &mut Job, option: &str, entry: Words) -> Built {
    let mut jvm = [from_anywhere(&JVM.command(), &[]), JVM.options(JVM_OPTIONS)].concat();
    if !JVM.is_given("-Xmx -XX:MaxHeapSize -XX:MaxRAM") {
        jvm.push(format!("-Xmx{}m", (job.memory_bytes >> 20).max(8)).into());
    }
    if job.duty == Duty::Helper {
        jvm.extend(JVM.options(&[("-ea", "-da -disableassertions")]));
    }
    let messages = job.shop.messages.clone();
    let warm = runner(job)
        .map(|runner| Warm::new([jvm.clone(), runner].concat(), entry.clone(), job.duty));
    job.shop.messages = messages;
    Built { warm, command: [jvm, words(option), entry].concat() }
}

/// The JVM's arguments for the warm runner, if that is wanted and can be built.
fn runner(job: &mut Job) -> Option<Words> {
    (job.purpose == Purpose::Hunting).then_some(())?;
    let (built, source) =
        (job.place_for("runner"), job.shop.scratch.write("Runner.java", RUNNER.as_bytes()).ok()?);
    let files =
        vec!["-cp".into(), built.clone().into(), "-d".into(), built.clone().into(), source.into()];
    let command = [JAVA.tool.command(), JAVA.tool.options(JAVA.options), files].concat();
    job.shop.make(&JAVA.tool, command, &built, Some(&Reading::of(RUNNER.as_bytes()))).ok()?;
    // No class of the program lives long enough for the slower compiler to pay.
    let quickly = JVM.options(&[("-XX:TieredStopAtLevel=1", "")]);
    Some([quickly, vec!["-cp".into(), built.into(), "Runner".into()]].concat())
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

fn cause(said: &str, _: Option<&str>) -> Option<Cause> {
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
