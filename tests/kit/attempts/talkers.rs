//! An interactor and its attempts. The first argument is an attempt's mode, or the hidden input.
//!
//! The interactor reads its own mode from that input. It echoes each number, and ends on a word.

use std::io::{self, Write};
use std::process::exit;
use std::time::Duration;

fn sleep(milliseconds: u64) {
    std::thread::sleep(Duration::from_millis(milliseconds));
}

fn hear() -> String {
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_default()
}

fn interact(mode: &str, output_file: &str, answer: &str) {
    match mode {
        "broken" => exit(3),
        "stillborn" => exit(1),
        "needy" if answer.is_empty() => exit(3),
        "chatty" => (0..99_999).for_each(|line| println!("line {line}")),
        _ => {}
    }
    for questions in 0.. {
        match &*hear() {
            "right" => break,
            "" if mode == "hanging" => sleep(60_000),
            word if word.parse::<u32>().is_err() || (mode == "strict" && questions == 99) => {
                println!("rejected");
                sleep(20);
                eprintln!("it said {word:?}");
                exit(1)
            }
            _ if mode == "deaf" => {}
            number => {
                sleep(if mode == "slow" { 2500 } else { 0 });
                println!("{number}")
            }
        }
    }
    std::fs::write(output_file, if mode == "needy" { answer } else { "42\n" }).unwrap();
}

fn attempt(mode: &str) {
    let ask = |number: u32| {
        println!("{number}");
        hear()
    };
    match mode {
        "right" => (0..3).for_each(|number| drop(ask(number))),
        "wrong-then-crash" => {
            ask(7);
            println!("wrong");
            assert_ne!(hear(), "rejected")
        }
        "wrong-then-flood" => loop {
            println!("wrong")
        },
        "crash" => exit(ask(7).len() as i32),
        "early" => return,
        "unflushed" => {
            io::stdout().write_all(b"7").unwrap();
            hear();
        }
        "endless" => loop {
            ask(7);
        },
        "unheeding" => loop {
            println!("7")
        },
        _ => {}
    }
    println!("right");
    match mode {
        "runs-on" => sleep(60_000),
        "floods-on" => while io::stdout().write_all(&[b'\n'; 1 << 16]).is_ok() {},
        "hoards-on" => drop(std::hint::black_box(vec![1_u8; 400 << 20])),
        _ => {}
    }
}

fn main() {
    match &Vec::from_iter(std::env::args())[..] {
        [_, input, output, answer] => {
            let [input, answer] =
                [input, answer].map(|file| std::fs::read_to_string(file).unwrap());
            interact(input.trim(), output, &answer)
        }
        [_, mode] => attempt(mode),
        _ => panic!("no such use"),
    }
}
