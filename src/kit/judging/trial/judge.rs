//! The attempt, with the checker and the interactor that judge it.

use super::checker::Checker;
use super::clues::clues;
use super::interactor::{Brief, Interactor};
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::compare::{Difference, Strictness};
use crate::process::{Run, MOST_IN_A_FILE, MOST_OUTPUT};
use crate::programs::{cause_of, Cause, Checked, Program, Start, Worker};
use crate::text::{is_blank, with_crlf};
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const UNJUDGED_FILE: &str =
    "the interactor's file differs from the answer, and only a --checker can judge that";

pub struct Judge {
    pub attempt: Program,
    pub checked: Arc<Checked>,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether the attempt gets CRLF. Every other program gets LF.
    pub gives_crlf: bool,
    pub strictness: Strictness,
    pub ignores_case: bool,
    /// The file to which a missing option is to be added, if not the command line.
    pub place_for_options: Option<PathBuf>,
}

impl Judge {
    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.gives_crlf {
            true => with_crlf(input).into(),
            false => input.into(),
        }
    }

    /// Runs the attempt, or its build with checks, in the way that the problem wants.
    pub fn run(
        &self,
        program: &Program,
        worker: &mut Worker,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        if let Some(interactor) = &self.interactor {
            return interactor.talk_to(program, worker, start, wait, brief);
        }
        let run = program.run_within(wait, worker, start, &[], &self.as_given(brief.input))?;
        // What it prints is no part of an answer that belongs in a file.
        let stdout = if self.attempt.files.output.is_some() {
            run.output_file.clone().unwrap_or_default()
        } else {
            run.stdout
        };
        Ok(Run { stdout, ..run })
    }

    /// The order of precedence: a limit, an interactor that ended first, a crash, an interactor
    /// that ended last, a missing file, and then the output.
    pub fn judgement(
        &self,
        worker: &mut Worker,
        start: Start,
        brief: Brief,
    ) -> Fallible<Judgement> {
        if let Some(excess) = self.excess_of_static_data() {
            return Ok(Judgement::new(Verdict::MemoryLimit, vec![excess]));
        }
        let run = self.run(&self.attempt, worker, start, Duration::MAX, brief)?;
        let objection = run.conversation.as_ref().and_then(|conversation| conversation.objection());
        let missing_file = self.attempt.files.output.as_ref().filter(|_| run.output_file.is_none());
        let has_exited_well = run.usage.status.success();
        let mut judgement = match (self.broken_limit(&run), objection, missing_file) {
            (Some(failure), ..) => failure,
            (_, Some(objection), _) if has_been_left(&run) || has_exited_well => objection,
            _ if !has_exited_well => self.crash(&run),
            (.., Some(name)) => {
                let why = format!("it wrote no file {}", name.display());
                Judgement::new(Verdict::WrongAnswer, vec![why])
            }
            _ => self.assess(worker, start, brief.input, &run.stdout, brief.answer)?,
        };
        // A program whose thread has died still exits with 0, and a judge looks only at its output.
        let is_not_right = matches!(judgement.verdict, Verdict::WrongAnswer | Verdict::Unchecked);
        if is_not_right && run.has_lost_a_thread() && !has_been_left(&run) {
            judgement = self.crash(&run);
        }
        judgement.details.extend(clues(&self.attempt, judgement.verdict, &run));
        Ok(Judgement { run: Some(run), ..judgement })
    }

    fn excess_of_static_data(&self) -> Option<String> {
        let (bytes, limit) = (self.attempt.static_bytes, self.attempt.limits.memory_bytes);
        let size =
            if bytes == u64::MAX { "over 2048".to_owned() } else { (bytes >> 20).to_string() };
        let figures = format!("{size} MB of static data, and the limit is {} MB", limit >> 20);
        (bytes > limit).then(|| format!("{figures}: the judge charges it, touched or not"))
    }

    /// Passing a limit gets a program killed, so the limits come before the exit status.
    fn broken_limit(
        &self,
        run @ Run { usage, stdout, conversation, .. }: &Run,
    ) -> Option<Judgement> {
        let time = self.attempt.limits.time;
        if stdout.len() > MOST_OUTPUT
            || conversation.as_ref().is_some_and(|each| each.course.has_flooded)
        {
            let reason = format!("over {} MB of output", MOST_OUTPUT >> 20);
            Some(Judgement::new(Verdict::OutputLimit, vec![reason]))
        } else if run.has_filled_stderr {
            let reason = format!("{} MB on stderr", MOST_IN_A_FILE >> 20);
            Some(Judgement::new(Verdict::OutputLimit, vec![reason]))
        } else if usage.peak_bytes > Some(self.attempt.most_resident_bytes()) {
            Some(self.out_of_memory())
        } else {
            let reason = || vec![format!("over {} s", time.as_secs_f64())];
            (usage.time > time).then(|| Judgement::new(Verdict::TimeLimit, reason()))
        }
    }

    fn crash(&self, run: &Run) -> Judgement {
        match cause_of(run) == Some(Cause::OutOfMemory) {
            true => self.out_of_memory(),
            false => Judgement::new(Verdict::RuntimeError, vec![run.ending()]),
        }
    }

    fn out_of_memory(&self) -> Judgement {
        let megabytes = self.attempt.limits.memory_bytes >> 20;
        Judgement::new(Verdict::MemoryLimit, vec![format!("over {megabytes} MB of memory")])
    }

    /// What an output earns. A checker is asked whether or not there is an answer.
    fn assess(
        &self,
        worker: &mut Worker,
        start: Start,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Fallible<Judgement> {
        let difference = |answer| self.strictness.difference(output, answer, self.ignores_case);
        let plain = |verdict| Judgement::new(verdict, Vec::new());
        Ok(match (&self.checker, &self.interactor, answer) {
            (Some(checker), ..) => checker.rule(worker, start, input, output, answer)?,
            // An interactor that accepts may only have recorded the attempt's answer in its file.
            (_, Some(_), _) if !is_blank(output) && answer.and_then(difference).is_some() => {
                Judgement::new(Verdict::Unchecked, vec![UNJUDGED_FILE.to_owned()])
            }
            (_, Some(_), _) => plain(Verdict::Accepted),
            (.., None) => plain(Verdict::Unchecked),
            (.., Some(answer)) => match difference(answer) {
                None => plain(Verdict::Accepted),
                Some(Difference { places, words }) => {
                    let remedy = self.strictness.remedy(output, answer, self.ignores_case);
                    let place = self.place_for_options.iter();
                    let place = String::from_iter(
                        place.map(|it| format!(" to {}, one option to a line", it.display())),
                    );
                    let details = [words].into_iter().chain(remedy.map(|it| it + &place)).collect();
                    Judgement {
                        difference: Some(places),
                        ..Judgement::new(Verdict::WrongAnswer, details)
                    }
                }
            },
        })
    }

    /// What is wrong with the answer that the reference has `given`. With a checker it may print
    /// less than an attempt must, so there the question is whether the `right` output is rejected.
    pub fn flaw(
        &self,
        worker: &mut Worker,
        [input, given, right]: [&[u8]; 3],
    ) -> Fallible<Option<String>> {
        let mut assess =
            |output, answer| self.assess(worker, Start::Fresh, input, output, Some(answer));
        let judgement = match self.checker {
            // What a reference tells an interactor need not be what a sample shows.
            _ if self.interactor.is_some() => return Ok(None),
            // A sample that the checker does not accept tells nothing of the reference.
            Some(_) if assess(right, right)?.verdict != Verdict::Accepted => return Ok(None),
            Some(_) => assess(right, given)?,
            None => assess(given, right)?,
        };
        Ok(judgement.verdict.is_failure().then(|| judgement.details.join("\n      ")))
    }
}

/// Whether an interactor ended badly before the attempt did.
/// What the attempt did then is no matter.
fn has_been_left(run: &Run) -> bool {
    run.conversation
        .as_ref()
        .is_some_and(|each| each.course.has_partner_left && !each.partner.has_succeeded())
}
