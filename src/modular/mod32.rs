//! Residues in four bytes.
//!
//! For an odd P, the residue x is held as -x * 2^64 mod P. A product of two then takes three
//! multiplications and no division or comparison, by Plantard's method. An even P has no such
//! form, and its residues are held as they are.

/// An integer modulo `P`, which is any value from 1 to 2^31 - 1; no other compiles.
///
/// It has `+`, `-`, `*`, `/` and their assigning forms, with a `Mod32`, a plain integer or a
/// reference to either on the right. `/` panics if the divisor has no [`inverse`](Self::inverse). It has
/// sums and products, converts from any integer, and parses from one of any length.
///
/// A plain integer or a reference may stand on the left too, as in `2 * m`. To call a method on the
/// result, give a literal its type, as in `(1_u32 - m).pow(3)`. Otherwise Rust settles it too late.
///
/// ```
/// type M = wizards::modular::Mod32<998_244_353>;
/// assert_eq!(M::from(-1) * 6 / 2 + 4, M::from(1));
/// assert_eq!([M::from(3), "1996488710".parse().unwrap()].iter().product::<M>().value(), 12);
/// ```
///
/// ```compile_fail
/// let zero = wizards::modular::Mod32::<{ 1 << 31 }>::default();
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mod32<const P: u32>(u32);

impl<const P: u32> Mod32<P> {
    const MODULUS: u64 = {
        assert!(P != 0 && P < 1 << 31, "the modulus must be from 1 to 2^31 - 1");
        P as u64
    };

    /// 1 / P modulo 2^64, for an odd P.
    const RECIPROCAL: u64 = {
        // By Euler's theorem this is right in its low half. A step of Newton's method doubles that.
        let half = Self::MODULUS.wrapping_pow(u32::MAX);
        half.wrapping_mul(2_u64.wrapping_sub(half.wrapping_mul(P as u64)))
    };

    /// A product with this takes a plain value to the form in which it is held.
    const ENTRY: u32 =
        if P % 2 == 1 { ((u128::MAX % P as u128 + 1) % P as u128) as u32 } else { 1 };

    /// The product of two held values, as it is held.
    const fn product_of(a: u32, b: u32) -> u32 {
        if P % 2 == 0 {
            return (a as u64 * b as u64 % Self::MODULUS) as u32;
        }
        // With t = ab / P modulo 2^64, tP = ab + k * 2^64 for some k below P, which is the result.
        // Rounding t up to its high half adds under 2^63 to tP, and ab is under 2^63 too.
        let t = (b as u64).wrapping_mul(Self::RECIPROCAL).wrapping_mul(a as u64);
        ((((t >> 32) + 1) * Self::MODULUS) >> 32) as u32
    }

    /// `P`.
    pub const fn modulus() -> u64 {
        Self::MODULUS
    }

    /// For a constant. To convert a variable, use `from`, which takes any integer: `-1_i64 as u64`
    /// is another number.
    ///
    /// ```
    /// const NINE: wizards::modular::Mod32<7> = wizards::modular::Mod32::new(9);
    /// assert_eq!(NINE.value(), 2);
    /// ```
    pub const fn new(value: u64) -> Self {
        Self(Self::product_of((value % Self::MODULUS) as u32, Self::ENTRY))
    }

    /// The representative from 0 to `P - 1`.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Mod32::<7>::from(-1).value(), 6);
    /// ```
    pub const fn value(self) -> u64 {
        Self::product_of(self.0, 1) as u64
    }

    /// The inverse, in O(log P) steps, or `None` if the value shares a factor with `P`.
    ///
    /// ```
    /// use wizards::modular::Mod32;
    /// assert_eq!(Mod32::<7>::new(3).inverse(), Some(Mod32::new(5)));
    /// assert_eq!(Mod32::<6>::new(3).inverse(), None);
    /// ```
    pub fn inverse(self) -> Option<Self> {
        if P % 2 == 0 {
            return super::inverse_mod(self.value(), P.into()).map(Self::new);
        }
        // Euclid's algorithm in its binary form, as older processors are slow to divide. Modulo P,
        // self * x is a * 2^halvings, and self * y is b * 2^halvings. `a` stays odd.
        let (mut a, mut b, mut x, mut y, mut halvings) = (P as i64, self.value() as i64, 0, 1, 0);
        while b != 0 {
            let zeros = b.trailing_zeros();
            (b, x, halvings) = (b >> zeros, x << zeros, halvings + zeros);
            // Keep the smaller of the two, and their gap. Neither x nor y outgrows P.
            let (gap, gap_factor) = (b - a, y - x);
            (a, x) = if gap < 0 { (b, y) } else { (a, x) };
            (b, y) = (gap.abs(), gap_factor * gap.signum());
        }
        // Held as it is, 2^(63 - halvings) stands for -1 / 2^(halvings + 1).
        let scale = Self(((1 << (63 - halvings)) % Self::MODULUS) as u32);
        (a == 1).then(|| scale * (-2 * x))
    }

    /// `minus` copes with `P` itself, which is what 0 becomes here.
    fn plus(self, other: Self) -> Self {
        self.minus(Self(P - other.0))
    }

    /// The sign bit, where a branch would have to guess, tells whether to add P.
    fn minus(self, other: Self) -> Self {
        let difference = self.0 as i32 - other.0 as i32;
        Self((difference + ((difference >> 31) & P as i32)) as u32)
    }

    fn times(self, other: Self) -> Self {
        Self(Self::product_of(self.0, other.0))
    }
}

residue!([const P: u32] Mod32<P>);
