//! `explain`. The tests in `src/kit/problems` check its pictures, its moves and its strategies.

use crate::common::*;
use crate::problems::Problem;

#[test]
fn each_problem_shows_its_reasoning() {
    for (arguments, input, parts) in [
        ("a", "25 1 29", &["25 × 29 / 100 = 7.25", "round up: 8", "Answer: 7\n"][..]),
        (
            "b",
            " #a b\nc d\n e\n",
            &[
                "1  ·#a·b  amplifying    ·#a·b        1",
                "3  ·e     joins it      e            2",
                "Answer:\n  ·#a·b\n  cde\n",
            ],
        ),
        (
            "c --case 2",
            "3 10 10000 0 10 5 11 1000 1",
            &["914.640909  bus 1        1000.500000", "Answer for bus 2: 1000.500000\n"],
        ),
        (
            "d",
            "3 1 0 10 20 30 -1 -1 2",
            &["0.216000*", "0.182000 ", "marked cells: 0.300000000000\n"],
        ),
        (
            "e",
            "1 7 2",
            &["7  2  3  1  wins   k mod 3 = 0, even", "move to 3 2.", "Answer: First\n"],
        ),
        ("e --case 2", "2 7 2 31 10", &["1 of 2 games", "Game 2: 31 10", "Answer: Second\n"]),
        ("m", "1 3 3 ..B ..B BB.", &["loss: yes", "Bob prevents a win", "Answer: no no yes\n"]),
    ] {
        let reply =
            wizards(&Vec::from_iter(["explain"].into_iter().chain(arguments.split(' '))), input);
        parts.iter().for_each(|part| assert_says(&reply, 0, part));
        assert!(reply.stdout.ends_with(parts[parts.len() - 1]));
    }
    assert_says(&wizards(&["explain", "e", "--case", "2"], "1 7 2"), 2, "there is no game 2");
    assert_says(&wizards(&["explain", "e"], "1 7"), 1, "line 1: expected b");
}

#[test]
fn the_marked_chances_add_up_to_the_answer() {
    let problem = Problem::named("cf168d");
    let sizes =
        problem.shapes.iter().flat_map(|shape| [2, 5, 9, 16].map(|size| (&**shape, size, 1)));
    problem.for_each_input(&Vec::from_iter(sizes), |_, input| {
        let picture = wizards(&["explain", "d"], input).stdout;
        let marked: f64 = picture
            .split_whitespace()
            .filter_map(|cell| cell.strip_suffix('*')?.parse::<f64>().ok())
            .sum();
        let answer: f64 = picture.split_whitespace().last().unwrap().parse().unwrap();
        assert!((marked - answer).abs() < 1e-4, "{picture}");
    })
}
