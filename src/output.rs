//! The buffered writer: text, integers and fixed-point numbers.

pub mod choices;
pub mod decimals;
pub mod packed;

use super::{Error, Integer, Result};
use std::io::Write;

const CAPACITY: usize = 1 << 16;
/// The largest power of ten in 64 bits.
const MOST_FAST_DECIMALS: usize = 19;

/// Collects text and numbers, and writes them in large pieces.
///
/// It flushes when dropped, but only [`flush`](Self::flush) can report a failure to do so.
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
    sink: Box<dyn Write + 'a>,
    /// `bytes[..length]` is waiting to be written.
    bytes: Vec<u8>,
    length: usize,
    crlf: bool,
}

impl<'a> Output<'a> {
    /// Writes to `sink`, which needs no buffer of its own.
    ///
    /// ```
    /// let output = wizards::Output::new(std::io::stdout());
    /// ```
    pub fn new(sink: impl Write + 'a) -> Self {
        Self { sink: Box::new(sink), bytes: vec![0; 1 << 17], length: 0, crlf: false }
    }

    /// Writes a string or bytes of any length, as they are.
    ///
    /// ```
    /// wizards::Output::new(std::io::stdout()).text("YES\n").unwrap();
    /// ```
    #[inline]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> Result<()> {
        for piece in text.as_ref().chunks(CAPACITY) {
            self.room(piece.len())?.copy_from_slice(piece);
            self.length += piece.len();
        }
        Ok(())
    }

    /// Writes an integer in decimal, with nothing after it.
    ///
    /// ```
    /// wizards::Output::new(std::io::stdout()).int(u64::MAX).unwrap();
    /// ```
    #[inline]
    pub fn int(&mut self, value: impl Integer) -> Result<()> {
        let value = value.widen();
        if value < 0 {
            self.text("-")?;
        }
        self.digits(value.unsigned_abs() as u64, 1)
    }

    /// Writes `value` correctly rounded to `decimals` places, as `{:.N}` does, except that a
    /// result of zero has no minus sign. Up to 19 places of a value below 2^52 are fast.
    ///
    /// ```
    /// let mut bytes = Vec::new();
    /// wizards::Output::new(&mut bytes).fixed(-1e-9, 3).unwrap();
    /// assert_eq!(bytes, b"0.000");
    /// ```
    pub fn fixed(&mut self, value: f64, decimals: u8) -> Result<()> {
        let decimals = usize::from(decimals);
        let (whole, fraction) = match split_decimal(value.abs(), decimals) {
            Some(parts) => parts,
            None => {
                let text = format!("{:.*}", decimals, value);
                let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
                return self.text(if is_zero { text.trim_start_matches('-') } else { &text });
            }
        };
        if value.is_sign_negative() && (whole, fraction) != (0, 0) {
            self.text("-")?;
        }
        self.digits(whole, 1)?;
        if decimals > 0 {
            self.text(".")?;
            self.digits(fraction, decimals)?;
        }
        Ok(())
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
        self.sink.flush().map_err(Error::writing)
    }

    /// Chooses whether each LF leaves the buffer as CRLF.
    #[doc(hidden)]
    pub fn set_crlf(&mut self, crlf: bool) {
        self.crlf = crlf;
    }

    pub(super) fn drop_unfinished_line(&mut self) {
        let last_line_end = self.bytes[..self.length].iter().rposition(|&byte| byte == b'\n');
        self.length = last_line_end.map_or(0, |at| at + 1);
    }

    /// Writes `value`, with zeros before it up to `width` digits.
    #[inline]
    fn digits(&mut self, mut value: u64, width: usize) -> Result<()> {
        // The digits end in the middle, so that a copy of fixed size can take them.
        let (mut digits, mut start) = ([b'0'; 40], 20);
        while value > 0 {
            start -= 2;
            digits[start] += (value % 100 / 10) as u8;
            digits[start + 1] += (value % 10) as u8;
            value /= 100;
        }
        let start = (start + usize::from(digits[start] == b'0')).min(20 - width);
        self.room(20)?.copy_from_slice(&digits[start..][..20]);
        self.length += 20 - start;
        Ok(())
    }

    /// The next `size` bytes, at most `CAPACITY`. What is put there counts once `length` grows.
    #[inline(always)]
    fn room(&mut self, size: usize) -> Result<&mut [u8]> {
        if self.length + size > CAPACITY {
            self.drain()?;
        }
        Ok(&mut self.bytes[self.length..][..size])
    }

    #[cold]
    fn drain(&mut self) -> Result<()> {
        let text = &self.bytes[..std::mem::take(&mut self.length)];
        let written = if self.crlf {
            self.sink.write_all(&with_crlf(text))
        } else {
            self.sink.write_all(text)
        };
        written.map_err(Error::writing)
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

/// The integer part and the first `decimals` places of `value`, rounded exactly, ties to even.
fn split_decimal(value: f64, decimals: usize) -> Option<(u64, u64)> {
    // value = mantissa / 2^shift. Below 2^-74 a smaller shift serves: all places are 0 anyway.
    let mantissa = value.to_bits() % (1 << 52) + (1 << 52);
    let shift = (1075 - (value.to_bits() >> 52) as i32).min(127);
    if shift < 1 || decimals > MOST_FAST_DECIMALS {
        return None;
    }
    let unit = u128::from(10_u64.pow(decimals as u32));
    let exact = u128::from(mantissa) * unit;
    let is_odd = exact >> shift & 1;
    let rounded = (exact + (1 << (shift - 1)) - 1 + is_odd) >> shift;
    Some(((rounded / unit) as u64, (rounded % unit) as u64))
}

fn with_crlf(text: &[u8]) -> Vec<u8> {
    // No branch, as line ends may be anywhere: each step steps over a CR only if it is due.
    let (mut wider, mut length) = (vec![b'\r'; 2 * text.len()], 0);
    for &byte in text {
        length += usize::from(byte == b'\n');
        wider[length] = byte;
        length += 1;
    }
    wider.truncate(length);
    wider
}
