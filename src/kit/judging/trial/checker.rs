//! Asks a checker about an output, and tells its verdicts from its own faults.

use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::Run;
use crate::programs::{cause_of, Cause, Program, Start, Worker};
use crate::text::{tail, with_lf};
use std::ffi::OsString;

/// What a malformed output may make a checker die of.
const MISREADINGS: [Cause; 2] = [Cause::Parsing, Cause::Index];
/// With this code testlib says that the answer is at fault.
const BAD_ANSWER: i32 = 3;

/// What a checker or an interactor means by the way that it ends.
#[derive(Clone, Copy, PartialEq)]
pub enum HelperExit {
    Accepts,
    Rejects,
    GivesPoints,
    Fails,
}

impl HelperExit {
    /// The exit codes are testlib's. Python and Java also exit with 1 when they die of an exception,
    /// and Go with 2, so only these `causes` are taken to be about the attempt.
    pub fn of(run: &Run, causes: &[Cause]) -> Self {
        let is_meant =
            |cause| matches!(cause, Cause::Exit | Cause::Assertion) || causes.contains(&cause);
        match (run.usage.status.code(), cause_of(run)) {
            (_, None) => Self::Accepts,
            (Some(1 | 2), Some(cause)) if is_meant(cause) => Self::Rejects,
            (Some(7), Some(Cause::Exit)) => Self::GivesPoints,
            _ => Self::Fails,
        }
    }

    /// What a checker's `run` that ended so comes to, if nothing more is known.
    fn judgement(self, run: &Run) -> Judgement {
        let wrong = |why: &str| with_its_words(Verdict::WrongAnswer, why.to_owned(), run);
        match self {
            Self::Accepts => Judgement::new(Verdict::Unchecked, Vec::new()),
            Self::Rejects => wrong("the checker rejects it"),
            Self::GivesPoints => wrong("the checker gives it points that no known answer gets"),
            Self::Fails => own_fault(run, ""),
        }
    }
}

pub struct Checker(pub Program);

impl Checker {
    pub fn rule(
        &self,
        worker: &mut Worker,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Judgement> {
        let texts = [input, output, answer.unwrap_or_default()];
        let mut run = self.run(worker, start, texts)?;
        // It may only have missed the answer. Then it has nothing against the output in that place.
        let stand_in = [input, output, output];
        if answer.is_none()
            && !run.has_succeeded()
            && self.run(worker, start, stand_in)?.has_succeeded()
        {
            return Ok(Judgement::new(Verdict::Unchecked, Vec::new()));
        } else if run.is_warm && !run.has_succeeded() {
            // Its words are about to be compared with those of fresh runs.
            run = self.run(worker, Start::Fresh, texts)?;
        }
        match answer {
            // It may print a verdict, and forget that only its exit code counts.
            _ if run.has_succeeded() => {
                Ok(Judgement::new(Verdict::Accepted, tail("checker", &run.stdout)))
            }
            Some(answer) => self.objection(worker, &run, input, answer),
            None => self.objection_without_an_answer(worker, &run, stand_in),
        }
    }

    fn objection(
        &self,
        worker: &mut Worker,
        run: &Run,
        input: &[u8],
        answer: &[u8],
    ) -> Fallible<Judgement> {
        Ok(match HelperExit::of(run, &MISREADINGS) {
            HelperExit::GivesPoints
                if self.is_alike_on(worker, run, [input, answer, answer])? =>
            {
                Judgement::new(Verdict::Accepted, Vec::new())
            }
            HelperExit::Rejects if self.says_the_same(worker, run, input, answer)? => {
                own_fault(run, ": it rejects the known answer too, in the same words")
            }
            exit => exit.judgement(run),
        })
    }

    /// Its `first` run had an empty file for the answer. What counts is what it says when the
    /// output stands in for that.
    fn objection_without_an_answer(
        &self,
        worker: &mut Worker,
        first: &Run,
        stand_in @ [input, ..]: [&[u8]; 3],
    ) -> Fallible<Judgement> {
        let run = self.run(worker, Start::Fresh, stand_in)?;
        let has_used_the_answer = !are_alike(&run, first);
        let is_a_crash = cause_of(&run).is_some_and(|cause| MISREADINGS.contains(&cause));
        Ok(match HelperExit::of(&run, &MISREADINGS) {
            HelperExit::GivesPoints if has_used_the_answer => {
                Judgement::new(Verdict::Unchecked, Vec::new())
            }
            HelperExit::Rejects
                if is_a_crash && self.is_alike_on(worker, &run, [input, b"", b""])? =>
            {
                own_fault(&run, ": it crashes in the same way on no output at all")
            }
            // The answer that it finds fault with is the output.
            _ if has_used_the_answer && run.usage.status.code() == Some(BAD_ANSWER) => {
                HelperExit::Rejects.judgement(&run)
            }
            exit => exit.judgement(&run),
        })
    }

    /// Whether these other texts get the ending and the message that an `earlier` run had.
    fn is_alike_on(&self, worker: &mut Worker, earlier: &Run, texts: [&[u8]; 3]) -> Fallible<bool> {
        Ok(are_alike(&self.run(worker, Start::Fresh, texts)?, earlier))
    }

    /// A crash ends with the same status as a rejection. But it also strikes the known answer, and
    /// in the same words. Other words may only mean that a reference prints less than an attempt.
    fn says_the_same(
        &self,
        worker: &mut Worker,
        rejection: &Run,
        input: &[u8],
        answer: &[u8],
    ) -> Fallible<bool> {
        let mut on_the_answer = || -> Fallible<_> {
            let run = self.run(worker, Start::Fresh, [input, answer, answer])?;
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

    fn run(&self, worker: &mut Worker, start: Start, texts: [&[u8]; 3]) -> Fallible<Run> {
        let files = testlib_files(worker, texts)?;
        let is_small = texts.iter().map(|text| text.len()).sum::<usize>() < 1 << 16;
        self.0.run(worker, if is_small { start } else { Start::Fresh }, &files, b"")
    }
}

/// Writes the input, the output and the answer, and gives their paths in that order.
pub fn testlib_files(worker: &Worker, texts: [&[u8]; 3]) -> Fallible<Vec<OsString>> {
    let write = |(name, text)| Ok(worker.runner.scratch().write(name, &with_lf(text))?.into());
    ["input", "output", "answer"].into_iter().zip(texts).map(write).collect()
}

fn own_fault(run: &Run, sign: &str) -> Judgement {
    let headline = format!("the checker failed ({}){sign}", run.ending());
    with_its_words(Verdict::HelperFailed, headline, run)
}

fn with_its_words(verdict: Verdict, headline: String, run: &Run) -> Judgement {
    Judgement::new(verdict, [vec![headline], tail("checker", &message(run))].concat())
}

pub fn are_alike(run: &Run, other: &Run) -> bool {
    run.usage.status == other.usage.status && words(run) == words(other)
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
