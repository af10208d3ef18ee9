//! Each solver beside the editorial's method, from bytes in memory to bytes thrown away,
//! and the library beside std.

mod library;
#[path = "../worst_cases/mod.rs"]
mod worst_cases;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use std::cell::LazyCell;
use std::io;
use std::time::Duration;
use wizards::{Input, Output, Result};
use worst_cases::{problems::PROBLEMS, *};

#[expect(dead_code)]
#[path = "../../src/bin/cf168a.rs"]
mod cf168a;
#[expect(dead_code)]
#[path = "../../src/bin/cf168b.rs"]
mod cf168b;
#[expect(dead_code)]
#[path = "../../src/bin/cf168c.rs"]
mod cf168c;
#[expect(dead_code)]
#[path = "../../src/bin/cf168d.rs"]
mod cf168d;
#[expect(dead_code)]
#[path = "../../src/bin/cf168e.rs"]
mod cf168e;
#[expect(dead_code)]
#[path = "../../src/bin/grid_game.rs"]
mod grid_game;

fn compare(
    criterion: &mut Criterion,
    name: &str,
    solve: fn(&mut Input, &mut Output) -> Result<()>,
) {
    let problem = PROBLEMS.iter().find(|problem| problem.name == name).expect("a known problem");
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (shape, make) in worst_cases::of(problem) {
        // A shape that the filter leaves out is never made.
        let text = LazyCell::new(make);
        let wants = |side: &str| {
            is_wanted(&format!("{name}/{shape}")) || is_wanted(&format!("{name}/{side}/{shape}"))
        };
        if wants("solver") {
            group.bench_function(BenchmarkId::new("solver", &shape), |bencher| {
                let text = &text[..];
                bencher.iter(|| solve(&mut Input::new(text), &mut Output::new(io::sink())).unwrap())
            });
        }
        if wants("editorial") {
            group.bench_function(BenchmarkId::new("editorial", &shape), |bencher| {
                let text = &text[..];
                bencher.iter(|| (problem.answer)(text))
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
    compare(&mut criterion, "grid_game", grid_game::solve);
    compare(&mut criterion, "cf168a", cf168a::solve);
    compare(&mut criterion, "cf168b", cf168b::solve);
    compare(&mut criterion, "cf168c", cf168c::solve);
    compare(&mut criterion, "cf168d", cf168d::solve);
    compare(&mut criterion, "cf168e", cf168e::solve);
    library::compare_all(&mut criterion);
    criterion.final_summary();
}
