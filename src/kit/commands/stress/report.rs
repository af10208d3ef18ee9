//! Shows the inputs that a hunt has found.

use super::super::explain;
use crate::cli::terminal::{say, Progress};
use crate::cli::Fallible;
use crate::hunt::Shrunk;
use crate::judging::compare::Strictness;
use crate::judging::examine::ledger::{Ledger, Warning};
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::examine::panel::Panel;
use crate::judging::trial::case::Case;
use crate::problems::Problem;
use crate::process;
use crate::programs::Bench;
use crate::task::Task;
use crate::text::counted;
use std::collections::HashSet;
use std::time::Duration;

/// A longer input that is only too slow tells nothing by its start.
const LONGEST_SLOW_INPUT: usize = 4_000;

pub struct Report<'a> {
    pub task: &'a Task,
    pub panel: &'a Panel,
}

impl Report<'_> {
    pub fn inputs(&self, ledger: &Ledger) -> Fallible {
        if let Some(finding) = ledger.finding() {
            return self.finding(finding);
        }
        if let Some(slow) = ledger.slow().filter(|slow| slow.case.input.len() <= LONGEST_SLOW_INPUT)
        {
            say(&self.panel.judge.section("the slow input", &slow.case.input, 0))?;
        }
        ledger.suspects().try_for_each(|suspect| self.failure(suspect))?;
        ledger.warnings.iter().try_for_each(|Warning { complaint, case: Case { input, .. } }| {
            let title = format!("its input, of {}", counted(input.len(), "byte"));
            say(&format!("warning: {complaint}\n{}", self.panel.judge.section(&title, input, 0)))
        })
    }

    fn failure(&self, entry: &Entry) -> Fallible {
        say(&format!(
            "{}\n--- {}",
            self.panel.judge.shown(entry)?,
            entry.trial.details().join("\n")
        ))
    }

    fn finding(&self, finding: &Entry) -> Fallible {
        if finding.outcome == Outcome::HelperFailed {
            return say(&self.panel.judge.shown(finding)?);
        }
        self.failure(finding)?;
        let mut complaints = Vec::new();
        if finding.trial.run().is_some()
            && self.panel.judge.checked.exists()
            && process::check_interruption().is_ok()
        {
            let _progress = Progress::of("running it again, with checks");
            let case = finding.for_the_checks();
            complaints = self.panel.findings(&mut Bench::new()?, &case, Duration::MAX)?.complaints;
        }
        let mut places = HashSet::new();
        for complaint in complaints.iter().filter(|complaint| places.insert(&complaint.place)) {
            say(&format!("--- {complaint}"))?;
        }
        self.task.editorial.map_or(Ok(()), |problem| show_why(problem, finding))
    }
}

pub fn shrinking(Shrunk { runs, ending }: &Shrunk, ledger: &Ledger) -> Fallible {
    let how = match ending {
        Ok(true) => "",
        Ok(false) => ", when time ran out",
        Err(_) => ", when it was stopped",
    };
    let bytes = ledger.wrong().map_or(0, |wrong| wrong.case.input.len());
    say(&format!("shrunk to {} in {}{how}", counted(bytes, "byte"), counted(*runs, "run")))
}

/// The editorial's reasoning, on the case that was answered wrongly if there is one.
fn show_why(problem: &Problem, Entry { case, trial, .. }: &Entry) -> Fallible {
    let Ok(tidied) = problem.tidy(&case.input[..]) else { return Ok(()) };
    // Where the answer is not compared as text, each case has one line of it.
    let cases = match problem.strictness {
        Strictness::Bytes => 0,
        _ => (problem.count_cases)(&tidied.text),
    };
    let difference = trial.judgement.as_ref().and_then(|judgement| judgement.difference);
    let case = difference.map(|places| places.line - 1).filter(|&case| case < cases);
    say("--- why")?;
    explain::show(problem, &tidied.text, case)
}
