//! Drops a byte-order mark, and turns UTF-16 into UTF-8.

use std::io::{ErrorKind, Read, Result};

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xEF\xBB\xBF", Encoding::Bytes),
    (b"\xFF\xFE", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xFE\xFF", Encoding::Utf16(u16::from_be_bytes)),
];

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Decoder<'a> {
    /// `None` once it has ended: a terminal would wait again if asked again.
    source: Option<Box<dyn Read + 'a>>,
    encoding: Encoding,
    /// The start of a mark or of a UTF-16 character, whose rest is still to come.
    held: Vec<u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self { source: Some(source), encoding: Encoding::Unknown, held: Vec::new() }
    }

    /// Puts some text in `room`, and returns its length, which is 0 only at the end.
    pub fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        while let Some(source) = &mut self.source {
            // Text that may be UTF-16 needs room to grow by half.
            let wanted = match self.encoding {
                Encoding::Bytes => room.len(),
                _ => room.len() / 2,
            };
            let held = self.held.len();
            room[..held].copy_from_slice(&self.held);
            let count = match source.read(&mut room[held..wanted]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome?,
            };
            if count == 0 {
                self.source = None;
            }
            self.held.clear();
            match self.decode(room, held + count) {
                0 => continue,
                length => return Ok(length),
            }
        }
        Ok(0)
    }

    /// Decodes `room[..length]` in place, and returns the new length.
    fn decode(&mut self, room: &mut [u8], length: usize) -> usize {
        let (raw, more_to_come) = (&room[..length], self.source.is_some());
        match self.encoding {
            Encoding::Bytes => length,
            Encoding::Unknown => {
                for (mark, encoding) in MARKS {
                    if raw.starts_with(mark) {
                        self.encoding = encoding;
                        room.copy_within(mark.len()..length, 0);
                        return self.decode(room, length - mark.len());
                    } else if more_to_come && mark.starts_with(raw) {
                        self.held.extend_from_slice(raw);
                        return 0;
                    }
                }
                self.encoding = Encoding::Bytes;
                length
            }
            Encoding::Utf16(unit) => {
                let mut units: Vec<_> = raw.chunks_exact(2).map(|b| unit([b[0], b[1]])).collect();
                if more_to_come && matches!(units.last(), Some(0xD800..=0xDBFF)) {
                    units.pop();
                }
                let mut text = String::from_utf16_lossy(&units);
                match &raw[2 * units.len()..] {
                    [] => {}
                    rest if more_to_come => self.held.extend_from_slice(rest),
                    _ => text.push(char::REPLACEMENT_CHARACTER),
                }
                room[..text.len()].copy_from_slice(text.as_bytes());
                text.len()
            }
        }
    }
}
