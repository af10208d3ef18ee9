//! Factorials and binomial coefficients, from tables.

use super::Mod32;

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
        let most = self.factorials.len() - 1;
        assert!(n <= most, "Binomials: {} is beyond up_to({})", n, most);
        self.factorials[n]
    }

    /// The ways to choose `k` of `n`, which is 0 for k > n. Otherwise it panics if `n` is beyond
    /// the tables.
    ///
    /// ```
    /// let binomials = wizards::modular::Binomials::<101>::up_to(9);
    /// assert_eq!([binomials.choose(5, 2).value(), binomials.choose(2, 5).value()], [10, 0]);
    /// ```
    #[track_caller]
    pub fn choose(&self, n: usize, k: usize) -> Mod32<P> {
        if k > n {
            return Mod32::new(0);
        }
        self.factorial(n) * self.inverses[k] * self.inverses[n - k]
    }
}
