//! Times each solver as a whole process, taking turns with its portable routines, the
//! editorial's method and a floor, and prints each median as a multiple of the floor's.

mod chart;
#[path = "../worst_cases/mod.rs"]
mod worst_cases;

use std::env::{self, consts::EXE_SUFFIX};
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use worst_cases::dice::{Dice, Size};
use worst_cases::problems::{Problem, PROBLEMS};
use worst_cases::*;

const USAGE: &str = "usage: cargo bench --bench processes -- [FILTER] [--rounds N] [--chart]";
/// The length of the floor's bar, in characters.
const BAR_UNIT: f64 = 12.0;
/// The editorial's place among the commands. It takes longer than all the others together, so it
/// runs in only one round of so many.
const EDITORIAL: usize = 3;
const EDITORIAL_PERIOD: usize = 10;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One input's times. All but the floor's own are multiples of the floor.
struct Row {
    problem: String,
    floor_microseconds: f64,
    solver: f64,
    portable: f64,
    editorial: Option<f64>,
}

impl Row {
    fn print(&self, name: &str) {
        let &Self { floor_microseconds: floor, portable, solver, .. } = self;
        let editorial = self.editorial.map_or("-".to_owned(), |ratio| format!("{ratio:.1}"));
        let cell = |at| if f64::from(at) < BAR_UNIT { '=' } else { '#' };
        let bar: String = (0..(solver * BAR_UNIT).round().min(60.0) as u32).map(cell).collect();
        let milliseconds = solver * floor / 1000.0;
        let ratios = format!("{editorial:>11}{portable:10.2}{solver:8.2}");
        println!("{name:27}{floor:9.0}{ratios}{milliseconds:8.2}  {bar}");
    }
}

struct Bench {
    /// The folder of the solvers.
    release: PathBuf,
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
        release::rustc(&source, &floor, &[])?;
        // Writing to a disk would slow the floor, and flatter every ratio.
        let memory = Some(Path::new("/dev/shm")).filter(|path| path.is_dir());
        let output = memory.unwrap_or(folder).join(format!("wizards-{}.out", std::process::id()));
        Ok(Self {
            release: released_solvers(),
            floor,
            input: folder.join("bench.in"),
            output,
            rounds,
        })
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
        let mut commands = self.commands(problem.name, answer.len() as u64);
        commands.push(bare(env!("CARGO_BIN_EXE_wizards").as_ref()));
        commands[EDITORIAL].args(["editorial", problem.name]);
        for command in &mut commands[1..] {
            self.microseconds(command)?;
            if let Some(difference) =
                problem.strictness.difference(&fs::read(&self.output)?, &answer, false)
            {
                return Err(format!("{command:?} is wrong on {shape}: {}", difference.words).into());
            }
        }
        self.race(problem.name, &mut commands)
    }

    /// Times a problem that has no editorial.
    fn measure_newcomer(&self, name: &str, text: &[u8]) -> Result<Row> {
        fs::write(&self.input, text)?;
        self.microseconds(&mut bare(&self.solver(name)))?;
        self.race(name, &mut self.commands(name, fs::metadata(&self.output)?.len()))
    }

    fn solver(&self, name: &str) -> PathBuf {
        self.release.join(format!("{name}{EXE_SUFFIX}"))
    }

    /// The floor, the solver, and the solver on its portable routines.
    fn commands(&self, name: &str, answer_bytes: u64) -> Vec<Command> {
        let solver = self.solver(name);
        let [mut floor, solver, mut portable] = [&self.floor, &solver, &solver].map(|at| bare(at));
        floor.arg(answer_bytes.to_string());
        portable.env("WIZARDS_PORTABLE", "1");
        vec![floor, solver, portable]
    }

    fn race(&self, name: &str, commands: &mut [Command]) -> Result<Row> {
        // A run is slower just after the long editorial, so the order changes at random.
        let (mut order, mut dice) = (Vec::from_iter(0..commands.len()), Dice::new(1, Size::FULL));
        let mut times = vec![Vec::new(); commands.len()];
        for round in 0..self.rounds {
            dice.shuffle(&mut order);
            let is_due = |turn: usize| turn != EDITORIAL || round % EDITORIAL_PERIOD == 0;
            for &turn in order.iter().filter(|&&turn| is_due(turn)) {
                times[turn].push(self.microseconds(&mut commands[turn])?);
            }
        }
        let median = |times: &mut Vec<f64>| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        };
        let medians = Vec::from_iter(times.iter_mut().map(median));
        Ok(Row {
            problem: name.to_owned(),
            floor_microseconds: medians[0],
            solver: medians[1] / medians[0],
            portable: medians[2] / medians[0],
            editorial: medians.get(EDITORIAL).map(|median| median / medians[0]),
        })
    }
}

/// Cargo's library path would slow every start alike, and flatter every ratio.
fn bare(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    command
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
    let (mut rounds, mut redraw) = (if is_timed { 101 } else { 1 }, false);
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
            _ => {}
        }
    }
    if redraw && filter().is_some() {
        return Err("the chart needs every input, so it takes no filter".into());
    }

    let (bench, mut rows) = (Bench::new(rounds)?, Vec::new());
    println!(
        "{:27}{:>9}{:>11}{:>10}{:>8}{:>8}  = is the floor, # the rest",
        "input", "floor us", "editorial", "portable", "solver", "ms"
    );
    for problem in PROBLEMS {
        for (shape, make) in worst_cases::of(problem) {
            let name = format!("{}/{shape}", problem.name);
            if is_wanted(&name) {
                let row = bench.measure(problem, &shape, &make())?;
                row.print(&name);
                rows.push(row);
            }
        }
    }
    for Newcomer { problem, name, make } in newcomers().iter().filter(|it| is_wanted(&it.name)) {
        bench.measure_newcomer(problem, &make())?.print(name);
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
    require_a_match();
    if let Err(error) = run() {
        fail(&error.to_string());
    }
}
