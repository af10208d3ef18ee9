//! The buffered writer: text, numbers and lines of values.

mod at_exit;
mod columns;
mod digits;
mod pending;
mod printable;
mod reals;

pub use self::printable::Printable;

use self::pending::Pending;
use crate::{Error, Integer, Result};
use std::fmt;
use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;

/// Collects text and numbers, and writes them in large pieces.
///
/// It flushes when dropped, but only [`flush`](Self::flush) can report a failure to do so.
///
/// The one that [`contest`](crate::contest) or [`run`](crate::run()) gives is also flushed when
/// `solve` calls [`std::process::exit`]. **`println!` overtakes it,** as it goes straight to stdout:
/// use `writeln!(output, ...)`.
///
/// ```
/// let mut bytes = Vec::new();
/// let mut output = wizards::Output::new(&mut bytes);
/// output.int(-3)?;
/// output.text(" ")?;
/// output.fixed(0.999, 2)?;
/// drop(output);
/// assert_eq!(bytes, b"-3 1.00");
/// # Ok::<(), wizards::Error>(())
/// ```
pub struct Output<'a> {
    pub(super) sink: Box<dyn Write + 'a>,
    pending: Pending,
    is_stdout: bool,
    /// Kept from one `write!` to the next, for its memory.
    formatted: String,
}

impl<'a> Output<'a> {
    /// Writes to `sink`, which needs no buffer of its own.
    ///
    /// ```
    /// let output = wizards::Output::new(std::io::stdout());
    /// ```
    pub fn new(sink: impl Write + 'a) -> Self {
        Self {
            sink: Box::new(sink),
            pending: Pending::new(),
            is_stdout: false,
            formatted: String::new(),
        }
    }

    /// Writes any [`Printable`] value and then a line end. The items of a tuple, a list or a
    /// set get a space between them.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).line(("YES", vec![1, 2], '!')).unwrap();
    /// assert_eq!(bytes, b"YES 1 2 !\n");
    /// ```
    #[inline(always)]
    pub fn line(&mut self, value: impl Printable) -> Result<()> {
        value.print_to(self, &mut false)?;
        self.text("\n")
    }

    /// Writes all that an iterator gives on one line, with a space between the items.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).line_of((1..=3).map(|x| x * x)).unwrap();
    /// assert_eq!(bytes, b"1 4 9\n");
    /// ```
    pub fn line_of(&mut self, items: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        let mut begun = false;
        items.into_iter().try_for_each(|item| item.print_to(self, &mut begun))?;
        self.text("\n")
    }

    /// Writes each item that an iterator gives as [`line`](Self::line) does, on a line of its own.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).lines([(1, 2), (3, 4)]).unwrap();
    /// assert_eq!(bytes, b"1 2\n3 4\n");
    /// ```
    pub fn lines(&mut self, items: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        items.into_iter().try_for_each(|item| self.line(item))
    }

    /// Lets `write!` and `writeln!` work, with no import. They are slower than the other methods.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// writeln!(wizards::Output::new(&mut bytes), "Case #{}: {:.1}", 1, 0.26).unwrap();
    /// assert_eq!(bytes, b"Case #1: 0.3\n");
    /// ```
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) -> Result<()> {
        let mut text = std::mem::take(&mut self.formatted);
        text.clear();
        fmt::write(&mut text, arguments).map_err(|_| Error::new("cannot format a value"))?;
        self.text(&text).map(|()| self.formatted = text)
    }

    /// Writes a string or bytes of any length, as they are.
    ///
    /// ```
    /// wizards::Output::new(std::io::stdout()).text("YES\n").unwrap();
    /// ```
    #[inline(always)]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        for piece in text.as_ref().chunks(CAPACITY) {
            self.room(piece.len())?.copy_from_slice(piece);
            self.advance(piece.len());
        }
        Ok(())
    }

    /// Writes an integer in decimal, with nothing after it.
    ///
    /// ```
    /// wizards::Output::new(std::io::stdout()).int(u64::MAX).unwrap();
    /// ```
    #[inline(always)]
    pub fn int(&mut self, value: impl Integer) -> Result<()> {
        let value = value.widen();
        self.number(value < 0, |room| digits::whole(room, value.unsigned_abs() as u64))
    }

    /// Sends everything written so far, as an interactive problem needs after each question.
    ///
    /// ```
    /// let mut output = wizards::Output::new(std::io::stdout());
    /// output.text("? 1 2\n").unwrap();
    /// output.flush().unwrap();
    /// ```
    pub fn flush(&mut self) -> Result<()> {
        self.drain()?;
        self.sink.flush().map_err(|error| Error::writing(error, self.is_stdout))
    }

    /// Marks it as the process's own output, which an exit must not lose. `name` begins any message.
    pub(super) fn become_stdout(&mut self, name: &str) {
        self.is_stdout = true;
        at_exit::send(&mut self.pending, name);
    }

    pub(super) fn drop_unfinished_line(&mut self) {
        let length = self.pending.length();
        let last_line_end = self.pending.bytes()[..length].iter().rposition(|&byte| byte == b'\n');
        self.pending.set_length(last_line_end.map_or(0, |at| at + 1));
    }

    /// Writes a sign if it is due, without a branch, and then as many bytes as `spell` says it put.
    #[inline(always)]
    fn number(&mut self, is_negative: bool, spell: impl FnOnce(&mut [u8]) -> usize) -> Result<()> {
        // The longest number has 36 digits, and whole words leave some rubbish after them.
        let (room, sign) = (self.room(64)?, usize::from(is_negative));
        room[0] = b'-';
        let length = sign + spell(&mut room[sign..]);
        self.advance(length);
        Ok(())
    }

    /// The next `size` bytes, at most `CAPACITY`. What is put there counts after `advance`.
    #[inline(always)]
    pub(super) fn room(&mut self, size: usize) -> Result<&mut [u8]> {
        if self.pending.length() > CAPACITY - size {
            self.drain()?;
            // It is 0 already, but saying so spares the lines below their checks.
            self.pending.set_length(0);
        }
        let length = self.pending.length();
        Ok(&mut self.pending.bytes()[length..][..size])
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, count: usize) {
        self.pending.set_length(self.pending.length() + count);
    }

    #[cold]
    fn drain(&mut self) -> Result<()> {
        let length = self.pending.length();
        self.pending.set_length(0);
        let written = self.sink.write_all(&self.pending.bytes()[..length]);
        written.map_err(|error| Error::writing(error, self.is_stdout))
    }
}

/// Lets a helper of your own take an `Output` as any other writer.
///
/// ```
/// fn greet(writer: &mut impl std::io::Write) -> std::io::Result<()> {
///     writeln!(writer, "Hello")
/// }
/// let mut bytes = Vec::new();
/// greet(&mut wizards::Output::new(&mut bytes)).unwrap();
/// assert_eq!(bytes, b"Hello\n");
/// ```
impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text(bytes).map(|()| bytes.len()).map_err(Error::into_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        Output::flush(self).map_err(Error::into_io)
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
