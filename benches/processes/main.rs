//! Times each solver as a whole process, taking turns with its portable routines, the
//! editorial's method and a floor, and prints each median as a multiple of the floor's.

#![allow(clippy::incompatible_msrv, reason = "benchmarks do not go to a judge")]

mod chart;
#[path = "../worst_cases/mod.rs"]
mod worst_cases;

use std::env::{self, consts::EXE_SUFFIX};
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use worst_cases::problems::dice::{Dice, Size};
use worst_cases::problems::{Problem, PROBLEMS};

const USAGE: &str = "usage: cargo bench --bench processes -- [FILTER] [--rounds N] [--chart]";
/// The length of the floor's bar, in characters.
const BAR_UNIT: f64 = 12.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One input's times. All but the floor's own are multiples of the floor.
struct Row {
    problem: &'static str,
    floor_microseconds: f64,
    solver: f64,
    portable: f64,
    editorial: f64,
}

struct Bench {
    floor: PathBuf,
    input: PathBuf,
    output: PathBuf,
    rounds: usize,
}

impl Bench {
    fn new(rounds: usize) -> Result<Self> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let floor = folder.join(format!("floor{EXE_SUFFIX}"));
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/processes/floor.rs");
        let options = ["--edition=2021", "-O", "-Clto", "-Cpanic=abort", "-Cstrip=symbols", "-o"];
        if !Command::new("rustc").arg(source).args(options).arg(&floor).status()?.success() {
            return Err("cannot build the floor".into());
        }
        // Writing to a disk would slow the floor, and flatter every ratio.
        let memory = Some(Path::new("/dev/shm")).filter(|path| path.is_dir());
        let output = memory.unwrap_or(folder).join(format!("wizards-{}.out", std::process::id()));
        Ok(Self { floor, input: folder.join("bench.in"), output, rounds })
    }

    fn microseconds(&self, command: &mut Command) -> Result<f64> {
        command.stdin(File::open(&self.input)?).stdout(File::create(&self.output)?);
        let started = Instant::now();
        match command.status()? {
            status if status.success() => Ok(started.elapsed().as_secs_f64() * 1e6),
            status => Err(format!("{command:?} failed: {status}").into()),
        }
    }

    fn measure(&self, problem: &'static Problem, shape: &str, text: &[u8]) -> Result<Row> {
        fs::write(&self.input, text)?;
        let answer = problem.editorial(text)?;
        let wizards = Path::new(env!("CARGO_BIN_EXE_wizards"));
        let solver = wizards.with_file_name(format!("{}{EXE_SUFFIX}", problem.name));
        let mut commands = [&self.floor, &solver, &solver, wizards].map(Command::new);
        // Cargo's library path would slow every start alike, and flatter every ratio.
        commands.iter_mut().for_each(|command| _ = command.env_clear());
        commands[0].arg(answer.len().to_string());
        commands[2].env("WIZARDS_PORTABLE", "1");
        commands[3].args(["editorial", problem.name]);
        for command in &mut commands[1..] {
            self.microseconds(command)?;
            if let Some(difference) =
                problem.comparison.first_difference(&fs::read(&self.output)?, &answer)
            {
                return Err(format!("{command:?} is wrong on {shape}: {difference}").into());
            }
        }

        // A run is slower just after the long editorial, so the order changes at random.
        let (mut order, mut dice) = ([0, 1, 2, 3], Dice::new(1, Size::FULL));
        let mut times = [const { Vec::new() }; 4];
        for _ in 0..self.rounds {
            dice.shuffle(&mut order);
            for turn in order {
                times[turn].push(self.microseconds(&mut commands[turn])?);
            }
        }
        let medians =
            times.map(|mut times| *times.select_nth_unstable_by(self.rounds / 2, f64::total_cmp).1);
        let [_, solver, portable, editorial] = medians.map(|median| median / medians[0]);
        Ok(Row {
            problem: problem.name,
            floor_microseconds: medians[0],
            solver,
            portable,
            editorial,
        })
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.output);
    }
}

fn run() -> Result<()> {
    // `cargo test` and `cargo bench -- --test` only want to see that it runs.
    let is_timed =
        env::args().any(|word| word == "--bench") && env::args().all(|word| word != "--test");
    let (mut filter, mut rounds, mut redraw) =
        (String::new(), if is_timed { 101 } else { 1 }, false);
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "--bench" | "--test" => {}
            "--chart" => redraw = true,
            "--rounds" => {
                rounds =
                    words.next().and_then(|n| n.parse().ok()).filter(|&n| n > 0).ok_or(USAGE)?
            }
            _ if word.starts_with('-') => return Err(USAGE.into()),
            _ => filter = word,
        }
    }
    if redraw && !filter.is_empty() {
        return Err("the chart needs every input, so it takes no filter".into());
    }

    let (bench, mut rows) = (Bench::new(rounds)?, Vec::new());
    println!(
        "{:27}{:>9}{:>11}{:>10}{:>8}  = is the floor, # the rest",
        "input", "floor us", "editorial", "portable", "solver"
    );
    for problem in PROBLEMS {
        for (shape, make) in worst_cases::of(problem) {
            let name = format!("{}/{shape}", problem.name);
            if name.contains(&filter) {
                let row = bench.measure(problem, &shape, &make())?;
                let Row { floor_microseconds, editorial, portable, solver, .. } = row;
                let cell = |at| if f64::from(at) < BAR_UNIT { '=' } else { '#' };
                let bar: String =
                    (0..(solver * BAR_UNIT).round().min(60.0) as u32).map(cell).collect();
                println!("{name:27}{floor_microseconds:9.0}{editorial:11.1}{portable:10.2}{solver:8.2}  {bar}");
                rows.push(row);
            }
        }
    }
    if redraw {
        fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/chart.svg"),
            chart::draw(&rows),
        )?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
