//! The one error type.

use std::fmt::{self, Display};
use std::io;

/// The result of reading or writing.
///
/// ```
/// fn sum(input: &mut wizards::Input) -> wizards::Result<u32> {
///     Ok(input.int_in("a", 0..=9)? + input.int_in("b", 0..=9)?)
/// }
/// assert_eq!(sum(&mut wizards::Input::new(&b"3 4"[..])).unwrap(), 7);
/// ```
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, or a failed read or write. It displays as one line. After a failed read or write,
/// its [`source`](std::error::Error::source) is the `io::Error`, and `?` turns any of those into one.
///
/// ```
/// let error = wizards::Input::new(&b"\n1O"[..]).int_in("speed", 1..=99).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2: expected speed (1 to 99), found "1O""#);
/// ```
#[derive(Debug)]
pub struct Error(Box<Cause>);

/// It is boxed, so that a `Result` of a number fits in registers.
#[derive(Debug)]
struct Cause {
    message: String,
    source: Option<io::Error>,
}

impl Error {
    /// An error of your own. Keep `message` to one line.
    ///
    /// ```
    /// assert_eq!(wizards::Error::new("not a tree").to_string(), "not a tree");
    /// ```
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Cause { message: message.into(), source: None }))
    }

    pub(crate) fn reading(error: io::Error) -> Self {
        Self::from(error).after("cannot read the input: ")
    }

    pub(crate) fn writing(error: io::Error) -> Self {
        Self::from(error).after("cannot write the output: ")
    }

    fn after(mut self, start: &str) -> Self {
        self.0.message.insert_str(0, start);
        self
    }

    /// Whether the reader of the output has gone away.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.source.as_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_ref()?)
    }
}

/// Lets `?` work on an `io::Error`.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(Box::new(Cause { message: error.to_string(), source: Some(error) }))
    }
}
