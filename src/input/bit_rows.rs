//! Reads a grid of two letters and a blank as bit masks.

use super::super::simd::{self, Simd};
use super::super::{Error, Result};
use super::buffer::space_length;
use super::{quote, Input};

/// What a cell may hold. The letters are capitals, and match in either case.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub blank: u8,
    pub letters: [u8; 2],
}

/// Reads one token of `width` cells, from 1 to 30,000, and appends a mask for each letter for
/// each 64 of them. Bit 0 of the first masks is the *last* cell. Spare bits mean nothing.
#[inline(always)]
pub fn read_row(
    input: &mut Input,
    simd: Simd,
    alphabet: Alphabet,
    width: usize,
    masks: &mut Vec<[u64; 2]>,
) -> Result<()> {
    input.buffer.skip_space()?;
    // With white space in the right place, the check of each cell proves the length too.
    let ends_in_place = input.buffer.unread().get(width..).map_or(0, space_length) > 0;
    if !ends_in_place && input.buffer.token(width)?.len() != width {
        return Err(refuse(input, alphabet, width));
    }

    let words = (width + 63) / 64;
    let spare = 64 * words - width;
    if masks.try_reserve(words).is_err() {
        return Err(Error::new("the grid does not fit in memory"));
    }
    let (mut strangers, mut last_strangers) = (0, 0);
    for block in simd::blocks(input.buffer.around(spare, 64 * words)).rev() {
        let block = simd.reverse(block);
        let [a, b] = alphabet.letters;
        let (a, b) = (simd.letter(&block, a), simd.letter(&block, b));
        strangers |= last_strangers;
        last_strangers = !(a | b | simd.equal(&block, alphabet.blank));
        masks.push([a, b]);
    }
    if strangers | last_strangers << spare != 0 {
        return Err(refuse(input, alphabet, width));
    }
    input.buffer.advance(width, 0);
    Ok(())
}

#[cold]
fn refuse(input: &Input, alphabet: Alphabet, width: usize) -> Error {
    let cells = [alphabet.blank, alphabet.letters[0], alphabet.letters[1]];
    let token = input.buffer.buffered_token();
    let stranger = token.iter().take(width).position(|c| !cells.contains(&c.to_ascii_uppercase()));
    let fault = match stranger {
        Some(at) => format!(" with {} in column {}", quote(&token[at..=at]), at + 1),
        None if token.is_empty() => String::new(),
        None if token.len() < width => format!(" of length {}", token.len()),
        None => ", which is longer".to_owned(),
    };
    let wanted = format!("a row of length {width} made of {}", quote(&cells));
    input.refuse(&wanted, &(quote(token) + &fault))
}
