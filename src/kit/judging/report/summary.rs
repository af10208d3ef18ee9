//! The lines that sum a run up: what was checked, and what was not.

use super::conclusion::{doubt_about, unusable, Conclusion};
use super::shortage::shortage;
use crate::cli::terminal::coloured;
use crate::judging::examine::case::Case;
use crate::judging::examine::ledger::{Inputs, Ledger};
use crate::judging::examine::outcome::{Entry, Outcome};
use crate::judging::trial::clues::NAME_THE_FILES;
use crate::judging::trial::judge::UNJUDGED_FILE;
use crate::judging::trial::verdict::Verdict;
use crate::text::counted;

/// What a hunt says when its search ends, before anything is shrunk.
pub fn headlines(ledger: &Ledger) -> Vec<String> {
    let size = |case: &Case| counted(case.input.len(), "byte");
    let slow = ledger.slow().map(|Entry { case, trial, .. }| {
        let (code, time) =
            (coloured("TLE", false), trial.details().first().map_or("", String::as_str));
        format!("{code} too slow at this size: {}, from {}, took {time}", size(case), case.origin)
    });
    let finding = ledger.finding().map(|Entry { case, outcome, trial, .. }| {
        let code = coloured(trial.verdict().map_or("", Verdict::code), false);
        let once = if *outcome == Outcome::FailedOnce {
            "; it did not repeat, so it is not shrunk"
        } else {
            ""
        };
        let inputs = counted(ledger.tried(), "input");
        format!("{code} after {inputs}, on {} from {}{once}", size(case), case.origin)
    });
    slow.into_iter().chain(finding).collect()
}

/// The failures that prove nothing, one of each kind.
pub fn suspects(ledger: &Ledger) -> impl Iterator<Item = &Entry> {
    let examples = ledger.tallies.values().map(|tally| &tally.example);
    examples.filter(|entry| is_in_doubt(entry.outcome))
}

fn is_in_doubt(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Doubtful(_) | Outcome::BothCrashed)
}

/// What was seen that is neither a pass nor a proved failure.
pub fn remarks(ledger: &Ledger) -> Vec<String> {
    let (mut remarks, answers) = (Vec::new(), &ledger.answers);
    let conclusion = Conclusion::of(ledger);
    if !matches!(conclusion, Conclusion::Passed | Conclusion::Failed) {
        return remarks;
    }
    if let Some((case, why)) =
        answers.refusals.example.as_ref().filter(|_| ledger.inputs != Inputs::Files)
    {
        remarks.push(format!(
            "the reference refused {}, and answered {}; the smallest, from {}, with {why}",
            counted(answers.refusals.count, "input"),
            answers.count,
            case.origin
        ));
    }
    let is_reading_known = ledger.has_attempt_read.or(ledger.has_reference_read).is_some();
    if answers.count > 1 && !answers.have_varied && ledger.has_a_reference && !is_reading_known {
        remarks.push(format!("every answer of the reference was the same; {NAME_THE_FILES}"));
    }
    remarks.extend(ledger.checker_said.values().map(|(line, count)| {
        format!(
            "{line} (it said so of {}, and accepted by exiting with 0)",
            counted(*count, "output")
        )
    }));
    remarks.extend(
        suspects(ledger).map(|it| format!("warning: on {}, {}", it.case.origin, doubt_about(it))),
    );
    if ledger.finding().is_none() {
        let aims_at_the_limits = ledger.inputs != Inputs::Generator && ledger.slow().is_none();
        remarks.extend(ledger.extent.shortfall().filter(|_| aims_at_the_limits));
        remarks.extend(
            ledger
                .is_exhausted
                .then(|| "stopped early, as the format gives no new inputs".to_owned()),
        );
        remarks.extend(shortage(ledger).filter(|_| ledger.is_a_hunt()));
    }
    remarks
}

/// What to say if the build with checks has not checked everything.
pub fn lapse_of_the_checks(lapse: &Option<String>) -> Option<String> {
    Some(format!("an overflow may have gone unseen, as the build with checks {}", lapse.as_ref()?))
}

/// What was checked, and what was left out.
pub fn last_line(ledger: &Ledger) -> String {
    let (passed, unchecked, lack) = (ledger.passed(), ledger.unchecked(), lack(ledger));
    let failures = [Outcome::Failed, Outcome::FailedOnce, Outcome::TooSlow];
    let failed = ledger.count_where(|outcome| failures.contains(&outcome)) + unusable(ledger);
    let doubts = ledger.count_where(is_in_doubt);
    let how_far =
        match ledger.checked.measures.is_empty() || (unchecked == 0 && !ledger.is_a_hunt()) {
            true => String::new(),
            false => format!("; checked up to {}", ledger.legend.told(&ledger.checked)),
        };
    let (inputs, tests) = (counted(passed, "input"), counted(passed + failed, "test"));
    let headline = match (Conclusion::of(ledger), ledger.is_a_hunt()) {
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
            if ledger.finding().is_none() && doubts == 0 =>
        {
            format!("{} in {inputs}", coloured("no wrong answer", failed == 0))
        }
        (_, true) => format!("{inputs} passed"),
    };
    let timeouts = ledger.count_where(|outcome| matches!(outcome, Outcome::SlowOnce(_)));
    let (crashes, shapes) = (ledger.answers.crashes.count, ledger.refused_shapes);
    let none_large = if ledger.large_shapes_run == 0 { "no large input was run, as " } else { "" };
    let caveats = [
        (
            passed.min(unchecked),
            format!("the answers to {unchecked} more went unchecked, as {lack}"),
        ),
        (crashes, format!("the reference crashed on {}", counted(crashes, "input"))),
        (doubts, format!("{} proved nothing", counted(doubts, "failure"))),
        (timeouts, format!("{} did not repeat", counted(timeouts, "timeout"))),
        (shapes, format!("{none_large}the reference refused {}", counted(shapes, "shape"))),
        (ledger.count(Outcome::Excused), excused(ledger).unwrap_or_default()),
        (
            ledger.left_out,
            format!("left out {} of other problems", counted(ledger.left_out, "test")),
        ),
        (
            ledger.warnings.len(),
            format!("the checks gave {}", counted(ledger.warnings.len(), "warning")),
        ),
    ];
    let caveats = caveats.iter().filter(|(count, _)| *count > 0);
    caveats.fold(headline + &how_far, |line, (_, caveat)| format!("{line}; {caveat}"))
}

fn excused(ledger: &Ledger) -> Option<String> {
    let Entry { case, trial, .. } = ledger.example(Outcome::Excused)?;
    let (inputs, code) =
        (counted(ledger.count(Outcome::Excused), "refused input"), trial.verdict()?.code());
    Some(format!(
        "the attempt failed on {inputs}, as with the {code} on {} that is shown above",
        case.origin
    ))
}

/// Why answers may have gone unchecked.
fn lack(ledger: &Ledger) -> String {
    let Ledger { reach, legend, answers, .. } = ledger;
    let told =
        reach.caps.iter().filter_map(|cap| Some(legend.told_one(cap.lone_name()?, cap.most)));
    let caps = Vec::from_iter(told).join(" or ");
    match ledger.example(Outcome::Unchecked) {
        Some(entry) if entry.trial.answer().known().is_some() => UNJUDGED_FILE.to_owned(),
        _ if !ledger.has_answers => "there is no --reference".to_owned(),
        _ if answers.crashes.count >= ledger.unchecked() => "the reference gave none".to_owned(),
        _ if !caps.is_empty() => format!("the reference is too slow beyond about {caps}"),
        _ if reach.has_a_limit() || reach.has_fallen_silent => {
            "the reference gives no answer at that size".to_owned()
        }
        _ => "the reference is too slow at that size".to_owned(),
    }
}
