//! Holds the format to the samples, before it can accuse an attempt.

use crate::cli::terminal::warn;
use crate::cli::{Failure, Fallible};
use crate::format::Format;
use crate::task::{Sample, Task};
use crate::text::{as_lines, counted};
use std::iter::zip;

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
