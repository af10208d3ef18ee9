//! Gives the shrinker its answers: whether an input still fails as the finding did.

use super::queue::confirmed;
use super::record::Finding;
use super::trials::{Case, Doubt, Source, Trials, Tried};
use crate::cli::terminal::Progress;
use crate::cli::{Failure, Fallible};
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::judging::answers::Answer;
use crate::judging::verdict::Verdict;
use crate::process;
use std::collections::VecDeque;
use std::time::Duration;

/// A doubtful step is confirmed this often, so that an interruption loses little.
const CONFIRMATION_PERIOD: Duration = Duration::from_secs(1);

pub struct Shrunk {
    pub runs: usize,
    /// Whether it finished within its time, or what stopped it.
    pub ending: Fallible<bool>,
}

/// Makes `best` smaller in place. The reference has answered inputs of up to `largest_answered` bytes.
pub fn shrink(
    format: &Format,
    trials: &mut dyn Trials,
    best: &mut Finding,
    largest_answered: usize,
    budget: Duration,
) -> Shrunk {
    let (deadline, last_confirmed) = (trials.elapsed() + budget, trials.elapsed());
    let (asked, progress) = Default::default();
    let mut oracle = Likeness {
        trials,
        best,
        doubtful: None,
        asked,
        largest_answered,
        deadline,
        last_confirmed,
        runs: 0,
        failure: None,
        progress,
    };
    let ending = loop {
        let Ok(values) = format.read_leniently(&oracle.best.input) else { break Ok(true) };
        let finished = format.shrink(values, &mut oracle);
        oracle.forget();
        if let Some(failure) = oracle.failure.take().or(process::check_interruption().err()) {
            oracle.keep_what_ran_fresh();
            break Err(failure);
        }
        // After a step that is not confirmed, the trials take more care, and it starts again.
        match oracle.confirm() {
            Ok(true) if finished || !oracle.goes_on() => break Ok(finished),
            Ok(_) => {}
            Err(failure) => break Err(failure),
        }
    };
    Shrunk { runs: oracle.runs, ending }
}

struct Likeness<'a> {
    trials: &'a mut dyn Trials,
    /// The smallest input that is sure to fail.
    best: &'a mut Finding,
    /// A smaller one that has failed, but is not yet confirmed.
    doubtful: Option<(Case, Tried)>,
    asked: VecDeque<Case>,
    largest_answered: usize,
    deadline: Duration,
    last_confirmed: Duration,
    runs: usize,
    failure: Option<Failure>,
    progress: Progress,
}

impl Likeness<'_> {
    fn is_alike(&self, tried: &Tried) -> bool {
        tried.verdict() == Some(self.best.trial.verdict)
    }

    fn keep(&mut self, case: &Case, tried: Tried) {
        if let Some(finding) = Finding::of(&self.best.origin, case, tried) {
            *self.best = finding;
        }
    }

    /// After an interruption nothing more can be run.
    fn keep_what_ran_fresh(&mut self) {
        if let Some((case, tried)) =
            self.doubtful.take().filter(|(_, tried)| tried.doubt != Some(Doubt::Warm))
        {
            self.keep(&case, tried);
        }
    }

    /// Tells whether the smallest input so far really fails.
    fn confirm(&mut self) -> Fallible<bool> {
        let Some((case, tried)) = &self.doubtful else { return Ok(true) };
        let again = confirmed(self.trials, case, tried);
        let again = again.inspect_err(|_| self.keep_what_ran_fresh())?;
        let is_alike = self.is_alike(&again);
        if let Some((case, _)) = self.doubtful.take().filter(|_| is_alike) {
            self.keep(&case, again);
        }
        self.last_confirmed = self.trials.elapsed();
        Ok(is_alike)
    }

    fn next_answer(&mut self) -> Fallible<Option<bool>> {
        let Some((case, tried)) = self.asked.pop_front().zip(self.trials.pop(None)) else {
            return Ok(None);
        };
        let tried = tried?;
        self.runs += 1;
        if !self.is_alike(&tried) {
            return Ok(Some(false));
        }
        self.progress
            .show(|| format!("shrinking: {} bytes after {} runs", case.input.len(), self.runs));
        self.doubtful = None;
        match tried.doubt {
            None => self.keep(&case, tried),
            Some(_) => self.doubtful = Some((case, tried)),
        }
        let is_due = self.trials.elapsed() > self.last_confirmed + CONFIRMATION_PERIOD;
        Ok((!is_due || self.confirm()?).then_some(true))
    }
}

impl Oracle for Likeness<'_> {
    fn goes_on(&mut self) -> bool {
        process::check_interruption().is_ok() && self.trials.elapsed() < self.deadline
    }

    fn has_room(&self) -> bool {
        // One more waits in line, so that no thread idles while the next is made.
        self.asked.len() < 2 * self.trials.jobs() - 1
    }

    fn ask(&mut self, input: Vec<u8>) {
        // A crash needs no answer, so a slow reference is asked only where it has kept up before.
        let needs_an_answer =
            self.best.trial.verdict == Verdict::WrongAnswer || self.best.answer.known().is_some();
        let is_asked = needs_an_answer || input.len() <= self.largest_answered;
        let answer =
            if is_asked { Source::Asked(Duration::MAX) } else { Source::Given(Answer::Unknown) };
        let case = Case { input: input.into(), answer };
        self.trials.push(case.clone());
        self.asked.push_back(case);
    }

    fn answer(&mut self) -> Option<bool> {
        self.next_answer().map_err(|failure| self.failure = Some(failure)).ok()?
    }

    fn forget(&mut self) {
        self.asked.clear();
        self.trials.clear();
    }
}
