//! The right answer to an input, or why there is none.

#[derive(Clone)]
pub enum Answer {
    Known(Vec<u8>),
    /// There is none, and the checker is to do without.
    Missing,
    /// Nobody was asked.
    Unknown,
    /// The reference ran out of time or memory, or is not believed on such an input.
    OutOfReach,
    /// The reference ended with an error, and these were its last words.
    Refused(String),
    /// The input is outside the problem's limits, or cannot be read.
    Illegal(String),
}

impl Answer {
    pub fn known(&self) -> Option<&[u8]> {
        match self {
            Self::Known(answer) => Some(answer),
            _ => None,
        }
    }

    /// Whether the attempt is to be run on its input.
    pub fn allows_a_trial(&self) -> bool {
        !matches!(self, Self::Refused(_) | Self::Illegal(_))
    }
}
