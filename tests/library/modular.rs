//! The modular helpers, against 128-bit arithmetic.

#![allow(
    clippy::op_ref,
    clippy::unnecessary_fallible_conversions,
    clippy::useless_conversion,
    reason = "each form is tested"
)]

use crate::common::seeded;
use proptest::prelude::*;
use wizards::modular::{
    ceil_div, gcd, inverse_mod, mul_mod, pow_mod, Binomials, DynMod, Mod, Mod32,
};

fn any_size() -> impl Strategy<Value = u64> {
    prop_oneof![
        (any::<u64>(), 0..64_u32).prop_map(|(x, shift)| x >> shift),
        u64::MAX - 60..=u64::MAX
    ]
}

/// From the top bit down, unlike the library.
fn wide_pow(base: u64, exponent: u64, modulus: u128) -> u128 {
    (0..64).rev().fold(1 % modulus, |power, bit| {
        power * power % modulus * if exponent >> bit & 1 == 1 { base.into() } else { 1 } % modulus
    })
}

fn check_operators<const P: u64>(a: u64, b: u64) {
    let (x, y, p) = (Mod::<P>::new(a), Mod::<P>::from(b), u128::from(P));
    let (wide_a, wide_b) = (u128::from(a) % p, u128::from(b) % p);
    let got = [x + y, x - y, x * y, -x, x.pow(b), Mod::from(a as i64), Mod::default()];
    let signed = i128::from(a as i64).rem_euclid(P.into()) as u128;
    let want = [
        wide_a + wide_b,
        wide_a + p - wide_b,
        wide_a * wide_b,
        p - wide_a,
        wide_pow(a, b, p),
        signed,
        0,
    ];
    assert_eq!(got.map(|residue| u128::from(residue.value())), want.map(|value| value % p));

    let mut z = x;
    z += y;
    z *= x;
    z -= y;
    assert_eq!(z, (x + y) * x - y);
    assert_eq!([x, y, z].into_iter().sum::<Mod<P>>(), x + y + z);
    assert_eq!([x, y, z].into_iter().product::<Mod<P>>(), x * y * z);
    assert_eq!(format!("{x:>25}"), format!("{wide_a:>25}"));
    assert_eq!(y.inverse().is_some(), gcd(b, P) == 1);
    if y.inverse().is_some() {
        z = x;
        z /= y;
        assert_eq!([z * y, x / y * y], [x; 2]);
    }
}

/// Each kind of residue mixes with plain integers and references.
macro_rules! check_mixing {
    ($type:ty, $a:expr, $b:expr) => {{
        let (a, b): (u64, i64) = ($a, $b);
        let (x, y, p) = (<$type>::new(a), <$type>::from(b), i128::from(<$type>::modulus()));
        let (wide_a, wide_b) = (i128::from(a), i128::from(b));
        let power = wide_pow(a, b as u64, p as u128) as i128;
        let got = [x + y, x - y, x * y, -x, x.pow(b as u64), <$type>::default()];
        let want = [wide_a + wide_b, wide_a - wide_b, wide_a % p * (wide_b % p), -wide_a, power, 0];
        assert_eq!(got.map(|residue| i128::from(residue.value())), want.map(|x| x.rem_euclid(p)));
        assert_eq!(got, want.map(<$type>::from), "equal residues are held alike");

        let (mut z, by_reference) = (x, &y);
        z += b;
        z *= by_reference;
        z -= u128::from(a) << 64;
        assert_eq!(z, (x + y) * y - x * (1_u64 << 32) * (1_u64 << 32));
        assert_eq!([x, y, z].iter().sum::<$type>(), x + y + z);
        assert_eq!([x, y, z].into_iter().product::<$type>(), x * y * z);
        assert_eq!(format!("{x:>12} {x:?}"), format!("{0:>12} {0}", wide_a % p));
        let long: $type = format!("{b:+}{a:020}").parse().unwrap();
        assert_eq!(long, y * 10_u128.pow(20) + if b < 0 { -x } else { x });
        assert_eq!(y.inverse().is_some(), gcd(y.value(), p as u64) == 1);
        if y.inverse().is_some() {
            z = x;
            z /= b;
            assert_eq!([z * y, x / by_reference * y], [x; 2]);
        }
        assert_eq!([b + x, b - by_reference, by_reference * b], [y + x, y - y, y * y]);
        assert_eq!(-by_reference, -y);
    }};
}

/// Each operator, with each integer type and the residue itself, on either side and by reference.
macro_rules! every_form {
    ($type:ty) => {
        every_form!($type: $type, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize)
    };
    ($type:ty: $($other:ty),*) => {$({
        let (m, x) = (<$type>::from(6), <$other>::try_from(2_u8).unwrap());
        every_form!(m, x, +, +=, [8, 8]);
        every_form!(m, x, -, -=, [4, 9]);
        every_form!(m, x, *, *=, [12, 12]);
        every_form!(m, x, /, /=, [3, 9]);
    })*};
    ($m:ident, $x:ident, $sign:tt, $assign:tt, $modulo_13:expr) => {
        let (mut assigned, [left, right]) = ([$m; 2], $modulo_13);
        assigned[0] $assign $x;
        assigned[1] $assign &$x;
        let on_the_left = [$m $sign $x, $m $sign &$x, &$m $sign $x, &$m $sign &$x, assigned[0], assigned[1]];
        assert_eq!(on_the_left.map(|it| it.value()), [left; 6]);
        assert_eq!([$x $sign $m, $x $sign &$m, &$x $sign $m, &$x $sign &$m].map(|it| it.value()), [right; 4]);
    };
}

#[test]
fn every_form_of_every_operator() {
    every_form!(Mod32<13>);
    every_form!(Mod<13>);
}

/// Another test sets the modulus, so this one runs in a process of its own.
#[test]
fn a_dyn_mod_with_no_modulus_names_set_modulus() {
    let mut this_program = std::process::Command::new(std::env::current_exe().unwrap());
    if std::env::var_os("ALONE").is_none() {
        let run = this_program.arg("names_set_modulus").env("ALONE", "1").output().unwrap();
        return assert!(crate::common::text(&run.stdout).contains("ok. 1 passed"), "{run:?}");
    }
    let uses: [fn() -> DynMod; 6] = [
        || DynMod::new(0),
        DynMod::default,
        || DynMod::from(-1_i128),
        || DynMod::from(1_u128),
        || "7".parse().unwrap(),
        || wizards::Input::new(&b"7"[..]).read().unwrap(),
    ];
    for making in uses {
        let panic = std::panic::catch_unwind(making).unwrap_err();
        assert!(panic.downcast_ref::<String>().unwrap().contains("set_modulus"));
    }
}

fn check_mod32<const P: u32>(a: u64, b: i64) {
    check_mixing!(Mod32<P>, a, b)
}

proptest! {
    #![proptest_config(seeded(2000))]
    #[test]
    fn helpers(a in any_size(), b in any_size(), modulus in any_size()) {
        let modulus = modulus.max(1);
        let (wide_a, wide_modulus) = (u128::from(a), u128::from(modulus));
        prop_assert_eq!(u128::from(ceil_div(a, modulus)), (wide_a + wide_modulus - 1) / wide_modulus);
        prop_assert_eq!(u128::from(mul_mod(a, b, modulus)), wide_a * u128::from(b) % wide_modulus);
        prop_assert_eq!(u128::from(pow_mod(a, b, modulus)), wide_pow(a, b, wide_modulus));
        match inverse_mod(a, modulus) {
            Some(x) => prop_assert!(x < modulus && wide_a * u128::from(x) % wide_modulus == 1 % wide_modulus),
            None => prop_assert!(gcd(a, modulus) > 1),
        }
    }

    #[test]
    fn mod32_operators(a in any_size(), b in prop_oneof![any::<i64>(), -3..3_i64]) {
        for a in [a, (1 << 31) - 2] {
            check_mod32::<1>(a, b);
            check_mod32::<2>(a, b);
            check_mod32::<15>(a, b);
            check_mod32::<998_244_353>(a, b);
            check_mod32::<1_000_000_000>(a, b);
            check_mod32::<{ (1 << 31) - 2 }>(a, b);
            check_mod32::<{ (1 << 31) - 1 }>(a, b);
        }
    }

    /// No other test sets the modulus.
    #[test]
    fn the_other_residues_mix_alike(a in any_size(), b in any::<i64>(), modulus in any_size()) {
        check_mixing!(Mod<{ (1 << 61) - 1 }>, a, b);
        let modulus = (modulus % (1 << 31)).max(1);
        DynMod::set_modulus(modulus);
        check_mixing!(DynMod, a, b);
        check_mixing!(DynMod, modulus - 1, -1);
        DynMod::set_modulus(13);
        every_form!(DynMod);
    }

    #[test]
    fn signed_helpers(a: i8, b: i8) {
        let (wide_a, wide_b) = (i128::from(a), i128::from(b));
        let common = (1..=128).rfind(|d| wide_a % d == 0 && wide_b % d == 0).filter(|_| (a, b) != (0, 0));
        prop_assert_eq!(gcd(wide_a, wide_b), common.unwrap_or(0));
        prop_assume!(b != 0 && common != Some(128));
        prop_assert_eq!(Some(i128::from(gcd(a, b))), common);
        prop_assert_eq!(ceil_div(wide_a, wide_b), (f64::from(a) / f64::from(b)).ceil() as i128);
    }

    #[test]
    fn operators(a in any_size(), b in any_size()) {
        check_operators::<1>(a, b);
        check_operators::<2>(a, b);
        check_operators::<12>(a, b);
        check_operators::<998_244_353>(a, b);
        check_operators::<{ (1 << 61) - 1 }>(a, b);
        check_operators::<{ u64::MAX - 58 }>(a, b);
        check_operators::<{ u64::MAX }>(a, b);
    }
}

#[test]
fn small_values_match_a_search() {
    assert_eq!((gcd(0, 0), gcd(7, 0), pow_mod(0, 0, 5)), (0, 7, 1));
    for (a, m) in (0..60).flat_map(|a| (1..60).map(move |m| (a, m))) {
        assert_eq!(Some(gcd(a, m)), (1..=m).rfind(|d| a % d == 0 && m % d == 0));
        assert_eq!(inverse_mod(a, m), (0..m).find(|x| a * x % m == 1 % m));
    }
}

/// Powers of two, and their distances from P, take the binary method through the most halvings.
#[test]
fn mod32_inverts_as_euclid_s_algorithm_does() {
    fn check<const P: u32>() {
        let p = u64::from(P);
        let near_powers = (0..31).flat_map(|bit| (0..3).map(move |less| ((2 << bit) - less) % p));
        for value in (0..p.min(5000)).chain(near_powers).flat_map(|value| [value, p - value]) {
            let got = Mod32::<P>::new(value).inverse();
            assert_eq!(got, inverse_mod(value, p).map(Mod32::new), "1 / {value} modulo {P}");
        }
    }
    check::<1>();
    check::<3>();
    check::<3465>();
    check::<4096>();
    check::<{ (1 << 30) + 1 }>();
    check::<{ (1 << 31) - 3 }>();
    check::<{ (1 << 31) - 1 }>();
}

#[test]
#[should_panic = "the divisor has no inverse"]
fn dividing_by_a_shared_factor_panics() {
    let _ = Mod::<12>::new(1) / 8;
}

#[test]
fn mod32_has_four_bytes_and_parses_only_integers() {
    assert_eq!(std::mem::size_of::<Mod32<7>>(), 4);
    for text in ["", "-", "+-1", "1.0", " 1", "x"] {
        let error = text.parse::<Mod32<7>>().unwrap_err().to_string();
        assert_eq!(error, format!("expected an integer, found {text:?}"));
    }
}

#[test]
fn binomials_match_pascal_s_triangle() {
    let (binomials, mut row) = (Binomials::<101>::up_to(100), vec![1_u128]);
    for n in 0..=100 {
        row.push(0);
        assert!((0..n + 2).all(|k| u128::from(binomials.choose(n, k).value()) == row[k] % 101));
        assert_eq!(binomials.factorial(n), (1..=n).product());
        assert_eq!((binomials.inverse_factorial(n) * binomials.factorial(n)).value(), 1);
        assert!((0..=n).all(|k| binomials.permutations(n, k) == (n - k + 1..=n).product()));
        (1..n + 2).rev().for_each(|k| row[k] += row[k - 1]);
    }
    for (n, k) in [(500, 501), (-1, 0), (5, -1), (-2, -2), (-1, -2), (3, i128::MAX)] {
        assert_eq!(
            [binomials.choose(n, k), binomials.permutations(n, k)].map(Mod32::value),
            [0; 2]
        );
    }
    assert_eq!(Binomials::<2>::up_to(1).choose(1, 1).value(), 1);
    assert_eq!(Binomials::<{ (1 << 31) - 1 }>::up_to(0).choose(0, 0).value(), 1);
}

#[test]
fn binomials_say_what_they_cannot_do() {
    let message =
        |work: fn()| *std::panic::catch_unwind(work).unwrap_err().downcast::<String>().unwrap();
    assert_eq!(message(|| drop(Binomials::<7>::up_to(7))), "Binomials: 7 is no prime above 7");
    assert_eq!(message(|| drop(Binomials::<49>::up_to(3))), "Binomials: 49 is no prime above 3");
    assert_eq!(message(|| drop(Binomials::<1>::up_to(0))), "Binomials: 1 is no prime above 0");
    assert_eq!(
        message(|| _ = Binomials::<7>::up_to(3).choose(4, 1)),
        "Binomials: 4 is beyond up_to(3)"
    );
}

#[test]
fn a_plain_integer_or_a_reference_may_stand_on_the_left() {
    let m = Mod32::<7>::new(3);
    let results: [Mod32<7>; 4] = [2 * m, 1 - m, -1 + m, 1 / m];
    assert_eq!(results.map(Mod32::value), [6, 5, 2, 5]);
    assert_eq!([u64::MAX * m, 9_usize - m, i128::MIN + m].map(Mod32::value), [3, 6, 1]);
    let sums = [m].iter().map(|value| 2 * value + value * value + value * 2).sum::<Mod32<7>>();
    assert_eq!(sums.value(), 0);
}

#[test]
#[should_panic = "overflow"]
fn a_gcd_that_does_not_fit_panics() {
    assert_eq!(gcd(i64::MIN, -1), 1);
    gcd(i64::MIN, 0);
}
