//! Residues modulo any 64-bit constant.

use super::mul_mod;

/// An integer modulo `P`, which is any value from 1 to `u64::MAX`; 0 does not compile.
///
/// It has all the operators and conversions of [`Mod32`](super::Mod32), which is faster below 2^31.
///
/// ```
/// type M = wizards::modular::Mod<1_000_000_007>;
/// assert_eq!(M::from(-1) * 6 / 2, -M::from(3));
/// assert_eq!((1..=20).map(M::from).product::<M>().to_string(), "146326063");
/// ```
///
/// ```compile_fail
/// let zero = wizards::modular::Mod::<0>::default();
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mod<const P: u64>(u64);

impl<const P: u64> Mod<P> {
    const MODULUS: u64 = {
        assert!(P != 0, "the modulus must not be 0");
        P
    };

    /// `P`.
    pub const fn modulus() -> u64 {
        Self::MODULUS
    }

    /// For a constant. To convert a variable, use `from`, which takes any integer: `-1_i64 as u64`
    /// is another number.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod::<7>::new(9).value(), 2);
    /// ```
    pub const fn new(value: u64) -> Self {
        Self(value % Self::MODULUS)
    }

    /// The representative from 0 to `P - 1`.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod::<7>::from(-1).value(), 6);
    /// ```
    pub const fn value(self) -> u64 {
        self.0
    }

    /// The inverse, in O(log P) steps, or `None` if the value shares a factor with `P`.
    ///
    /// ```
    /// use wizards::modular::Mod;
    /// assert_eq!(Mod::<7>::new(3).inverse(), Some(Mod::new(5)));
    /// ```
    pub fn inverse(self) -> Option<Self> {
        super::inverse_mod(self.0, P).map(Self)
    }

    /// `minus` copes with `P` itself, which is what 0 becomes here.
    fn plus(self, other: Self) -> Self {
        self.minus(Self(P - other.0))
    }

    fn minus(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).unwrap_or_else(|| self.0 + (P - other.0)))
    }

    fn times(self, other: Self) -> Self {
        Self(mul_mod(self.0, other.0, P))
    }
}

residue!([const P: u64] Mod<P>);
