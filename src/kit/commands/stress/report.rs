//! Shows the inputs that a hunt has found.

use super::super::explain;
use crate::cli::terminal::{say, say_any, Progress};
use crate::cli::Fallible;
use crate::hunt::Shrunk;
use crate::judging::checks::{Checks, Warning};
use crate::judging::outcome::{Outcome, TestResult};
use crate::judging::reference::Answer;
use crate::judging::report::show::Show;
use crate::judging::report::summary::{lapse_of_the_checks, remarks, suspects};
use crate::judging::statistics::Statistics;
use crate::judging::trial::case::Case;
use crate::problems::{Leniency, Problem};
use crate::process;
use crate::programs::{Findings, Worker};
use crate::task::Task;
use crate::text::counted;
use std::collections::HashSet;
use std::time::Duration;

/// A longer input that is only too slow tells nothing by its start.
const LONGEST_SLOW_INPUT: usize = 4_000;

pub struct Report<'a> {
    pub task: &'a Task,
    pub show: Show<'a>,
}

impl Report<'_> {
    pub fn inputs(&self, statistics: &Statistics, checks: &Checks) -> Fallible {
        match statistics.finding() {
            Some(finding) => self.finding(finding)?,
            None => self.lesser_findings(statistics, checks)?,
        }
        say_any(self.show.failure_of_the_reference(statistics))?;
        remarks(statistics).iter().try_for_each(|line| say(line))?;
        say_any(lapse_of_the_checks(checks.lapse()))
    }

    fn lesser_findings(&self, statistics: &Statistics, checks: &Checks) -> Fallible {
        match statistics.slow() {
            Some(slow) if self.show.programs.judge.interactor.is_some() => self.failure(slow)?,
            Some(slow) if slow.case.input.len() <= LONGEST_SLOW_INPUT => {
                say(&self.show.section("the slow input", &slow.case.input, 0))?
            }
            _ => {}
        }
        if let Some(TestResult { case, trial, .. }) = statistics.example(Outcome::Unusable) {
            if let Answer::Unusable(why) = trial.answer() {
                say(&format!("??? {}: {why}", case.origin))?;
            }
        }
        suspects(statistics).try_for_each(|suspect| self.failure(suspect))?;
        checks.warnings().iter().try_for_each(|Warning { complaint, case: Case { input, .. } }| {
            let title = format!("its input, of {}", counted(input.len(), "byte"));
            say(&format!("warning: {complaint}\n{}", self.show.section(&title, input, 0)))
        })
    }

    fn failure(&self, result: &TestResult) -> Fallible {
        say(&format!("{}\n--- {}", self.show.failure(result)?, result.trial.details().join("\n")))
    }

    fn finding(&self, finding: &TestResult) -> Fallible {
        if finding.outcome == Outcome::HelperFailed {
            return say(&self.show.failure(finding)?);
        }
        self.failure(finding)?;
        if finding.trial.run().is_some() && process::check_interruption().is_ok() {
            let progress = Progress::of("running it again, with checks");
            let (mut worker, case) = (Worker::new()?, finding.for_the_checks());
            let Findings { complaints, lapse } =
                self.show.programs.findings(&mut worker, &case, Duration::MAX)?;
            drop(progress);
            let mut places = HashSet::new();
            for complaint in complaints.iter().filter(|complaint| places.insert(&complaint.place)) {
                say(&format!("--- {complaint}"))?;
            }
            say_any(lapse_of_the_checks(lapse.as_deref()))?;
        }
        self.task.editorial.map_or(Ok(()), |problem| show_why(problem, finding))
    }
}

pub fn shrinking(Shrunk { runs, bytes, ending }: &Shrunk) -> Fallible {
    let how = match ending {
        Ok(true) => "",
        Ok(false) => ", when time ran out",
        Err(_) => ", when it was stopped",
    };
    say(&format!("shrunk to {} in {}{how}", counted(*bytes, "byte"), counted(*runs, "run")))
}

/// The editorial's reasoning, on the case that was answered wrongly if there is one.
fn show_why(problem: &Problem, TestResult { case, trial, .. }: &TestResult) -> Fallible {
    let Ok(tidied) = problem.tidy(&case.input[..]) else { return Ok(()) };
    // Where the answer is not compared as text, each case has one line of it.
    let cases = match problem.untidy {
        Leniency::AnyText { .. } => 0,
        _ => (problem.count_cases)(&tidied.text),
    };
    let difference = trial.judgement.as_ref().and_then(|judgement| judgement.difference);
    let case = difference.map(|places| places.line - 1).filter(|&case| case < cases);
    say("--- why")?;
    explain::show(problem, &tidied.text, case)
}
