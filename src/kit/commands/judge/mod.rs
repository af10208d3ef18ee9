//! `wizards judge`.

mod loading;

use super::testing::{shared_help, tests_in, Built, Setting};
use super::Subcommand;
use crate::cli::terminal::{coloured, say, say_any, Progress};
use crate::cli::{Arguments, Failure, Fallible};
use crate::format::generate::Reach;
use crate::judging::answers::Answer;
use crate::judging::verdict::{Judge, LineEnds, Trial, Verdict};
use crate::programs::{Bench, Purpose, Start};
use crate::text::counted;
use loading::{Loaded, Loader, Test};
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "judge", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards judge [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples and then the shapes, with its time, processor time and memory,
and a verdict for each: AC, WA, TLE, MLE, RE, OLE for over 64 MB of output, or RAN where
there is no answer to check it against.

  --tests DIR        run only the tests in DIR and its subfolders, such as 1.in with 1.out,
                     01 with 01.a, or in/1.txt with out/1.txt. PROBLEM may then be left out
",
    shared_help!(),
    "
Examples:
  wizards judge 168C mine.cpp
  wizards judge --tests tests Main.java"
);

/// How long a reference may take for one test.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Tally {
    passed: usize,
    unchecked: usize,
    failed: usize,
    refused_shapes: usize,
    /// How far the shapes that were run took the counts.
    reach: Reach,
    slowest: Option<(Duration, String)>,
}

fn run(mut arguments: Arguments) -> Fallible {
    let setting = Setting::take(&mut arguments)?;
    let task = &setting.task;
    let tests: Vec<_> = match arguments.path("--tests") {
        Some(folder) => tests_in(&folder)?.into_iter().map(Test::Files).collect(),
        None => {
            task.rules()?.must_be_possible()?;
            task.samples
                .iter()
                .map(Test::Sample)
                .chain(task.shapes.iter().map(Test::Shape))
                .collect()
        }
    };
    let Built { judge, origin, .. } = setting.build(PATIENCE, Purpose::Judging)?;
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
    let (mut loader, mut tally) = (Loader::new(task, &origin)?, Tally::default());
    for test in &tests {
        let name = test.name();
        let progress = Progress::of(&format!("running {name}"));
        let Some(Loaded { input, answer, words, reach }) = loader.load(test)? else { continue };
        let trial =
            answer.allows_a_trial().then(|| fair_trial(&judge, &mut loader.bench, &input, &answer));
        drop(progress);
        let Some(mut trial) = trial.transpose()? else {
            tally.add_untried(test, answer)?;
            continue;
        };
        if trial.verdict.is_failure() {
            trial.details.push(source_of(test, &words));
        }
        if trial.verdict == Verdict::CheckerFailed {
            return Err(Failure::Usage(format!("on {name}, {}", trial.details.join("\n      "))));
        }
        report(&format!("{name:width$}"), &trial, &reach)?;
        tally.add(name, &trial, &reach);
    }
    tally.finish(&loader, arguments.has("--tests"))
}

/// A timeout with the processor to spare may be the machine's doing, so it gets a second chance.
fn fair_trial(judge: &Judge, bench: &mut Bench, input: &[u8], answer: &Answer) -> Fallible<Trial> {
    let trial = judge.trial(bench, Start::Fresh, input, answer)?;
    let busy_time = trial.run.as_ref().and_then(|run| run.usage.processor_time);
    if trial.verdict == Verdict::TimeLimit && busy_time < Some(judge.attempt.limits.time * 3 / 4) {
        return judge.trial(bench, Start::Fresh, input, answer);
    }
    Ok(trial)
}

fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

fn report(name: &str, trial: &Trial, reach: &Reach) -> Fallible {
    let code = coloured(&format!("{:4}", trial.verdict.code()), !trial.verdict.is_failure());
    let usage = trial.run.as_ref().map(|run| &run.usage);
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20));
    let figures = [
        usage.map(|usage| milliseconds(usage.time)),
        usage.and_then(|usage| usage.processor_time).map(|time| milliseconds(time) + " cpu"),
        usage.and_then(|usage| usage.peak_bytes).map(megabytes),
    ];
    let [time, processor, memory] = figures.map(|figure| figure.unwrap_or("-".to_owned()));
    say(format!("{code} {name} {time:>9} {processor:>12} {memory:>9}  {reach}").trim_end())?;
    trial.details.iter().try_for_each(|line| say(&format!("      {line}")))
}

impl Tally {
    fn add(&mut self, name: String, trial: &Trial, reach: &Reach) {
        self.reach.add(reach);
        match trial.verdict {
            Verdict::Accepted => self.passed += 1,
            Verdict::Unchecked => self.unchecked += 1,
            _ => self.failed += 1,
        }
        let this = trial.run.as_ref().map(|run| (run.usage.time, name));
        self.slowest = self.slowest.take().max(this);
    }

    /// A shape that the reference refuses is no test. A file is one, whatever the reference says.
    fn add_untried(&mut self, test: &Test, answer: Answer) -> Fallible {
        let why = match (test, answer) {
            (_, Answer::Illegal(why)) => why,
            (Test::Files(_), Answer::Refused(why)) => {
                format!("it has no answer, and the reference refuses it with {why}")
            }
            _ => {
                self.refused_shapes += 1;
                return say(&format!("skip {}: the reference refuses it", test.name()));
            }
        };
        self.failed += 1;
        say(&format!("{} {}\n      {why}", coloured("??? ", false), test.name()))
    }

    fn finish(self, loader: &Loader, has_own_tests: bool) -> Fallible {
        let reference = &loader.experience;
        // Tests that came with answers make up for a reference of no use, and so does a failure.
        let has_a_verdict = self.failed > reference.refused * usize::from(has_own_tests)
            || (has_own_tests && self.passed > 0);
        if let Some(why) = reference.uselessness().filter(|_| !has_a_verdict) {
            return Err(Failure::Usage(why));
        } else if self.passed + self.unchecked + self.failed == 0 {
            return Err(Failure::Usage("no tests found: the rules leave none".to_owned()));
        }
        say_any(reference.refusals().filter(|_| !has_own_tests))?;
        say_any(self.reach.shortfall())?;
        say_any(
            self.slowest.map(|(time, name)| format!("slowest: {name}, {}", milliseconds(time))),
        )?;
        let mut summary =
            format!("passed {} of {}", self.passed, counted(self.passed + self.failed, "test"));
        if self.unchecked > 0 {
            summary += &format!(
                "; the answers to {} more went unchecked, as {}",
                self.unchecked,
                loader.origin.lack()
            );
        }
        if self.refused_shapes > 0 {
            summary +=
                &format!("; the reference refused {}", counted(self.refused_shapes, "shape"));
        }
        say(&summary)?;
        if self.failed > 0 {
            Err(Failure::Found)
        } else {
            Ok(())
        }
    }
}
