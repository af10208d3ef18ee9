//! `list`, `generate`, `validate` and `editorial`.

use super::common::problems::{dice::Size, PROBLEMS};
use super::*;

#[test]
fn list_shows_every_problem_and_shape() {
    let list = wizards(&["list"], "").stdout;
    for problem in PROBLEMS {
        assert!(list.contains(problem.name) && list.contains(problem.limits));
        assert!(problem.shapes.iter().all(|shape| list.contains(shape.name)));
    }
}

#[test]
fn every_shape_is_legal_at_every_size() {
    for (problem, shape) in PROBLEMS.iter().flat_map(|p| p.shapes.iter().map(move |s| (p, s))) {
        for size in 1..=Size::FULL.0 {
            for seed in 0..1 + 200 / size.pow(2) {
                let case = shape.generate(seed.into(), Size(size));
                let input = (problem.write)(&case);
                let place = format!("{} {} {size} {seed}", problem.name, shape.name);
                assert!(!input.contains('\r'), "{place}");
                for input in [input.replace('\n', "\r\n"), input] {
                    let read = problem.validate(input.as_bytes());
                    assert!(
                        read.unwrap_or_else(|error| panic!("{place}: {error}")) == case,
                        "{place}"
                    );
                }
            }
        }
    }
}

/// Users keep seeds and pass them on, so these bytes must not change.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let digest = |arguments: &[&str]| {
        let text = wizards(&[&["generate"], arguments].concat(), "").stdout;
        text.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let digests =
        ["m", "a", "b", "c", "d", "e"].map(|name| digest(&[name, "random", "--seed", "7"]));
    assert_eq!(digests, [3679075926, 3586567528, 1076263811, 2416761508, 376025149, 56380677]);
    assert_eq!(digest(&["e", "random"]), digest(&["e", "random", "--seed=1"]));
    assert_ne!(digest(&["e", "random"]), digests[5]);
}

#[test]
fn validate_accepts_either_line_end() {
    for (name, input) in
        [("a", "10 1 14\n"), ("a", "10 1 14"), ("e", "1\r\n0 0\r\n"), ("b", "\x7F \r\n\n")]
    {
        assert_eq!(wizards(&["validate", name], input).status, 0, "{input:?}");
    }
    assert_eq!(wizards(&["validate", "b"], "a".repeat((1 << 20) - 1) + "\n").status, 0);
}

#[test]
fn validate_gives_the_first_fault_and_its_line() {
    let too_long = "a\n".repeat(1 << 19) + "b\nc\n";
    for (name, input, fault) in [
        ("a", "", "line 1: expected number of people n (1 to 10000), found the end of the input"),
        ("a", "5 6 1\n", "line 1: expected number of wizards x (1 to 5), found \"6\""),
        ("a", "5 1\n1\n", "line 1: expected percentage y (1 to 10000), found a line end"),
        ("a", "5 1 1 \n", "line 1: expected the end of the line, found \"·\""),
        ("a", "5  1 1\n", "line 1: expected number of wizards x (1 to 5), found \"·1·1\""),
        ("a", "5 1 01\n", "found \"01\""),
        ("a", "5 1 +1\n", "found \"+1\""),
        ("a", "5 1 1\n\n", "line 2: expected the end of the input, found a line end"),
        ("a", "5 1 1\r", "line 1: expected the end of the line, found \"\\r\""),
        ("b", "", "line 1: expected codes 32 to 127, then a line end"),
        ("b", "a\nb", "line 2: expected codes 32 to 127, then a line end, found the end"),
        ("b", "a\n\tb\n", "line 2: expected codes 32 to 127, then a line end, found \"\\tb\""),
        ("b", &too_long, "line 524289: over 1048576 bytes"),
        (
            "c",
            "2 1 1\r\n5 1\r\n5 1\r\n",
            "line 3: expected departure time t, after the previous one (6 to",
        ),
        ("d", "1 0 0\n0\n0\n", "line 3: expected reward a"),
        ("d", "1 -0 0\n0\n1\n", "line 1: expected wins needed l"),
        ("e", "1\n1 1000000000000000001\n", "line 2: expected number b"),
        (
            "m",
            "1\n2 2\n..\n.a\n",
            "line 4: expected a row of length 2 made of \".AB\", found \".a\"",
        ),
        ("m", "51\n", "line 1: expected number of grids T (1 to 50)"),
    ] {
        let reply = wizards(&["validate", name], input);
        assert!(reply.status == 1 && reply.stderr.contains(fault), "{fault}: {reply:?}");
    }
}

#[test]
fn the_editorial_answers_samples_however_untidy() {
    for (problem, sample) in PROBLEMS.iter().flat_map(|p| p.samples.iter().map(move |s| (p, s))) {
        let reply =
            wizards(&["editorial", problem.name], common::utf16(sample.input, u16::to_le_bytes));
        assert_eq!(
            problem.comparison.first_difference(reply.stdout.as_bytes(), sample.answer.as_bytes()),
            None
        );
    }
    assert_eq!(wizards(&["editorial", "m"], " 1 1 2\t.b").stdout, "no no yes\n");
}

#[test]
fn the_editorial_refuses_what_is_beyond_the_judge() {
    let long = "a".repeat(1 << 20);
    for (name, input, fault) in [
        ("d", "201 0 0", "line 1: expected number of tours"),
        ("m", "1 1 2 ...", "a row of length 2"),
        ("b", &long, "over 1048576 bytes"),
    ] {
        let reply = wizards(&["editorial", name], input);
        assert!(
            reply.status == 1 && reply.stdout.is_empty() && reply.stderr.contains(fault),
            "{reply:?}"
        );
    }
}
