//! Counts the tiny inputs that `wizards stress` tries in a second, beside a plain shell loop.
//!
//! In each language one right program is both the attempt and the reference. No build is timed
//! there. The time from an edit to the verdicts is measured apart, and so is that of a conversation.

#[allow(dead_code, reason = "it is shared with the other benchmarks")]
#[path = "../worst_cases/release.rs"]
mod release;

use std::error::Error;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, io};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The release build of the command.
static COMMAND: OnceLock<PathBuf> = OnceLock::new();

struct Language {
    source: &'static str,
    /// How a contestant would build it and run it.
    build: &'static str,
    run: &'static str,
}

const LANGUAGES: [Language; 4] = [
    Language { source: "sum.cpp", build: "g++ -O2 -o sum-cpp", run: "./sum-cpp" },
    Language { source: "sum.rs", build: "rustc -O --edition=2021 -o sum-rs", run: "./sum-rs" },
    Language { source: "sum.py", build: "python3 -m py_compile", run: "python3 sum.py" },
    Language { source: "Sum.java", build: "javac", run: "java Sum" },
];

fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("cannot start {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {output:?}").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn build(command: &str, source: &str) -> Result<String> {
    let words = Vec::from_iter(command.split(' '));
    stdout_of(Command::new(words[0]).args(&words[1..]).arg(source))
}

/// Runs the loop on twice as many seeds each time, until that takes long enough.
fn loop_rate(language: &Language, duration: Duration) -> Result<f64> {
    let mut seeds = 1;
    loop {
        let (mut shell, started) = (Command::new("sh"), Instant::now());
        stdout_of(shell.args(["loop.sh", &seeds.to_string()]).args(language.run.split(' ')))?;
        if 2 * started.elapsed() > duration {
            return Ok(f64::from(seeds) / started.elapsed().as_secs_f64());
        }
        seeds *= 2;
    }
}

fn wizards() -> Result<Command> {
    let mut command = Command::new(COMMAND.get().ok_or("the command is not built")?);
    command.env("XDG_CACHE_HOME", env::current_dir()?);
    Ok(command)
}

fn stress_rate(language: &Language, duration: Duration, options: &[&str]) -> Result<f64> {
    let (mut stress, seconds) = (wizards()?, duration.as_secs_f64());
    stress.args(["stress", "sum.format", "--seed", "1", "--seconds", &seconds.to_string()]);
    stress.args(options).args(["--time-limit", "20"]);
    let twin = format!("twin-{}", language.source);
    fs::copy(language.source, &twin)?;
    stress.args(["--reference", &twin, language.source]);
    let report = stdout_of(&mut stress)?;
    let count =
        report.split_once("no wrong answer in ").and_then(|(_, rest)| rest.split(' ').next());
    Ok(count.ok_or(report.as_str())?.parse::<f64>()? / seconds)
}

/// The least time that `action` reports, each time just after an edit to a file with `bits/stdc++.h`.
fn after_an_edit(rounds: u32, action: impl Fn() -> Result<Duration>) -> Result<f64> {
    let source = fs::read_to_string("sum.cpp")?.replace("iostream", "bits/stdc++.h");
    let mut least = f64::INFINITY;
    for _ in 0..rounds {
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_nanos();
        fs::write("edited.cpp", format!("{source}const char *edit = \"{now}\";\n"))?;
        least = least.min(action()?.as_secs_f64());
    }
    Ok(least)
}

/// The run with checks comes after the verdict, and is not timed.
fn time_to_the_verdict() -> Result<Duration> {
    let (mut judge, started) = (wizards()?, Instant::now());
    let mut judge =
        judge.args(["judge", "--tests", "given", "edited.cpp"]).stdout(Stdio::piped()).spawn()?;
    let lines = io::BufReader::new(judge.stdout.take().ok_or("no stdout")?).lines();
    let mut time = None;
    for line in lines {
        if line?.starts_with("AC") {
            time = Some(started.elapsed());
        }
    }
    judge.wait()?;
    Ok(time.ok_or("the edited program was not accepted")?)
}

/// The header is precompiled in the background, which gives way to any other work.
fn wait_for_the_header() -> Result<Duration> {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(300) {
        let said = wizards()?.args(["judge", "--tests", "given", "edited.cpp"]).output()?.stderr;
        if !String::from_utf8_lossy(&said).contains("precompiling") {
            return Ok(started.elapsed());
        }
        std::thread::sleep(Duration::from_secs(5));
    }
    Err("the header was never precompiled".into())
}

fn edits(rounds: u32) -> Result<()> {
    fs::create_dir_all("given")?;
    fs::write("given/1.in", "2\n3 4\n")?;
    fs::write("given/1.out", "7\n")?;
    after_an_edit(1, wait_for_the_header)?;
    let ours = after_an_edit(rounds, time_to_the_verdict)?;
    let plain = after_an_edit(rounds, || {
        let started = Instant::now();
        build("g++ -O2 -std=gnu++2a -o edited", "edited.cpp").map(|_| started.elapsed())
    })?;
    println!(
        "from an edit to the verdicts: {ours:.2} s; plain g++ -O2: {plain:.2} s; ratio {:.2}",
        ours / plain
    );
    Ok(())
}

/// Times 100,000 questions under `wizards judge` and over two bare pipes, in turns.
fn questions(rounds: u32) -> Result<()> {
    build("rustc -O --edition=2021", "talker.rs")?;
    fs::create_dir_all("hidden")?;
    fs::write("hidden/1.in", "1\n")?;
    let (mut ours, mut bare) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..rounds {
        let (mut judge, started) = (wizards()?, Instant::now());
        stdout_of(judge.args(
            "judge --tests hidden --time-limit 60 --interactor talker -- ./talker".split(' '),
        ))?;
        ours += started.elapsed();

        let ((questions, asked), (replies, replied), started) =
            (io::pipe()?, io::pipe()?, Instant::now());
        let mut interactor =
            Command::new("./talker").arg("1").stdin(questions).stdout(replied).spawn()?;
        Command::new("./talker").stdin(replies).stdout(asked).status()?;
        interactor.wait()?;
        bare += started.elapsed();
    }
    let [ours, bare] = [ours, bare].map(|time| (time / rounds).as_secs_f64());
    println!(
        "100,000 questions: {ours:.2} s; over bare pipes: {bare:.2} s; ratio {:.2}",
        ours / bare
    );
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1));
    let has = |switch| words.iter().any(|word| word == switch);
    // `cargo bench -- --test` only wants to see that it runs.
    let duration = Duration::from_secs(if has("--bench") && !has("--test") { 5 } else { 1 });
    let filter = words.iter().find(|word| !word.starts_with('-')).map_or("", String::as_str);
    let wanted = Vec::from_iter(LANGUAGES.iter().filter(|each| each.source.contains(filter)));
    if wanted.is_empty() && !"edits questions".contains(filter) {
        return Ok(());
    }

    let built = release::build(["wizards".to_owned()])?;
    COMMAND.get_or_init(|| built.program("wizards").to_owned());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stress");
    fs::create_dir_all(&folder)?;
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/stress"))? {
        let file = file?;
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    env::set_current_dir(folder)?;
    build("rustc -O --edition=2021", "generator.rs")?;

    if "edits".contains(filter) {
        edits(duration.as_secs() as u32).unwrap_or_else(|error| println!("edits skipped: {error}"));
    }
    if "questions".contains(filter) && cfg!(unix) {
        questions(duration.as_secs() as u32)?;
    }
    println!("inputs a second  shell loop    one job  all cores  times the loop");
    for language in wanted {
        if let Err(error) = build(language.build, language.source) {
            println!("{:16} skipped: {error}", language.source);
            continue;
        }
        let plain = loop_rate(language, duration)?;
        let alone = stress_rate(language, duration, &["--jobs", "1"])?;
        let all = stress_rate(language, duration, &[])?;
        println!("{:16}{plain:11.1}{alone:11.0}{all:11.0}{:16.1}", language.source, all / plain);
    }
    Ok(())
}
