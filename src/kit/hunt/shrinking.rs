//! Gives the shrinker its answers: whether an input still fails as the finding did.

use crate::cli::terminal::Progress;
use crate::cli::{Failure, Fallible};
use crate::format::shrink::Oracle;
use crate::format::{Format, InputSize};
use crate::judging::examiner::Examiner;
use crate::judging::outcome::{Doubt, Outcome, TestResult};
use crate::judging::reference::{Answer, BRIEF, PATIENT};
use crate::judging::trial::case::{Case, Question};
use crate::judging::trial::verdict::Verdict;
use crate::judging::trial::{Caveat, Trial};
use crate::process;
use std::collections::VecDeque;
use std::time::Duration;

/// A step that a warm runner took is confirmed this often, so that an interruption loses little.
const CONFIRMATION_PERIOD: Duration = Duration::from_secs(1);

pub struct Shrunk {
    pub runs: usize,
    pub bytes: usize,
    /// Whether it finished within its time, or what stopped it.
    pub ending: Fallible<bool>,
}

/// Makes the failure smaller, if there is one that repeats, or else a doubt that is sure to.
pub fn shrink(format: &Format, examiner: &mut Examiner, budget: Duration) -> Option<Shrunk> {
    let statistics = &examiner.statistics;
    let can_be_shrunk = |it: &&TestResult| match it.outcome {
        Outcome::Doubtful(Doubt::EmptyAnswer | Doubt::BothFailed) => !it.trial.is_timeout(),
        outcome => outcome == Outcome::Failed,
    };
    let worst = statistics.finding().or(statistics.slow()).or(statistics.doubt());
    let found = worst.filter(can_be_shrunk)?;
    let (outcome, needs_an_answer) = (
        found.outcome,
        found.trial.answer().known().is_some() && found.trial.has_failed_by_its_output(),
    );
    let (mut input, verdict) = (found.case.input.clone(), found.trial.verdict()?);
    let question = question_for_steps(found, statistics.rejected() > 0);
    let step = Case { size: InputSize::default(), ..found.case.with(question) };
    let last_confirmed = examiner.workers.elapsed();
    let deadline = last_confirmed + budget;
    let (latest, asked, runs, failure, progress) = Default::default();
    let mut oracle = SameFailure {
        examiner,
        step,
        verdict,
        outcome,
        needs_an_answer,
        latest,
        asked,
        deadline,
        last_confirmed,
        runs,
        failure,
        progress,
    };
    let ending = loop {
        let Ok(values) = format.read_leniently(&input) else { break Ok(true) };
        let finished = format.shrink(values, &mut oracle);
        oracle.forget();
        if let Some(failure) = oracle.failure.take().or(process::check_interruption().err()) {
            oracle.keep_what_ran_fresh();
            break Err(failure);
        }
        // After a step that is not confirmed, the workers take more care, and it starts again.
        match oracle.confirm() {
            Ok(true) if finished || !oracle.goes_on() => break Ok(finished),
            Ok(_) => input = oracle.examiner.statistics.example(outcome)?.case.input.clone(),
            Err(failure) => break Err(failure),
        }
    };
    let bytes = oracle.examiner.statistics.example(outcome)?.case.input.len();
    Some(Shrunk { runs: oracle.runs, bytes, ending })
}

/// The reference is asked about every step that fails, as it may call that illegal.
fn question_for_steps(TestResult { case, trial, .. }: &TestResult, has_rejected: bool) -> Question {
    let as_before = BRIEF.max(4 * trial.reference.time);
    match trial.answer() {
        Answer::OutOf(_) => Question::AskedOnFailure(BRIEF),
        Answer::Failed(_) => Question::Asked(as_before),
        // A sample's answer says nothing of how long the reference takes.
        _ if has_rejected || case.has_its_own_answer() => Question::Screened(PATIENT),
        _ => Question::Screened(as_before),
    }
}

fn is_warm(trial: &Trial) -> bool {
    matches!(trial.caveat, Some(Caveat::Warm | Caveat::Forked))
}

struct SameFailure<'a, 'e> {
    /// Its statistics hold the smallest input that is sure to fail.
    examiner: &'a mut Examiner<'e>,
    /// The case of each step, but for the input.
    step: Case,
    verdict: Verdict,
    outcome: Outcome,
    /// Whether the output was found wrong beside an answer.
    needs_an_answer: bool,
    /// A smaller one that has failed, but is not yet confirmed.
    latest: Option<(Case, Trial)>,
    asked: VecDeque<Case>,
    deadline: Duration,
    last_confirmed: Duration,
    runs: usize,
    failure: Option<Failure>,
    progress: Progress,
}

impl SameFailure<'_, '_> {
    fn is_alike(&self, trial: &Trial) -> bool {
        trial.verdict() == Some(self.verdict)
            && Outcome::of(trial) == self.outcome
            && (trial.answer().known().is_some() || !self.needs_an_answer)
    }

    /// After an interruption nothing more can be run.
    fn keep_what_ran_fresh(&mut self) {
        let fresh = self.latest.take().filter(|(_, trial)| !is_warm(trial));
        if let Some((case, trial)) = fresh {
            let result = TestResult { case, outcome: self.outcome, trial };
            self.examiner.statistics.replace_example(result);
        }
    }

    /// Tells whether the smallest input so far really fails.
    fn confirm(&mut self) -> Fallible<bool> {
        let Some((case, trial)) = self.latest.take() else { return Ok(true) };
        let case = Case { size: self.examiner.task.size_of(&case.input), ..case };
        let result = self.examiner.settle(&case, trial)?;
        let is_alike = result.outcome == self.outcome && self.is_alike(&result.trial);
        if is_alike {
            self.examiner.statistics.replace_example(result);
        } else if result.outcome == Outcome::FailedOnce {
            self.examiner.workers.stop_warm_runs();
        } else if matches!(result.outcome, Outcome::Illegal | Outcome::Doubtful(Doubt::BothFailed))
        {
            // The reference needed longer to fail than the steps gave it.
            self.step.question = Question::AskedOnFailure(PATIENT);
        }
        self.last_confirmed = self.examiner.workers.elapsed();
        Ok(is_alike)
    }

    fn next_answer(&mut self) -> Fallible<Option<bool>> {
        let Some((case, trial)) = self.asked.pop_front().zip(self.examiner.workers.pop(None))
        else {
            return Ok(None);
        };
        let trial = trial?;
        self.runs += 1;
        if !self.is_alike(&trial) {
            return Ok(Some(false));
        }
        self.progress
            .show(|| format!("shrinking: {} bytes after {} runs", case.input.len(), self.runs));
        let is_due = is_warm(&trial)
            && self.examiner.workers.elapsed() > self.last_confirmed + CONFIRMATION_PERIOD;
        self.latest = Some((case, trial));
        Ok((!is_due || self.confirm()?).then_some(true))
    }
}

impl Oracle for SameFailure<'_, '_> {
    fn goes_on(&mut self) -> bool {
        process::check_interruption().is_ok() && self.examiner.workers.elapsed() < self.deadline
    }

    fn has_room(&self) -> bool {
        // One more waits in line, so that no thread idles while the next is made.
        self.asked.len() < 2 * self.examiner.workers.jobs() - 1
    }

    fn ask(&mut self, input: Vec<u8>) {
        let case = Case { input: input.into(), ..self.step.clone() };
        self.examiner.workers.push(case.clone());
        self.asked.push_back(case);
    }

    fn answer(&mut self) -> Option<bool> {
        self.next_answer().map_err(|failure| self.failure = Some(failure)).ok()?
    }

    fn forget(&mut self) {
        self.asked.clear();
        self.examiner.workers.clear();
    }
}
