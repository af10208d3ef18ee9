//! The ways in which a subcommand can end badly, and their exit statuses.

use std::io;
use std::path::Path;
use std::process::ExitCode;

pub type Fallible<T = ()> = Result<T, Failure>;

#[derive(Clone)]
pub enum Failure {
    /// A test failed or a counterexample was found, as stdout has shown. Status 1.
    Found,
    /// An input is illegal, or stdin or stdout failed. Status 1.
    Fault(String),
    /// The command line is wrong, or what it names cannot be read, written, built or used.
    /// Status 2.
    Usage(String),
    /// The program that was run has ended with this status.
    PassedOn(u8),
    /// Ctrl-C or termination, by which the process ends once it has tidied up.
    Interrupted,
}

impl Failure {
    pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let known = known.collect::<Vec<_>>().join(", ");
        Self::Usage(format!("there is no {kind} {name:?}; choose from {known}"))
    }

    /// For `map_err`, where the user named the path.
    pub fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |error| Self::Usage(format!("cannot {verb} {}: {error}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        if let Self::Fault(message) | Self::Usage(message) = &self {
            super::terminal::warn(message);
        }
        ExitCode::from(match self {
            Self::PassedOn(status) => status,
            Self::Usage(_) => 2,
            _ => 1,
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Fault(error.to_string())
    }
}
