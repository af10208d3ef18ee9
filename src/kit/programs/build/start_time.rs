//! What a program takes whatever its input is: to start, and to fill its tables.

use crate::process::{Run, Usage};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// So much of a run's time without the processor may be the machine's doing.
const NOISE: Duration = Duration::from_millis(10);

/// The least that a run has cost to succeed, in microseconds. A second is assumed until one has.
pub struct StartTime(AtomicU64);

impl Default for StartTime {
    fn default() -> Self {
        Self(AtomicU64::new(u64::MAX))
    }
}

impl StartTime {
    pub fn note(&self, run: &Run) {
        if run.has_succeeded() {
            self.0.fetch_min(cost(&run.usage).as_micros() as u64, Relaxed);
        }
    }

    /// The time to allow a run that may work for so long. A start varies, so it counts three times.
    pub fn added_to(&self, work: Duration) -> Duration {
        work.saturating_add(3 * self.least())
    }

    /// What a run has cost beyond its start, which counts twice here.
    pub fn effort(&self, run: &Run) -> Duration {
        cost(&run.usage).saturating_sub(2 * self.least())
    }

    fn least(&self) -> Duration {
        match self.0.load(Relaxed) {
            u64::MAX => Duration::from_secs(1),
            least => Duration::from_micros(least),
        }
    }
}

fn cost(&Usage { time, processor_time, .. }: &Usage) -> Duration {
    processor_time.map_or(time, |busy| busy.min(time).max(time.saturating_sub(NOISE)))
}
