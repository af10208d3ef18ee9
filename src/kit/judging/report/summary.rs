//! The lines that sum a run up: what was checked, and what was not.

use super::conclusion::{trouble_with, Conclusion};
use super::shortage::shortage;
use crate::cli::terminal::coloured;
use crate::judging::calibration::{probes::Cap, reach::Reach};
use crate::judging::checks::Checks;
use crate::judging::outcome::{Outcome, TestResult};
use crate::judging::reference::{Resource, NAME_THE_FILES};
use crate::judging::statistics::{Inputs, Lack, Statistics};
use crate::judging::trial::case::Case;
use crate::judging::trial::clues::BOTH_WAITING;
use crate::judging::trial::verdict::Verdict;
use crate::text::counted;

/// What a hunt says when its search ends, before anything is shrunk.
pub fn headlines(statistics: &Statistics) -> Vec<String> {
    let size = |case: &Case| counted(case.input.len(), "byte");
    let slow = statistics.slow().map(|TestResult { case, trial, .. }| {
        let is_stuck = trial.details().iter().any(|line| line == BOTH_WAITING);
        let fault = if is_stuck { "stuck in its conversation" } else { "too slow at this size" };
        let (code, time) =
            (coloured("TLE", false), trial.details().first().map_or("", String::as_str));
        format!("{code} {fault}: {}, from {}, took {time}", size(case), case.origin)
    });
    let finding = statistics.finding().map(|TestResult { case, outcome, trial }| {
        let code = coloured(trial.verdict().map_or("", Verdict::code), false);
        let once = if *outcome == Outcome::FailedOnce {
            "; it did not repeat, so it is not shrunk"
        } else {
            ""
        };
        let inputs = counted(statistics.tried(), "input");
        format!("{code} after {inputs}, on {} from {}{once}", size(case), case.origin)
    });
    slow.into_iter().chain(finding).collect()
}

/// The failures that prove nothing, one of each kind.
pub fn suspects(statistics: &Statistics) -> impl Iterator<Item = &TestResult> {
    statistics.examples().filter(|result| result.outcome.is_in_doubt())
}

/// What was seen that is neither a pass nor a proved failure.
pub fn remarks(statistics: &Statistics) -> Vec<String> {
    let (mut remarks, scope) = (Vec::new(), statistics.scope());
    let (Statistics { answers, outputs, .. }, coverage) = (statistics, statistics.coverage());
    if !matches!(Conclusion::of(statistics), Conclusion::Passed | Conclusion::Failed) {
        return remarks;
    }
    if let Some((case, why)) = &answers.illegal.example {
        remarks.push(format!(
            "the reference called {} illegal, and answered {}; the smallest, from {}, with {why}",
            counted(answers.illegal.count, "input"),
            answers.count,
            case.origin
        ));
    }
    let is_reading_known = outputs.has_read.or(answers.has_read).is_some();
    if answers.count > 1 && !answers.have_varied && scope.has_a_reference && !is_reading_known {
        remarks.push(format!("every answer of the reference was the same; {NAME_THE_FILES}"));
    }
    remarks.extend(outputs.checker_said.values().map(|(line, count)| {
        let outputs = counted(*count, "output");
        format!("{line} (it said so of {outputs}, and accepted by exiting with 0)")
    }));
    let troubles = suspects(statistics).chain(statistics.example(Outcome::HelperFailed));
    remarks.extend(troubles.map(|it| format!("warning: {}", trouble_with(it, statistics))));
    if statistics.finding().is_none() {
        let aims_at_the_limits = scope.inputs != Inputs::Generator && statistics.slow().is_none();
        remarks.extend(coverage.extent.shortfall().filter(|_| aims_at_the_limits));
        if coverage.is_exhausted {
            remarks.push("stopped early, as the format gives no new inputs".to_owned());
        }
        remarks.extend(shortage(statistics).filter(|_| statistics.is_a_hunt()));
    }
    remarks
}

/// What to say if the build with checks has not checked everything.
pub fn lapse_of_the_checks(lapse: Option<&str>) -> Option<String> {
    Some(format!("an overflow may have gone unseen, as the build with checks {}", lapse?))
}

/// What was checked, and what was left out.
pub fn last_line(statistics: &Statistics, reach: &Reach, checks: &Checks) -> String {
    let (answers, coverage) = (&statistics.answers, statistics.coverage());
    let (passed, unchecked) = (statistics.passed(), statistics.unchecked());
    let failed = statistics.count_where(|it| it.is_a_failure() || it == Outcome::Unusable);
    let (doubts, lack) = (statistics.count_where(Outcome::is_in_doubt), lack(statistics, reach));
    let how_far =
        match coverage.checked.measures.is_empty() || (unchecked == 0 && !statistics.is_a_hunt()) {
            true => String::new(),
            false => format!("; checked up to {}", statistics.dimensions().told(&coverage.checked)),
        };
    let (inputs, tests) = (counted(passed, "input"), counted(passed + failed, "test"));
    let headline = match (Conclusion::of(statistics), statistics.is_a_hunt()) {
        (_, true) if passed == 0 && unchecked > 0 => format!(
            "{} ran within the limits, but the answers went unchecked, as {lack}",
            counted(unchecked, "input")
        ),
        (_, false) if passed == 0 && unchecked > 0 => format!(
            "{unchecked} of {} kept to the limits, but their answers went unchecked, as {lack}",
            counted(unchecked + failed, "test")
        ),
        (_, false) => format!("passed {passed} of {tests}"),
        (Conclusion::Passed | Conclusion::Failed, true)
            if statistics.finding().is_none() && doubts == 0 =>
        {
            format!("{} in {inputs}", coloured("no wrong answer", failed == 0))
        }
        (_, true) => format!("{inputs} passed"),
    };
    let timeouts = statistics.count_where(|outcome| matches!(outcome, Outcome::SlowOnce(_)));
    let (failures, illegal) = (answers.failures.count, answers.illegal.count);
    let (shapes, warnings) = (coverage.illegal_shapes, checks.warnings().len());
    let none_large = if coverage.has_a_large_shape { "" } else { "no large input was run, as " };
    let caveats = [
        (
            passed.min(unchecked),
            format!("the answers to {unchecked} more went unchecked, as {lack}"),
        ),
        (failures, format!("the reference failed on {}", counted(failures, "input"))),
        (illegal, format!("the reference called {} illegal", counted(illegal, "input"))),
        (shapes, format!("{none_large}that left {} with no input", counted(shapes, "shape"))),
        (doubts, format!("{} proved nothing", counted(doubts, "failure"))),
        (timeouts, format!("{} did not repeat", counted(timeouts, "timeout"))),
        (warnings, format!("the checks gave {}", counted(warnings, "warning"))),
    ];
    let caveats = caveats.iter().filter(|(count, _)| *count > 0).map(|(_, caveat)| caveat);
    let caveats = caveats.chain(&statistics.scope().left_out);
    caveats.fold(headline + &how_far, |line, caveat| format!("{line}; {caveat}"))
}

/// Why answers have gone unchecked.
fn lack(statistics: &Statistics, reach: &Reach) -> String {
    let out_of = |resource| {
        let caps = reach.caps().iter().filter(|cap| cap.lack == resource);
        let told = |cap: &Cap| Some(statistics.dimensions().told_one(cap.lone_name()?, cap.most));
        let caps = Vec::from_iter(caps.filter_map(told)).join(" or ");
        let size =
            if caps.is_empty() { "at that size".into() } else { format!("beyond about {caps}") };
        let fault = match resource {
            Resource::Time => "is too slow",
            Resource::Memory => "runs out of memory",
            Resource::Stack => "runs out of stack",
            Resource::RoomForOutput => "prints too much",
        };
        format!("the reference {fault} {size}")
    };
    let told = |lack: &Lack| match *lack {
        Lack::OutOf(resource) => out_of(resource),
        Lack::ReferenceFailed => "the reference gave none".to_owned(),
        Lack::HelperNeedsAnswer => {
            "judging them needs an answer, and there is no --reference".into()
        }
        Lack::NotAsked if !statistics.scope().has_answers => "there is no --reference".to_owned(),
        Lack::NotAsked => "no time was left to ask the reference".to_owned(),
    };
    Vec::from_iter(statistics.outputs.lacks.iter().map(told)).join(", or as ")
}
