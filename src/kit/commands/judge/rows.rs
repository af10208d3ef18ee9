//! What `judge` prints for each test.

use crate::cli::terminal::coloured;
use crate::format::generate::Extent;
use crate::judging::outcome::{Outcome, TestResult};
use crate::judging::reference::Answer;
use std::time::Duration;

pub fn milliseconds(time: Duration) -> String {
    format!("{:.0} ms", time.as_secs_f64() * 1e3)
}

/// The test's line, with its name padded to `width`, and then those that say what went wrong.
pub fn lines(
    TestResult { case, outcome, trial, .. }: &TestResult,
    width: usize,
    extent: &Extent,
) -> Vec<String> {
    let (name, unknown) = (&case.origin, coloured("??? ", false));
    let judgement = match (&trial.judgement, trial.answer()) {
        (None, Answer::Unusable(why)) => return vec![format!("{unknown} {name}"), why.clone()],
        (Some(judgement), _) => judgement,
        (None, _) => return Vec::new(),
    };
    let code = match outcome {
        Outcome::Doubtful(_) => unknown,
        _ => coloured(&format!("{:4}", judgement.verdict.code()), !judgement.verdict.is_failure()),
    };
    let usage = judgement.run.as_ref().map(|run| &run.usage);
    let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20));
    let figures = [
        usage.map(|usage| milliseconds(usage.time)),
        usage.and_then(|usage| usage.processor_time).map(|time| milliseconds(time) + " cpu"),
        usage.and_then(|usage| usage.peak_bytes).map(megabytes),
    ];
    let [time, processor, memory] = figures.map(|figure| figure.unwrap_or("-".to_owned()));
    let line = format!("{code} {name:width$} {time:>9} {processor:>12} {memory:>9}  {extent}");
    let mut lines = [&[line.trim_end().to_owned()], &judgement.details[..]].concat();
    lines.extend(
        trial.reference_s_checks.complaints.first().map(|fault| format!("the reference: {fault}")),
    );
    lines.extend((*outcome == Outcome::FailedOnce).then(|| "it did not repeat".to_owned()));
    lines
}
