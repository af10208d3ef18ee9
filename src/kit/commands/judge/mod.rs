//! `wizards judge`.

mod loading;
mod rows;

use super::testing::{shared_help, Setting};
use super::Subcommand;
use crate::cli::terminal::{say, say_any, warn, Progress};
use crate::cli::{Arguments, Failure, Fallible};
use crate::judging::checks::{Checks, Warning};
use crate::judging::examiner::Examiner;
use crate::judging::outcome::{Outcome, TestResult};
use crate::judging::reference::PATIENT;
use crate::judging::report::conclusion::Conclusion;
use crate::judging::report::show::Show;
use crate::judging::report::summary::{lapse_of_the_checks, last_line, remarks};
use crate::judging::seen::Seen;
use crate::judging::statistics::Inputs;
use crate::judging::trial::case::Question;
use crate::judging::workers::programs::Programs;
use crate::programs::{BuildMode, UNFINISHED};
use crate::rules::Rules;
use loading::{Loaded, Test};
use std::sync::Arc;
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "judge", help: HELP, run };

const HELP: &str = concat!(
    "\
Usage: wizards judge [PROBLEM] [OPTION]... [ATTEMPT]

Runs the attempt on your tests, and then on the samples and shapes of any PROBLEM, with its
time, processor time and memory, and a verdict for each: AC, WA, TLE, MLE, RE, OLE for over
64 MB of output, or RAN where there is no answer to check it against. Then it runs them with
the compiler's checks.

  --tests DIR        run only the tests in DIR and its subfolders, such as 1.in with 1.out,
                     or only the one whose input is that file (default: those in test, tests
                     and samples, and beside the attempt)
",
    shared_help!(),
    "
Examples:
  wizards judge 168C mine.cpp
  wizards judge a.cpp
  wizards judge --tests data Main.java"
);

/// How long a reference may take for one test, and for all of its calibration.
const REFERENCE_TIME: Duration = Duration::from_secs(5);

/// The tests run one at a time, and their checks side by side, for about this long.
const CHECKING_JOBS: usize = 2;
const TIME_FOR_CHECKS: Duration = Duration::from_secs(10);

/// Runs tests one at a time, and prints each one's verdict.
struct Session<'a> {
    programs: &'a Programs,
    examiner: Examiner<'a>,
    /// A shape that repeats an earlier input is left out.
    seen: Seen,
    /// The options that `generate` needs to give a shape again.
    rules: String,
    /// The length of the longest name of a test.
    width: usize,
    slowest: Option<(Duration, String)>,
    checks: Checks,
}

fn run(mut arguments: Arguments) -> Fallible {
    let mut setting = Setting::take(&mut arguments)?;
    // A problem may have one for its hunts.
    setting.task.options.generator = None;
    setting.must_be_unambiguous()?;
    let task = &setting.task;
    let (found, left_out) = setting.tests(&arguments)?;
    let has_shapes = task.name.is_some() && !arguments.has("--tests");
    let inputs = if has_shapes { Inputs::Shapes } else { Inputs::Files };
    if task.name.is_none() {
        found.must_be_enough(&setting.attempt.name())?;
    }
    say_any(found.places().map(|places| format!("using the tests in {places}")))?;
    let mut tests = Vec::from_iter(found.tests.into_iter().map(Test::Files));
    if has_shapes {
        task.rules.iter().try_for_each(Rules::must_be_possible)?;
        tests.extend(task.samples.iter().map(Test::Sample));
        tests.extend(task.shapes.iter().map(Test::Shape));
    }
    let checked = setting.checked();
    checked.build_beside(|| {
        let programs = setting.build(REFERENCE_TIME, BuildMode::Judging, Arc::clone(&checked))?;
        programs.at_work(CHECKING_JOBS, |workers| {
            let mut session = Session {
                programs: &programs,
                examiner: Examiner::new(
                    task,
                    workers,
                    setting.scope(inputs, left_out),
                    REFERENCE_TIME,
                ),
                seen: Seen::default(),
                rules: arguments.typed(|option| option == "--rule"),
                width: tests.iter().map(|test| test.name().chars().count()).max().unwrap_or(0),
                slowest: None,
                checks: Checks::default(),
            };
            match tests.iter().try_for_each(|test| session.test(test)) {
                // A failure stands, whatever goes wrong later.
                Err(Failure::Usage(why)) if session.has_a_failure() => warn(&why),
                ending => ending?,
            }
            session.finish()
        })
    })
}

impl Session<'_> {
    fn has_a_failure(&self) -> bool {
        self.examiner.statistics.count_where(Outcome::is_a_failure) > 0
    }

    fn test(&mut self, test: &Test) -> Fallible {
        if self.examiner.statistics.count(Outcome::HelperFailed) > 0 {
            return Ok(());
        }
        let (name, mut skipped) = (test.name(), None);
        for loaded in test.inputs(self.examiner.task, &self.programs.reference) {
            let progress = Progress::of(&format!("running {name}"));
            let loaded = loaded?;
            if !self.seen.insert(&loaded.input) && matches!(test, Test::Shape(_)) {
                break;
            }
            let question =
                loaded.answer.clone().map_or(Question::Asked(PATIENT), Question::Answered);
            let result = self.examiner.test(&name, &loaded.input, question)?;
            drop(progress);
            if result.outcome != Outcome::Illegal {
                self.count_a_shape(test, true);
                return self.report(test, &loaded, result);
            }
            skipped = Some(format!("skip {name}: the reference calls it illegal"));
            self.examiner.statistics.add(result, &loaded.extent);
        }
        if skipped.is_some() {
            self.count_a_shape(test, false);
        }
        say_any(skipped)
    }

    fn count_a_shape(&mut self, test: &Test, is_legal: bool) {
        if let Test::Shape(shape) = test {
            self.examiner.statistics.add_shape(shape.is_large(), is_legal);
        }
    }

    fn report(&mut self, test: &Test, loaded: &Loaded, mut result: TestResult) -> Fallible {
        if let Some(judgement) = &mut result.trial.judgement {
            judgement
                .details
                .extend(judgement.verdict.is_failure().then(|| self.source_of(test, loaded)));
            let time = judgement.run.as_ref().map(|run| (run.usage.time, test.name()));
            self.slowest = self.slowest.take().max(time);
        }
        if result.outcome != Outcome::HelperFailed {
            say(&rows::lines(&result, self.width, &loaded.extent).join("\n      "))?;
        }
        // The first failure is shown, and so is the first doubt unless a failure came before it.
        let show = Show { programs: self.programs };
        let has_shown_a_doubt = self.examiner.statistics.doubt().is_some();
        let is_news = match result.outcome {
            Outcome::Doubtful(_) => !has_shown_a_doubt,
            _ => result.trial.has_failed(),
        };
        if is_news && !self.has_a_failure() {
            say(&show.failure(&result)?)?;
        }
        if result.outcome == Outcome::Unchecked && !matches!(test, Test::Shape(_)) {
            say_any(result.trial.output().map(|output| show.section("output", output, 0)))?;
            let stderr = result.trial.run().map(|run| &run.stderr).filter(|it| !it.is_empty());
            say_any(stderr.map(|stderr| show.section("stderr", stderr, 0)))?;
        }
        if result.trial.run().is_some() && !result.trial.is_timeout() {
            self.checks.add_in_turn(result.for_the_checks());
        }
        self.examiner.statistics.add(result, &loaded.extent);
        Ok(())
    }

    /// How to get a test's input.
    fn source_of(&self, test: &Test, Loaded { words, .. }: &Loaded) -> String {
        let (problem, rules) =
            (self.examiner.task.name.as_deref().unwrap_or_default(), &self.rules);
        match (test, self.programs.judge.gives_crlf) {
            (Test::Files(_), false) => format!("input: {words}"),
            (Test::Files(_), true) => format!("input: {words}, with CRLF"),
            (_, false) => format!("input: wizards generate {problem} {words}{rules}"),
            (_, true) => format!("input: wizards generate {problem} {words}{rules} --crlf"),
        }
    }

    fn finish(mut self) -> Fallible {
        let statistics = &self.examiner.statistics;
        let conclusion = Conclusion::of(statistics);
        say_any(Show { programs: self.programs }.failure_of_the_reference(statistics))?;
        remarks(statistics).iter().try_for_each(|line| say(line))?;
        let ending = conclusion.ending(statistics);
        if matches!(conclusion, Conclusion::Passed | Conclusion::Failed) {
            let slowest = |(time, name)| format!("slowest: {name}, {}", rows::milliseconds(time));
            say_any(self.slowest.take().map(slowest))?;
            say(&self.last_line())?;
            self.run_the_checks()?;
        }
        ending
    }

    fn last_line(&self) -> String {
        last_line(&self.examiner.statistics, self.examiner.reach(), &self.checks)
    }

    /// They come after the verdicts, so that they delay none.
    fn run_the_checks(&mut self) -> Fallible {
        if !self.programs.judge.checked.exists() {
            return Ok(());
        }
        let progress = Progress::of("running the tests again, with checks");
        let unchecked = self.checks.run(self.examiner.workers, TIME_FOR_CHECKS)?;
        self.checks.note_a_lapse((unchecked > 0).then(|| UNFINISHED.to_owned()));
        drop(progress);
        let warning = |Warning { complaint, case }: &Warning| {
            format!("warning: {complaint}\n      on {}", case.origin)
        };
        let warnings = self.checks.warnings().iter().map(warning);
        let lines = Vec::from_iter(warnings.chain(lapse_of_the_checks(self.checks.lapse())));
        // The last line is always the one that sums up.
        say_any((!lines.is_empty()).then(|| format!("{}\n{}", lines.join("\n"), self.last_line())))
    }
}
