//! Runs inputs through the build with checks, which needs no answer to find an overflow.

use crate::cli::Fallible;
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::judging::reference::{Answer, BRIEF};
use crate::judging::trial::case::{Case, Question};
use crate::judging::workers::Workers;
use crate::process;
use crate::programs::{Complaint, Findings};
use std::collections::{HashSet, VecDeque};
use std::time::Duration;

const LONGEST_WIDE: usize = 8 << 10;
const MOST_WIDE_WAITING: usize = 1024;
const MOST_LARGE_BYTES_WAITING: usize = 64 << 20;
/// The two kinds take turns, as there may be time for only a few of each.
const WIDE_FOR_EACH_LARGE: usize = 4;

/// A complaint of the compiler's checks. A hash may wrap on purpose, so it accuses nobody.
pub struct Warning {
    pub complaint: Complaint,
    pub case: Case,
}

/// The inputs that wait for the checks, and what those have found.
#[derive(Default)]
pub struct Checks {
    wide: VecDeque<Case>,
    large: VecDeque<Case>,
    /// One for each line.
    warnings: Vec<Warning>,
    /// What has kept them from checking everything.
    lapse: Option<String>,
}

impl Checks {
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub fn lapse(&self) -> Option<&str> {
        self.lapse.as_deref()
    }

    /// The first lapse is the one that is told.
    pub fn note_a_lapse(&mut self, lapse: Option<String>) {
        self.lapse = self.lapse.take().or(lapse);
    }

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

    /// Checks inputs for about this much `time`, and keeps each complaint about a new line. Tells
    /// how many it had no time for.
    pub fn run(&mut self, workers: &mut dyn Workers, time: Duration) -> Fallible<usize> {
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
            self.note_a_lapse(lapse);
            complaints.retain(|complaint| !places.contains(&complaint.place));
            if complaints.is_empty() || (!case.has_its_own_answer() && is_illegal(workers, &case)?)
            {
                continue;
            }
            complaints.retain(|complaint| places.insert(complaint.place.clone()));
            let warning = |complaint| Warning { complaint, case: case.clone() };
            self.warnings.extend(complaints.into_iter().map(warning));
        }
        Ok(left_out)
    }

    /// Makes the input of each warning smaller, for as long as its line is complained of. A step
    /// `may_be_illegal` if the reference has rejected any input.
    pub fn shrink(
        &mut self,
        format: &Format,
        workers: &mut dyn Workers,
        may_be_illegal: bool,
        budget: Duration,
    ) {
        let (end, count) = (workers.elapsed() + budget, self.warnings.len());
        for (done, warning) in self.warnings.iter_mut().enumerate() {
            let Ok(values) = format.read_leniently(&warning.case.input) else { continue };
            let share = end.saturating_sub(workers.elapsed()) / (count - done) as u32;
            let (deadline, (asked, found)) = (workers.elapsed() + share, Default::default());
            let mut oracle = SameLine { workers, warning, may_be_illegal, deadline, asked, found };
            format.shrink(values, &mut oracle);
        }
    }
}

fn is_illegal(workers: &mut dyn Workers, case: &Case) -> Fallible<bool> {
    let trial = workers.try_at_once(case.with(Question::Probe(BRIEF)))?;
    Ok(matches!(trial.answer(), Answer::Illegal(_)))
}

struct SameLine<'a> {
    workers: &'a mut dyn Workers,
    warning: &'a mut Warning,
    may_be_illegal: bool,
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
        if self.may_be_illegal && is_illegal(self.workers, &case).ok()? {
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
