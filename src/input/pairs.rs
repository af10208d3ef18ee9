//! Reads a long list of pairs of integers, a batch at a time.

use super::super::simd::parsing::{self, Window, LOOK_BACK, WINDOW};
use super::super::simd::{self, Simd};
use super::super::Result;
use super::buffer::Buffer;
use super::Input;
use std::convert::TryInto;
use std::ops::RangeInclusive;

/// No batch holds more pairs than this.
pub const BATCH: usize = WINDOW / 4;
/// How many pairs are read one by one before the vector path is tried again.
const DETOUR: usize = 256;

/// The name and range of one member of each pair.
pub struct Column {
    name: &'static str,
    least: u64,
    greatest: u64,
    /// Whether each value becomes the least that the next may be.
    sorted: bool,
}

impl Column {
    pub fn new(name: &'static str, range: RangeInclusive<u64>) -> Self {
        Self { name, least: *range.start(), greatest: *range.end(), sorted: false }
    }

    pub fn never_decreasing(self) -> Self {
        Self { sorted: true, ..self }
    }

    #[inline(always)]
    fn accepts(&self, values: &[u64]) -> bool {
        let fit = |all, &value| all & (self.least <= value) & (value <= self.greatest);
        let in_order = |all, (before, after)| all & (before <= after);
        values.iter().fold(true, fit)
            && (!self.sorted || values.iter().zip(&values[1..]).fold(true, in_order))
    }

    fn note(&mut self, latest: u64) {
        if self.sorted {
            self.least = latest;
        }
    }

    fn read(&mut self, input: &mut Input) -> Result<u64> {
        let value = input.int_in(self.name, self.least..=self.greatest)?;
        self.note(value);
        Ok(value)
    }
}

/// Reads `count` pairs, and hands `visit` the first and the second members of each batch.
/// It sees every pair that comes before an error.
pub fn for_each_batch(
    input: &mut Input,
    mut count: usize,
    mut columns: [Column; 2],
    mut visit: impl FnMut(&[u64], &[u64]) -> Result<()>,
) -> Result<()> {
    let mut batch = Batch { ends: [0; 2 * BATCH + 64], values: [[0; BATCH]; 2], length: 0 };
    while count > 0 {
        input.buffer.skip_space()?;
        let plain = Simd::best().run(
            #[inline(always)]
            |simd| batch.read_plain(&mut input.buffer, simd, count, &mut columns),
        );
        let outcome = if plain { Ok(()) } else { batch.read_any(input, count, &mut columns) };
        visit(&batch.values[0][..batch.length], &batch.values[1][..batch.length])?;
        outcome?;
        count -= batch.length;
    }
    Ok(())
}

struct Batch {
    /// Where each number ends in the window.
    ends: [u16; 2 * BATCH + 64],
    values: [[u64; BATCH]; 2],
    length: usize,
}

impl Batch {
    /// The careful path, which accepts untidy text and explains bad text.
    fn read_any(
        &mut self,
        input: &mut Input,
        most: usize,
        columns: &mut [Column; 2],
    ) -> Result<()> {
        // A short rest is a pair cut by the end of a read, not a sign of untidy text.
        let detour = if input.buffer.unread().len() < 64 { 1 } else { DETOUR };
        self.length = 0;
        while self.length < most.min(detour) {
            for (column, values) in columns.iter_mut().zip(&mut self.values) {
                values[self.length] = column.read(input)?;
            }
            self.length += 1;
        }
        Ok(())
    }

    /// The vector path, for digits, spaces and line ends. It consumes nothing when it fails.
    #[inline(always)]
    fn read_plain(
        &mut self,
        buffer: &mut Buffer,
        simd: Simd,
        most: usize,
        columns: &mut [Column; 2],
    ) -> bool {
        let window: &Window = buffer.around(LOOK_BACK, LOOK_BACK + WINDOW).try_into().unwrap();
        let text = &window[LOOK_BACK..][..buffer.unread().len().min(WINDOW)];
        let (numbers, line_ends) = self.find_ends(simd, window, text.len());
        self.length = most.min(numbers / 2);
        if self.length == 0 {
            return false;
        }
        let used = usize::from(self.ends[2 * self.length - 1]);
        // Pairs are parsed two at a time, so an odd last one is parsed twice.
        self.ends.copy_within(2 * self.length - 2..2 * self.length, 2 * self.length);
        let ends = &self.ends[..2 * self.length + 2];
        let [firsts, seconds] = &mut self.values;
        let accepted = parsing::parse_pairs(simd, window, ends, firsts, seconds)
            && columns[0].accepts(&firsts[..self.length])
            && columns[1].accepts(&seconds[..self.length]);
        if accepted {
            columns[0].note(firsts[self.length - 1]);
            columns[1].note(seconds[self.length - 1]);
            let ends_line = |two: &&[u8]| two[1] == b'\r' || two[1] == b'\n' && two[0] != b'\r';
            let unused_line_ends = text[used - 1..].windows(2).filter(ends_line).count();
            buffer.advance(used, line_ends - unused_line_ends as u64);
        }
        accepted
    }

    /// Counts the numbers that end in `length` bytes, and the line ends. Any other character
    /// makes both counts 0.
    #[inline(always)]
    fn find_ends(&mut self, simd: Simd, window: &Window, length: usize) -> (usize, u64) {
        let (mut numbers, mut line_ends, mut after_digit, mut after_cr) = (0, 0, 0, 0);
        let blocks = simd::whole_blocks(&window[LOOK_BACK..]);
        for (start, block) in (0..length).step_by(64).zip(blocks) {
            let present = simd::low_bits(length - start);
            let digits = parsing::digits(simd, block);
            let returns = simd::equal(simd, block, b'\r');
            let feeds = simd::equal(simd, block, b'\n');
            if present & !(digits | returns | feeds | simd::equal(simd, block, b' ')) != 0 {
                return (0, 0);
            }
            let breaks = present & (returns | feeds & !(returns << 1 | after_cr));
            line_ends += u64::from(breaks.count_ones());
            let ends = present & !digits & (digits << 1 | after_digit);
            // At most 32 numbers end in a block, and that is six groups.
            list_bits(ends, start as u16, &mut self.ends[numbers..][..36]);
            numbers += ends.count_ones() as usize;
            after_digit = digits >> 63;
            after_cr = returns >> 63;
        }
        (numbers, line_ends)
    }
}

/// Writes `offset` plus the position of each set bit, and some rubbish after them: going
/// several at a time keeps the branch predictable.
#[inline(always)]
fn list_bits(mut bits: u64, offset: u16, positions: &mut [u16]) {
    for group in positions.chunks_exact_mut(6) {
        for position in group {
            *position = offset + bits.trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            return;
        }
    }
}
