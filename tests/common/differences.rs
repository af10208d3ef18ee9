//! Ways to compare two answers. They need `pure_kit`, or the kit's own modules.

#![allow(dead_code, reason = "each test program uses a part of this")]

use crate::common::text;
use crate::compare::Strictness;
use crate::problems::Problem;

pub fn first_difference(strictness: Strictness, got: &[u8], want: &[u8]) -> Option<String> {
    strictness.difference(got, want, false).map(|difference| difference.words)
}

/// Far stricter than the judge: the same bytes, or numbers that differ by less than two units
/// of the last decimal that both have.
pub fn difference(problem: &Problem, got: &[u8], want: &[u8]) -> Option<String> {
    if !matches!(problem.strictness, Strictness::Tolerance(_)) {
        return first_difference(Strictness::Bytes, got, want);
    }
    let (got, want) = (text(got), text(want));
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, places)| places.len());
    let close = |got: &str, want: &str| {
        let unit = 0.1_f64.powi(decimals(got).min(decimals(want)).max(6) as i32);
        let error = got.parse::<f64>().ok()? - want.trim().parse::<f64>().ok()?;
        Some(error.abs() < 2.0 * unit && !got.starts_with('-'))
    };
    let (got, want): (Vec<_>, Vec<_>) = (got.lines().collect(), want.lines().collect());
    (0..got.len().max(want.len())).find_map(|at| {
        let [got, want] = [&got, &want].map(|lines| lines.get(at).copied().unwrap_or(""));
        let difference = || format!("line {}: expected {want:?}, found {got:?}", at + 1);
        (close(got, want) != Some(true)).then(difference)
    })
}
