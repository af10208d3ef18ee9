//! Integer helpers, and arithmetic modulo a constant or a number from the input.

#[macro_use]
mod common;

mod any_width;
mod binomials;
mod dynamic;
mod mod32;
mod mod64;

pub use self::any_width::ceil_div;
pub use self::any_width::gcd;
pub use self::any_width::Whole;
pub use self::binomials::Binomials;
pub use self::dynamic::DynMod;
pub use self::mod32::Mod32;
pub use self::mod64::Mod;

/// `a * b % modulus`, without overflow. It panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::mul_mod(1 << 63, 4, 1_000), 232);
/// ```
#[inline]
pub fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

/// `base` to the power `exponent`, modulo `modulus`, in O(log exponent) steps.
/// 0^0 is 1. It panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::pow_mod(2, 10, 1_000), 24);
/// ```
#[inline]
pub fn pow_mod(base: u64, exponent: u64, modulus: u64) -> u64 {
    power(base, exponent, 1 % modulus, |a, b| mul_mod(a, b, modulus))
}

/// `result` times `base` to the power `exponent`, by squaring.
fn power<T: Copy>(mut base: T, mut exponent: u64, mut result: T, times: impl Fn(T, T) -> T) -> T {
    while exponent != 0 {
        if exponent % 2 == 1 {
            result = times(result, base);
        }
        base = times(base, base);
        exponent /= 2;
    }
    result
}

/// The x below `modulus` with `value * x` congruent to 1, or `None` if the two share a factor.
/// It takes O(log) steps, and panics if `modulus` is 0.
///
/// ```
/// assert_eq!(wizards::modular::inverse_mod(3, 10), Some(7));
/// assert_eq!(wizards::modular::inverse_mod(4, 10), None);
/// ```
pub fn inverse_mod(value: u64, modulus: u64) -> Option<u64> {
    // Euclid's algorithm, where a is congruent to value * x, and b to value * y, but for their signs.
    // Those are opposite, and swap at each step, so neither factor outgrows the modulus.
    let (mut a, mut b, mut x, mut y, mut is_negative) = (modulus, value % modulus, 0, 1, true);
    while b != 0 {
        (x, y, is_negative) = (y, x + a / b * y, !is_negative);
        (a, b) = (b, a % b);
    }
    (a == 1).then(|| if is_negative && x != 0 { modulus - x } else { x })
}
