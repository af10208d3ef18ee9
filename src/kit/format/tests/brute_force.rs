//! Small random formats, against a list of all their legal inputs. That list comes from closures,
//! and so owes nothing to the reader.

use super::*;
use crate::dice::{Dice, Size};
use proptest::prelude::*;
use std::collections::BTreeSet;

const MOST_N: i64 = 3;
const MOST_M: usize = 4;

type Row = [i64; 2];
/// A rule, and whether `n` and the rows `u v` meet it.
type Property = (&'static str, fn(i64, &[Row]) -> bool);

fn are_distinct<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn is_simple(rows: &[Row]) -> bool {
    rows.iter().all(|[u, v]| u != v)
        && are_distinct(rows.iter().map(|&[u, v]| (u.min(v), u.max(v))))
}

fn sum(rows: &[Row], column: usize) -> i64 {
    rows.iter().map(|row| row[column]).sum()
}

const LAWS: [Property; 16] = [
    ("u != v", |_, rows| rows.iter().all(|[u, v]| u != v)),
    ("u <= v", |_, rows| rows.iter().all(|[u, v]| u <= v)),
    ("0 == (u + v) % 2", |_, rows| rows.iter().all(|[u, v]| (u + v) % 2 == 0)),
    ("u == 1 or v == n", |n, rows| rows.iter().all(|&[u, v]| u == 1 || v == n)),
    ("u * v <= n + 1", |n, rows| rows.iter().all(|[u, v]| u * v <= n + 1)),
    ("v != index(v)", |_, rows| rows.iter().zip(1..).all(|(row, place)| row[1] != place)),
    ("u v are distinct", |_, rows| are_distinct(rows.iter())),
    ("u is distinct", |_, rows| are_distinct(rows.iter().map(|row| row[0]))),
    ("v is increasing", |_, rows| rows.is_sorted_by(|a, b| a[1] < b[1])),
    ("u is non-increasing", |_, rows| rows.is_sorted_by(|a, b| a[0] >= b[0])),
    ("v is a permutation", |_, rows| {
        (1..=rows.len() as i64).all(|v| rows.iter().any(|row| row[1] == v))
    }),
    ("u v is a simple graph", |_, rows| is_simple(rows)),
    ("sum(u) <= 5", |_, rows| sum(rows, 0) <= 5),
    ("sum(v) % 3 == 0", |_, rows| sum(rows, 1) % 3 == 0),
    ("sum(u) == sum(v)", |_, rows| sum(rows, 0) == sum(rows, 1)),
    ("n + m <= 5", |n, rows| n + rows.len() as i64 <= 5),
];

/// Every input within the bounds: its text, its `m`, and whether it meets the laws.
fn all_inputs(laws: &[Property]) -> Vec<(Vec<u8>, i64, bool)> {
    let mut all = Vec::new();
    for (n, m) in (1..=MOST_N).flat_map(|n| (0..=MOST_M as u32).map(move |m| (n, m))) {
        for code in 0..n.pow(2 * m) {
            let digit = |place| 1 + code / n.pow(place) % n;
            let rows = Vec::from_iter((0..m).map(|row| [digit(2 * row), digit(2 * row + 1)]));
            let text = format!("{n} {m}\n")
                + &String::from_iter(rows.iter().map(|[u, v]| format!("{u} {v}\n")));
            all.push((text.into_bytes(), m.into(), laws.iter().all(|(_, holds)| holds(n, &rows))));
        }
    }
    all
}

proptest! {
    #![proptest_config(seeded(100))]
    #[test]
    fn only_legal_inputs_are_read_or_made_and_the_largest_is_the_largest(laws in prop::sample::subsequence(&LAWS[..], 1..=3), seed: u64) {
        let rules = Vec::from_iter(laws.iter().map(|(rule, _)| *rule)).join(";");
        let format = format(&format!("n m;m times;  u v;1 <= n <= {MOST_N};0 <= m <= {MOST_M};1 <= u, v <= n;{rules}"));
        let (mut legal, mut most_rows) = (BTreeSet::new(), 0);
        for (text, m, is_legal) in all_inputs(&laws) {
            prop_assert_eq!(format.read(&text).is_ok(), is_legal, "{} on {}", rules, text.escape_ascii());
            if is_legal {
                most_rows = most_rows.max(m);
                legal.insert(text);
            }
        }

        let (mut made, mut dice) = (Vec::new(), Dice::new(seed, Size::FULL));
        for aim in format.shapes().into_iter().map(|shape| shape.aim).chain([Aim::Tiny]) {
            let input = generated(&format, seed, aim);
            let values = format.read(&input).unwrap();
            made.extend(format.mutate(&values, &mut dice).map(|mutant| mutant.text));
            format.shrink(values, &mut Asking::new(1, |step: &[u8]| {
                made.push(step.to_vec());
                Some(dice.one_in(4))
            }));
            made.push(input);
        }
        prop_assert_eq!(made.iter().find(|input| !legal.contains(*input)), None, "{}", rules);

        // Where m shares a limit with n, the shape that spends it on m is the one to ask.
        let on_m = format.shapes().into_iter().find(|shape| shape.name == "most-m");
        let largest = generated(&format, seed, on_m.map_or(LARGEST, |shape| shape.aim));
        prop_assert_eq!(numbers(&largest)[1], most_rows, "{}", rules);
    }
}
