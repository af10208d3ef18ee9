//! An input to try.

use crate::format::InputSize;
use crate::judging::reference::{Answer, Resource};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone)]
pub struct Case {
    /// Where the input came from.
    pub origin: Arc<str>,
    pub input: Arc<[u8]>,
    pub size: InputSize,
    pub question: Question,
}

impl Case {
    pub fn new(origin: &str, input: Arc<[u8]>, size: InputSize, question: Question) -> Self {
        Self { origin: origin.into(), input, size, question }
    }

    pub fn with(&self, question: Question) -> Self {
        Self { question, ..self.clone() }
    }

    pub fn has_its_own_answer(&self) -> bool {
        matches!(self.question, Question::Answered(_))
    }
}

/// How the answer to a case is found.
#[derive(Clone)]
pub enum Question {
    /// It came with the input, or was found before.
    Answered(Answer),
    /// The reference, or whatever stands for it, is asked with this wait.
    Asked(Duration),
    /// The same, and the attempt is spared an input that the reference fails on.
    Screened(Duration),
    /// The reference is asked only once the attempt has failed without an answer.
    AskedOnFailure(Duration),
    /// The reference is asked, and the attempt is not run.
    Probe(Duration),
    /// The reference is not asked, as it would run out of this.
    Beyond(Resource),
    /// The reference is not asked, for any other reason.
    Spared,
}

impl Question {
    /// `None` if the reference is not asked.
    pub fn wait(&self) -> Option<Duration> {
        match *self {
            Self::Answered(_) | Self::Beyond(_) | Self::Spared => None,
            Self::Asked(wait)
            | Self::Screened(wait)
            | Self::AskedOnFailure(wait)
            | Self::Probe(wait) => Some(wait),
        }
    }
}
