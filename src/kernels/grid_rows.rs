//! For the grid game: reads a grid of two letters and a blank as bit masks.

use crate::input::quote;
use crate::simd::letters::{letter_masks, Alphabet};
use crate::simd::Simd;
use crate::{Error, Input, Result};

/// Reads `height` tokens of `width` cells, from 1 to 30,000. Returns the masks that
/// [`letter_masks`] gives for each, row after row. They are kept in `store`.
#[inline(always)]
pub fn read<'a>(
    input: &mut Input,
    simd: Simd,
    alphabet: Alphabet,
    (height, width): (usize, usize),
    store: &'a mut Vec<[u64; 2]>,
) -> Result<&'a [[u64; 2]]> {
    let words = (width + 63) / 64;
    let spare = 64 * words - width;
    let mut done = 0;
    while done < height {
        input.buffer().skip_space()?;
        if input.buffer().token(width)?.len() != width {
            return Err(refuse(input, alphabet, width));
        }
        let (rows, stride) = evenly_spaced_rows(input.buffer().unread(), width, height - done);
        grow(store, (done + rows) * words)?;
        let text = input.buffer().around(spare, rows * stride + spare);
        let mut valid = 0;
        for masks in store[done * words..].chunks_exact_mut(words).take(rows) {
            if !letter_masks(simd, &text[valid * stride..][..64 * words], spare, alphabet, masks) {
                break;
            }
            valid += 1;
        }
        if valid == 0 {
            return Err(refuse(input, alphabet, width));
        }
        input.buffer().skip_counted((valid - 1) * stride + width, valid as u64 - 1);
        done += valid;
    }
    Ok(&store[..height * words])
}

/// How many rows seem to follow one another with the same line end, and how far apart they are.
/// It counts the first in any case. The check of each cell then proves that they are rows.
fn evenly_spaced_rows(text: &[u8], width: usize, most: usize) -> (usize, usize) {
    fn count<const N: usize>(text: &[u8], width: usize, most: usize, end: &[u8; N]) -> usize {
        text.chunks_exact(width + N).take(most).take_while(|line| line[width..] == *end).count()
    }
    match text[width..] {
        [b'\r', b'\n', ..] => (count(text, width, most, b"\r\n"), width + 2),
        [b'\n', ..] => (count(text, width, most, b"\n"), width + 1),
        _ => (1, width),
    }
}

/// The store grows only with the rows that have arrived, and is never cleared.
fn grow(store: &mut Vec<[u64; 2]>, length: usize) -> Result<()> {
    let missing = length.saturating_sub(store.len());
    store.try_reserve(missing).map_err(|_| Error::new("the grid does not fit in memory"))?;
    store.resize(store.len() + missing, [0; 2]);
    Ok(())
}

#[cold]
fn refuse(input: &mut Input, alphabet: Alphabet, width: usize) -> Error {
    let cells = [alphabet.blank, alphabet.letters[0], alphabet.letters[1]];
    let token = input.buffer().buffered_token();
    let stranger = token.iter().take(width).position(|c| !cells.contains(&c.to_ascii_uppercase()));
    let found = match stranger {
        Some(at) => format!("{} in column {}", quote(&token[at..=at]), at + 1),
        None if token.is_empty() => quote(token),
        None if token.len() < width => format!("{} of length {}", quote(token), token.len()),
        None => "a longer one".to_owned(),
    };
    input.buffer().refuse(&format!("a row of length {width} made of {}", quote(&cells)), &found)
}
