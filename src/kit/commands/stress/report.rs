//! What `stress` says of a hunt.

use super::super::explain;
use crate::cli::terminal::{coloured, say, say_any};
use crate::cli::{Failure, Fallible};
use crate::hunt::{Finding, Record, Shrunk};
use crate::judging::answers::Origin;
use crate::judging::compare::Comparison;
use crate::judging::verdict::{Judge, LineEnds, Verdict};
use crate::problems::Problem;
use crate::process;
use crate::programs::Checked;
use crate::task::Task;
use crate::text::{counted, printable, visible, with_lf};

const MOST_SHOWN: usize = 4_000;

pub struct Report<'a> {
    pub task: &'a Task,
    pub judge: &'a Judge,
    pub origin: &'a Origin,
    pub checked: &'a Checked<'a>,
}

impl Report<'_> {
    /// `has_shapes` says that the inputs came from the format, and so were meant to reach its limits.
    pub fn search(&self, record: &Record, has_shapes: bool) -> Fallible {
        let Record { reference, slow, wrong, .. } = record;
        // A finding stands, whatever the reference made of other inputs.
        match reference.uselessness() {
            Some(why) if wrong.is_none() && slow.is_none() => return Err(Failure::Usage(why)),
            Some(_) => {}
            None => say_any(reference.refusals())?,
        }
        if let Some(Finding { origin, input, trial, .. }) = slow {
            let (code, size, time) =
                (coloured("TLE", false), counted(input.len(), "byte"), &trial.details[0]);
            say(&format!("{code} too slow at this size: {size}, from {origin}, took {time}"))?;
        }
        if let Some(Finding { origin, input, trial, .. }) = wrong {
            let (code, size) =
                (coloured(trial.verdict.code(), false), counted(input.len(), "byte"));
            return say(&format!(
                "{code} after {}, on {size} from {origin}",
                counted(record.tried, "input")
            ));
        } else if record.tried == 0 {
            return Err(Failure::Usage("no input could be tried".to_owned()));
        }
        if record.passed > 0 {
            let (news, passed) =
                (coloured("no wrong answer", slow.is_none()), counted(record.passed, "input"));
            say(&format!(
                "{news} in {passed}; the largest that passed had {}",
                counted(record.largest_passed, "byte")
            ))?;
        }
        if let Some(smallest) = record.smallest_unchecked {
            let (inputs, lack) = (counted(record.unchecked, "input"), self.origin.lack());
            say(&format!(
                "{inputs} of {smallest} bytes or more ran within the limits, but the \
                 answers went unchecked, as {lack}"
            ))?;
        }
        say_any(record.reach.shortfall().filter(|_| has_shapes && slow.is_none()))?;
        say_any(
            record
                .is_exhausted
                .then(|| "stopped early, as the format gives no new inputs".to_owned()),
        )
    }

    /// Tells whether there is any.
    pub fn findings(&self, record: &Record) -> Fallible<bool> {
        match (&record.wrong, &record.slow) {
            (Some(wrong), _) => self.show(wrong)?,
            (None, Some(slow)) if slow.input.len() <= MOST_SHOWN => {
                self.section("the slow input", &slow.input)?
            }
            (None, Some(_)) => {}
            (None, None) => return Ok(false),
        }
        Ok(true)
    }

    fn show(&self, finding: &Finding) -> Fallible {
        let (Finding { input, answer, trial, .. }, judge) = (finding, self.judge);
        let title =
            if judge.line_ends == LineEnds::Crlf { "input, given with CRLF" } else { "input" };
        self.section(title, input)?;
        if let Some(answer) = answer.known() {
            self.section("expected", answer)?;
        }
        if let Some(run) = &trial.run {
            self.section("actual", &run.stdout)?;
        }
        if trial.verdict == Verdict::CheckerFailed {
            return Err(Failure::Usage(trial.details.join("\n      ")));
        }
        say(&format!("--- {}", trial.details.join("\n")))?;
        if trial.run.is_some() && process::check_interruption().is_ok() {
            let complaint = self.checked.complaint(&judge.as_given(input));
            say_any(complaint.map(|complaint| format!("--- {complaint}")))?;
        }
        self.task.editorial.map_or(Ok(()), |problem| show_why(problem, finding))
    }

    fn section(&self, title: &str, text: &[u8]) -> Fallible {
        let mut shown = String::new();
        for line in with_lf(&text[..text.len().min(MOST_SHOWN)]).split_inclusive(|&c| c == b'\n') {
            shown += &match self.judge.comparison {
                Comparison::Bytes => visible(line),
                _ => printable(line.strip_suffix(b"\n").unwrap_or(line)),
            };
            shown += "\n";
        }
        if text.len() > MOST_SHOWN {
            shown += &format!("... and {} bytes more\n", text.len() - MOST_SHOWN);
        }
        say(&format!(
            "--- {title}\n{}",
            if text.is_empty() { "(nothing)" } else { shown.trim_end() }
        ))
    }
}

pub fn shrinking(Shrunk { runs, ending }: &Shrunk, bytes: usize) -> Fallible {
    let how = match ending {
        Ok(true) => "",
        Ok(false) => ", when time ran out",
        Err(_) => ", when it was stopped",
    };
    say(&format!("shrunk to {} in {}{how}", counted(bytes, "byte"), counted(*runs, "run")))
}

/// The editorial's reasoning, on the case that was answered wrongly if there is one.
fn show_why(problem: &Problem, Finding { input, trial, .. }: &Finding) -> Fallible {
    let Ok(tidied) = problem.tidy(&input[..]) else { return Ok(()) };
    // Where the answer is not compared as text, each case has one line of it.
    let cases = match problem.comparison {
        Comparison::Bytes => 0,
        _ => (problem.count_cases)(&tidied.text),
    };
    let case = trial.wrong_line.map(|line| line - 1).filter(|&case| case < cases);
    say("--- why")?;
    explain::show(problem, &tidied.text, case)
}
