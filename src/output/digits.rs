//! Spells numbers in decimal, eight digits to a word.

const E4: u64 = 10_000;
const E8: u64 = E4 * E4;
const E12: u64 = E8 * E4;
pub const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// The four characters of each number below 10,000, with the first in the lowest byte.
static FOURS: [u32; 10_000] = {
    let (mut table, mut value) = ([ZEROS as u32; 10_000], 1);
    while value < 10_000 {
        table[value] = (table[value / 10] >> 8) | ((b'0' as u32 + value as u32 % 10) << 24);
        value += 1;
    }
    table
};

/// Puts `value` at the start of `room`, and returns its length.
#[inline(always)]
pub fn whole(room: &mut [u8], value: u64) -> usize {
    if value < E8 {
        return leading(room, value);
    }
    // Most long answers are near 10^9, and take the short way.
    let front = if value < E12 {
        leading(room, value / E8)
    } else {
        let length = leading(room, value / E12);
        put_four(&mut room[length..], value / E8 % E4);
        length + 4
    };
    put_four(&mut room[front..], value % E8 / E4);
    put_four(&mut room[front + 4..], value % E8 % E4);
    front + 8
}

/// Puts a `value` of at most eight digits without zeros before it, and returns its length.
#[inline(always)]
fn leading(room: &mut [u8], value: u64) -> usize {
    let four = |value: u32| u64::from(FOURS[value as usize]);
    let digits = four(value as u32 / 10_000) | (four(value as u32 % 10_000) << 32);
    room[..8].copy_from_slice(&(digits >> (8 * zeros(digits))).to_le_bytes());
    8 - zeros(digits)
}

/// How many of eight characters are leading zeros. The last one does not count.
#[inline]
pub fn zeros(digits: u64) -> usize {
    (digits ^ (ZEROS >> 8)).trailing_zeros() as usize / 8
}

#[inline]
fn put_four(room: &mut [u8], value: u64) {
    room[..4].copy_from_slice(&FOURS[value as usize].to_le_bytes());
}
