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
    is_closed_stdout: bool,
}

impl Error {
    /// An error of your own. Keep `message` to one line.
    ///
    /// ```
    /// assert_eq!(wizards::Error::new("not a tree").to_string(), "not a tree");
    /// ```
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Cause { message: message.into(), source: None, is_closed_stdout: false }))
    }

    pub(super) fn reading(error: io::Error) -> Self {
        Self::caused_by(error, "cannot read the input: ", false)
    }

    pub(super) fn writing(error: io::Error, is_stdout: bool) -> Self {
        Self::caused_by(error, "cannot write the output: ", is_stdout)
    }

    fn caused_by(error: io::Error, start: &str, is_stdout: bool) -> Self {
        let is_closed_stdout = is_stdout && error.kind() == io::ErrorKind::BrokenPipe;
        let message = format!("{start}{error}");
        Self(Box::new(Cause { message, source: Some(error), is_closed_stdout }))
    }

    /// It travels inside the `io::Error`, so that a closed stdout is still known after a `?`.
    pub(super) fn into_io(self) -> io::Error {
        io::Error::new(self.0.source.as_ref().map_or(io::ErrorKind::Other, io::Error::kind), self)
    }

    /// Whether the reader of the program's own output has gone away, as `head` does.
    pub(super) fn is_closed_stdout(&self) -> bool {
        self.0.is_closed_stdout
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
        let own = error.get_ref().and_then(|inner| inner.downcast_ref());
        let is_stdout = own.map(Self::is_closed_stdout) == Some(true);
        Self::caused_by(error, "", is_stdout)
    }
}
