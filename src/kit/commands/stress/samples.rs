//! Holds the reference and the format to the samples, before either can accuse an attempt.

use crate::cli::terminal::{warn, Progress};
use crate::cli::{Failure, Fallible};
use crate::format::Format;
use crate::judging::answers::Answer;
use crate::judging::judge::Judge;
use crate::judging::verdict::Verdict;
use crate::programs::{Bench, Start};
use crate::task::{Sample, Task};
use crate::text::{as_lines, counted};
use std::iter::zip;
use std::time::Duration;

/// The first `own_tests` samples are those that the user has named.
pub fn check(task: &Task, own_tests: usize, judge: &Judge) -> Fallible {
    must_fit_the_format(task, &task.samples[..own_tests])?;
    let answerer = &judge.answerer;
    // What a reference tells an interactor need not be what a sample shows.
    if answerer.program().is_none() || judge.interactor.is_some() {
        return Ok(());
    }
    // The bytes of the samples that it was too slow for. After two, it is spared longer ones.
    let (mut bench, mut too_slow) = (Bench::new()?, Vec::new());
    for (place, Sample { name, input, answer }) in task.samples.iter().enumerate() {
        let is_hopeless =
            too_slow.iter().filter(|&&bytes| 4 * input.len() >= 3 * bytes).count() >= 2;
        let Some(right) = answer.as_ref().filter(|_| !is_hopeless) else { continue };
        let _progress = Progress::of(&format!("checking the reference on sample {name}"));
        let given = answerer.answer(&mut bench, Start::Fresh, input, Duration::MAX)?.answer;
        too_slow.extend(matches!(given, Answer::OutOfReach).then_some(input.len()));
        let fault = match given {
            Answer::Refused(why) if place < own_tests => {
                format!("the reference refuses sample {name}, with {why}")
            }
            Answer::Known(given) => match flaw(judge, &mut bench, input, &given, right)? {
                Some(why) => format!("the reference gets sample {name} wrong: {why}"),
                None => continue,
            },
            _ => continue,
        };
        return Err(Failure::Usage(fault));
    }
    Ok(())
}

/// One sample that does not fit may be a stray. If none fits, it is the format that is wrong.
fn must_fit_the_format(task: &Task, samples: &[Sample]) -> Fallible {
    let Some(rules) = &task.rules else { return Ok(()) };
    let mut complaints = Vec::new();
    for Sample { name, input, answer } in samples {
        let Err(fault) = rules.format.read_leniently(input) else { continue };
        let complaint = format!("sample {name} does not fit the format: {fault}");
        // With no answer of its own, it would be judged by one that nobody promised.
        if answer.is_none() {
            return Err(Failure::Usage(complaint));
        }
        complaints.push(complaint);
    }
    if let Some(first) = complaints.first().filter(|_| complaints.len() == samples.len()) {
        return Err(Failure::Usage(format!("{first}\nno sample fits, so mend the format first")));
    }
    complaints.iter().for_each(|complaint| warn(complaint));
    warn_of_other_lines(&rules.format, samples);
    Ok(())
}

/// An attempt that reads by lines would be blamed for a format that has the judge's tokens on other
/// lines. Such a format serves one that reads by tokens, so it is not refused.
fn warn_of_other_lines(format: &Format, samples: &[Sample]) {
    let mut differences = Vec::new();
    for Sample { name, input, .. } in samples {
        let Ok(values) = format.read_leniently(input) else { continue };
        let mut lines = zip(tokens_by_line(input), tokens_by_line(&format.write(&values)));
        let Some(((line, own), (_, wanted))) = lines.find(|(own, wanted)| own.1 != wanted.1) else {
            return;
        };
        let own = counted(own, "token");
        differences
            .push(format!("line {line} of sample {name} has {own}, and the format has {wanted}"));
    }
    if let Some(first) = differences.first() {
        warn(&format!("{first}; a program that reads by lines may fail for that alone"));
    }
}

/// For each line that is not blank, its number and how many tokens it has.
fn tokens_by_line(text: &[u8]) -> Vec<(usize, usize)> {
    let text = as_lines(text);
    let text = String::from_utf8_lossy(&text);
    let counts = text.lines().map(|line| line.split_whitespace().count());
    (1..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

/// What is wrong with the answer that the reference has `given`. With a checker it may print less
/// than an attempt must, so there the question is whether it would get the `right` output rejected.
fn flaw(
    judge: &Judge,
    bench: &mut Bench,
    input: &[u8],
    given: &[u8],
    right: &[u8],
) -> Fallible<Option<String>> {
    let mut assess =
        |output, answer| judge.assess(bench, Start::Fresh, input, output, Some(answer));
    let judgement = match judge.checker {
        // A sample that the checker does not accept tells nothing of the reference.
        Some(_) if assess(right, right)?.verdict != Verdict::Accepted => return Ok(None),
        Some(_) => assess(right, given)?,
        None => assess(given, right)?,
    };
    Ok(judgement.verdict.is_failure().then(|| judgement.details.join("\n      ")))
}
