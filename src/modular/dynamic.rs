//! Residues whose modulus is known only when the program runs.
//!
//! A product takes no division. One factor is turned into a fraction of the modulus, with 64 bits
//! after the point. Multiplying that by the other factor drops the whole part by overflow, and what
//! is left, times the modulus, is the remainder. This is the method of Lemire, Kaser and Kurz.

use super::Whole;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

static MODULUS: AtomicU32 = AtomicU32::new(0);
/// (2^96 - 1) / modulus, as its high 64 bits and its low 32.
static RECIPROCAL: (AtomicU64, AtomicU32) = (AtomicU64::new(0), AtomicU32::new(0));

/// An integer modulo a number from 1 to 2^31 - 1, which [`set_modulus`](Self::set_modulus) gives.
///
/// It has all the operators and conversions of [`Mod32`](super::Mod32). The whole program has one
/// modulus at a time, and a residue means nothing once that has changed.
///
/// ```
/// use wizards::modular::DynMod;
/// DynMod::set_modulus(1000);
/// assert_eq!((DynMod::from(2).pow(10) * 2 - 50).value(), 998);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DynMod(u32);

impl DynMod {
    /// Call this first, and again for each test that has its own modulus. It panics unless that is
    /// from 1 to 2^31 - 1.
    ///
    /// ```should_panic
    /// wizards::modular::DynMod::set_modulus(0);
    /// ```
    #[track_caller]
    pub fn set_modulus(modulus: impl Whole) {
        let narrow = std::convert::TryInto::try_into(modulus).unwrap_or(0_usize);
        assert!(
            narrow > 0 && narrow < 1 << 31,
            "the modulus {} is not from 1 to 2^31 - 1",
            modulus
        );
        let reciprocal = (u128::MAX >> 32) / narrow as u128;
        MODULUS.store(narrow as u32, Relaxed);
        RECIPROCAL.0.store((reciprocal >> 32) as u64, Relaxed);
        RECIPROCAL.1.store(reciprocal as u32, Relaxed);
    }

    /// The modulus that was set last, or 0.
    #[inline]
    pub fn modulus() -> u64 {
        MODULUS.load(Relaxed).into()
    }

    /// For a constant; `from` takes any integer. Both panic if no modulus has been set.
    #[inline]
    pub fn new(value: u64) -> Self {
        let modulus = Self::modulus();
        let reduced = || value.checked_rem(modulus).expect("call DynMod::set_modulus first");
        Self(if value < modulus { value } else { reduced() } as u32)
    }

    /// The representative from 0 to one below the modulus.
    #[inline]
    pub fn value(self) -> u64 {
        self.0.into()
    }

    /// The inverse, in O(log) steps, or `None` if the value shares a factor with the modulus.
    pub fn inverse(self) -> Option<Self> {
        super::inverse_mod(self.value(), Self::modulus()).map(Self::new)
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        Self(sum.min(sum.wrapping_sub(MODULUS.load(Relaxed))))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        let difference = self.0.wrapping_sub(other.0);
        Self(difference.min(difference.wrapping_add(MODULUS.load(Relaxed))))
    }

    #[inline]
    fn times(self, other: Self) -> Self {
        let (high, low) = (RECIPROCAL.0.load(Relaxed), u64::from(RECIPROCAL.1.load(Relaxed)));
        // The shift and the reciprocal lose under 1.5 between them, so this is up to 2 too large.
        // Times a factor and the modulus that is below 2^63, which leaves the remainder as it is.
        let fraction =
            other.value().wrapping_mul(high).wrapping_add(((other.value() * low) >> 32) + 2);
        let part = fraction.wrapping_mul(self.value());
        Self(((u128::from(part) * u128::from(Self::modulus())) >> 64) as u32)
    }
}

residue!([] DynMod);
