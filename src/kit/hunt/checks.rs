//! Runs some wide and large inputs through the build with checks, which needs no answer to find an
//! overflow. Its complaints are shrunk only after the hunt, so that they delay no wrong answer.

use super::trials::Trials;
use crate::cli::Fallible;
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::judging::case::{Case, Question};
use crate::judging::ledger::{Ledger, Warning};
use crate::judging::pace::LEAST_PATIENCE;
use crate::process;
use crate::programs::Complaint;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

const MOST_WIDE_WAITING: usize = 64;
const MOST_LARGE_BYTES_WAITING: usize = 64 << 20;
/// The checks of a container can make a program quadratic, so no run of a hunt is given long.
const LONGEST_RUN: Duration = Duration::from_millis(1500);

/// The inputs that wait for the checks.
#[derive(Default)]
pub struct Checks {
    wide: VecDeque<Arc<[u8]>>,
    large: VecDeque<Arc<[u8]>>,
    /// Whether any of them has had no answer, so that only the checks can find its fault.
    pub has_unanswered: bool,
    /// Large and wide batches take turns.
    batches: usize,
    pub spent: Duration,
}

impl Checks {
    pub fn add_wide(&mut self, input: &Arc<[u8]>) {
        self.wide.push_front(Arc::clone(input));
        self.wide.truncate(MOST_WIDE_WAITING);
    }

    pub fn add_large(&mut self, input: &Arc<[u8]>) {
        if self.large.iter().map(|waiting| waiting.len()).sum::<usize>() < MOST_LARGE_BYTES_WAITING
        {
            self.large.push_back(Arc::clone(input));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.wide.is_empty() && self.large.is_empty()
    }

    /// Checks a few inputs, and enters each complaint about a new line in the ledger.
    pub fn run_batch(&mut self, trials: &mut dyn Trials, ledger: &mut Ledger) -> Fallible {
        let (began, jobs) = (trials.elapsed(), trials.jobs());
        self.batches += 1;
        let takes_large = self.wide.is_empty() || (!self.large.is_empty() && self.batches % 3 != 0);
        let (waiting, count) =
            if takes_large { (&mut self.large, jobs) } else { (&mut self.wide, 8 * jobs) };
        let inputs = Vec::from_iter(waiting.drain(..count.min(waiting.len())));
        for (complaints, input) in trials.check(&inputs, LONGEST_RUN)?.into_iter().zip(inputs) {
            let mut is_fair = None;
            for complaint in complaints {
                let is_new =
                    ledger.warnings.iter().all(|known| known.complaint.place != complaint.place);
                if is_new && is_fair.is_none() {
                    is_fair = Some(!is_refused(trials, &input)?);
                }
                if is_new && is_fair == Some(true) {
                    ledger.warnings.push(Warning { complaint, input: Arc::clone(&input) });
                }
            }
        }
        self.spent += trials.elapsed() - began;
        Ok(())
    }
}

fn is_refused(trials: &mut dyn Trials, input: &Arc<[u8]>) -> Fallible<bool> {
    trials.push(Case { input: Arc::clone(input), question: Question::Asked(LEAST_PATIENCE) });
    Ok(trials.pop(None).transpose()?.is_some_and(|tried| tried.trial.is_none()))
}

/// Makes the input of each warning smaller, for as long as its line is complained of.
pub fn shrink_warnings(
    format: &Format,
    trials: &mut dyn Trials,
    ledger: &mut Ledger,
    budget: Duration,
) {
    let (end, count, has_promises) =
        (trials.elapsed() + budget, ledger.warnings.len(), ledger.has_promises());
    for (done, warning) in ledger.warnings.iter_mut().enumerate() {
        let Ok(values) = format.read_leniently(&warning.input) else { continue };
        let deadline =
            trials.elapsed() + end.saturating_sub(trials.elapsed()) / (count - done) as u32;
        let (asked, found) = Default::default();
        format.shrink(
            values,
            &mut SameLine { trials, warning, has_promises, deadline, asked, found },
        );
    }
}

struct SameLine<'a> {
    trials: &'a mut dyn Trials,
    warning: &'a mut Warning,
    has_promises: bool,
    deadline: Duration,
    asked: VecDeque<Arc<[u8]>>,
    /// The complaints about the first few of those that were asked about.
    found: VecDeque<Vec<Complaint>>,
}

impl Oracle for SameLine<'_> {
    fn goes_on(&mut self) -> bool {
        process::check_interruption().is_ok() && self.trials.elapsed() < self.deadline
    }

    fn has_room(&self) -> bool {
        self.asked.len() < self.trials.jobs() && self.found.is_empty()
    }

    fn ask(&mut self, input: Vec<u8>) {
        self.asked.push_back(input.into());
    }

    fn answer(&mut self) -> Option<bool> {
        if self.found.is_empty() {
            self.found = self.trials.check(self.asked.make_contiguous(), LONGEST_RUN).ok()?.into();
        }
        let (input, complaints) = self.asked.pop_front().zip(self.found.pop_front())?;
        let same = complaints.into_iter().find(|each| each.place == self.warning.complaint.place);
        let Some(complaint) = same else { return Some(false) };
        if self.has_promises && is_refused(self.trials, &input).ok()? {
            return Some(false);
        }
        *self.warning = Warning { complaint, input };
        Some(true)
    }

    fn forget(&mut self) {
        self.asked.clear();
        self.found.clear();
    }
}
