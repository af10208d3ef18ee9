//! All the programs of a run, and one trial of a case with them.

use super::ledger::{Inputs, Ledger};
use crate::cli::Fallible;
use crate::judging::referee::answers::{Answerer, Response};
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Question, Trial};
use crate::judging::trial::interactor::Brief;
use crate::judging::trial::judge::Judge;
use crate::process::Recording;
use crate::programs::{Bench, Checked, Complaint, Findings, Program, Start};
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Panel {
    pub judge: Judge,
    /// With the arguments that go before the seed.
    pub generator: Option<(Program, Vec<OsString>)>,
    pub answerer: Answerer,
    /// The reference's build with checks. It is made only once there is a difference.
    pub checked_reference: Option<Checked>,
    /// Whether that build has complained. Every difference is then put to it at once.
    pub is_reference_suspect: AtomicBool,
}

impl Panel {
    /// The attempt, and the programs that help to judge it.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = self.judge.checker.as_ref().map(|checker| &checker.0);
        let interactor = self.judge.interactor.as_ref().map(|interactor| &interactor.0);
        [Some(&self.judge.attempt), self.answerer.program(), checker, interactor]
            .into_iter()
            .flatten()
    }

    /// An empty ledger for a run of these programs.
    pub fn ledger(&self, inputs: Inputs) -> Ledger {
        let has_answers = !matches!(self.answerer, Answerer::Nowhere);
        let has_a_reference = self.answerer.program().is_some();
        Ledger { inputs, has_answers, has_a_reference, ..Ledger::default() }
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
        let judgement =
            is_run.then(|| self.judge.judgement(bench, start, brief, &answer)).transpose()?;
        let doubt = judgement.as_ref().and_then(|judgement| self.judge.doubt(judgement));
        let attempt_time = started.elapsed() - answer_time;
        let run = judgement.as_ref().and_then(|judgement| judgement.run.as_ref());
        let attempt_effort = run.map_or(Duration::ZERO, |run| self.judge.attempt.effort(run));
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

    /// What the build with checks finds wrong on a case, within a `wait`.
    pub fn findings(&self, bench: &mut Bench, case: &Case, wait: Duration) -> Fallible<Findings> {
        let answer = match &case.question {
            Question::Answered(answer) => answer.clone(),
            // An interactor may read the answer.
            _ if self.judge.interactor.is_some() => {
                self.answerer.answer(bench, Start::Quick, &case.input, wait)?.answer
            }
            _ => Answer::Unknown,
        };
        let brief = Brief { input: &case.input, answer: answer.known(), recording: Recording::Off };
        self.judge
            .checked
            .findings(|program| self.judge.run(program, bench, Start::Quick, wait, brief))
    }
}
