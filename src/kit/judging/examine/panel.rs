//! All the real programs of a run.

use super::case::{Case, Doubt, Question, Trial};
use super::trying::Programs;
use crate::cli::{Failure, Fallible};
use crate::judging::referee::answers::{Answer, Answerer, Response};
use crate::judging::trial::interactor::Brief;
use crate::judging::trial::judge::Judge;
use crate::judging::trial::verdict::{last_words, Verdict};
use crate::process::{Recording, MOST_OUTPUT};
use crate::programs::{Bench, Checked, Findings, Program, Start};
use crate::text::{decoded, with_lf};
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
    /// Spares later cases what has misled one.
    pub fn distrust(&self, doubt: Doubt) {
        let Judge { attempt, checker, interactor, .. } = &self.judge;
        let helpers = [
            self.answerer.program(),
            checker.as_ref().map(|it| &it.0),
            interactor.as_ref().map(|it| &it.0),
        ];
        match doubt {
            Doubt::Reference => self.is_reference_suspect.store(true, Relaxed),
            _ => helpers.into_iter().flatten().chain([attempt]).for_each(Program::stop_warm_runs),
        }
    }

    /// What the attempt's build with checks finds wrong on a case, within a `wait`.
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

    pub fn generate(&self, bench: &mut Bench, seed: u64) -> Fallible<Vec<u8>> {
        let (generator, arguments) =
            self.generator.as_ref().ok_or(Failure::Usage("there is no generator".to_owned()))?;
        let arguments = [&arguments[..], &[seed.to_string().into()]].concat();
        let mut run = generator.run(bench, Start::Quick, &arguments, b"")?;
        if run.is_warm && !run.has_succeeded() {
            run = generator.run(bench, Start::Fresh, &arguments, b"")?;
        }
        if !run.has_succeeded() || run.stdout.len() > MOST_OUTPUT {
            let why = format!("the generator failed on seed {seed}, with {}", last_words(&run));
            return Err(Failure::Usage(why));
        }
        Ok(with_lf(&decoded(run.stdout)))
    }
}

/// A panel as one thread uses it.
pub struct Sitting<'a> {
    pub panel: &'a Panel,
    pub bench: &'a mut Bench,
    pub start: Start,
}

impl Programs for Sitting<'_> {
    fn ask_the_reference(&mut self, input: &[u8], wait: Duration) -> Fallible<Response> {
        self.panel.answerer.answer(self.bench, self.start, input, wait)
    }

    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial> {
        let (judge, started) = (&self.panel.judge, Instant::now());
        let brief = Brief { input, answer, recording: Recording::Off };
        let mut run = || judge.judgement(self.bench, self.start, brief);
        let judgement =
            if self.start == Start::Fresh { judge.checked.paused_for(run) } else { run() }?;
        let mut trial = Trial { attempt_time: started.elapsed(), ..Trial::default() };
        if let (Some(run), attempt) = (&judgement.run, &judge.attempt) {
            // A timeout with the processor to spare may be the machine's doing.
            let was_idle = run.usage.processor_time < Some(attempt.limits.time * 3 / 4);
            let may_be_crowded = judgement.verdict == Verdict::TimeLimit && was_idle;
            let warm = if attempt.has_a_faithful_runner() { Doubt::Forked } else { Doubt::Warm };
            trial.doubt = run.is_warm.then_some(warm).or(may_be_crowded.then_some(Doubt::Crowded));
            trial.attempt_effort = attempt.effort(run);
        }
        Ok(Trial { judgement: Some(judgement), ..trial })
    }

    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings> {
        let is_due = self.start == Start::Fresh || self.panel.is_reference_suspect.load(Relaxed);
        match self.panel.checked_reference.as_ref().filter(|_| is_due) {
            Some(checked) => checked.findings(|it| it.run(self.bench, Start::Quick, &[], input)),
            None => Ok(Findings::default()),
        }
    }
}
