//! `wizards judge`.

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{coloured, say, say_any, Progress};
use crate::cli::{quoted, Arguments, Failure, Outcome};
use crate::judging::answers::{Answer, Answers};
use crate::judging::folder::{self, TestFiles};
use crate::judging::verdict::{LineEnds, Trial, Verdict};
use crate::rules::DEFAULT_SEED;
use crate::task::{Sample, Shape, Task};
use crate::text::{counted, decoded};
use std::fs;
use std::path::Path;
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "judge", help: HELP, run };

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

struct Loaded {
    input: Vec<u8>,
    answer: Answer,
    /// The last words of the command that gives this input.
    words: String,
}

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
            Self::Sample(sample) => Ok(Some(load_sample(sample, task))),
            Self::Shape(shape) => load_shape(*shape, task, answers),
            Self::Files(files) => load_files(files, task, answers),
        }
    }
}

fn load_sample(Sample { name, input, answer }: &Sample, task: &Task) -> Loaded {
    let is_ambiguous = task.shapes.iter().any(|shape| shape.name() == name);
    let words = quoted(if is_ambiguous { format!("sample/{name}") } else { name.clone() });
    Loaded { input: input.clone(), answer: Answer::Known(answer.clone()), words }
}

fn load_shape(shape: Shape, task: &Task, answers: &mut Answers) -> Outcome<Option<Loaded>> {
    let mut loaded = None;
    for seed in DEFAULT_SEED..DEFAULT_SEED + SEEDS {
        let Some(input) = task.generate(shape, seed)? else { break };
        let words = match seed {
            DEFAULT_SEED => shape.name().to_owned(),
            _ => format!("{} --seed {seed}", shape.name()),
        };
        let answer = answers.of(&input, true)?;
        let is_refused = matches!(answer, Answer::Refused);
        loaded = Some(Loaded { input, answer, words });
        if !is_refused {
            break;
        }
    }
    Ok(loaded)
}

/// A file that cannot be read fails its own test, and no other.
fn load_files(files: &TestFiles, task: &Task, answers: &mut Answers) -> Outcome<Option<Loaded>> {
    let read = |path: &Path| match fs::read(path) {
        Ok(bytes) => Ok(decoded(bytes)),
        Err(error) => Err(Answer::Illegal(format!("cannot read {}: {error}", path.display()))),
    };
    let words = quoted(&files.input);
    let input = match read(&files.input) {
        Ok(input) => input,
        Err(answer) => return Ok(Some(Loaded { input: Vec::new(), answer, words })),
    };
    if task.rules.as_ref().is_some_and(|rules| rules.rule_out(&input)) {
        return Ok(None);
    }
    let answer = match &files.answer {
        Some(path) => read(path).map_or_else(|unreadable| unreadable, Answer::Known),
        None => answers.of(&input, false)?,
    };
    Ok(Some(Loaded { input, answer, words }))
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
            let shapes = task.shapes.iter().copied().map(Test::Shape);
            task.samples.iter().map(Test::Sample).chain(shapes).collect()
        }
    };
    let (judge, mut answers) = setting.build(PATIENCE)?;
    let has_crlf = judge.line_ends == LineEnds::Crlf;
    let problem = task.name.as_deref().unwrap_or_default();
    let rules = arguments.typed(|option| option == "--rule");
    let source_of = |test: &Test, words: &str| match (test, has_crlf) {
        (Test::Files(_), false) => format!("input: {words}"),
        (Test::Files(_), true) => format!("input: {words}, with CRLF"),
        (_, false) => format!("input: wizards generate {problem} {words}{rules}"),
        (_, true) => format!("input: wizards generate {problem} {words}{rules} --crlf"),
    };

    let width = tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0);
    let mut tally = Tally::default();
    for test in &tests {
        let name = test.name();
        let progress = Progress::of(&format!("running {name}"));
        let Some(Loaded { input, answer, words }) = test.load(task, &mut answers)? else {
            continue;
        };
        let trial = match &answer {
            Answer::Known(answer) => Some(judge.trial(&input, Some(answer))?),
            Answer::Unknown => Some(judge.trial(&input, None)?),
            Answer::Refused | Answer::Illegal(_) => None,
        };
        drop(progress);
        match (trial, answer) {
            (Some(mut trial), _) => {
                if trial.verdict.is_failure() {
                    trial.details.push(source_of(test, &words));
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
        let folder = folder.display();
        let why = format!("no tests found: {folder} has no file such as 1.in, 01 or in1.txt");
        return Err(Failure::Usage(why));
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
        let this = trial.run.as_ref().map(|run| (run.usage.time, name));
        self.slowest = self.slowest.take().max(this);
    }

    fn finish(self, answers: &Answers) -> Outcome {
        let total = self.passed + self.unchecked + self.failed;
        say_any(answers.refusals()?)?;
        if total == 0 {
            return Err(Failure::Usage("no tests found: the rules leave none".to_owned()));
        } else if let Some((time, name)) = self.slowest {
            say(&format!("slowest: {name}, {}", milliseconds(time)))?;
        }
        let unchecked = match self.unchecked {
            0 => String::new(),
            count => format!("; the answers to {count} more went unchecked, as {}", answers.lack()),
        };
        let checked = counted(self.passed + self.failed, "test");
        say(&format!("passed {} of {checked}{unchecked}", self.passed))?;
        match self.failed {
            0 => Ok(()),
            _ => Err(Failure::Found),
        }
    }
}
