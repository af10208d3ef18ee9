//! Whether the format fits the user's tests, from which a hunt starts.

use crate::cli::terminal::warn;
use crate::cli::{Failure, Fallible};
use crate::format::Format;
use crate::task::Sample;
use crate::text::counted;
use std::iter::zip;

/// One sample that does not fit may be a stray. If none fits, it is the format that is wrong.
pub fn must_fit(format: &Format, samples: &[Sample]) -> Fallible {
    let complaint = |Sample { name, input, .. }: &Sample| {
        let fault = format.read_leniently(input).err()?;
        Some(format!("sample {name} does not fit the format: {fault}"))
    };
    let complaints = Vec::from_iter(samples.iter().filter_map(complaint));
    if let Some(first) = complaints.first().filter(|_| complaints.len() == samples.len()) {
        return Err(Failure::Usage(format!("{first}\nno sample fits, so mend the format first")));
    }
    complaints.iter().for_each(|complaint| warn(complaint));
    warn_of_other_lines(format, samples);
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
    let text = String::from_utf8_lossy(text);
    let counts = text.lines().map(|line| line.split_whitespace().count());
    (1..).zip(counts).filter(|&(_, count)| count > 0).collect()
}
