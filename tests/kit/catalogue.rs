//! What the command knows of each problem: its shapes, its format and its editorial.

use crate::common::*;
use crate::dice::Size;
use crate::first_difference;
use crate::problems::PROBLEMS;

#[test]
fn list_shows_every_problem_and_shape() {
    let list = wizards(&["list"], "").stdout;
    for problem in PROBLEMS {
        assert!(list.contains(problem.name) && list.contains(&problem.format().describe()[0]));
        assert!(problem.shapes.iter().all(|shape| list.contains(shape.name)));
    }
}

#[test]
fn every_shape_is_legal_at_every_size() {
    for (problem, shape) in PROBLEMS.iter().flat_map(|p| p.shapes.iter().map(move |s| (p, s))) {
        let format = problem.format();
        for size in 1..=Size::FULL.0 {
            for seed in 0..1 + 200 / size.pow(2) {
                let input = shape.generate(seed.into(), Size(size));
                let place = format!("{} {} {size} {seed}", problem.name, shape.name);
                for form in [input.replace('\n', "\r\n"), input.clone()] {
                    let read = format
                        .read(form.as_bytes())
                        .unwrap_or_else(|error| panic!("{place}: {error}"));
                    assert!(format.write(&read) == input.as_bytes(), "{place}");
                }
            }
        }
    }
}

#[test]
fn the_editorial_answers_samples_however_untidy() {
    for (problem, sample) in
        PROBLEMS.iter().flat_map(|p| p.files.samples.iter().map(move |s| (p, s)))
    {
        let reply = wizards(&["editorial", problem.name], utf16(sample.input, u16::to_le_bytes));
        assert_eq!(
            first_difference(problem.strictness, reply.stdout.as_bytes(), sample.answer.as_bytes()),
            None
        );
    }
    assert_eq!(wizards(&["editorial", "m"], " 1 1 2\t.b").stdout, "no no yes\n");
    assert_eq!(wizards(&["editorial", "b"], "\té \r#").stdout, "\té\n#\n");
    let surplus = wizards(&["editorial", "e"], "+01\n10\u{A0}21\n31 10\n");
    assert_says(&surplus, 0, "cf168e: line 3: ignored \"31\" and what follows");
    assert_eq!(surplus.stdout, "First\n");
}

#[test]
fn the_editorial_refuses_what_is_beyond_the_judge() {
    let long = "a".repeat(1 << 20);
    for (name, input, fault) in [
        ("d", "201 0 0", "line 1: expected n (1 to 200)"),
        ("m", "1 1 2 ...", "M = 2, len(row) = 3 breaks"),
        ("b", &long, "over 1048576 bytes"),
    ] {
        let reply = wizards(&["editorial", name], input);
        assert!(
            reply.status == 1 && reply.stdout.is_empty() && reply.stderr.contains(fault),
            "{reply:?}"
        );
    }
}

#[test]
#[ignore = "CI runs it; a pair that is dropped into a checkout needs no other edit"]
fn the_command_carries_every_pair() {
    for problem in PROBLEMS {
        for entry in std::fs::read_dir(root().join("samples").join(problem.name)).unwrap() {
            let path = entry.unwrap().path();
            let mut names = problem.files.samples.iter().map(|sample| sample.name);
            assert!(names.any(|name| path.file_stem().unwrap() == name), "{path:?}");
        }
    }
}
