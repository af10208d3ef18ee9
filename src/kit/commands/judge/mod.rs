//! `wizards judge`.

mod loading;
mod rows;

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any, Progress};
use crate::cli::{Arguments, Fallible};
use crate::judging::examine::case::Question;
use crate::judging::examine::checks::Checks;
use crate::judging::examine::ledger::{Inputs, Ledger, Warning};
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::examine::panel::Panel;
use crate::judging::examine::seen::Seen;
use crate::judging::examine::settle::Examiner;
use crate::judging::referee::reach::PATIENT;
use crate::judging::report::conclusion::Conclusion;
use crate::judging::report::show::Show;
use crate::judging::report::summary::{lapse_of_the_checks, last_line, remarks};
use crate::programs::{Purpose, UNFINISHED};
use crate::test_files::{tests_in, Found};
use loading::{Loaded, Test};
use std::sync::Arc;
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "judge", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards judge [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on the samples and then the shapes, with its time, processor time and memory,
and a verdict for each: AC, WA, TLE, MLE, RE, OLE for over 64 MB of output, or RAN where
there is no answer to check it against. Then it runs them with the compiler's checks.

  --tests DIR        run only the tests in DIR and its subfolders, such as 1.in with 1.out,
                     or only the one whose input is that file. PROBLEM may then be left out.
                     With neither, it takes them from test, tests and samples, and from beside
                     the attempt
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

/// The tests run one at a time, and their checks side by side, for about this long.
const CHECKING_JOBS: usize = 2;
const TIME_FOR_CHECKS: Duration = Duration::from_secs(10);

/// Runs tests one at a time, and prints each one's verdict.
struct Session<'a> {
    panel: &'a Panel,
    examiner: Examiner<'a>,
    /// A shape that repeats an earlier input is left out.
    seen: Seen,
    /// The options that `generate` needs to give a shape again.
    rules: String,
    /// The length of the longest name of a test.
    width: usize,
    slowest: Option<(Duration, String)>,
    has_shown_a_failure: bool,
    for_the_checks: Checks,
}

fn run(mut arguments: Arguments) -> Fallible {
    let setting = Setting::take(&mut arguments)?;
    setting.must_be_unambiguous()?;
    let task = &setting.task;
    let (files, left_out) = match arguments.path("--tests") {
        Some(place) => (Some(tests_in(&place)?), 0),
        None if task.name.is_some() => (None, 0),
        None => {
            let found = Found::for_attempt(&setting.attempt, &setting.file_names)?;
            found.must_be_enough(&setting.attempt)?;
            say(&format!("using the tests in {}", found.places()))?;
            (Some(found.tests), found.left_out)
        }
    };
    let (inputs, tests): (_, Vec<_>) = match files {
        Some(files) => (Inputs::Files, files.into_iter().map(Test::Files).collect()),
        None => {
            task.rules.iter().try_for_each(|rules| rules.must_be_possible())?;
            let samples = task.samples.iter().map(Test::Sample);
            (Inputs::Shapes, samples.chain(task.shapes.iter().map(Test::Shape)).collect())
        }
    };
    let checked = setting.checked();
    checked.build_beside(|| {
        let panel = setting.build(REFERENCE_TIME, Purpose::Judging, Arc::clone(&checked))?;
        panel.at_work(CHECKING_JOBS, |workers| {
            let mut session = Session {
                panel: &panel,
                examiner: Examiner::new(
                    task,
                    workers,
                    Ledger { left_out, ..Ledger::new(inputs, &panel.answerer) },
                ),
                seen: Seen::default(),
                rules: arguments.typed(|option| option == "--rule"),
                width: tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0),
                slowest: None,
                has_shown_a_failure: false,
                for_the_checks: Checks::default(),
            };
            for test in &tests {
                if session.examiner.ledger.count(Outcome::HelperFailed) == 0 {
                    session.test(test)?;
                }
            }
            session.finish()
        })
    })
}

impl Session<'_> {
    fn test(&mut self, test: &Test) -> Fallible {
        let (name, mut is_refused) = (test.name(), false);
        for loaded in test.inputs(self.examiner.task, &self.panel.answerer) {
            let progress = Progress::of(&format!("running {name}"));
            let loaded = loaded?;
            let is_a_shape = matches!(test, Test::Shape(_));
            let is_new = self.seen.insert(&loaded.input);
            if is_a_shape && !is_new {
                break;
            }
            let question = match &loaded.answer {
                Some(answer) => Question::Answered(answer.clone()),
                // The attempt has been run on one refused input of this shape, which is enough.
                None if is_refused => Question::Screened(PATIENT),
                None => Question::Asked(PATIENT),
            };
            let entry = self.examiner.test(&name, &loaded.input, question)?;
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
        let has_failed = entry.trial.has_failed() && !entry.trial.answer().is_a_refusal();
        if has_failed && !std::mem::replace(&mut self.has_shown_a_failure, true) {
            say(&Show { panel: self.panel }.failure(&entry)?)?;
        }
        let is_unanswered = entry.outcome == Outcome::Unchecked && !matches!(test, Test::Shape(_));
        let output = entry.trial.output().filter(|_| is_unanswered);
        say_any(output.map(|output| Show { panel: self.panel }.section("output", output, 0)))?;
        let stderr = entry.trial.run().map(|run| &run.stderr);
        let stderr = stderr.filter(|stderr| is_unanswered && !stderr.is_empty());
        say_any(stderr.map(|stderr| Show { panel: self.panel }.section("stderr", stderr, 0)))?;
        if entry.trial.run().is_some()
            && !entry.trial.is_timeout()
            && !entry.trial.answer().is_a_refusal()
        {
            self.for_the_checks.add_in_turn(entry.for_the_checks());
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
        match (test, self.panel.judge.gives_crlf) {
            (Test::Files(_), false) => format!("input: {words}"),
            (Test::Files(_), true) => format!("input: {words}, with CRLF"),
            (_, false) => format!("input: wizards generate {problem} {words}{rules}"),
            (_, true) => format!("input: wizards generate {problem} {words}{rules} --crlf"),
        }
    }

    fn finish(mut self) -> Fallible {
        let ledger = &self.examiner.ledger;
        let conclusion = Conclusion::of(ledger);
        let troubles = Show { panel: self.panel }.troubles_of_the_reference(ledger);
        troubles.iter().chain(&remarks(ledger)).try_for_each(|line| say(line))?;
        let ending = conclusion.ending(ledger);
        if matches!(conclusion, Conclusion::Passed | Conclusion::Failed) {
            let slowest = |(time, name)| format!("slowest: {name}, {}", rows::milliseconds(time));
            say_any(self.slowest.take().map(slowest))?;
            say(&last_line(ledger))?;
            self.run_the_checks()?;
        }
        ending
    }

    /// They come after the verdicts, so that they delay none.
    fn run_the_checks(&mut self) -> Fallible {
        if !self.panel.judge.checked.exists() {
            return Ok(());
        }
        let progress = Progress::of("running the tests again, with checks");
        let Examiner { workers, ledger, .. } = &mut self.examiner;
        if self.for_the_checks.run(*workers, ledger, TIME_FOR_CHECKS)? > 0 {
            ledger.lapse_of_the_checks.get_or_insert(UNFINISHED.to_owned());
        }
        drop(progress);
        let warning = |Warning { complaint, case }: &Warning| {
            format!("warning: {complaint}\n      on {}", case.origin)
        };
        let lines = Vec::from_iter(
            ledger
                .warnings
                .iter()
                .map(warning)
                .chain(lapse_of_the_checks(&ledger.lapse_of_the_checks)),
        );
        // The last line is always the one that sums up.
        say_any((!lines.is_empty()).then(|| format!("{}\n{}", lines.join("\n"), last_line(ledger))))
    }
}
