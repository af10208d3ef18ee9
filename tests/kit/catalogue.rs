//! What the command knows of each problem: its shapes, its format and its editorial.

use crate::common::*;
use crate::problems::{first_difference, Problem, THE_SIX};

#[test]
fn list_shows_every_problem_and_shape() {
    let list = wizards(&["list"], "").stdout;
    let first_limits = [
        "T    1 to 50",
        "n  1 to 10000",
        "line  0 to 1048576",
        "n  1 to 100000",
        "n  1 to 200",
        "t  1 to 10000",
    ];
    for (problem, limit) in THE_SIX.map(Problem::named).iter().zip(first_limits) {
        let own = wizards(&["list", &problem.name], "").stdout;
        assert!(
            list.contains(&own) && own.starts_with(&problem.name) && own.contains(limit),
            "{own}"
        );
        assert!(problem.shapes.iter().all(|shape| own.contains(shape)));
    }
}

#[test]
fn the_editorial_answers_samples_however_untidy() {
    for problem in THE_SIX.map(Problem::named) {
        for [input, answer] in problem.samples.iter().map(|sample| sample.texts()) {
            let reply = wizards(&["editorial", &problem.name], utf16(&input, u16::to_le_bytes));
            assert_eq!(
                first_difference(problem.strictness, reply.stdout.as_bytes(), answer.as_bytes()),
                None
            );
        }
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
