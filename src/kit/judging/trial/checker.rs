//! Asks a checker about an output, and tells its verdicts from its own faults.

use super::verdict::{tail, Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::Run;
use crate::programs::{cause_of, Bench, Cause, Program, Start};
use crate::text::with_lf;
use std::ffi::OsString;

/// What a malformed output may make a checker die of.
const MISREADINGS: [Cause; 2] = [Cause::Parsing, Cause::Index];
pub const NO_ANSWER: &str =
    "the answer was missing, so it got an empty file for that; a checker that \
                         compares needs one, from the test or from a --reference";
/// What a checker or an interactor means by the way that it ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Ruling {
    Accepts,
    Rejects,
    GivesPoints,
    Fails,
}

impl Ruling {
    /// The exit codes are testlib's. Python and Java also exit with 1 when they die of an exception,
    /// and Go with 2, so only these `causes` are taken to be about the attempt.
    pub fn of(run: &Run, causes: &[Cause]) -> Self {
        let is_meant =
            |cause| matches!(cause, Cause::Exit | Cause::Assertion) || causes.contains(&cause);
        match (run.usage.status.code(), cause_of(run, None)) {
            (_, None) => Self::Accepts,
            (Some(1 | 2), Some(cause)) if is_meant(cause) => Self::Rejects,
            (Some(7), Some(Cause::Exit)) => Self::GivesPoints,
            _ => Self::Fails,
        }
    }
}

pub struct Checker(pub Program);

impl Checker {
    pub fn rule(
        &self,
        bench: &mut Bench,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Judgement> {
        let texts = [input, output, answer.unwrap_or_default()];
        let mut run = self.run(bench, start, texts)?;
        if run.is_warm && !run.has_succeeded() {
            // Its words are about to be compared with those of fresh runs.
            run = self.run(bench, Start::Fresh, texts)?;
        }
        let is_a_crash = cause_of(&run, None).is_some_and(|cause| MISREADINGS.contains(&cause));
        let failed = format!("the checker failed ({})", run.ending());
        let (verdict, headline) = match (Ruling::of(&run, &MISREADINGS), answer) {
            (Ruling::Accepts, _) => {
                // It may print a verdict, and forget that only its exit code counts.
                return Ok(Judgement::new(Verdict::Accepted, tail("checker", &run.stdout)));
            }
            // If another answer file changes what it says, that is about the missing one.
            (_, None) if !self.is_alike_on(bench, &run, [input, output, output])? => {
                (Verdict::HelperFailed, format!("{failed}: {NO_ANSWER}"))
            }
            (Ruling::Rejects, None)
                if is_a_crash && self.is_alike_on(bench, &run, [input, b"", b""])? =>
            {
                (
                    Verdict::HelperFailed,
                    format!("{failed}: it crashes in the same way on no output at all"),
                )
            }
            (Ruling::GivesPoints, Some(answer))
                if self.is_alike_on(bench, &run, [input, answer, answer])? =>
            {
                return Ok(Judgement::new(Verdict::Accepted, Vec::new()))
            }
            (Ruling::GivesPoints, _) => (
                Verdict::WrongAnswer,
                "the checker gives it points that no known answer gets".to_owned(),
            ),
            (Ruling::Rejects, Some(answer))
                if self.says_the_same(bench, &run, input, answer)? =>
            {
                let sign = "it rejects the known answer too, in the same words";
                (Verdict::HelperFailed, format!("{failed}: {sign}"))
            }
            (Ruling::Rejects, _) => (Verdict::WrongAnswer, "the checker rejects it".to_owned()),
            (Ruling::Fails, _) => (Verdict::HelperFailed, failed),
        };
        Ok(Judgement::new(verdict, [vec![headline], tail("checker", &message(&run))].concat()))
    }

    /// Whether these other texts get the ending and the message that an `earlier` run had.
    fn is_alike_on(&self, bench: &mut Bench, earlier: &Run, texts: [&[u8]; 3]) -> Fallible<bool> {
        let run = self.run(bench, Start::Fresh, texts)?;
        Ok(run.usage.status == earlier.usage.status && words(&run) == words(earlier))
    }

    /// A crash ends with the same status as a rejection. But it also strikes the known answer, and
    /// in the same words. Other words may only mean that a reference prints less than an attempt.
    fn says_the_same(
        &self,
        bench: &mut Bench,
        rejection: &Run,
        input: &[u8],
        answer: &[u8],
    ) -> Fallible<bool> {
        let mut on_the_answer = || -> Fallible<_> {
            let run = self.run(bench, Start::Fresh, [input, answer, answer])?;
            Ok(if run.usage.status.success() { Vec::new() } else { words(&run) })
        };
        let (said, first) = (words(rejection), on_the_answer()?);
        if said.is_empty() || said.len() != first.len() {
            return Ok(false);
        }
        // A word that changes between two equal runs, such as a thread's number, does not count.
        let second = if said == first { first.clone() } else { on_the_answer()? };
        Ok((0..said.len()).all(|place| {
            said[place] == first[place]
                || second.get(place).is_some_and(|word| *word != first[place])
        }))
    }

    fn run(&self, bench: &mut Bench, start: Start, texts: [&[u8]; 3]) -> Fallible<Run> {
        let files = testlib_files(bench, texts)?;
        let is_small = texts.iter().map(|text| text.len()).sum::<usize>() < 1 << 16;
        self.0.run(bench, if is_small { start } else { Start::Fresh }, &files, b"")
    }
}

/// Writes the input, the output and the answer, and gives their paths in that order.
pub fn testlib_files(bench: &Bench, texts: [&[u8]; 3]) -> Fallible<Vec<OsString>> {
    let write = |(name, text)| Ok(bench.runner.scratch().write(name, &with_lf(text))?.into());
    ["input", "output", "answer"].into_iter().zip(texts).map(write).collect()
}

fn message(run: &Run) -> Vec<u8> {
    [&run.stdout[..], &run.stderr].concat()
}

/// The words of a message, but for addresses and a thread's number, which differ from run to run.
fn words(run: &Run) -> Vec<String> {
    let message = String::from_utf8_lossy(&message(run)).into_owned();
    message
        .split_whitespace()
        .map(|word| word.split("0x").next().unwrap_or(word).to_owned())
        .filter(|word| {
            !word.starts_with('(') || word.trim_matches(['(', ')']).parse::<u32>().is_err()
        })
        .collect()
}
