//! Gives the shrinker its answers: whether an input still fails as the finding did.

use crate::cli::terminal::Progress;
use crate::cli::{Failure, Fallible};
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::judging::answers::Answer;
use crate::judging::case::{Case, Doubt, Question, Trial};
use crate::judging::ledger::Ledger;
use crate::judging::pace::BRIEF_PATIENCE;
use crate::judging::settle::{Entry, Outcome};
use crate::judging::verdict::Verdict;
use crate::judging::workers::Workers;
use crate::process;
use std::collections::VecDeque;
use std::time::Duration;

/// A step that a warm runner took is confirmed this often, so that an interruption loses little.
const CONFIRMATION_PERIOD: Duration = Duration::from_secs(1);

pub struct Shrunk {
    pub runs: usize,
    /// Whether it finished within its time, or what stopped it.
    pub ending: Fallible<bool>,
}

/// Makes the ledger's failure smaller, if it has one that repeats.
pub fn shrink(
    format: &Format,
    workers: &mut dyn Workers,
    ledger: &mut Ledger,
    budget: Duration,
) -> Option<Shrunk> {
    let found = ledger.wrong().filter(|wrong| wrong.outcome == Outcome::Failed)?;
    let (origin, mut input, verdict) =
        (found.origin.clone(), found.input.clone(), found.trial.verdict()?);
    let question = question_for_steps(found, ledger.has_promises());
    let (deadline, last_confirmed) = (workers.elapsed() + budget, workers.elapsed());
    let (latest, asked, runs, failure, progress) = Default::default();
    let mut oracle = SameFailure {
        workers,
        ledger,
        origin,
        verdict,
        question,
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
        // After a step that is not confirmed, the trials take more care, and it starts again.
        match oracle.confirm() {
            Ok(true) if finished || !oracle.goes_on() => break Ok(finished),
            Ok(_) => input = oracle.ledger.wrong()?.input.clone(),
            Err(failure) => break Err(failure),
        }
    };
    Some(Shrunk { runs: oracle.runs, ending })
}

/// The reference is asked about every step that fails, as one that it refuses accuses nobody.
fn question_for_steps(Entry { trial, was_asked, .. }: &Entry, has_promises: bool) -> Question {
    match trial.answer {
        Answer::OutOfReach => Question::AskedOnFailure(BRIEF_PATIENCE),
        // A sample's answer says nothing of how long the reference takes.
        _ if has_promises || !was_asked => Question::PATIENT,
        _ => Question::Asked(BRIEF_PATIENCE.max(4 * trial.answer_time)),
    }
}

struct SameFailure<'a> {
    workers: &'a mut dyn Workers,
    /// It holds the smallest input that is sure to fail.
    ledger: &'a mut Ledger,
    origin: String,
    verdict: Verdict,
    question: Question,
    /// A smaller one that has failed, but is not yet confirmed.
    latest: Option<(Case, Trial)>,
    asked: VecDeque<Case>,
    deadline: Duration,
    last_confirmed: Duration,
    runs: usize,
    failure: Option<Failure>,
    progress: Progress,
}

impl SameFailure<'_> {
    fn is_alike(&self, trial: &Trial) -> bool {
        let is_unproven = self.ledger.has_promises() && matches!(trial.answer, Answer::OutOfReach);
        trial.verdict() == Some(self.verdict) && !is_unproven
    }

    /// After an interruption nothing more can be run.
    fn keep_what_ran_fresh(&mut self) {
        let fresh = self.latest.take().filter(|(_, trial)| trial.doubt != Some(Doubt::Warm));
        if let Some((Case { input, .. }, trial)) = fresh {
            let (origin, outcome) = (self.origin.clone(), Outcome::Failed);
            self.ledger.replace_failure(Entry { origin, input, outcome, trial, was_asked: true });
        }
    }

    /// Tells whether the smallest input so far really fails.
    fn confirm(&mut self) -> Fallible<bool> {
        let Some((case, trial)) = self.latest.take() else { return Ok(true) };
        let entry = self.workers.settle(&self.origin, &case, trial, self.ledger.has_promises())?;
        let is_alike = entry.outcome == Outcome::Failed && self.is_alike(&entry.trial);
        if is_alike {
            self.ledger.replace_failure(entry);
        } else if entry.outcome == Outcome::Excused {
            // The reference needed longer to refuse it than the steps gave it.
            self.question = Question::AskedOnFailure(Duration::MAX);
        }
        self.last_confirmed = self.workers.elapsed();
        Ok(is_alike)
    }

    fn next_answer(&mut self) -> Fallible<Option<bool>> {
        let Some((case, trial)) = self.asked.pop_front().zip(self.workers.pop(None)) else {
            return Ok(None);
        };
        let trial = trial?;
        self.runs += 1;
        if !self.is_alike(&trial) {
            return Ok(Some(false));
        }
        self.progress
            .show(|| format!("shrinking: {} bytes after {} runs", case.input.len(), self.runs));
        let is_due = trial.doubt == Some(Doubt::Warm)
            && self.workers.elapsed() > self.last_confirmed + CONFIRMATION_PERIOD;
        self.latest = Some((case, trial));
        Ok((!is_due || self.confirm()?).then_some(true))
    }
}

impl Oracle for SameFailure<'_> {
    fn goes_on(&mut self) -> bool {
        process::check_interruption().is_ok() && self.workers.elapsed() < self.deadline
    }

    fn has_room(&self) -> bool {
        // One more waits in line, so that no thread idles while the next is made.
        self.asked.len() < 2 * self.workers.jobs() - 1
    }

    fn ask(&mut self, input: Vec<u8>) {
        let case = Case { input: input.into(), question: self.question.clone() };
        self.workers.push(case.clone());
        self.asked.push_back(case);
    }

    fn answer(&mut self) -> Option<bool> {
        self.next_answer().map_err(|failure| self.failure = Some(failure)).ok()?
    }

    fn forget(&mut self) {
        self.asked.clear();
        self.workers.clear();
    }
}
