//! The time that a run is charged. A wait for a core is not its own doing.

use std::time::Duration;

/// Where the system does not tell, a run may have waited so many times as long as it was busy.
const MOST_LOAD: u32 = 3;

/// The charge for a run that lasted `elapsed`, had a processor while `busy`, and `waited` for one.
/// A program that sleeps, or waits for input, is charged for that.
pub fn charged(elapsed: Duration, busy: Duration, waited: Option<Duration>) -> Duration {
    let waited = waited.unwrap_or(MOST_LOAD * busy);
    // A program's threads may wait for one another's cores, which is its own doing.
    elapsed.saturating_sub(waited).max(busy.min(elapsed))
}

#[cfg(test)]
mod tests {
    #[test]
    fn waiting_for_a_core_is_free_and_sleeping_is_not() {
        let seconds = std::time::Duration::from_secs;
        for (elapsed, busy, waited, charge) in [
            (9, 1, Some(8), 1),
            (9, 1, Some(3), 6),
            (2, 4, Some(1), 2),
            (4, 1, None, 1),
            (9, 0, None, 9),
            (9, 1, None, 6),
        ] {
            assert_eq!(
                super::charged(seconds(elapsed), seconds(busy), waited.map(seconds)),
                seconds(charge)
            );
        }
    }
}
