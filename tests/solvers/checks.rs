//! Ways to run a solver in memory, and the checks that every solver gets.

use crate::common::*;
use crate::problems::dice::{Dice, Size};
use crate::problems::first_difference;
use crate::problems::text::with_lf;
pub use crate::problems::{difference, Problem};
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

/// The editorial's method checks the solver on every shape at every size, with LF and CRLF.
/// The real binary runs the largest, on the portable routines.
pub fn matches_the_editorial_up_to_the_limits(
    problem: &Problem,
    solve: Solve,
    editorial: fn(&str) -> String,
) {
    let check_shape = |shape: &str| {
        let seeds =
            |size| (0..1 + 24 / size / size).map(move |seed| (shape, size, u64::from(seed)));
        let wanted = Vec::from_iter((1..=Size::FULL.0).flat_map(seeds));
        problem.for_each_input(&wanted, |place, input| {
            let ((_, size, seed), want) = (wanted[place], editorial(&input));
            let check = |got: &[u8], how: &str| {
                let place = format!("{shape} at size {size}, seed {seed}, {how}");
                assert_eq!(difference(problem.strictness, got, want.as_bytes()), None, "{place}");
            };
            check(answer(solve, &input).as_bytes(), "LF");
            check(answer(solve, &input.replace('\n', "\r\n")).as_bytes(), "CRLF");
            if size % 8 == 0 {
                let mut portable = Command::new(program(&problem.name));
                check(
                    &piped(portable.env("WIZARDS_PORTABLE", "1"), input.as_bytes()).stdout,
                    "portable",
                );
            }
        })
    };
    assert!(!problem.shapes.is_empty());
    std::thread::scope(|scope| {
        problem.shapes.iter().for_each(|shape| _ = scope.spawn(|| check_shape(shape)))
    });
}

/// Damaged input never causes a panic. It gives whole lines, at most a one-line error, and the
/// same result however it is cut into reads.
pub fn survives_damaged_input(problem: &Problem, solve: Solve) {
    let mut dice = Dice::new(168, Size::FULL);
    let shapes = problem.shapes.iter().cycle().take(1500);
    let wanted =
        Vec::from_iter(shapes.map(|shape| (&**shape, dice.uniform(1..=8) as u32, dice.bits())));
    problem.for_each_input(&wanted, |_, input| {
        let mut input = input.into_bytes();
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
    })
}

pub fn has_legal_pairs_that_its_editorial_passes(problem: &Problem) {
    let mut legal = 0;
    for sample in &problem.samples {
        let input = fs::read(&sample.input).unwrap();
        // A pair that a user dropped in may be untidy, or wider than the judge's limits.
        let is_legal = wizards(&["validate", &problem.name], &input).status == 0;
        let Some(want) = sample.answer.as_ref().filter(|_| is_legal) else { continue };
        let (got, want) =
            (wizards(&["editorial", &problem.name], input).stdout, fs::read(want).unwrap());
        assert_eq!(
            first_difference(problem.strictness, got.as_bytes(), &want),
            None,
            "{:?}",
            sample.input
        );
        legal += 1;
    }
    assert!(legal > 0);
}
