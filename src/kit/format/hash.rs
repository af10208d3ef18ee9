//! A quick hasher for numbers.

use std::hash::{BuildHasherDefault, Hasher};

/// One product for each number. The usual hasher would take most of a large input's time.
pub type QuickHash = BuildHasherDefault<NumberHasher>;

#[derive(Default)]
pub struct NumberHasher(u64);

impl Hasher for NumberHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i128(byte.into()));
    }

    fn write_i128(&mut self, number: i128) {
        let product = u128::from(self.0 ^ number as u64) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
