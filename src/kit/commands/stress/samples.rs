//! The user's tests, from which a hunt starts. They must fit the format.

use super::super::testing::Setting;
use crate::cli::terminal::{say, warn};
use crate::cli::{Failure, Fallible};
use crate::format::Format;
use crate::task::{Sample, Task};
use crate::test_files::Found;
use crate::text::{as_lines, counted};
use std::iter::zip;

/// Those of them that fit the format, and how many tests are left out.
pub fn that_judge_would_find(setting: &Setting) -> Fallible<(Vec<Sample>, usize)> {
    if setting.tests_our_solver() {
        return Ok((Vec::new(), 0));
    }
    let found = Found::for_attempt(&setting.attempt, &setting.file_names)?;
    let mut samples = found.tests.iter().map(Sample::read).collect::<Fallible<Vec<_>>>()?;
    if let Some(rules) = &setting.task.rules {
        samples.retain(|sample| rules.format.read_leniently(&sample.input).is_ok());
    }
    let (fitting, misfits) = (counted(samples.len(), "test"), found.tests.len() - samples.len());
    match misfits {
        _ if found.tests.is_empty() => return Ok((samples, 0)),
        0 => say(&format!("starting from {fitting} in {}", found.places()))?,
        _ => say(&format!(
            "starting from {fitting} in {}, and not from {misfits} that the format does not fit",
            found.places()
        ))?,
    }
    Ok((samples, found.left_out + misfits))
}

/// One sample that does not fit may be a stray. If none fits, it is the format that is wrong.
pub fn must_fit_the_format(task: &Task, samples: &[Sample]) -> Fallible {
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
