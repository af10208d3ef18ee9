//! Solves the input in a file so many times, in memory, and prints the nanoseconds that this took.
//! The benchmark adds the module `solver`, and builds this with the options of the release profile.

use std::hint::black_box;
use std::time::Instant;
use wizards::{Input, Output};

fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let text = std::fs::read(&arguments[1]).unwrap();
    let started = Instant::now();
    for _ in 0..arguments[2].parse::<u64>().unwrap() {
        let mut input = Input::new(black_box(&text[..]));
        solver::solve(&mut input, &mut Output::new(black_box(std::io::sink()))).unwrap();
    }
    print!("{}", started.elapsed().as_nanos());
}
