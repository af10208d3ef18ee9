//! Spells numbers in decimal, eight digits to a word.

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
pub const ZEROS: u64 = u64::from_le_bytes(*b"00000000");

/// The four digits of each number below 10,000, from 0 to 9, with the first in the lowest byte.
static FOURS: [u32; 10_000] = {
    let (mut table, mut value) = ([0; 10_000], 1);
    while value < 10_000 {
        table[value] = (table[value / 10] >> 8) | ((value as u32 % 10) << 24);
        value += 1;
    }
    table
};

/// Puts `value` at the start of `room`, and returns its length.
#[inline(always)]
pub fn whole(room: &mut [u8], value: u64) -> usize {
    if value < E8 {
        leading(room, eight(value))
    } else if value < E16 {
        let length = leading(room, eight(value / E8));
        length + put(&mut room[length..], eight(value % E8), 0)
    } else {
        let length = leading(room, eight(value / E16));
        put(&mut room[length..], eight(value / E8 % E8), 0);
        length + 8 + put(&mut room[length + 8..], eight(value % E8), 0)
    }
}

/// Puts eight digits without the zeros before them, and returns how many are left.
#[inline]
pub fn leading(room: &mut [u8], digits: u64) -> usize {
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    put(room, digits, zeros)
}

#[inline]
fn eight(value: u64) -> u64 {
    let [high, low] = [value as u32 / 10_000, value as u32 % 10_000];
    u64::from(FOURS[high as usize]) | (u64::from(FOURS[low as usize]) << 32)
}

#[inline]
fn put(room: &mut [u8], digits: u64, skipped: usize) -> usize {
    room[..8].copy_from_slice(&((digits | ZEROS) >> (8 * skipped)).to_le_bytes());
    8 - skipped
}
