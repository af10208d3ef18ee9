//! Spells numbers in decimal, eight digits to a word.

const E8: u64 = 100_000_000;
const E16: u64 = E8 * E8;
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
        leading(room, eight(value))
    } else if value < E16 {
        let length = leading(room, eight(value / E8));
        put_eight(&mut room[length..], value % E8);
        length + 8
    } else {
        let length = leading(room, eight(value / E16));
        put_eight(&mut room[length..], value / E8 % E8);
        put_eight(&mut room[length + 8..], value % E8);
        length + 16
    }
}

/// Puts eight characters without the zeros before them, and returns how many are left.
#[inline]
pub fn leading(room: &mut [u8], digits: u64) -> usize {
    // The last character stays, even if it is a zero.
    let zeros = (digits ^ (ZEROS >> 8)).trailing_zeros() as usize / 8;
    room[..8].copy_from_slice(&(digits >> (8 * zeros)).to_le_bytes());
    8 - zeros
}

#[inline]
fn fours(value: u64) -> [u32; 2] {
    let [high, low] = [value as u32 / 10_000, value as u32 % 10_000];
    [FOURS[high as usize], FOURS[low as usize]]
}

#[inline]
fn eight(value: u64) -> u64 {
    let [high, low] = fours(value);
    u64::from(high) | (u64::from(low) << 32)
}

#[inline]
fn put_eight(room: &mut [u8], value: u64) {
    let [high, low] = fours(value);
    room[..4].copy_from_slice(&high.to_le_bytes());
    room[4..8].copy_from_slice(&low.to_le_bytes());
}
