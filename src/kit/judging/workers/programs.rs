//! All the real programs of a run.

use crate::cli::{Failure, Fallible};
use crate::judging::reference::{Answer, Reference, Response};
use crate::judging::trial::case::{Case, Question};
use crate::judging::trial::interactor::Brief;
use crate::judging::trial::judge::Judge;
use crate::judging::trial::trying::TrialRunner;
use crate::judging::trial::verdict::Verdict;
use crate::judging::trial::{Caveat, Trial};
use crate::process::{Recording, MOST_OUTPUT};
use crate::programs::{Checked, Findings, Program, Start, Worker};
use crate::text::{decoded, with_lf};
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Programs {
    pub judge: Judge,
    /// With the arguments that go before the seed.
    pub generator: Option<(Program, Vec<OsString>)>,
    pub reference: Reference,
    /// The reference's build with checks. It is made only once there is a difference.
    pub checked_reference: Option<Checked>,
    /// Whether that build has complained. Every difference is then put to it at once.
    pub is_reference_suspect: AtomicBool,
}

impl Programs {
    pub fn stop_warm_runs(&self) {
        let Judge { attempt, checker, interactor, .. } = &self.judge;
        let helpers = [
            self.reference.program(),
            checker.as_ref().map(|it| &it.0),
            interactor.as_ref().map(|it| &it.0),
        ];
        helpers.into_iter().flatten().chain([attempt]).for_each(Program::stop_warm_runs);
    }

    /// What the attempt's build with checks finds wrong on a case, within a `wait`.
    pub fn findings(&self, worker: &mut Worker, case: &Case, wait: Duration) -> Fallible<Findings> {
        let answer = match &case.question {
            Question::Answered(answer) => answer.clone(),
            // An interactor may read the answer.
            _ if self.judge.interactor.is_some() => {
                self.reference.answer(worker, Start::Quick, &case.input, wait)?.answer
            }
            _ => Answer::Unknown,
        };
        let brief = Brief { input: &case.input, answer: answer.known(), recording: Recording::Off };
        self.judge
            .checked
            .findings(|program| self.judge.run(program, worker, Start::Quick, wait, brief))
    }

    pub fn generate(&self, worker: &mut Worker, seed: u64) -> Fallible<Vec<u8>> {
        let (generator, arguments) =
            self.generator.as_ref().ok_or(Failure::Usage("there is no generator".to_owned()))?;
        let arguments = [&arguments[..], &[seed.to_string().into()]].concat();
        let mut run = generator.run(worker, Start::Quick, &arguments, b"")?;
        if run.is_warm && !run.has_succeeded() {
            run = generator.run(worker, Start::Fresh, &arguments, b"")?;
        }
        if !run.has_succeeded() || run.stdout.len() > MOST_OUTPUT {
            let why = format!("the generator failed on seed {seed}, with {}", run.last_words());
            return Err(Failure::Usage(why));
        }
        Ok(with_lf(&decoded(run.stdout)))
    }
}

/// The programs as one thread uses them.
pub struct RealRunner<'a> {
    pub programs: &'a Programs,
    pub worker: &'a mut Worker,
    pub start: Start,
}

impl TrialRunner for RealRunner<'_> {
    fn ask_the_reference(&mut self, input: &[u8], wait: Duration) -> Fallible<Response> {
        self.programs.reference.answer(self.worker, self.start, input, wait)
    }

    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial> {
        let (judge, started) = (&self.programs.judge, Instant::now());
        let brief = Brief { input, answer, recording: Recording::Off };
        let mut run = || judge.judgement(self.worker, self.start, brief);
        let judgement =
            if self.start == Start::Fresh { judge.checked.paused_for(run) } else { run() }?;
        let mut trial = Trial { attempt_time: started.elapsed(), ..Trial::default() };
        if let (Some(run), attempt) = (&judgement.run, &judge.attempt) {
            // A timeout with the processor to spare may be the machine's doing.
            let was_idle = run.usage.processor_time < Some(attempt.limits.time * 3 / 4);
            let may_be_crowded = judgement.verdict == Verdict::TimeLimit && was_idle;
            let warm = if attempt.has_a_faithful_runner() { Caveat::Forked } else { Caveat::Warm };
            trial.caveat =
                run.is_warm.then_some(warm).or(may_be_crowded.then_some(Caveat::Crowded));
            trial.attempt_effort = attempt.effort(run);
        }
        Ok(Trial { judgement: Some(judgement), ..trial })
    }

    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings> {
        let Programs { checked_reference, is_reference_suspect, .. } = self.programs;
        let is_due = self.start == Start::Fresh || is_reference_suspect.load(Relaxed);
        let Some(checked) = checked_reference.as_ref().filter(|_| is_due) else {
            return Ok(Findings::default());
        };
        let findings = checked.findings(|it| it.run(self.worker, Start::Quick, &[], input))?;
        is_reference_suspect.fetch_or(!findings.complaints.is_empty(), Relaxed);
        Ok(findings)
    }
}
