//! Safe vector routines: AVX2 where the processor has it, else word-parallel twins.
//!
//! In a mask, bit i speaks of byte i of a block.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub mod lanes;

use std::convert::TryInto;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub type Block = [u8; 64];

/// How much text [`Simd::parse_pairs`] takes at once.
pub const WINDOW: usize = 1 << 12;
/// Numbers are parsed backwards from their ends, up to this many bytes.
pub const LOOK_BACK: usize = 24;
/// A number whose digits before the last sixteen exceed this may not fit in 64 bits.
const LARGEST_TOP: u64 = 1843;
pub type Window = [u8; LOOK_BACK + WINDOW];

/// What a cell of a grid may hold. The letters are capitals, and match in either case.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub blank: u8,
    pub letters: [u8; 2],
}

/// The whole blocks of `bytes`.
#[inline(always)]
pub fn blocks(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &Block> {
    bytes.chunks_exact(64).map(|block| block.try_into().unwrap())
}

/// A mask of the first `count` bytes of a block, or of all if there are more.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 {
        (1 << count) - 1
    } else {
        u64::MAX
    }
}

/// A choice of routines. Only [`Simd::best`] can choose AVX2, so holding one proves it safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd {
    avx2: bool,
}

/// Defines methods that call the function of the same name in `avx2` or in `portable`.
macro_rules! twins {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, $($argument: $type),*) $(-> $result)? {
            #[cfg(target_arch = "x86_64")]
            if self.avx2 {
                // SAFETY: `avx2` is set only when the processor has the features.
                return unsafe { self::avx2::$name($($argument),*) };
            }
            self::portable::$name($($argument),*)
        }
    )*};
}

impl Simd {
    pub const PORTABLE: Self = Self { avx2: false };

    /// The fastest choice, unless the variable `WIZARDS_PORTABLE` is set.
    #[inline]
    pub fn best() -> Self {
        const UNKNOWN: u8 = 2;
        static HAS_AVX2: AtomicU8 = AtomicU8::new(UNKNOWN);
        if HAS_AVX2.load(Relaxed) == UNKNOWN {
            #[cfg(target_arch = "x86_64")]
            let found =
                std::env::var_os("WIZARDS_PORTABLE").is_none() && self::avx2::is_available();
            #[cfg(not(target_arch = "x86_64"))]
            let found = false;
            HAS_AVX2.store(u8::from(found), Relaxed);
        }
        Self { avx2: HAS_AVX2.load(Relaxed) == 1 }
    }

    /// Runs `work`, which is compiled once for each choice, so that its loops never choose.
    /// Mark it, and all that it calls in those loops, `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is set only when the processor has the features.
            return unsafe { self::avx2::run(work) };
        }
        work(Self::PORTABLE)
    }

    twins! {
        /// Marks each `byte`.
        fn equal(block: &Block, byte: u8) -> u64;
        /// Marks each ASCII digit.
        fn digits(block: &Block) -> u64;
        /// Turns each `from` into `to`.
        fn replace(block: &Block, from: u8, to: u8) -> Block;
        /// Puts the bytes that `keep` marks at the start of `packed`, and rubbish after them.
        fn pack(block: &Block, keep: u64, packed: &mut Block);
        /// Marks each letter in each block of `row`, with the bits *reversed*, and tells whether
        /// every byte is in the alphabet. The first `spare` bytes, fewer than 64, are left out.
        fn letter_masks(row: &[u8], spare: usize, alphabet: Alphabet, masks: &mut [[u64; 2]])
            -> bool;
        /// Parses the numbers that end at `ends`, counted from `LOOK_BACK`, into `firsts` and
        /// `seconds` in turn, four at a time. Each must be digits after white space. It returns
        /// false if one has 24 digits or more, or is 1844 * 10^16 or more.
        fn parse_pairs(window: &Window, ends: &[u16], firsts: &mut [u64], seconds: &mut [u64])
            -> bool;
        /// Rounds values from 0 to 99,999,999 to millionths, and gives the digits of their integer
        /// parts and of their fractions. A word has eight digits, the first in its lowest byte.
        fn six_decimals(values: &[f64; 4]) -> [[u64; 4]; 2];
    }
}
