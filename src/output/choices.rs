//! Writes many answers that are each one of two texts.

use super::super::Result;
use super::Output;

/// How many lines share one check for room.
const GROUP: usize = 64;

/// Writes one of two texts, of at most 8 bytes, for each choice: `texts[1]` for true.
pub fn either(output: &mut Output, choices: &[bool], texts: [&str; 2]) -> Result<()> {
    let padded = texts.map(|text| {
        let mut bytes = [0; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        (bytes, text.len())
    });
    for group in choices.chunks(GROUP) {
        let (room, mut used) = (output.room(8 * GROUP)?, 0);
        for &choice in group {
            let (bytes, length) = &padded[usize::from(choice)];
            room[used..][..8].copy_from_slice(bytes);
            used += length;
        }
        output.length += used;
    }
    Ok(())
}
