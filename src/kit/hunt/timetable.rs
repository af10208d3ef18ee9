//! What a hunt spends its time on, and how much each kind of input may have.

use std::time::Duration;

/// A kind of input, or another use of the time that has a share of its own.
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
    Middling,
    Large,
    /// A small input that the reference is slow on. Only the delay is counted.
    SlowlyAnswered,
    /// A small input that is beyond the reference, and is run only for crashes.
    Unanswered,
    /// An input for the build with checks.
    Checked,
}

impl InputKind {
    /// The share of the time that it may take, with answers and with some missing.
    fn shares(self) -> [f64; 2] {
        match self {
            Self::Given | Self::Tiny => [f64::INFINITY; 2],
            Self::Pack => [0.5, 0.5],
            Self::Wide | Self::Mutant => [0.3, 0.3],
            // With no answers they show only time and crashes, which needs fewer of them.
            Self::Middling => [0.1, 0.04],
            Self::Large => [0.3, 0.12],
            Self::SlowlyAnswered => [0.12, 0.12],
            Self::Unanswered => [0.03, 0.03],
            // Where there are answers, an overflow that matters shows as a wrong one.
            Self::Checked => [0.04, 0.3],
        }
    }

    pub fn share_of(self, time: Duration, lacks_answers: bool) -> Duration {
        let seconds = self.shares()[usize::from(lacks_answers)] * time.as_secs_f64();
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    /// Whether its inputs have rounds of their own.
    pub fn is_heavy(self) -> bool {
        matches!(self, Self::Middling | Self::Large)
    }
}

#[derive(Default)]
pub struct Timetable {
    /// For each kind, the time that it has taken.
    spent: [Duration; InputKind::Checked as usize],
    /// The time of the ladder, the samples and the first failure's proof, outside `--seconds`.
    pub uncounted: Duration,
    /// The time of other timeouts and second runs. It makes the hunt longer, up to a point.
    pub waited: Duration,
}

impl Timetable {
    pub fn spent(&mut self, kind: InputKind) -> &mut Duration {
        &mut self.spent[kind as usize]
    }

    pub fn has_spent(&self, kind: InputKind, share: Duration) -> bool {
        self.spent[kind as usize] > share
    }
}
