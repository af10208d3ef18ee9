//! The format module's unit tests.

mod arithmetic;
mod brute_force;
mod generating;
mod large;
mod parsing;
mod reading;
mod shrinking;

use crate::format::generate::{Aim, Manner, Priority};
use crate::format::shrink::Oracle;
use crate::format::Format;
use crate::seeded::seeded;
use std::collections::VecDeque;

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

#[track_caller]
fn generated(format: &Format, seed: u64, aim: Aim) -> Vec<u8> {
    format.generate(seed, aim).unwrap_or_else(|mistake| panic!("{aim:?}: {mistake:?}")).text
}

const LARGEST: Aim = Aim::Largest(Manner::Uniform, Priority::Balance);

/// An oracle that takes `room` inputs at once, and answers by a closure.
struct Asking<F> {
    fails: F,
    room: usize,
    goes_on: bool,
    waiting: VecDeque<Vec<u8>>,
}

impl<F: FnMut(&[u8]) -> Option<bool>> Asking<F> {
    fn new(room: usize, fails: F) -> Self {
        Self { fails, room, goes_on: true, waiting: VecDeque::new() }
    }
}

impl<F: FnMut(&[u8]) -> Option<bool>> Oracle for Asking<F> {
    fn goes_on(&mut self) -> bool {
        self.goes_on
    }

    fn has_room(&self) -> bool {
        self.waiting.len() < self.room
    }

    fn ask(&mut self, input: Vec<u8>) {
        self.waiting.push_back(input);
    }

    fn answer(&mut self) -> Option<bool> {
        (self.fails)(&self.waiting.pop_front().unwrap())
    }

    fn forget(&mut self) {
        self.waiting.clear();
    }
}

const LIST: &str = "n;a[n];1 <= n <= 2 * 10^5;|a| <= 10^9";
const TREE: &str = "n;n - 1 times;  u v;1 <= n <= 2e5;1 <= u, v <= n;u v is a tree";
const TESTS: &str =
    "T;T times;  n;  a[n];1 <= T <= 10^4;1 <= n <= 2e5;sum(n) <= 2e5;1 <= a <= 10^9";
const QUERIES: &str = "n q;a[n];q times;  either;    1 p x;    2 l r;1 <= n, q <= 2e5;\
                       |a|, |x| <= 10^9;1 <= p <= n;1 <= l <= r <= n";
const MAZE: &str = r##"n m;n times;  row;1 <= n, m <= 50;row is m of ".#ST";sum(count(row, "S")) == 1;sum(count(row, "T")) == 1"##;
const GRAPH: &str = "n m;m times;  u v w;2 <= n <= 1e5;0 <= m <= 2e5;1 <= u, v <= n;1 <= w <= 1e9;u v is a connected graph";
