//! The routines for any processor, on eight bytes in a word.

use super::{blocks, Alphabet, Block, Window, LARGEST_TOP, LOOK_BACK, WINDOW};
use std::convert::TryInto;

const ONES: u64 = u64::MAX / 0xFF;
const TOPS: u64 = 0x80 * ONES;

#[inline(always)]
fn word(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(bytes[..8].try_into().unwrap())
}

/// Sets the top bit of each byte that is below `bound`, which is at most 128, and no other bit.
#[inline(always)]
fn below(word: u64, bound: u8) -> u64 {
    !(((word & !TOPS) + u64::from(0x80 - bound) * ONES) | word) & TOPS
}

#[inline(always)]
fn matches(word: u64, byte: u8) -> u64 {
    below(word ^ (u64::from(byte) * ONES), 1)
}

/// Gathers the top bits that `test` sets. The product moves bit 8i + 7 to bit 56 + i.
#[inline(always)]
fn mask(block: &Block, test: impl Fn(u64) -> u64) -> u64 {
    let mut mask = 0;
    for (index, bytes) in block.chunks_exact(8).enumerate() {
        mask |= test(word(bytes)).wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
    }
    mask
}

#[inline(always)]
pub fn equal(block: &Block, byte: u8) -> u64 {
    mask(block, |word| matches(word, byte))
}

#[inline(always)]
pub fn letter_masks(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]]) -> bool {
    let (mut strangers, mut wanted) = (0, u64::MAX << spare);
    for (block, masks) in blocks(row).zip(masks) {
        let letter = |capital| mask(block, |word| matches(word & !(0x20 * ONES), capital)) & wanted;
        let (a, b) = (letter(alphabet.letters[0]), letter(alphabet.letters[1]));
        *masks = [a.reverse_bits(), b.reverse_bits()];
        strangers |= wanted & !(a | b | equal(block, alphabet.blank));
        wanted = u64::MAX;
    }
    strangers == 0
}

#[inline(always)]
pub fn digits(block: &Block) -> u64 {
    mask(block, |word| below(word ^ (u64::from(b'0') * ONES), 10))
}

#[inline(always)]
pub fn replace(block: &Block, from: u8, to: u8) -> Block {
    let mut replaced = *block;
    for bytes in replaced.chunks_exact_mut(8) {
        let change = (matches(word(bytes), from) >> 7) * u64::from(from ^ to);
        bytes.copy_from_slice(&(word(bytes) ^ change).to_le_bytes());
    }
    replaced
}

/// For each mask of eight bytes: the bytes to keep, then those to move down by 1, 2 and 4
/// places in turn. A byte moves by the binary digits of the number of gaps below it.
static MOVES: [[u64; 4]; 256] = {
    let (mut table, mut keep) = ([[0; 4]; 256], 0);
    while keep < 256 {
        let (mut at, mut gaps) = (0, 0);
        while at < 8 {
            if keep >> at & 1 == 1 {
                table[keep][0] += 0xFF << (8 * at);
                table[keep][1] += (gaps % 2 * 0xFF) << (8 * at);
                table[keep][2] += (gaps / 2 % 2 * 0xFF) << (8 * (at - gaps % 2));
                table[keep][3] += (gaps / 4 * 0xFF) << (8 * (at - gaps % 4));
            } else {
                gaps += 1;
            }
            at += 1;
        }
        keep += 1;
    }
    table
};

#[inline(always)]
pub fn pack(block: &Block, keep: u64, packed: &mut Block) {
    let mut length = 0;
    for (bytes, keep) in block.chunks_exact(8).zip(keep.to_le_bytes()) {
        let [kept, by_one, by_two, by_four] = MOVES[usize::from(keep)];
        let mut word = word(bytes) & kept;
        word = (word & !by_one) + ((word & by_one) >> 8);
        word = (word & !by_two) + ((word & by_two) >> 16);
        word = (word & !by_four) + ((word & by_four) >> 32);
        packed[length..][..8].copy_from_slice(&word.to_le_bytes());
        length += ((kept & ONES).wrapping_mul(ONES) >> 56) as usize;
    }
}

#[inline(always)]
pub fn parse_pairs(window: &Window, ends: &[u16], firsts: &mut [u64], seconds: &mut [u64]) -> bool {
    let pairs = ends[..ends.len() / 4 * 4].chunks_exact(2);
    for (ends, (first, second)) in pairs.zip(firsts.iter_mut().zip(seconds)) {
        match (number(window, ends[0]), number(window, ends[1])) {
            (Some(a), Some(b)) => (*first, *second) = (a, b),
            _ => return false,
        }
    }
    true
}

#[inline(always)]
fn number(window: &Window, end: u16) -> Option<u64> {
    let text = &window[usize::from(end) % WINDOW..][..LOOK_BACK];
    let (low, goes_on) = eight_digits(word(&text[16..]));
    if !goes_on {
        return Some(low);
    }
    let (middle, goes_on) = eight_digits(word(&text[8..]));
    let (top, too_long) = if goes_on { eight_digits(word(text)) } else { (0, false) };
    (!too_long && top <= LARGEST_TOP).then(|| (top * 100_000_000 + middle) * 100_000_000 + low)
}

/// The value of the digits that end a word, and whether they fill it.
#[inline(always)]
fn eight_digits(text: u64) -> (u64, bool) {
    // Digits have bit 4 set, and white space does not.
    let spaces = !text & (0x10 * ONES);
    let inside = !u64::MAX.checked_shr(spaces.leading_zeros()).unwrap_or(0);
    let digits = text & (0x0F * ONES) & inside;
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul((10_000 << 32) + 1) >> 32, spaces == 0)
}

#[inline(always)]
pub fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2] {
    let mut digits = [[0; 4]; 2];
    for (lane, value) in values.iter().enumerate() {
        let value = value + 5e-7;
        let whole = value as u32;
        digits[0][lane] = spell(whole);
        digits[1][lane] = spell(((value - f64::from(whole)) * 1e6) as u32);
    }
    digits
}

/// Splits eight digits into halves of four, those into twos, and those into ones.
#[inline(always)]
fn spell(eights: u32) -> u64 {
    let fours = u64::from(eights / 10_000) + (u64::from(eights % 10_000) << 32);
    let high = ((fours * 5243) >> 19) & 0x0000_007F_0000_007F;
    let twos = high + ((fours - 100 * high) << 16);
    let high = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    high + ((twos - 10 * high) << 8)
}
