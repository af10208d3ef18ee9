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
use std::time::{Duration, Instant};
use worst_cases::problems::dice::{Dice, Size};
use worst_cases::problems::{first_difference, Problem};
use worst_cases::*;

const USAGE: &str = "usage: cargo bench --bench processes -- [FILTER] [--rounds N] [--chart]";
/// The length of the floor's bar, in characters.
const BAR_UNIT: f64 = 12.0;
/// And that of the time limit's.
const LIMIT_BAR: usize = 40;
/// A slow solver gets fewer rounds: once this has passed, an input gets no more.
const TIME_FOR_AN_INPUT: Duration = Duration::from_secs(3);
/// The places of the commands that take turns.
const FLOOR: usize = 0;
const SOLVER: usize = 1;
const PORTABLE: usize = 2;
const EDITORIAL: usize = 3;
/// The editorial takes longer than all the others together, so it runs in only one round of so many.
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
    /// One of the six is drawn against the floor, and an added problem against its time limit.
    fn print_heading(problem: &Problem) {
        let (third, legend) = match problem.has_an_editorial {
            true => ("editorial", "= is the floor, # the rest".to_owned()),
            false => {
                ("% of limit", format!("# is the time, . the rest of {:?}", problem.time_limit))
            }
        };
        println!(
            "{:27}{:>9}{third:>11}{:>10}{:>8}{:>8}  {legend}",
            "input", "floor us", "portable", "solver", "ms"
        );
    }

    fn print(&self, name: &str, limit: Duration) {
        let &Self { floor_microseconds: floor, portable, solver, .. } = self;
        let milliseconds = solver * floor / 1000.0;
        let (third, bar) = match self.editorial {
            Some(ratio) => {
                let cell = |at| if f64::from(at) < BAR_UNIT { '=' } else { '#' };
                (
                    ratio,
                    String::from_iter((0..(solver * BAR_UNIT).round().min(60.0) as u32).map(cell)),
                )
            }
            None => {
                let share = milliseconds / 1000.0 / limit.as_secs_f64();
                let used = "#".repeat((share.min(1.0) * LIMIT_BAR as f64).ceil() as usize);
                let excess = if share > 1.0 { " over the limit" } else { "" };
                (100.0 * share, format!("{used:.<LIMIT_BAR$}{excess}"))
            }
        };
        println!(
            "{name:27}{floor:9.0}{third:11.1}{portable:10.2}{solver:8.2}{milliseconds:8.2}  {bar}"
        );
    }
}

struct Bench {
    solvers: release::Built,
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
        let solvers = released_solvers();
        solvers.rustc(&source, &floor)?;
        // Writing to a disk would slow the floor, and flatter every ratio.
        let memory = Some(Path::new("/dev/shm")).filter(|path| path.is_dir());
        let output = memory.unwrap_or(folder).join(format!("wizards-{}.out", std::process::id()));
        Ok(Self { solvers, floor, input: folder.join("bench.in"), output, rounds })
    }

    fn microseconds(&self, command: &mut Command) -> Result<f64> {
        command.stdin(File::open(&self.input)?).stdout(File::create(&self.output)?);
        let started = Instant::now();
        match command.status()? {
            status if status.success() => Ok(started.elapsed().as_secs_f64() * 1e6),
            status => Err(format!("{command:?} failed: {status}").into()),
        }
    }

    fn measure(&self, problem: &Problem, shape: &str, text: &[u8]) -> Result<Row> {
        fs::write(&self.input, text)?;
        let solver = self.solvers.program(&problem.name);
        let mut commands = Vec::from([&self.floor, solver, solver].map(bare));
        commands[PORTABLE].env("WIZARDS_PORTABLE", "1");
        // A problem that names its files finds them where it runs.
        let folder = self.input.with_file_name("bench-files");
        fs::create_dir_all(&folder)?;
        problem.input_file.iter().try_for_each(|name| fs::write(folder.join(name), text))?;
        if problem.input_file.is_some() || problem.output_file.is_some() {
            commands.iter_mut().for_each(|command| _ = command.current_dir(&folder));
        }
        if problem.has_an_editorial {
            commands.push(bare(env!("CARGO_BIN_EXE_wizards").as_ref()));
            commands[EDITORIAL].args(["editorial", &problem.name]);
        }
        let output =
            problem.output_file.as_ref().map_or(self.output.clone(), |name| folder.join(name));
        let mut outputs = Vec::new();
        for command in &mut commands[SOLVER..] {
            self.microseconds(command)?;
            outputs.push(fs::read(&output)?);
        }
        let answer = outputs.pop().unwrap_or_default();
        let wrong = |output: &Vec<u8>| first_difference(problem.strictness, output, &answer);
        if let Some(difference) =
            outputs.iter().find_map(wrong).filter(|_| problem.has_an_editorial)
        {
            return Err(format!("{} is wrong on {shape}: {difference}", problem.name).into());
        }
        commands[FLOOR].arg(answer.len().to_string());
        self.race(&problem.name, &mut commands)
    }

    fn race(&self, name: &str, commands: &mut [Command]) -> Result<Row> {
        // A run is slower just after the long editorial, so the order changes at random.
        let (mut order, mut dice) = (Vec::from_iter(0..commands.len()), Dice::new(1, Size::FULL));
        let mut times = vec![Vec::new(); commands.len()];
        let (started, is_added) = (Instant::now(), commands.len() == EDITORIAL);
        let has_time =
            |&round: &usize| round == 0 || !is_added || started.elapsed() < TIME_FOR_AN_INPUT;
        for round in (0..self.rounds).take_while(has_time) {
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
            floor_microseconds: medians[FLOOR],
            solver: medians[SOLVER] / medians[FLOOR],
            portable: medians[PORTABLE] / medians[FLOOR],
            editorial: medians.get(EDITORIAL).map(|median| median / medians[FLOOR]),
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
    for problem in PROBLEMS.iter() {
        let named = |case: &WorstCase| format!("{}/{}", problem.name, case.name);
        let mut cases = worst_cases::of(problem);
        cases.retain(|case| is_wanted(&named(case)));
        if cases.is_empty() {
            continue;
        } else if problem.is_interactive {
            println!("{0} is interactive, so `wizards judge {0}` times it", problem.name);
            continue;
        } else if rows.is_empty() || !problem.has_an_editorial {
            Row::print_heading(problem);
        }
        for case in cases {
            let row = bench.measure(problem, &case.name, &(case.make)())?;
            row.print(&named(&case), problem.time_limit);
            rows.extend(problem.has_an_editorial.then_some(row));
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
    require_a_match();
    if let Err(error) = run() {
        fail(&error.to_string());
    }
}
