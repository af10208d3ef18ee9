//! The one error type.

use super::*;

/// The result of reading or writing.
///
/// ```
/// fn sum(input: &mut wizards::Input) -> wizards::Result<u32> {
///     Ok(input.int_in("a", 0..=9)? + input.int_in("b", 0..=9)?)
/// }
/// assert_eq!(sum(&mut wizards::Input::new(&b"3 4"[..])).unwrap(), 7);
/// ```
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, or a failed read or write. It displays as one line.
///
/// ```
/// let error = wizards::Input::new(&b"\n1O"[..]).int_in("speed", 1..=99).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 2: expected speed (1 to 99), found "1O""#);
/// ```
#[derive(Debug)]
pub struct Error(pub(super) Box<Cause>);

#[derive(Debug)]
pub struct Cause {
    message: String,
    pub is_closed_pipe: bool,
}

impl Error {
    /// An error of your own. Keep `message` to one line.
    ///
    /// ```
    /// assert_eq!(wizards::Error::new("not a tree").to_string(), "not a tree");
    /// ```
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Cause { message: message.into(), is_closed_pipe: false }))
    }

    pub(super) fn reading(error: io::Error) -> Self {
        Self::new(format!("cannot read the input: {error}"))
    }

    pub(super) fn writing(error: io::Error) -> Self {
        let message = format!("cannot write the output: {error}");
        Self(Box::new(Cause { message, is_closed_pipe: error.kind() == io::ErrorKind::BrokenPipe }))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
