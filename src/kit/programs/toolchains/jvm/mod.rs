//! Java and Kotlin.

mod names;

use super::{Built, Job, Language};
use crate::cli::{Failure, Fallible};
use crate::programs::compile::{words, Reading, Tool, Words};
use crate::programs::diagnose::{Cause, Signs};
use crate::programs::run::warm::Warm;
use crate::programs::source::paths::from_anywhere;
use crate::programs::{Duty, Purpose};
use crate::text::decoded;
use names::java_names;
use std::ffi::OsString;
use std::path::Path;

pub const JAVA: Language = Language {
    extensions: &["java"],
    tool: Tool { version: "-J-XX:-UsePerfData -version", ..Tool::named("javac", "JAVAC") },
    options: "-J-XX:-UsePerfData -J-Duser.language=en",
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
        complaint: None,
    },
    ..Language::PLAIN
};

pub const KOTLIN: Language = Language {
    extensions: &["kt"],
    tool: Tool {
        version: "-version",
        ..Tool::named(if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" }, "KOTLINC")
    },
    options: "-nowarn -include-runtime",
    build: build_kotlin,
    ..JAVA
};

const JVM: Tool = Tool::named("java", "JAVA");
const RUNNER: &str = include_str!("Runner.java");
/// The large old generation lets one array take most of the heap, as on Codeforces.
const JVM_OPTIONS: &str =
    "-Xss64m -XX:+UseSerialGC -XX:NewRatio=5 -XX:-UsePerfData -DONLINE_JUDGE=true \
                           -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 \
                           -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8";

/// Java wants a file to be named for its class, so a copy is built.
fn build_java(job: &mut Job, start: Words) -> Fallible<Built> {
    let (text, built) = (decoded(job.text.to_vec()), job.place_for("built"));
    let (file, class) = java_names(&String::from_utf8_lossy(&text));
    let copy = job.shop.scratch.write(file + ".java", &text)?;
    let mut command = [start, vec!["-d".into(), built.clone().into(), copy.into()]].concat();
    let own_options = JAVA.tool.command().split_off(1);
    if !has_option(&own_options, &["-encoding"]) {
        command.extend(words("-encoding UTF-8"));
    }
    // javac would use the classes in the current folder, which the program is not run with.
    if !has_option(&own_options, &["-cp", "-classpath", "--class-path"]) {
        command.extend(["-cp".into(), built.clone().into()]);
    }
    let reading = Some(Reading::of(&text)).filter(|_| own_options.is_empty());
    match job.shop.make(&JAVA.tool, command.clone(), &built, reading.as_ref()) {
        // javac tells nobody which other sources it reads, so such a build is not cached.
        Err(Failure::Usage(_)) if !has_option(&own_options, &["-sourcepath", "--source-path"]) => {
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
    let (java, megabytes) = (from_anywhere(&JVM.command(), &[]), (job.memory_bytes >> 20).max(8));
    let has_assertions =
        job.duty == Duty::Helper && !has_option(&java, &["-da", "-disableassertions"]);
    let assertions = if has_assertions { "-ea" } else { "" };
    let jvm = [java, words(&format!("-Xmx{megabytes}m {JVM_OPTIONS} {assertions}"))].concat();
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
    let command = [JAVA.tool.command(), words(JAVA.options), files].concat();
    job.shop.make(&JAVA.tool, command, &built, Some(&Reading::of(RUNNER.as_bytes()))).ok()?;
    // No class of the program lives long enough for the slower compiler to pay.
    Some([words("-XX:TieredStopAtLevel=1 -cp"), vec![built.into(), "Runner".into()]].concat())
}

fn has_option(options: &[OsString], spellings: &[&str]) -> bool {
    let name =
        |option: &OsString| option.to_string_lossy().split('=').next().unwrap_or("").to_owned();
    options.iter().any(|option| spellings.contains(&&*name(option)))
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
