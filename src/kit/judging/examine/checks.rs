//! Runs inputs through the build with checks, which needs no answer to find an overflow.

use super::case::{Case, Question};
use super::ledger::{Ledger, Warning};
use super::workers::Workers;
use crate::cli::Fallible;
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::judging::referee::reach::BRIEF;
use crate::process;
use crate::programs::Findings;
use std::collections::{HashSet, VecDeque};
use std::time::Duration;

const LONGEST_WIDE: usize = 8 << 10;
const MOST_WIDE_WAITING: usize = 1024;
const MOST_LARGE_BYTES_WAITING: usize = 64 << 20;
/// The two kinds take turns, as there may be time for only a few of each.
const WIDE_FOR_EACH_LARGE: usize = 4;

/// The inputs that wait for the checks.
#[derive(Default)]
pub struct Checks {
    wide: VecDeque<Case>,
    large: VecDeque<Case>,
}

impl Checks {
    pub fn add_wide(&mut self, case: Case) {
        self.wide.push_front(case);
        self.wide.truncate(MOST_WIDE_WAITING);
    }

    /// For a test of `judge`, which may be of either kind.
    pub fn add_in_turn(&mut self, case: Case) {
        match case.input.len() > LONGEST_WIDE {
            true => self.add_large(case),
            false => self.wide.push_back(case),
        }
    }

    pub fn add_large(&mut self, case: Case) {
        if self.large.iter().map(|waiting| waiting.input.len()).sum::<usize>()
            < MOST_LARGE_BYTES_WAITING
        {
            self.large.push_back(case);
        }
    }

    /// Checks inputs for about this much `time`, and enters each complaint about a new line in the
    /// ledger. Tells how many it had no time for.
    pub fn run(
        &mut self,
        workers: &mut dyn Workers,
        ledger: &mut Ledger,
        time: Duration,
    ) -> Fallible<usize> {
        let mut inputs = Vec::new();
        for large in self.large.drain(..) {
            inputs.extend(self.wide.drain(..WIDE_FOR_EACH_LARGE.min(self.wide.len())));
            inputs.push(large);
        }
        inputs.extend(self.wide.drain(..));

        let count = inputs.len();
        let mut findings = Vec::from_iter(workers.check(&inputs, time)?.into_iter().zip(inputs));
        findings.sort_by_key(|(_, case)| case.input.len());
        let (left_out, mut places) = (count - findings.len(), HashSet::new());
        for (Findings { mut complaints, lapse }, case) in findings {
            ledger.lapse_of_the_checks = ledger.lapse_of_the_checks.take().or(lapse);
            complaints.retain(|complaint| !places.contains(&complaint.place));
            let may_be_unfair =
                !ledger.reach.has_a_limit() && !matches!(case.question, Question::Answered(_));
            if complaints.is_empty() || (may_be_unfair && is_refused(workers, &case)?) {
                continue;
            }
            complaints.retain(|complaint| places.insert(complaint.place.clone()));
            let warning = |complaint| Warning { complaint, case: case.clone() };
            ledger.warnings.extend(complaints.into_iter().map(warning));
        }
        Ok(left_out)
    }
}

fn is_refused(workers: &mut dyn Workers, case: &Case) -> Fallible<bool> {
    Ok(workers.try_at_once(case.with(Question::Probe(BRIEF)))?.answer().is_a_refusal())
}

/// Makes the input of each warning smaller, for as long as its line is complained of.
pub fn shrink_warnings(
    format: &Format,
    workers: &mut dyn Workers,
    ledger: &mut Ledger,
    budget: Duration,
) {
    let (end, count, has_promises) =
        (workers.elapsed() + budget, ledger.warnings.len(), ledger.reach.has_promises());
    for (done, warning) in ledger.warnings.iter_mut().enumerate() {
        let Ok(values) = format.read_leniently(&warning.case.input) else { continue };
        let deadline =
            workers.elapsed() + end.saturating_sub(workers.elapsed()) / (count - done) as u32;
        let (asked, found) = Default::default();
        format.shrink(
            values,
            &mut SameLine { workers, warning, has_promises, deadline, asked, found },
        );
    }
}

struct SameLine<'a> {
    workers: &'a mut dyn Workers,
    warning: &'a mut Warning,
    has_promises: bool,
    deadline: Duration,
    asked: VecDeque<Case>,
    /// The complaints about the first few of those that were asked about.
    found: VecDeque<Findings>,
}

impl Oracle for SameLine<'_> {
    fn goes_on(&mut self) -> bool {
        process::check_interruption().is_ok() && self.workers.elapsed() < self.deadline
    }

    fn has_room(&self) -> bool {
        self.asked.len() < self.workers.jobs() && self.found.is_empty()
    }

    fn ask(&mut self, input: Vec<u8>) {
        self.asked
            .push_back(Case { input: input.into(), ..self.warning.case.with(Question::Spared) });
    }

    fn answer(&mut self) -> Option<bool> {
        if self.found.is_empty() {
            self.found =
                self.workers.check(self.asked.make_contiguous(), Duration::MAX).ok()?.into();
        }
        let (case, Findings { complaints, .. }) =
            self.asked.pop_front().zip(self.found.pop_front())?;
        let same = complaints.into_iter().find(|each| each.place == self.warning.complaint.place);
        let Some(complaint) = same else { return Some(false) };
        if self.has_promises && is_refused(self.workers, &case).ok()? {
            return Some(false);
        }
        *self.warning = Warning { complaint, case };
        Some(true)
    }

    fn forget(&mut self) {
        self.asked.clear();
        self.found.clear();
    }
}
