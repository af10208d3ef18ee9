//! With no arguments, an attempt that asks 100,000 questions. With some, the interactor that answers.

use std::io::{self, BufRead};

fn main() {
    let mut heard = io::stdin().lock().lines().map_while(Result::ok);
    if std::env::args().len() > 1 {
        return heard.for_each(|question| println!("{question}"));
    }
    for question in 0..100_000 {
        println!("{question}");
        heard.next().expect("each question gets a reply");
    }
}
