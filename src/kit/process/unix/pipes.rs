//! Carries one side's words to the other in a conversation, and records them if asked.

use super::super::{Recording, SPEAKERS};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// About so much of the end of a conversation is kept.
const MOST_BYTES: usize = 64 << 10;

/// Each line starts with the mark of its speaker.
#[derive(Default)]
pub struct Transcript {
    pub text: Vec<u8>,
    /// Who has begun a line, and not ended it.
    speaker: Option<u8>,
}

impl Transcript {
    fn add(&mut self, speaker: u8, words: &[u8]) {
        for line in words.split_inclusive(|&byte| byte == b'\n') {
            if self.speaker != Some(speaker) {
                self.text.extend(self.speaker.map(|_| b'\n').into_iter().chain([speaker]));
            }
            self.text.extend(line);
            self.speaker = (!line.ends_with(b"\n")).then_some(speaker);
        }
        if self.text.len() > 2 * MOST_BYTES {
            // The line that is cut keeps its mark.
            let cut = self.text.len() - MOST_BYTES;
            let line_start =
                self.text[..cut].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            self.text.drain(line_start + 1..cut.max(line_start + 1));
            self.text.drain(..line_start);
        }
    }
}

/// The way from one side's stdout to the other's stdin. The supervisor holds both of its ends: so
/// the reader meets the end of its input only when that is let go, and no writer meets a broken
/// pipe.
pub struct Channel {
    pub entrance: Option<PipeWriter>,
    pub exit: PipeReader,
    relay: Option<JoinHandle<()>>,
}

impl Channel {
    /// `side` is the speaker's place in `SPEAKERS`.
    pub fn new(
        side: usize,
        recording: Recording,
        transcript: &Arc<Mutex<Transcript>>,
    ) -> io::Result<Self> {
        let (mut heard, entrance) = io::pipe()?;
        if recording == Recording::Off {
            return Ok(Self { entrance: Some(entrance), exit: heard, relay: None });
        }
        let ((exit, mut onward), transcript) = (io::pipe()?, Arc::clone(transcript));
        let relay = thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(count @ 1..) = heard.read(&mut buffer) {
                transcript
                    .lock()
                    .iter_mut()
                    .for_each(|each| each.add(SPEAKERS[side], &buffer[..count]));
                let _ = onward.write_all(&buffer[..count]);
            }
        });
        Ok(Self { entrance: Some(entrance), exit, relay: Some(relay) })
    }

    pub fn is_still_recording(&self) -> bool {
        self.relay.as_ref().is_some_and(|relay| !relay.is_finished())
    }
}
