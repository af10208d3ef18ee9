//! What a program takes whatever its input is: to start, and to fill its tables.

use crate::process::Run;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The least that a run has taken to succeed, in milliseconds. A second is assumed until one has.
pub struct StartTime(AtomicU64);

impl Default for StartTime {
    fn default() -> Self {
        Self(AtomicU64::new(1000))
    }
}

impl StartTime {
    pub fn note(&self, run: &Run) {
        if run.has_succeeded() {
            self.0.fetch_min(run.usage.time.as_millis() as u64, Relaxed);
        }
    }

    /// The time to allow a run that may work for so long. A start varies, so it counts three times.
    pub fn added_to(&self, work: Duration) -> Duration {
        work.saturating_add(3 * Duration::from_millis(self.0.load(Relaxed)))
    }
}
