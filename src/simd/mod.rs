//! Safe vector routines: AVX2 where the processor has it, else word-parallel twins.
//!
//! In a mask, bit i speaks of byte i of a block.

#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_variables))]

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
pub mod numbers;

pub mod lanes;
pub mod letters;
pub mod masks;
pub mod packing;

use std::convert::TryInto;

pub type Block = [u8; 64];

/// A buffer that never passes through the stack. Its size is in its type, which spares checks.
pub fn zeroed<const SIZE: usize>() -> Box<[u8; SIZE]> {
    vec![0; SIZE].into_boxed_slice().try_into().unwrap()
}

/// A choice of routines. Only [`Simd::best`] can choose AVX2, so holding one proves it safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd {
    avx2: bool,
}

impl Simd {
    pub const PORTABLE: Self = Self { avx2: false };

    /// The fastest choice, unless the variable `WIZARDS_PORTABLE` is set. Ask once, outside loops.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if avx2::is_available() {
            return Self { avx2: true };
        }
        Self::PORTABLE
    }

    /// Runs `work`, which is compiled once for each choice, so that its loops never choose.
    /// Mark it, and all that it calls in those loops, `#[inline(always)]`.
    #[inline(always)]
    pub fn apply<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is set only when the processor has the features.
            return unsafe { avx2::apply(work) };
        }
        work(Self::PORTABLE)
    }
}
