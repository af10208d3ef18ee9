//! What a hunt spends its time on, and how much each use may have.

use std::time::Duration;

/// A kind of input, or a use of the time that inputs of several kinds share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    /// From the samples, the user's generator or the list of all inputs.
    Given,
    /// A handful of items from a handful of values.
    Tiny,
    /// A handful of items, with values of any size.
    Wide,
    /// An edit of a sample, or of an input that the reference has accepted.
    Mutant,
    Pack,
    /// As large as a brute force can answer.
    Edge,
    Middling,
    Large,
    /// The reference's time on middling and large inputs.
    HeavyAnswers,
    /// Its delays on small inputs: where those were foreseen, and where nothing like them was tried.
    SlowAnswers,
    UntriedAnswers,
    /// The attempt's time on small inputs that the reference fails on or cannot answer.
    Unanswered,
}

impl InputKind {
    pub fn share_of(self, time: Duration) -> Duration {
        time.mul_f64(match self {
            Self::Given | Self::Tiny => return Duration::MAX,
            Self::Pack => 0.5,
            Self::Wide | Self::Mutant | Self::Large | Self::HeavyAnswers => 0.3,
            Self::Middling | Self::Unanswered => 0.1,
            Self::Edge | Self::SlowAnswers | Self::UntriedAnswers => 0.06,
        })
    }

    /// Whether its inputs are run for the attempt's own sake, whatever the reference can answer.
    pub fn is_heavy(self) -> bool {
        matches!(self, Self::Middling | Self::Large)
    }
}

#[derive(Default)]
pub struct Timetable {
    /// For each kind, the time that it has taken.
    spent: [Duration; InputKind::Unanswered as usize + 1],
    /// The time of calibration, the samples and the first proof of a failure, outside `--seconds`.
    pub uncounted: Duration,
    /// The time of second runs, and of the reference on heavy inputs.
    pub waited: Duration,
    /// The time of inputs that have no answer. This and the waits make a hunt longer, up to a point.
    pub unanswered: Duration,
}

impl Timetable {
    pub fn after(uncounted: Duration) -> Self {
        Self { uncounted, ..Self::default() }
    }

    pub fn spent(&mut self, kind: InputKind) -> &mut Duration {
        &mut self.spent[kind as usize]
    }

    /// Whether a kind has had its share of so much `time`.
    pub fn has_spent(&self, kind: InputKind, time: Duration) -> bool {
        self.spent[kind as usize] > kind.share_of(time)
    }
}
