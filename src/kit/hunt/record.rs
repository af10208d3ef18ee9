//! What a hunt has found, and how much it has checked.

use super::trials::{Case, Tried};
use crate::format::generate::Reach;
use crate::judging::answers::Answer;
use crate::judging::experience::Experience;
use crate::judging::verdict::{Trial, Verdict};
use std::sync::Arc;

/// An input that the attempt, or its checker, failed on.
pub struct Finding {
    pub origin: String,
    pub input: Arc<[u8]>,
    pub answer: Answer,
    pub trial: Trial,
}

impl Finding {
    /// `None` if the attempt was not run.
    pub fn of(origin: &str, case: &Case, tried: Tried) -> Option<Self> {
        Some(Self {
            origin: origin.to_owned(),
            input: Arc::clone(&case.input),
            answer: tried.answer,
            trial: tried.trial?,
        })
    }
}

/// All its counts are of different inputs.
#[derive(Default)]
pub struct Record {
    /// How many inputs the attempt was run on.
    pub tried: usize,
    pub passed: usize,
    pub largest_passed: usize,
    /// How many ran with no answer to check, and the bytes of the smallest.
    pub unchecked: usize,
    pub smallest_unchecked: Option<usize>,
    pub reference: Experience,
    /// How far the inputs that were run took the format's counts.
    pub reach: Reach,
    /// Whether it stopped early, as no new input would come.
    pub is_exhausted: bool,
    /// The smallest input that timed out.
    pub slow: Option<Finding>,
    pub wrong: Option<Finding>,
    /// How often `wrong` has been set.
    pub findings: usize,
}

impl Record {
    pub fn add(&mut self, finding: Finding) {
        let bytes = finding.input.len();
        self.tried += 1;
        match finding.trial.verdict {
            Verdict::Accepted => {
                self.passed += 1;
                self.largest_passed = self.largest_passed.max(bytes);
            }
            Verdict::Unchecked => {
                self.unchecked += 1;
                self.smallest_unchecked = Some(self.smallest_unchecked.unwrap_or(bytes).min(bytes));
            }
            Verdict::TimeLimit => self.slow = Some(finding),
            // What an attempt was seen to get wrong stands, whatever the checker does later.
            Verdict::CheckerFailed if self.wrong.is_some() => {}
            _ => (self.wrong, self.findings) = (Some(finding), self.findings + 1),
        }
    }

    /// Whether an input of this size could still tell anything new.
    pub fn wants(&self, bytes: usize) -> bool {
        // Staying well below a timeout leaves time for other inputs.
        let is_like_a_timeout =
            self.slow.as_ref().is_some_and(|slow| 4 * bytes > 3 * slow.input.len());
        !is_like_a_timeout && self.wrong.as_ref().is_none_or(|wrong| bytes < wrong.input.len())
    }
}
