//! Factorials and binomial coefficients, from tables.

use super::{Mod32, Whole};

/// Factorials and binomial coefficients modulo the prime `P`, each in O(1).
///
/// ```
/// let binomials = wizards::modular::Binomials::<998_244_353>::up_to(50);
/// assert_eq!(binomials.choose(50, 3).value(), 19_600);
/// ```
#[derive(Clone, Debug)]
pub struct Binomials<const P: u32> {
    factorials: Vec<Mod32<P>>,
    inverses: Vec<Mod32<P>>,
}

impl<const P: u32> Binomials<P> {
    const IS_PRIME: bool = {
        let mut divisor = 2;
        while divisor <= P / divisor && P % divisor != 0 {
            divisor += 1;
        }
        P > 1 && divisor > P / divisor
    };

    /// The tables for every n up to `most`, in O(`most`) time and 8 bytes for each.
    /// It panics unless `P` is a prime above `most`.
    ///
    /// ```should_panic
    /// wizards::modular::Binomials::<7>::up_to(7);
    /// ```
    pub fn up_to(most: usize) -> Self {
        assert!(Self::IS_PRIME && most < P as usize, "Binomials: {} is no prime above {}", P, most);
        let mut factorials = vec![Mod32::new(1); most + 1];
        for n in 1..=most {
            factorials[n] = factorials[n - 1] * n;
        }
        let mut inverses = vec![Mod32::new(1) / factorials[most]; most + 1];
        for n in (1..=most).rev() {
            inverses[n - 1] = inverses[n] * n;
        }
        Self { factorials, inverses }
    }

    /// n!. It panics if `n` is beyond the tables.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Binomials::<101>::up_to(9).factorial(5).value(), 19);
    /// ```
    #[track_caller]
    pub fn factorial(&self, n: usize) -> Mod32<P> {
        self.factorials[self.within_the_tables(n)]
    }

    /// 1 / n!. It panics if `n` is beyond the tables.
    ///
    /// ```
    /// let binomials = wizards::modular::Binomials::<101>::up_to(9);
    /// assert_eq!((binomials.inverse_factorial(5) * 120_u32).value(), 1);
    /// ```
    #[track_caller]
    pub fn inverse_factorial(&self, n: usize) -> Mod32<P> {
        self.inverses[self.within_the_tables(n)]
    }

    /// The ways to choose `k` of `n`, in any integer types. That is 0 if either is negative, or
    /// k > n. Otherwise it panics if `n` is beyond the tables.
    ///
    /// ```
    /// let binomials = wizards::modular::Binomials::<101>::up_to(9);
    /// assert_eq!([2, 6, -1].map(|k| binomials.choose(5_usize, k).value()), [10, 0, 0]);
    /// ```
    #[track_caller]
    pub fn choose(&self, n: impl Whole, k: impl Whole) -> Mod32<P> {
        match ordered(n, k) {
            Some((n, k)) => self.factorial(n) * self.inverses[k] * self.inverses[n - k],
            None => Mod32::new(0),
        }
    }

    /// The same for choices in order: n! / (n - k)!.
    ///
    /// ```
    /// assert_eq!(wizards::modular::Binomials::<101>::up_to(9).permutations(5, 2).value(), 20);
    /// ```
    #[track_caller]
    pub fn permutations(&self, n: impl Whole, k: impl Whole) -> Mod32<P> {
        match ordered(n, k) {
            Some((n, k)) => self.factorial(n) * self.inverses[n - k],
            None => Mod32::new(0),
        }
    }

    #[track_caller]
    fn within_the_tables(&self, n: usize) -> usize {
        let most = self.factorials.len() - 1;
        assert!(n <= most, "Binomials: {} is beyond up_to({})", n, most);
        n
    }
}

/// `None` unless 0 <= k <= n. A number that is too large for any table becomes the largest index.
fn ordered<N: Whole, K: Whole>(n: N, k: K) -> Option<(usize, usize)> {
    let is_negative = n < N::from(false) || k < K::from(false);
    let (n, k) = (n.try_into().unwrap_or(usize::MAX), k.try_into().unwrap_or(usize::MAX));
    (!is_negative && k <= n).then_some((n, k))
}
