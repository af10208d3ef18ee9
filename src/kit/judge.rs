//! `wizards judge`: runs an attempt on a list of tests, with a verdict for each.

use crate::arguments::Arguments;
use crate::attempt::{Attempt, Choice};
use crate::failure::{Failure, Outcome};
use crate::inputs::DEFAULT_SEED;
use crate::problems::{dice::Size, Problem, Sample, Shape};
use crate::terminal::{coloured, counted, say, Progress};
use crate::verdict::{Trial, Verdict};
use std::fs;
use std::path::{Path, PathBuf};

enum Test {
    Sample(&'static Sample),
    Shape(&'static Shape),
    File(PathBuf),
}

impl Test {
    fn name(&self) -> String {
        match self {
            Self::Sample(sample) => format!("sample {}", sample.name),
            Self::Shape(shape) => format!("shape {}", shape.name),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The input and the right answer, or why they cannot be had.
    fn load(&self, problem: &Problem) -> Result<(Vec<u8>, Vec<u8>), String> {
        match self {
            Self::Sample(sample) => Ok((sample.input.into(), sample.answer.into())),
            Self::Shape(shape) => {
                let case = shape.generate(DEFAULT_SEED, Size::FULL);
                Ok(((problem.write)(&case).into(), (problem.answer)(&case)))
            }
            Self::File(path) => {
                let read = |path: &Path| {
                    fs::read(path).map_err(|e| format!("cannot read {}: {e}", path.display()))
                };
                let input = read(path)?;
                let mut answers = ["out", "ans"].map(|end| path.with_extension(end)).into_iter();
                let answer = match answers.find(|path| path.exists()) {
                    Some(path) => decoded(read(&path)?),
                    None => problem.editorial(&input[..]).map_err(|error| {
                        format!("it has no answer, and the editorial's method refuses it: {error}")
                    })?,
                };
                Ok((input, answer))
            }
        }
    }
}

/// An answer that an editor or PowerShell saved with a byte-order mark, as UTF-8 without one.
fn decoded(answer: Vec<u8>) -> Vec<u8> {
    if !matches!(answer[..], [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return answer;
    }
    let mut input = wizards::Input::new(&answer[..]);
    let lines = std::iter::from_fn(|| input.line().ok()?);
    lines.flat_map(|line| line.into_iter().chain([b'\n'])).collect()
}

pub fn run(mut arguments: Arguments) -> Outcome {
    let problem = arguments.problem()?;
    let choice = Choice::take(&mut arguments)?;
    arguments.finish()?;
    let time_limit = arguments.seconds("--time-limit")?;
    let tests = match arguments.path("--tests") {
        Some(folder) => tests_in(&folder)?,
        None => {
            let samples = problem.samples.iter().map(Test::Sample);
            samples.chain(problem.shapes.iter().map(Test::Shape)).collect()
        }
    };
    let attempt = Attempt::build(problem, &choice, time_limit)?;

    let width = tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0);
    let mut passed = 0;
    for test in &tests {
        let name = test.name();
        let progress = Progress::of(&format!("running {name}"));
        let trial = test
            .load(problem)
            .map(|(input, answer)| Trial::new(problem, &attempt, &input, &answer));
        drop(progress);
        match trial {
            Ok(trial) => {
                let trial = trial?;
                passed += usize::from(trial.verdict == Verdict::Accepted);
                report(&format!("{name:width$}"), &trial)?;
            }
            Err(reason) => say(&format!("{} {name}\n      {reason}", coloured("??? ", false)))?,
        }
    }
    say(&format!("passed {passed} of {}", counted(tests.len(), "test")))?;
    (passed == tests.len()).then_some(()).ok_or(Failure::Found)
}

fn tests_in(folder: &Path) -> Outcome<Vec<Test>> {
    let mut inputs = Vec::new();
    for entry in fs::read_dir(folder).map_err(Failure::cannot("read", folder))? {
        let path = entry?.path();
        if path.extension().is_some_and(|end| end == "in") && !path.is_dir() {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(Failure::Usage(format!(
            "no tests found: {} has no .in file",
            folder.display()
        )));
    }
    // Numbers sort by value, so that 2.in comes before 10.in.
    inputs.sort_by_cached_key(|path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_owned(), name[stem.len()..].parse::<u64>().ok(), path.clone())
    });
    Ok(inputs.into_iter().map(Test::File).collect())
}

fn report(name: &str, trial: &Trial) -> Outcome {
    let code = coloured(&format!("{:4}", trial.verdict.code()), trial.verdict == Verdict::Accepted);
    let milliseconds = trial.run.usage.time.as_secs_f64() * 1e3;
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20));
    let memory = trial.run.usage.peak_bytes.map_or("-".to_owned(), megabytes);
    say(&format!("{code} {name} {milliseconds:6.0} ms {memory:>9}"))?;
    trial.details.iter().try_for_each(|line| say(&format!("      {line}")))
}
