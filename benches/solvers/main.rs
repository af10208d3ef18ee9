//! Each solver beside the editorial's method, from bytes in memory to bytes thrown away,
//! and the library beside std.

mod editorials;
mod library;
#[path = "../worst_cases/mod.rs"]
mod worst_cases;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use std::cell::LazyCell;
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use worst_cases::problems::{root, Problem};
use worst_cases::*;

/// Builds `repeat.rs` around a solver, as `--release` would.
fn repeater(name: &str) -> PathBuf {
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("repeat_{name}.rs"));
    let solver = root().join(format!("src/bin/{name}.rs"));
    let module = format!("#[allow(dead_code)]\n#[path = {solver:?}]\nmod solver;");
    fs::write(&source, format!("{}\n{module}", include_str!("repeat.rs"))).unwrap();
    let program = source.with_extension(EXE_EXTENSION);
    released_solvers().rustc(&source, &program).unwrap_or_else(|error| fail(&error));
    program
}

/// The time that a `repeater` takes to solve an input so many times.
fn time_of(repeater: &Path, input: &Path, rounds: u64) -> Duration {
    let run = Command::new(repeater).arg(input).arg(rounds.to_string()).output().unwrap();
    assert!(run.status.success(), "{run:?}");
    Duration::from_nanos(String::from_utf8_lossy(&run.stdout).parse().unwrap())
}

fn compare(criterion: &mut Criterion, problem: &Problem) {
    let (name, input) = (&*problem.name, Path::new(env!("CARGO_TARGET_TMPDIR")).join("solvers.in"));
    let repeater = LazyCell::new(|| repeater(name));
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for WorstCase { name: shape, make } in worst_cases::of(problem) {
        // A shape that the filter leaves out is never made.
        let text = LazyCell::new(make);
        let wants = |side: &str| {
            is_wanted(&format!("{name}/{shape}")) || is_wanted(&format!("{name}/{side}/{shape}"))
        };
        if wants("solver") {
            fs::write(&input, &*text).unwrap();
            let repeater = &*repeater;
            group.bench_function(BenchmarkId::new("solver", &shape), |bencher| {
                bencher.iter_custom(|rounds| time_of(repeater, &input, rounds))
            });
        }
        if wants("editorial") {
            group.bench_function(BenchmarkId::new("editorial", &shape), |bencher| {
                let (text, editorial) = (std::str::from_utf8(&text).unwrap(), editorials::of(name));
                bencher.iter(|| editorial(text))
            });
        }
    }
}

fn main() {
    require_a_match();
    // `is_wanted` does the filtering, as Criterion's own minds the case.
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args()
        .with_filter("");
    let with_editorials = PROBLEMS.iter().filter(|problem| problem.has_an_editorial);
    with_editorials.for_each(|problem| compare(&mut criterion, problem));
    library::compare_all(&mut criterion);
    criterion.final_summary();
}
