//! Safe vector routines: AVX2 where the processor has it, else word-parallel twins.
//!
//! In a mask, bit i speaks of byte i of a block.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

/// Defines functions that take a `Simd`, and call their namesake in `avx2` or in `portable`.
macro_rules! twins {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(simd: Simd, $($argument: $type),*) $(-> $result)? {
            match simd.avx2 {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: `avx2` is set only when the processor has the features.
                true => unsafe { self::avx2::$name($($argument),*) },
                _ => self::portable::$name($($argument),*),
            }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub mod lanes;
pub mod letters;
pub mod packing;
pub mod parsing;
pub mod printing;

use std::convert::TryInto;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub type Block = [u8; 64];

twins! {
    /// Marks each `byte`.
    fn equal(block: &Block, byte: u8) -> u64;
}

#[inline(always)]
pub fn whole_blocks(bytes: &[u8]) -> impl Iterator<Item = &Block> {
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
}
