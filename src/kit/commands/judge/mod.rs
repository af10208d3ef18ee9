//! `wizards judge`.

mod loading;
mod rows;

use super::testing::{shared_help, tests_in, Cast, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any, Progress};
use crate::cli::{Arguments, Failure, Fallible};
use crate::judging::case::{Case, Question};
use crate::judging::judge::Judge;
use crate::judging::ledger::{Inputs, Ledger};
use crate::judging::pace::Pace;
use crate::judging::seen::Seen;
use crate::judging::settle::{settle, Entry, Outcome};
use crate::programs::{Bench, Purpose, Start};
use crate::task::Task;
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
    task: &'a Task,
    judge: &'a Judge,
    bench: Bench,
    ledger: Ledger,
    pace: Pace,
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
    let Cast { judge, .. } = setting.build(REFERENCE_TIME, Purpose::Judging)?;
    let mut session = Session {
        task,
        judge: &judge,
        bench: Bench::new()?,
        ledger: Ledger::new(inputs, judge.has_answers()),
        pace: Pace::default(),
        seen: Seen::default(),
        rules: arguments.typed(|option| option == "--rule"),
        width: tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0),
        slowest: None,
        has_shown_a_failure: false,
    };
    for test in &tests {
        if session.ledger.count(Outcome::HelperFailed) == 0 {
            session.test(test)?;
        }
    }
    session.finish()
}

impl Session<'_> {
    fn test(&mut self, test: &Test) -> Fallible {
        let (name, mut is_refused) = (test.name(), false);
        for loaded in test.inputs(self.task, &self.judge.answerer) {
            let progress = Progress::of(&format!("running {name}"));
            let loaded = loaded?;
            let is_a_shape = matches!(test, Test::Shape(_));
            let is_new = self.seen.insert(&loaded.input);
            if is_a_shape && !is_new {
                break;
            }
            let entry = self.settle(&name, &loaded)?;
            drop(progress);
            is_refused = is_a_shape && matches!(entry.outcome, Outcome::Refused | Outcome::Excused);
            if !is_refused {
                return self.report(test, &loaded, entry);
            }
            self.ledger.add(entry, &loaded.extent);
        }
        self.ledger.refused_shapes += usize::from(is_refused);
        say_any(is_refused.then(|| format!("skip {name}: the reference refuses it")))
    }

    fn settle(&mut self, name: &str, Loaded { input, answer, .. }: &Loaded) -> Fallible<Entry> {
        // Only the reference needs to know how large an input is.
        let bulk = (answer.is_none() && self.judge.answerer.program().is_some())
            .then(|| self.task.bulk(input));
        let question = match (answer, &bulk) {
            (Some(answer), _) => Question::Answered(answer.clone()),
            (None, Some(bulk)) => self.pace.patient_question(bulk),
            (None, None) => Question::PATIENT,
        };
        let case = Case { input: input[..].into(), question };
        let mut try_case = |case: Case| self.judge.try_case(&mut self.bench, Start::Fresh, &case);
        let first = try_case(case.clone())?;
        let entry = settle(name, &case, first, self.ledger.has_promises(), &mut try_case)?;
        if let Some(bulk) = bulk.filter(|_| entry.was_asked) {
            self.pace.note(&bulk, input.len(), false, &entry.trial);
        }
        Ok(entry)
    }

    fn report(&mut self, test: &Test, loaded: &Loaded, mut entry: Entry) -> Fallible {
        if let Some(judgement) = &mut entry.trial.judgement {
            judgement
                .details
                .extend(judgement.verdict.is_failure().then(|| self.source_of(test, loaded)));
            let time = judgement.run.as_ref().map(|run| (run.usage.time, entry.origin.clone()));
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
        self.ledger.large_shapes_run += usize::from(is_large);
        self.ledger.add(entry, &loaded.extent);
        Ok(())
    }

    /// How to get a test's input.
    fn source_of(&self, test: &Test, Loaded { words, .. }: &Loaded) -> String {
        let (problem, rules) = (self.task.name.as_deref().unwrap_or_default(), &self.rules);
        match (test, self.judge.gives_crlf) {
            (Test::Files(_), false) => format!("input: {words}"),
            (Test::Files(_), true) => format!("input: {words}, with CRLF"),
            (_, false) => format!("input: wizards generate {problem} {words}{rules}"),
            (_, true) => format!("input: wizards generate {problem} {words}{rules} --crlf"),
        }
    }

    fn finish(self) -> Fallible {
        let conclusion = self.ledger.conclusion();
        if !matches!(conclusion, Err(Failure::Usage(_))) {
            self.ledger.remarks().iter().try_for_each(|remark| say(remark))?;
            say_any(self.ledger.extent.shortfall())?;
            let slowest = |(time, name)| format!("slowest: {name}, {}", rows::milliseconds(time));
            say_any(self.slowest.map(slowest))?;
            say(&self.ledger.last_line())?;
        }
        conclusion
    }
}
