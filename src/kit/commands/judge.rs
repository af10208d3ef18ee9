//! `wizards judge`.

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{coloured, say, Progress};
use crate::cli::{quoted, Arguments, Failure, Outcome};
use crate::judging::answers::{Answer, Answers};
use crate::judging::folder::{self, TestFiles};
use crate::judging::verdict::{LineEnds, Trial, Verdict};
use crate::task::{Sample, Shape, Task, DEFAULT_SEED};
use crate::text::{counted, decoded};
use std::fs;
use std::path::Path;
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand {
    name: "judge",
    options: "--tests --reference --checker --rule --tolerance --ignore-case --time-limit --memory-limit --crlf",
    help: HELP,
    run,
};

const HELP: &str = concat!(
    "\
Usage: wizards judge [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples and then the shapes, with its time, processor time and memory,
and a verdict for each: AC, WA, TLE, MLE, RE, OLE for over 64 MB of output, or RAN where
there is no answer to check it against.

  --tests DIR        run only the tests in DIR and its subfolders, such as 1.in with 1.out,
                     01 with 01.a, or in1.txt with out1.txt. PROBLEM may then be left out
",
    shared_help!(),
    "
Examples:
  wizards judge 168C mine.cpp
  wizards judge --tests tests Main.java"
);

/// How long a reference may take for one test.
const PATIENCE: Duration = Duration::from_secs(5);
/// How many seeds of a shape are tried for an input that the reference takes.
const SEEDS: u64 = 8;

enum Test<'a> {
    Sample(&'a Sample),
    Shape(Shape),
    Files(TestFiles),
}

/// A test's input and answer, and the last words of the command that gives that input.
type Loaded = (Vec<u8>, Answer, String);

impl Test<'_> {
    fn name(&self) -> String {
        match self {
            Self::Sample(sample) => format!("sample {}", sample.name),
            Self::Shape(shape) => format!("shape {}", shape.name()),
            Self::Files(files) => files.name.clone(),
        }
    }

    /// `None` if the rules from the command line leave it out.
    fn load(&self, task: &Task, answers: &mut Answers) -> Outcome<Option<Loaded>> {
        match self {
            Self::Sample(Sample { name, input, answer }) => {
                let is_ambiguous = task.shapes.iter().any(|shape| shape.name() == name);
                let name = if is_ambiguous { format!("sample/{name}") } else { name.clone() };
                Ok(Some((
                    input.clone(),
                    answer.clone().map_or(Answer::Unknown, Answer::Known),
                    quoted(name),
                )))
            }
            Self::Shape(shape) => {
                let mut loaded = None;
                for seed in DEFAULT_SEED..DEFAULT_SEED + SEEDS {
                    let Some(input) = task.generate(*shape, seed)? else { break };
                    let option = if seed == DEFAULT_SEED {
                        String::new()
                    } else {
                        format!(" --seed {seed}")
                    };
                    let answer = answers.of(&input, true)?;
                    let is_refused = matches!(answer, Answer::Refused);
                    loaded = Some((input, answer, shape.name().to_owned() + &option));
                    if !is_refused {
                        break;
                    }
                }
                Ok(loaded)
            }
            Self::Files(TestFiles { input: path, answer, .. }) => {
                let read = |path: &Path| {
                    fs::read(path)
                        .map(decoded)
                        .map_err(|error| format!("cannot read {}: {error}", path.display()))
                };
                let (input, answer) = match (read(path), answer.as_deref().map(read).transpose()) {
                    (Ok(input), _)
                        if task.rules.as_ref().is_some_and(|rules| rules.rule_out(&input)) =>
                    {
                        return Ok(None)
                    }
                    (Ok(input), Ok(Some(answer))) => (input, Answer::Known(answer)),
                    (Ok(input), Ok(None)) => {
                        let answer = answers.of(&input, false)?;
                        (input, answer)
                    }
                    (Err(why), _) | (_, Err(why)) => (Vec::new(), Answer::Illegal(why)),
                };
                Ok(Some((input, answer, quoted(path))))
            }
        }
    }
}

#[derive(Default)]
struct Tally {
    passed: usize,
    unchecked: usize,
    failed: usize,
    slowest: Option<(Duration, String)>,
}

fn run(mut arguments: Arguments) -> Outcome {
    let setting = Setting::take(&mut arguments)?;
    let task = &setting.task;
    let tests = match arguments.path("--tests") {
        Some(folder) => tests_in(&folder)?,
        None => {
            task.rules()?.must_be_possible()?;
            task.samples
                .iter()
                .map(Test::Sample)
                .chain(task.shapes.iter().copied().map(Test::Shape))
                .collect()
        }
    };
    let (judge, mut answers) = setting.build(PATIENCE)?;
    let crlf = if judge.line_ends == LineEnds::Crlf { " --crlf" } else { "" };
    let options = arguments.typed(|option| option == "--rule") + crlf;

    let (width, mut tally) =
        (tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0), Tally::default());
    for test in &tests {
        let (name, progress) = (test.name(), Progress::of(&format!("running {}", test.name())));
        let Some((input, answer, words)) = test.load(task, &mut answers)? else { continue };
        let trial = match &answer {
            Answer::Known(answer) => Some(judge.trial(&input, Some(answer))?),
            Answer::Unknown => Some(judge.trial(&input, None)?),
            Answer::Refused | Answer::Illegal(_) => None,
        };
        drop(progress);
        match (trial, answer) {
            (Some(mut trial), _) => {
                if trial.verdict.is_failure() {
                    trial.details.push(match test {
                        Test::Files(_) => format!(
                            "input: {words}{}",
                            if crlf.is_empty() { "" } else { ", with CRLF" }
                        ),
                        _ => format!(
                            "input: wizards generate {} {words}{options}",
                            task.name.clone().unwrap_or_default()
                        ),
                    });
                }
                report(&format!("{name:width$}"), &trial)?;
                tally.add(name, &trial);
            }
            (None, Answer::Illegal(why)) => {
                tally.failed += 1;
                say(&format!("{} {name}\n      {why}", coloured("??? ", false)))?
            }
            (None, _) => say(&format!("skip {name}: the reference refuses it"))?,
        }
    }
    tally.finish(&answers)
}

fn tests_in(folder: &Path) -> Outcome<Vec<Test<'static>>> {
    let tests = folder::tests_in(folder).map_err(Failure::cannot("read", folder))?;
    if tests.is_empty() {
        return Err(Failure::Usage(format!(
            "no tests found: {} has no file such as 1.in, 01 or in1.txt",
            folder.display()
        )));
    }
    Ok(tests.into_iter().map(Test::Files).collect())
}

fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

fn report(name: &str, trial: &Trial) -> Outcome {
    let code = coloured(&format!("{:4}", trial.verdict.code()), !trial.verdict.is_failure());
    let usage = trial.run.as_ref().map(|run| &run.usage);
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20));
    let figures = [
        usage.map(|usage| milliseconds(usage.time)),
        usage.and_then(|usage| usage.processor_time).map(|time| milliseconds(time) + " cpu"),
        usage.and_then(|usage| usage.peak_bytes).map(megabytes),
    ];
    let [time, processor, memory] = figures.map(|figure| figure.unwrap_or("-".to_owned()));
    say(&format!("{code} {name} {time:>9} {processor:>12} {memory:>9}"))?;
    trial.details.iter().try_for_each(|line| say(&format!("      {line}")))
}

impl Tally {
    fn add(&mut self, name: String, trial: &Trial) {
        match trial.verdict {
            Verdict::Accepted => self.passed += 1,
            Verdict::Unchecked => self.unchecked += 1,
            _ => self.failed += 1,
        }
        self.slowest =
            self.slowest.take().max(trial.run.as_ref().map(|run| (run.usage.time, name)));
    }

    fn finish(self, answers: &Answers) -> Outcome {
        let total = self.passed + self.unchecked + self.failed;
        answers.refusals()?.map_or(Ok(()), |refusals| say(&refusals))?;
        if total == 0 {
            return Err(Failure::Usage("no tests found: the rules leave none".to_owned()));
        } else if let Some((time, name)) = self.slowest {
            say(&format!("slowest: {name}, {}", milliseconds(time)))?;
        }
        let unchecked = match self.unchecked {
            0 => String::new(),
            count => format!("; the answers to {count} more went unchecked, as {}", answers.lack()),
        };
        say(&format!(
            "passed {} of {}{unchecked}",
            self.passed,
            counted(total - self.unchecked, "test")
        ))?;
        (self.failed == 0).then_some(()).ok_or(Failure::Found)
    }
}
