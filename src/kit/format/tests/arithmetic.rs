//! Rules with arithmetic, against trying every value. Ranges are narrowed by the rules before any
//! input is read, so a range that is too narrow shows as a legal input that is refused.

use super::*;
use proptest::prelude::*;
use std::rc::Rc;

/// An expression in `a` and `b`: how it is written, and what it comes to.
#[derive(Clone)]
struct Term {
    text: String,
    value: Rc<dyn Fn(i128, i128) -> Option<i128>>,
}

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

fn term(text: impl ToString, value: impl Fn(i128, i128) -> Option<i128> + 'static) -> Term {
    Term { text: text.to_string(), value: Rc::new(value) }
}

fn floor(x: i128, y: i128) -> Option<i128> {
    (y != 0).then(|| (x as f64 / y as f64).floor() as i128)
}

type Operation = fn(i128, i128) -> Option<i128>;

const OPERATIONS: [(&str, Operation); 8] = [
    ("(X + Y)", |x, y| Some(x + y)),
    ("(X - Y)", |x, y| Some(x - y)),
    ("(X * Y)", |x, y| Some(x * y)),
    ("(X / Y)", floor),
    ("(X % Y)", |x, y| Some(x - y * floor(x, y)?)),
    ("min(X, Y)", |x, y| Some(x.min(y))),
    ("max(X, Y)", |x, y| Some(x.max(y))),
    ("|X - Y|", |x, y| Some((x - y).abs())),
];
const POWER: (&str, Operation) = ("(X ^ Y)", |x, y| Some(x.pow(y.try_into().ok()?)));

fn joined(x: Term, (pattern, operation): (&str, Operation), y: Term) -> Term {
    let text = pattern.replace('X', &x.text).replace('Y', &y.text);
    term(text, move |a, b| operation((x.value)(a, b)?, (y.value)(a, b)?))
}

fn any_term() -> impl Strategy<Value = Term> {
    let leaf = prop_oneof![
        Just(term("a", |a, _| Some(a))),
        Just(term("b", |_, b| Some(b))),
        (-4..=4_i128).prop_map(|number| term(format!("({number})"), move |_, _| Some(number))),
    ];
    // Powers take only these, so that every value stays exact in a double.
    let power = (leaf.clone(), leaf.clone()).prop_map(|(x, y)| joined(x, POWER, y));
    prop_oneof![4 => leaf, 1 => power].prop_recursive(2, 4, 2, |part| {
        let operation = prop::sample::select(&OPERATIONS[..]);
        (part.clone(), operation, part).prop_map(|(x, operation, y)| joined(x, operation, y))
    })
}

type Holds = fn(&i128, &i128) -> bool;

const RELATIONS: [(&str, Holds); 6] = [
    ("<", i128::lt),
    ("<=", i128::le),
    (">", i128::gt),
    (">=", i128::ge),
    ("==", i128::eq),
    ("!=", i128::ne),
];

proptest! {
    #![proptest_config(seeded(6000))]
    #[test]
    fn a_rule_admits_just_the_values_that_meet_it(
        left in any_term(),
        (sign, holds) in prop::sample::select(&RELATIONS[..]),
        right in any_term(),
        [least_a, least_b] in [-5..=2_i128, -5..=2_i128],
        [more_a, more_b] in [0..=3_i128, 0..=3_i128],
        // Bounds far beyond the values that are tried make the ranges' arithmetic saturate.
        beyond in prop::array::uniform4(prop_oneof![4 => Just(0), 1 => Just(1_i128 << 62)]),
    ) {
        let (all_a, all_b) = (least_a..=least_a + 2 * more_a, least_b..=least_b + more_b);
        let bounds_a = format!("{} <= a <= {}", least_a - beyond[0], all_a.end() + beyond[1]);
        let bounds_b = format!("{} <= b <= {}", least_b - beyond[2], all_b.end() + beyond[3]);
        let text = format!("a b\n{bounds_a}\n{bounds_b}\n({left:?}) {sign} {right:?}");
        let format = Format::parse(&text, &[]);
        for (a, b) in all_a.flat_map(|a| all_b.clone().map(move |b| (a, b))) {
            let sides = (left.value)(a, b).zip((right.value)(a, b));
            let is_legal = sides.is_some_and(|(left, right)| holds(&left, &right));
            let input = format!("{a} {b}\n");
            let is_read = format.as_ref().is_ok_and(|format| format.read(input.as_bytes()).is_ok());
            prop_assert_eq!(is_read, is_legal, "{} with {}", text, input);
        }
    }
}

#[test]
fn arithmetic_never_wraps() {
    let products = format("a b;0 <= a, b <= 2^63 - 1;a * b * a * b <= 10^18");
    assert!(products.read(b"4294967296 4294967296").is_err());
    assert!(products.read(b"9223372036854775807 0").is_ok());
    let powers = format("a b;-9 <= a <= 9;0 <= b <= 10^18;a ^ b >= 1");
    for (input, is_legal) in [("-1 4294967296", true), ("-1 4294967297", false), ("-2 999", false)]
    {
        assert_eq!(powers.read(input.as_bytes()).is_ok(), is_legal, "{input}");
    }
    assert!(format("a b;0 <= a, b <= 200;a ^ b > 2 ^ 126").read(b"2 127").is_ok());
}
