//! Reads what compilers, sanitizers and runtimes say. Each language gives the `Signs` to look for.

pub mod complaints;
pub mod warnings;

pub struct Signs {
    /// A warning is shown if it has one of these. The rest is the noise of contest code, such as
    /// unused names, comparisons of signs and `l + r >> 1`.
    pub bugs: &'static [&'static str],
    /// Whether such a warning means no harm in this source.
    pub is_a_false_alarm: fn(&str, &str) -> bool,
    /// How its programs open a file.
    pub openings: &'static [&'static str],
    /// What its runtime says when it cannot get as far as the program's first line.
    pub never_started: &'static [&'static str],
    /// Why a program ended, if its stderr has this runtime's words.
    pub cause: fn(&str) -> Option<Cause>,
    /// `None` if the language has no build with checks.
    pub complaint: Option<complaints::Reader>,
}

impl Signs {
    pub const NONE: Self = Self {
        bugs: &[],
        is_a_false_alarm: |_, _| false,
        openings: &[],
        never_started: &[],
        cause: |_| None,
        complaint: None,
    };

    pub fn is_a_bug(&self, warning: &str, source: &str) -> bool {
        self.bugs.iter().any(|sign| warning.contains(sign))
            && !(self.is_a_false_alarm)(warning, source)
    }
}

/// Why a program ended badly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It chose a status other than 0.
    Exit,
    Assertion,
    /// An exception of the kind that malformed or missing text raises.
    Parsing,
    /// An exception for an index or a key that is not there.
    Index,
    OutOfMemory,
    OutOfStack,
    /// Any other exception, or a signal.
    Other,
}
