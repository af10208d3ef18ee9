//! Ways to run a solver in memory, and the checks that every solver gets.

use crate::common::*;
use crate::compare::Strictness;
use crate::dice::{Dice, Size};
pub use crate::differences::difference;
use crate::first_difference;
use crate::problems::{OwnShape, Problem};
use crate::text::with_lf;
use std::fs;
use std::io::Read;
use std::process::Command;
use wizards::{Input, Output};

pub type Solve = fn(&mut Input, &mut Output) -> wizards::Result<()>;

/// A solver's output, with LF line ends, and its error if it had one.
pub fn outcome(solve: Solve, source: impl Read) -> (Vec<u8>, Option<String>) {
    let (bytes, result) = written(|output| solve(&mut Input::new(source), output));
    (with_lf(&bytes), result.err().map(|error| error.to_string()))
}

#[track_caller]
pub fn answer(solve: Solve, input: &str) -> String {
    let (bytes, error) = outcome(solve, input.as_bytes());
    assert_eq!(error, None, "on {input:.200?}");
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
pub fn refusal(solve: Solve, input: &str) -> String {
    outcome(solve, input.as_bytes()).1.expect("the input should be refused")
}

pub fn editorial(problem: &Problem, input: &str) -> String {
    let tidy = if problem.strictness == Strictness::Bytes {
        problem.tidy(input.as_bytes()).unwrap().text
    } else {
        input.into()
    };
    String::from_utf8((problem.answer)(&tidy)).unwrap()
}

/// The editorial's method checks the solver on every shape at every size, with LF and CRLF.
/// The real binary runs the largest, on the portable routines.
pub fn matches_the_editorial_up_to_the_limits(problem: &Problem, solve: Solve) {
    let check_shape = |shape: &OwnShape| {
        for (size, seed) in
            (1..=Size::FULL.0).flat_map(|s| (0..1 + 24 / s / s).map(move |r| (s, r)))
        {
            let input = shape.generate(seed.into(), Size(size));
            let want = (problem.answer)(input.as_bytes());
            let check = |got: &[u8], how: &str| {
                let place = format!("{} at size {size}, seed {seed}, {how}", shape.name);
                assert_eq!(difference(problem, got, &want), None, "{place}");
            };
            check(answer(solve, &input).as_bytes(), "LF");
            check(answer(solve, &input.replace('\n', "\r\n")).as_bytes(), "CRLF");
            if size % 8 == 0 {
                let mut portable = Command::new(program(problem.name));
                check(
                    &piped(portable.env("WIZARDS_PORTABLE", "1"), input.as_bytes()).stdout,
                    "portable",
                );
            }
        }
    };
    std::thread::scope(|scope| {
        problem.shapes.iter().for_each(|shape| _ = scope.spawn(|| check_shape(shape)))
    });
}

/// Damaged input never causes a panic. It gives whole lines, at most a one-line error, and the
/// same result however it is cut into reads.
pub fn survives_damaged_input(problem: &Problem, solve: Solve) {
    let mut dice = Dice::new(168, Size::FULL);
    for round in 0..1500 {
        let shape = &problem.shapes[round % problem.shapes.len()];
        let mut input = shape.generate(dice.bits(), Size(dice.uniform(1..=8) as u32)).into_bytes();
        for _ in 0..=dice.index(3) {
            let at = dice.index(input.len() + 1);
            let any = [dice.bits() as u8];
            let pieces: [&[u8]; 12] = [
                b"",
                b" ",
                b"\r",
                b"\n",
                b"\t",
                b"-",
                b"0",
                b"\xC2\xA0",
                b"\xFF\xFE",
                b"a",
                &[b'9'; 19],
                &any,
            ];
            let end =
                if dice.one_in(8) { input.len() } else { input.len().min(at + dice.index(2)) };
            input.splice(at..end, dice.pick(&pieces).iter().copied());
        }
        let (output, error) = outcome(solve, &input[..]);
        let shown = input.escape_ascii();
        assert!(output.is_empty() || output.ends_with(b"\n"), "{shown}");
        assert!(
            error.iter().all(|e| e.starts_with("line ") && !e.contains(['\n', '\r'])),
            "{shown}"
        );
        let trickle = Trickle { text: &input, size: dice.pick(&[1, 2, 7, 64, 100]) };
        assert_eq!(outcome(solve, trickle), (output, error), "{shown}");
    }
}

pub fn has_legal_pairs_that_its_editorial_passes(problem: &Problem) {
    let format = problem.format();
    for entry in fs::read_dir(root().join("samples").join(problem.name)).unwrap() {
        let path = entry.unwrap().path();
        let texts = ["in", "out"].map(|end| fs::read(path.with_extension(end)));
        // A pair that a user dropped in may be untidy, or wider than the judge's limits.
        let [Ok(input), Ok(want)] = texts else { continue };
        if path.extension().is_some_and(|end| end == "in") && format.read(&input).is_ok() {
            let got = (problem.answer)(&input);
            assert_eq!(first_difference(problem.strictness, &got, &want), None, "{path:?}");
        }
    }
    for sample in problem.files.samples {
        assert_eq!(format.read(sample.input.as_bytes()).err(), None, "{}", sample.name);
    }
}
