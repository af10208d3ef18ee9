//! The problems as the built command describes them, and ways to compare two answers.

#![allow(dead_code, unused_imports, reason = "each program uses a part of this")]

#[path = "../../src/kit/compare/mod.rs"]
mod compare;
#[path = "../../src/kit/dice.rs"]
pub mod dice;
#[path = "../../src/kit/text.rs"]
pub mod text;

pub use compare::Strictness;

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

pub const THE_SIX: [&str; 6] = ["grid_game", "cf168a", "cf168b", "cf168c", "cf168d", "cf168e"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The command, at the root of the checkout.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wizards"));
    command.current_dir(root());
    command
}

/// What the command prints, or else what it complains of.
pub fn ask(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, String> {
    let run = command().args(arguments).output().map_err(|error| error.to_string())?;
    let complaint = String::from_utf8_lossy(&run.stderr).into_owned();
    run.status.success().then_some(run.stdout).ok_or(complaint)
}

/// The names of the programs in `src/bin`, in order.
pub fn solvers() -> Vec<String> {
    let paths = fs::read_dir(root().join("src/bin")).unwrap().map(|entry| entry.unwrap().path());
    let is_a_program =
        |path: &PathBuf| path.extension() == Some("rs".as_ref()) || path.join("main.rs").is_file();
    let stem = |path: PathBuf| path.file_stem().unwrap().to_string_lossy().into_owned();
    let mut names = Vec::from_iter(paths.filter(is_a_program).map(stem));
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

pub struct Problem {
    pub name: String,
    pub has_an_editorial: bool,
    pub strictness: Strictness,
    pub ignores_case: bool,
    /// Whether it has a reference, a checker or an interactor.
    pub has_helpers: bool,
    pub is_interactive: bool,
    /// Whether it has a reference, and a way to make inputs.
    pub can_be_hunted: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub time_limit: Duration,
    /// Those that are worth timing: its own, or else the large ones of its format.
    pub shapes: Vec<String>,
    pub samples: Vec<Sample>,
    /// The files that look like an input or an answer, and have no partner.
    pub strays: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Sample {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Sample {
    /// Its input and its answer.
    pub fn texts(&self) -> [String; 2] {
        [&self.input, self.answer.as_ref().unwrap()].map(|path| fs::read_to_string(path).unwrap())
    }
}

impl Problem {
    pub fn named(name: &str) -> Self {
        Self::with_samples(name, &root().join("samples").join(name)).unwrap()
    }

    pub fn with_samples(name: &str, folder: &Path) -> Result<Self, String> {
        let facts =
            ask(&["--describe".as_ref(), name.as_ref(), "--tests".as_ref(), folder.as_os_str()])?;
        let mut problem = Self {
            name: name.to_owned(),
            has_an_editorial: false,
            strictness: Strictness::Tokens,
            ignores_case: false,
            has_helpers: false,
            is_interactive: false,
            can_be_hunted: false,
            input_file: None,
            output_file: None,
            time_limit: Duration::ZERO,
            shapes: Vec::new(),
            samples: Vec::new(),
            strays: Vec::new(),
        };
        for fact in String::from_utf8_lossy(&facts).lines() {
            problem.take_in(&Vec::from_iter(fact.split('\t')));
        }
        Ok(problem)
    }

    fn take_in(&mut self, fact: &[&str]) {
        match *fact {
            ["editorial"] => self.has_an_editorial = true,
            ["ignore-case"] => self.ignores_case = true,
            ["helpers"] => self.has_helpers = true,
            ["interactor"] => self.is_interactive = true,
            ["hunt"] => self.can_be_hunted = true,
            ["input-file", name] => self.input_file = Some(name.to_owned()),
            ["output-file", name] => self.output_file = Some(name.to_owned()),
            ["compare", "tokens"] => self.strictness = Strictness::Tokens,
            ["compare", "bytes"] => self.strictness = Strictness::Bytes,
            ["compare", error] => self.strictness = Strictness::Tolerance(error.parse().unwrap()),
            ["time-limit", time] => {
                self.time_limit = Duration::from_secs_f64(time.parse().unwrap())
            }
            ["shape", name] => self.shapes.push(name.to_owned()),
            ["test", input, ref answer @ ..] => self
                .samples
                .push(Sample { input: input.into(), answer: answer.first().map(PathBuf::from) }),
            ["stray", path] => self.strays.push(path.into()),
            _ => panic!("the command said {fact:?}"),
        }
    }

    /// The first of the statement's own samples.
    pub fn first_sample(&self) -> &Sample {
        let is_the_statement_s = |it: &&Sample| it.input.to_string_lossy().contains("statement-");
        self.samples.iter().find(is_the_statement_s).unwrap()
    }

    /// Gives `user` each input that is wanted, by the name of one of its own shapes, a size and a seed.
    pub fn for_each_input(&self, wanted: &[(&str, u32, u64)], mut user: impl FnMut(usize, String)) {
        let mut command = command();
        command.args(["--shapes", &self.name]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut requests, inputs) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let lines = wanted.iter().map(|(shape, size, seed)| format!("{shape} {size} {seed}\n"));
        let lines = String::from_iter(lines);
        thread::spawn(move || requests.write_all(lines.as_bytes()));
        let mut inputs = BufReader::with_capacity(1 << 16, inputs).split(0);
        for place in 0..wanted.len() {
            user(place, String::from_utf8(inputs.next().unwrap().unwrap()).unwrap());
        }
        assert!(child.wait().unwrap().success());
    }
}

pub fn first_difference(strictness: Strictness, got: &[u8], want: &[u8]) -> Option<String> {
    strictness.difference(got, want, false).map(|difference| difference.words)
}

/// Far stricter than the judge: the same bytes, or numbers that differ by less than two units
/// of the last decimal that both have.
pub fn difference(strictness: Strictness, got: &[u8], want: &[u8]) -> Option<String> {
    if !matches!(strictness, Strictness::Tolerance(_)) {
        return first_difference(Strictness::Bytes, got, want);
    }
    let [got, want] = [got, want].map(String::from_utf8_lossy);
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, places)| places.len());
    let close = |got: &str, want: &str| {
        let unit = 0.1_f64.powi(decimals(got).min(decimals(want)).max(6) as i32);
        let error = got.parse::<f64>().ok()? - want.trim().parse::<f64>().ok()?;
        Some(error.abs() < 2.0 * unit && !got.starts_with('-'))
    };
    let (got, want): (Vec<_>, Vec<_>) = (got.lines().collect(), want.lines().collect());
    (0..got.len().max(want.len())).find_map(|at| {
        let [got, want] = [&got, &want].map(|lines| lines.get(at).copied().unwrap_or(""));
        let difference = || format!("line {}: expected {want:?}, found {got:?}", at + 1);
        (close(got, want) != Some(true)).then(difference)
    })
}
