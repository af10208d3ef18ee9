//! What the test files share: ways to run a solver, and the checks that every solver gets.

#![allow(dead_code, clippy::incompatible_msrv, reason = "each test file uses a part of this")]

mod kit;
pub use kit::*;

use dice::{Dice, Size};
use judging::compare::Comparison;
use problems::Problem;
use proptest::test_runner::{Config, RngSeed};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use text::with_lf;
use wizards::{simd::Simd, Input, Output};

pub type Solve = fn(&mut Input, &mut Output) -> wizards::Result<()>;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(168), failure_persistence: None, ..Config::default() }
}

/// Says that a check cannot be made here. It goes straight to stderr, so a passing test shows it.
pub fn skipped(what: &str) {
    let _ = writeln!(io::stderr(), "SKIPPED: {what}");
}

/// The portable routines, and the AVX2 ones where they can run.
pub fn both_routines() -> Vec<Simd> {
    static SAID: std::sync::Once = std::sync::Once::new();
    if Simd::best() != Simd::PORTABLE {
        return vec![Simd::PORTABLE, Simd::best()];
    }
    SAID.call_once(|| skipped("the AVX2 routines, which are missing or turned off"));
    vec![Simd::PORTABLE]
}

/// Runs this file's tests that match `filter` again, in a process that may not use AVX2.
pub fn rerun_without_avx2(filter: &str) {
    let mut this_file = Command::new(std::env::current_exe().unwrap());
    let report = this_file.arg(filter).env("WIZARDS_PORTABLE", "1").output().unwrap();
    let report = text(&report.stdout);
    assert!(report.contains("test result: ok.") && !report.contains(" 0 passed"), "{report}");
    if both_routines().len() == 1 {
        skipped(&format!("the tests named {filter} with AVX2"));
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every sequence of `length` entries from `choices`.
pub fn sequences<T: Copy>(choices: &[T], length: u32) -> impl Iterator<Item = Vec<T>> + '_ {
    let base = choices.len();
    (0..base.pow(length))
        .map(move |code| (0..length).map(|place| choices[code / base.pow(place) % base]).collect())
}

/// Gives at most `size` bytes to each read, as a pipe may.
pub struct Trickle<'a> {
    pub text: &'a [u8],
    pub size: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let size = self.size.min(room.len());
        self.text.read(&mut room[..size])
    }
}

/// Stands for a person who has stopped typing: to read from it would be to wait.
pub struct Silence;

impl Read for Silence {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read more input than was needed")
    }
}

/// `text` in two reads, for each place where it can be cut.
pub fn cuts(text: &[u8]) -> impl Iterator<Item = impl Read + '_> {
    (0..=text.len()).map(|at| text[..at].chain(&text[at..]))
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

/// What `write` wrote, and what it returned.
pub fn written<T>(write: impl FnOnce(&mut Output) -> T) -> (Vec<u8>, T) {
    let mut bytes = Vec::new();
    let result = write(&mut Output::new(&mut bytes));
    (bytes, result)
}

/// A solver's output, with LF line ends, and its error if it had one.
pub fn outcome(solve: Solve, source: impl Read) -> (Vec<u8>, Option<String>) {
    let (bytes, result) = written(|output| solve(&mut Input::new(source), output));
    (with_lf(&bytes), result.err().map(|error| error.to_string()))
}

#[track_caller]
pub fn answer(solve: Solve, input: &str) -> String {
    let (bytes, error) = outcome(solve, input.as_bytes());
    assert_eq!(error, None, "on {input:.200?}");
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
pub fn refusal(solve: Solve, input: &str) -> String {
    outcome(solve, input.as_bytes()).1.expect("the input should be refused")
}

pub fn editorial(problem: &Problem, input: &str) -> String {
    let tidy = if problem.comparison == Comparison::Bytes {
        problem.tidy(input.as_bytes()).unwrap().text
    } else {
        input.into()
    };
    String::from_utf8((problem.answer)(&tidy)).unwrap()
}

/// One of the package's programs, by name.
pub fn program(name: &str) -> PathBuf {
    let name = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Path::new(env!("CARGO_BIN_EXE_wizards")).with_file_name(name)
}

pub fn piped(command: &mut Command, input: &[u8]) -> process::Output {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A program may end without reading everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&with_lf(bytes)).into_owned()
}

pub fn first_difference(comparison: Comparison, got: &[u8], want: &[u8]) -> Option<String> {
    comparison.difference(got, want, false).map(|difference| difference.words)
}

/// Far stricter than the judge: the same bytes, or numbers that differ by less than two units
/// of the last decimal that both have.
pub fn difference(problem: &Problem, got: &[u8], want: &[u8]) -> Option<String> {
    if !matches!(problem.comparison, Comparison::Tolerance(_)) {
        return first_difference(Comparison::Bytes, got, want);
    }
    let (got, want) = (text(got), text(want));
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

/// The editorial's method checks the solver on every shape at every size, with LF and CRLF.
/// The real binary runs the largest, on the portable routines.
pub fn check_against_editorial(problem: &Problem, solve: Solve) {
    for shape in problem.shapes {
        for (size, seed) in
            (1..=Size::FULL.0).flat_map(|s| (0..1 + 24 / s / s).map(move |r| (s, r)))
        {
            let input = shape.generate(seed.into(), Size(size));
            let want = (problem.answer)(input.as_bytes());
            let check = |got: &[u8], how: &str| {
                let place = format!("{} at size {size}, seed {seed}, {how}", shape.name);
                assert_eq!(difference(problem, got, &want), None, "{place}");
            };
            check(answer(solve, &input).as_bytes(), "LF");
            check(answer(solve, &input.replace('\n', "\r\n")).as_bytes(), "CRLF");
            if size % 8 == 0 {
                let mut portable = Command::new(program(problem.name));
                check(
                    &piped(portable.env("WIZARDS_PORTABLE", "1"), input.as_bytes()).stdout,
                    "portable",
                );
            }
        }
    }
}

/// Damaged input never causes a panic. It gives whole lines, at most a one-line error, and the
/// same result however it is cut into reads.
pub fn check_on_damaged_input(problem: &Problem, solve: Solve) {
    let mut dice = Dice::new(168, Size::FULL);
    for round in 0..1500 {
        let shape = &problem.shapes[round % problem.shapes.len()];
        let mut input = shape.generate(dice.bits(), Size(dice.uniform(1..=8) as u32)).into_bytes();
        for _ in 0..=dice.index(3) {
            let at = dice.index(input.len() + 1);
            let any = [dice.bits() as u8];
            let pieces: [&[u8]; 12] = [
                b"",
                b" ",
                b"\r",
                b"\n",
                b"\t",
                b"-",
                b"0",
                b"\xC2\xA0",
                b"\xFF\xFE",
                b"a",
                &[b'9'; 19],
                &any,
            ];
            let end =
                if dice.one_in(8) { input.len() } else { input.len().min(at + dice.index(2)) };
            input.splice(at..end, dice.pick(&pieces).iter().copied());
        }
        let (output, error) = outcome(solve, &input[..]);
        let shown = input.escape_ascii();
        assert!(output.is_empty() || output.ends_with(b"\n"), "{shown}");
        assert!(
            error.iter().all(|e| e.starts_with("line ") && !e.contains(['\n', '\r'])),
            "{shown}"
        );
        let trickle = Trickle { text: &input, size: dice.pick(&[1, 2, 7, 64, 100]) };
        assert_eq!(outcome(solve, trickle), (output, error), "{shown}");
    }
}
