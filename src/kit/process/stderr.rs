//! Keeps what matters of a child's stderr, which may be megabytes of debugging output.

use super::LOST_THREAD;
use std::io::{self, Write};

/// How much of each end is kept.
const END: usize = 16 << 10;
/// In between, the text around these words is kept, as they start the report of a fault.
const REPORTS: [&str; 4] =
    [LOST_THREAD, ": runtime error: ", "ERROR: AddressSanitizer", "panicked at "];
const BEFORE_A_REPORT: usize = 256;
const REPORT: usize = 8 << 10;
const MOST_KEPT: usize = 1 << 20;

#[derive(Default)]
pub struct Stderr {
    pub text: Vec<u8>,
    /// So many of its first bytes are kept for good, beyond the start.
    reported: usize,
}

impl Write for Stderr {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.text.extend(more);
        while self.text.len() > 4 * END + self.reported {
            let (middle, end) = (END + self.reported, self.text.len() - END);
            // A report may lie across either edge of the middle.
            let around = &self.text[middle - BEFORE_A_REPORT / 2..end + BEFORE_A_REPORT];
            let Some(at) = first_report(around).filter(|_| self.reported < MOST_KEPT) else {
                self.text.drain(middle..end);
                continue;
            };
            self.text.drain(middle..middle + at.saturating_sub(BEFORE_A_REPORT));
            self.reported += REPORT;
        }
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn first_report(bytes: &[u8]) -> Option<usize> {
    // A search in a string is many times as fast, and this keeps each byte in its place.
    let ascii = String::from_utf8(bytes.iter().map(|byte| byte & 0x7F).collect()).ok()?;
    let present = REPORTS.iter().filter(|report| ascii.contains(**report));
    present.filter_map(|report| ascii.find(report)).min()
}

#[cfg(test)]
mod tests {
    #[test]
    fn reports_survive_any_amount_of_other_output() {
        let report = |line| format!("a.cpp:{line}:1: runtime error: overflow\n");
        for (noise, piece) in [(2730, 1), (2733, 999), (9000, 4096), (300_000, 1 << 16)] {
            let noise = "debug\n".repeat(noise);
            let text = format!("first\n{noise}{}{noise}{}{noise}{noise}last", report(1), report(2));
            let mut stderr = super::Stderr::default();
            text.as_bytes()
                .chunks(piece)
                .for_each(|piece| std::io::Write::write_all(&mut stderr, piece).unwrap());
            let kept = String::from_utf8(stderr.text).unwrap();
            assert!(kept.starts_with("first") && kept.ends_with("last") && kept.len() < 99_000);
            assert!(kept.contains(&report(1)) && kept.contains(&report(2)), "{piece}");
        }
    }
}
