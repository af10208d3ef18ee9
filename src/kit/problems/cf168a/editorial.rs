//! The editorial's method for 168A: a formula.

/// The fewest clones that bring x wizards up to y percent of n people.
pub fn clones(n: i64, x: i64, y: i64) -> i64 {
    // Adding 99 first makes the division round up.
    let attendance = (n * y + 99) / 100;
    // The wizards alone may be more than enough.
    (attendance - x).max(0)
}
