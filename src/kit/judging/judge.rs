//! The programs of a run, and one trial of a case with them.

use super::answers::{Answer, Answerer, Response};
use super::case::{Case, Doubt, Question, Trial};
use super::checker::Checker;
use super::compare::Strictness;
use super::interactor::{Brief, Interactor};
use super::ledger::{Inputs, Ledger};
use super::verdict::{Judgement, Verdict};
use crate::cli::Fallible;
use crate::process::{Recording, Run};
use crate::programs::{Bench, Checked, Complaint, Findings, Program, Start};
use crate::text::with_crlf;
use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Judge {
    pub attempt: Program,
    pub checked: Arc<Checked>,
    /// With the arguments that go before the seed.
    pub generator: Option<(Program, Vec<OsString>)>,
    pub answerer: Answerer,
    /// The reference's build with checks. It is made only once there is a difference.
    pub checked_reference: Option<Checked>,
    /// Whether that build has complained. Every difference is then put to it at once.
    pub is_reference_suspect: AtomicBool,
    pub checker: Option<Checker>,
    pub interactor: Option<Interactor>,
    /// Whether the attempt gets CRLF. Every other program gets LF.
    pub gives_crlf: bool,
    pub strictness: Strictness,
    pub ignores_case: bool,
}

impl Judge {
    /// The attempt, and the programs that help to judge it.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = self.checker.as_ref().map(|checker| &checker.0);
        let interactor = self.interactor.as_ref().map(|interactor| &interactor.0);
        [Some(&self.attempt), self.answerer.program(), checker, interactor].into_iter().flatten()
    }

    /// An empty ledger for a run of these programs.
    pub fn ledger(&self, inputs: Inputs) -> Ledger {
        let has_answers = !matches!(self.answerer, Answerer::Nowhere);
        let has_a_reference = self.answerer.program().is_some();
        Ledger { inputs, has_answers, has_a_reference, ..Ledger::default() }
    }

    /// The bytes that the attempt gets for `input`.
    pub fn as_given<'a>(&self, input: &'a [u8]) -> Cow<'a, [u8]> {
        match self.gives_crlf {
            true => with_crlf(input).into(),
            false => input.into(),
        }
    }

    pub fn try_case(&self, bench: &mut Bench, start: Start, case: &Case) -> Fallible<Trial> {
        let (started, input) = (Instant::now(), &case.input);
        let Response { answer, effort, has_read_input: has_reference_read } = match case.question {
            Question::Answered(ref answer) => answer.clone().into(),
            Question::Asked(wait) | Question::Probe(wait) => {
                self.answerer.answer(bench, start, input, case.time_for(wait))?
            }
            Question::AskedOnFailure(_) | Question::Spared => Answer::Unknown.into(),
        };
        let answer_time = started.elapsed();
        let is_run = answer.allows_a_trial() && !matches!(case.question, Question::Probe(_));
        let brief = Brief { input, answer: answer.known(), recording: Recording::Off };
        let judgement = is_run.then(|| self.judgement(bench, start, brief, &answer)).transpose()?;
        let doubt = judgement.as_ref().and_then(|judgement| self.doubt(judgement));
        let attempt_time = started.elapsed() - answer_time;
        let run = judgement.as_ref().and_then(|judgement| judgement.run.as_ref());
        let attempt_effort = run.map_or(Duration::ZERO, |run| self.attempt.effort(run));
        let mut trial = Trial {
            fault_of_the_reference: None,
            answer,
            judgement,
            answer_time,
            effort,
            has_reference_read,
            attempt_time,
            attempt_effort,
            doubt,
        };
        let is_careful = start == Start::Fresh || self.is_reference_suspect.load(Relaxed);
        if is_careful && trial.has_failed_by_its_answer() && case.question.wait().is_some() {
            trial.fault_of_the_reference = self.fault_of_the_reference(bench, input)?;
        }
        match case.question {
            Question::AskedOnFailure(wait) if trial.has_failed() => {
                self.try_case(bench, start, &case.with(Question::Asked(wait)))
            }
            _ => Ok(trial),
        }
    }

    fn fault_of_the_reference(
        &self,
        bench: &mut Bench,
        input: &[u8],
    ) -> Fallible<Option<Complaint>> {
        let Some(checked) = &self.checked_reference else { return Ok(None) };
        let findings = checked.findings(|program| program.run(bench, Start::Quick, &[], input))?;
        Ok(findings.complaints.into_iter().next())
    }

    fn doubt(&self, judgement: &Judgement) -> Option<Doubt> {
        let run = judgement.run.as_ref()?;
        // A timeout with the processor to spare may be the machine's doing.
        let was_idle = run.usage.processor_time < Some(self.attempt.limits.time * 3 / 4);
        let may_be_crowded = judgement.verdict == Verdict::TimeLimit && was_idle;
        let warm = if self.attempt.has_a_faithful_runner() { Doubt::Forked } else { Doubt::Warm };
        run.is_warm.then_some(warm).or(may_be_crowded.then_some(Doubt::Crowded))
    }

    /// Runs the attempt, or its build with checks, in the way that the problem wants.
    pub(super) fn run(
        &self,
        program: &Program,
        bench: &mut Bench,
        start: Start,
        wait: Duration,
        brief: Brief,
    ) -> Fallible<Run> {
        if let Some(interactor) = &self.interactor {
            return interactor.talk_to(program, bench, start, wait, brief);
        }
        let run = program.run_within(wait, bench, start, &[], &self.as_given(brief.input))?;
        // What it prints is no part of an answer that belongs in a file.
        let stdout = if self.output_name().is_some() {
            run.output_file.clone().unwrap_or_default()
        } else {
            run.stdout
        };
        Ok(Run { stdout, ..run })
    }

    /// What the build with checks finds wrong on a case, within a `wait`.
    pub fn findings(&self, bench: &mut Bench, case: &Case, wait: Duration) -> Fallible<Findings> {
        let answer = match &case.question {
            Question::Answered(answer) => answer.clone(),
            // An interactor may read the answer.
            _ if self.interactor.is_some() => {
                self.answerer.answer(bench, Start::Quick, &case.input, wait)?.answer
            }
            _ => Answer::Unknown,
        };
        let brief = Brief { input: &case.input, answer: answer.known(), recording: Recording::Off };
        self.checked.findings(|program| self.run(program, bench, Start::Quick, wait, brief))
    }

    pub(super) fn output_name(&self) -> Option<&OsString> {
        self.attempt.files.output.as_ref()
    }
}
