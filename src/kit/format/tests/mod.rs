//! The format module's unit tests.

mod arithmetic;
mod generating;
mod parsing;
mod reading;
mod shrinking;

use crate::format::Format;
use crate::seeded::seeded;

/// In these tests, `;` stands for a line end.
fn lines(text: &str) -> String {
    text.replace(';', "\n")
}

#[track_caller]
fn format(text: &str) -> Format {
    Format::parse(&lines(text), &[]).unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"))
}

fn numbers(input: &[u8]) -> Vec<i64> {
    String::from_utf8_lossy(input).split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

const LIST: &str = "n;a[n];1 <= n <= 2 * 10^5;|a| <= 10^9";
const TREE: &str = "n;n - 1 times;  u v;1 <= n <= 2e5;1 <= u, v <= n;u v is a tree";
const TESTS: &str =
    "T;T times;  n;  a[n];1 <= T <= 10^4;1 <= n <= 2e5;sum(n) <= 2e5;1 <= a <= 10^9";
const QUERIES: &str = "n q;a[n];q times;  either;    1 p x;    2 l r;1 <= n, q <= 2e5;\
                       |a|, |x| <= 10^9;1 <= p <= n;1 <= l <= r <= n";
const MAZE: &str = r##"n m;n times;  row;1 <= n, m <= 50;row is m of ".#ST";sum(count(row, "S")) == 1;sum(count(row, "T")) == 1"##;
const GRAPH: &str = "n m;m times;  u v w;2 <= n <= 1e5;0 <= m <= 2e5;1 <= u, v <= n;1 <= w <= 1e9;u v is a connected graph";
