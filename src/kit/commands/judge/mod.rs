//! `wizards judge`.

mod loading;
mod rows;

use super::testing::{shared_help, tests_in, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any, Progress};
use crate::cli::{Arguments, Failure, Fallible};
use crate::judging::judge::Judge;
use crate::judging::ledger::Inputs;
use crate::judging::outcome::{Entry, Outcome};
use crate::judging::seen::Seen;
use crate::judging::settle::Examiner;
use crate::process::Ticket;
use crate::programs::Purpose;
use loading::{Loaded, Test};
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "judge", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards judge [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples and then the shapes, with its time, processor time and memory,
and a verdict for each: AC, WA, TLE, MLE, RE, OLE for over 64 MB of output, or RAN where
there is no answer to check it against.

  --tests DIR        run only the tests in DIR and its subfolders, such as 1.in with 1.out,
                     01 with 01.a, or in/1.txt with out/1.txt. PROBLEM may then be left out.
                     With neither, DIR is test, tests or samples, beside the attempt or here
",
    shared_help!(),
    "
Examples:
  wizards judge 168C mine.cpp
  wizards judge a.cpp
  wizards judge --tests data Main.java"
);

/// How long a reference may take for one test.
const REFERENCE_TIME: Duration = Duration::from_secs(5);

/// Runs tests one at a time, and prints each one's verdict.
struct Session<'a> {
    judge: &'a Judge,
    examiner: Examiner<'a>,
    /// A shape that repeats an earlier input is left out.
    seen: Seen,
    /// The options that `generate` needs to give a shape again.
    rules: String,
    /// The length of the longest name of a test.
    width: usize,
    slowest: Option<(Duration, String)>,
    has_shown_a_failure: bool,
}

fn run(mut arguments: Arguments) -> Fallible {
    let setting = Setting::take(&mut arguments)?;
    setting.must_be_unambiguous()?;
    let task = &setting.task;
    let folder = match arguments.path("--tests") {
        None if task.rules.is_none() => Some(loading::usual_folder(&setting.attempt)?),
        named => named,
    };
    let (inputs, tests): (_, Vec<_>) = match folder {
        Some(folder) => (Inputs::Files, tests_in(&folder)?.into_iter().map(Test::Files).collect()),
        None => {
            task.rules()?.must_be_possible()?;
            let samples = task.samples.iter().map(Test::Sample);
            (Inputs::Shapes, samples.chain(task.shapes.iter().map(Test::Shape)).collect())
        }
    };
    let judge =
        setting.build(REFERENCE_TIME, Purpose::Judging, setting.checked(Ticket::default()))?;
    judge.at_work(1, |workers| {
        let mut session = Session {
            judge: &judge,
            examiner: Examiner::new(task, workers, judge.ledger(inputs)),
            seen: Seen::default(),
            rules: arguments.typed(|option| option == "--rule"),
            width: tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0),
            slowest: None,
            has_shown_a_failure: false,
        };
        for test in &tests {
            if session.examiner.ledger.count(Outcome::HelperFailed) == 0 {
                session.test(test)?;
            }
        }
        session.finish()
    })
}

impl Session<'_> {
    fn test(&mut self, test: &Test) -> Fallible {
        let (name, mut is_refused) = (test.name(), false);
        for loaded in test.inputs(self.examiner.task, &self.judge.answerer) {
            let progress = Progress::of(&format!("running {name}"));
            let loaded = loaded?;
            let is_a_shape = matches!(test, Test::Shape(_));
            let is_new = self.seen.insert(&loaded.input);
            if is_a_shape && !is_new {
                break;
            }
            let entry = self.examiner.test(&name, &loaded.input, loaded.answer.clone())?;
            drop(progress);
            is_refused = is_a_shape && matches!(entry.outcome, Outcome::Refused | Outcome::Excused);
            if !is_refused {
                return self.report(test, &loaded, entry);
            }
            self.examiner.ledger.add(entry, &loaded.extent);
        }
        self.examiner.ledger.refused_shapes += usize::from(is_refused);
        say_any(is_refused.then(|| format!("skip {name}: the reference refuses it")))
    }

    fn report(&mut self, test: &Test, loaded: &Loaded, mut entry: Entry) -> Fallible {
        if let Some(judgement) = &mut entry.trial.judgement {
            judgement
                .details
                .extend(judgement.verdict.is_failure().then(|| self.source_of(test, loaded)));
            let time = judgement.run.as_ref().map(|run| (run.usage.time, test.name()));
            self.slowest = self.slowest.take().max(time);
        }
        if entry.outcome != Outcome::HelperFailed {
            say(&rows::lines(&entry, self.width, &loaded.extent).join("\n      "))?;
        }
        let has_failed = entry.trial.has_failed();
        if has_failed && !std::mem::replace(&mut self.has_shown_a_failure, true) {
            say(&self.judge.shown(&entry)?)?;
        }
        let is_large = matches!(test, Test::Shape(shape) if shape.is_large());
        self.examiner.ledger.large_shapes_run += usize::from(is_large);
        self.examiner.ledger.add(entry, &loaded.extent);
        Ok(())
    }

    /// How to get a test's input.
    fn source_of(&self, test: &Test, Loaded { words, .. }: &Loaded) -> String {
        let (problem, rules) =
            (self.examiner.task.name.as_deref().unwrap_or_default(), &self.rules);
        match (test, self.judge.gives_crlf) {
            (Test::Files(_), false) => format!("input: {words}"),
            (Test::Files(_), true) => format!("input: {words}, with CRLF"),
            (_, false) => format!("input: wizards generate {problem} {words}{rules}"),
            (_, true) => format!("input: wizards generate {problem} {words}{rules} --crlf"),
        }
    }

    fn finish(self) -> Fallible {
        let conclusion = self.examiner.ledger.conclusion();
        if !matches!(conclusion, Err(Failure::Usage(_))) {
            self.examiner.ledger.remarks().iter().try_for_each(|remark| say(remark))?;
            say_any(self.examiner.ledger.extent.shortfall())?;
            let slowest = |(time, name)| format!("slowest: {name}, {}", rows::milliseconds(time));
            say_any(self.slowest.map(slowest))?;
            say(&self.examiner.ledger.last_line())?;
        }
        conclusion
    }
}
