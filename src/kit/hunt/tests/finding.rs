//! What a hunt finds, and what it tries on the way.

use super::*;
use crate::cli::Failure;
use std::collections::HashSet;

#[test]
fn the_number_of_jobs_changes_nothing() {
    let bugs: [fn(&[i64]) -> bool; 3] = [
        |input| input.windows(3).skip(1).any(|a| a == [3, 1, 2]),
        |input| input.len() > 150 && input[1] > input[2],
        |input| input[1..].iter().sum::<i64>() > 1 << 33,
    ];
    for (bug, generator) in bugs.into_iter().flat_map(|bug| [(bug, None), (bug, Some("gen"))]) {
        let attempt = |input: &[i64], _| wrong_if(bug(input));
        let [alone, together] = [1, 7].map(|jobs| {
            let generator_of = |seed: u64| {
                format!(
                    "{}\n3 1 2{}\n",
                    3 + seed * 77 % 200,
                    " 999999999".repeat((seed * 77 % 200) as usize)
                )
            };
            let mut mock = Mock { jobs, generator: generator_of, ..Mock::new(&attempt) };
            let results = mock.hunt(LIST, 1000, generator);
            (results.tried(), results.wrong().unwrap().case.input.clone(), mock.tried)
        });
        assert!(alone == together);
    }
}

#[test]
fn no_input_is_tried_twice_and_a_small_format_is_tried_whole() {
    for (format, count) in [
        ("a b;1 <= a <= 40;-5 <= b <= 4", 400),
        ("x y;-50 <= x, y <= 50;x == 0 or y == 0", 201),
        ("n;p[n];1 <= n <= 5;p is a permutation", 153),
        ("t;t times;  n;1 <= t <= 3;1 <= n <= 9;sum(n) <= 9", 129),
        ("q;q times;  either;    1 k a[k];    2 x;1 <= q <= 2;0 <= k <= 2;0 <= a <= 1;1 <= x <= 3", 110),
    ] {
        let mut mock = Mock::new(&|_, _| Verdict::Accepted);
        let results = mock.hunt(format, 1000, None);
        let different = HashSet::<_>::from_iter(mock.tried.iter().map(|(input, _)| input)).len();
        assert!(results.coverage().is_exhausted, "{format}");
        assert_eq!([results.passed(), mock.tried.len(), different], [count; 3], "{format}");
    }
}

#[test]
fn a_timeout_on_the_smallest_input_ends_the_hunt() {
    let mut mock = Mock::new(&|_, _| Verdict::TimeLimit);
    assert!(mock.hunt(LIST, 100, None).slow().is_some());
    assert!(mock.elapsed() < Duration::from_secs(20), "{:?}", mock.elapsed());
}

#[test]
fn a_failure_that_is_not_confirmed_is_no_finding() {
    let misleads = std::cell::Cell::new(true);
    let attempt = |input: &[i64], is_second: bool| {
        misleads.set(misleads.get() && !(is_second && input[0] < 5));
        wrong_if(input[0] >= 5 || (misleads.get() && input[1] > 1))
    };
    let mut mock = Mock { jobs: 3, caveat: Some(Caveat::Warm), ..Mock::new(&attempt) };
    assert_eq!(mock.found(LIST), Some(vec![5, 1, 1, 1, 1, 1]));
}

#[test]
fn a_shrunk_input_that_is_not_confirmed_is_shrunk_again() {
    let (has_found, misleads) = (std::cell::Cell::new(false), std::cell::Cell::new(true));
    let attempt = |input: &[i64], is_second: bool| {
        has_found.set(has_found.get() || input[0] >= 5);
        misleads.set(misleads.get() && !(is_second && input[0] < 5));
        wrong_if(input[0] >= 5 || (has_found.get() && misleads.get()))
    };
    assert_eq!(
        Mock { caveat: Some(Caveat::Warm), ..Mock::new(&attempt) }.found(LIST),
        Some(vec![5, 1, 1, 1, 1, 1])
    );
}

#[test]
fn inputs_grow_under_a_promise_however_the_reference_fails() {
    // Each query must be a value of the list, and the bug needs several different ones.
    let keeps_it = |input: &[i64]| {
        let (list, queries) = input[1..].split_at(input[0] as usize);
        queries[1..].iter().all(|x| list.contains(x))
    };
    let attempt = |input: &[i64], _| {
        let queries = &input[input[0] as usize + 2..];
        let is_wrong = queries.len() > 8 && HashSet::<_>::from_iter(queries).len() > 4;
        if keeps_it(input) {
            wrong_if(is_wrong)
        } else {
            Verdict::RuntimeError
        }
    };
    let format = "n;a[n];q;x[q];1 <= n, q <= 99;1 <= a <= 10^9;a is distinct;1 <= x <= 10^9";
    for rejection in [Answer::Illegal, Answer::Failed] {
        let reference = |input: &[i64]| {
            if keeps_it(input) {
                quick(input)
            } else {
                (rejection(String::new()), 0)
            }
        };
        for seed in 1..=4 {
            let found = Mock { seed, reference: &reference, ..Mock::new(&attempt) }.found(format);
            assert!(found.is_some_and(|input| keeps_it(&input)), "seed {seed}");
        }
    }
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    type Generator = fn(u64) -> String;
    let generators: [(Generator, &str); 2] = [
        (|_| "1\n5\n".into(), "gen printed the same input"),
        (|_| "\n".into(), "gen printed nothing"),
    ];
    for (generator, complaint) in generators {
        let (results, ending) =
            Mock { generator, ..Mock::new(&|_, _| Verdict::Accepted) }.search("", 10, Some("gen"));
        assert!(
            matches!(ending, Err(Failure::Usage(said)) if said.contains(complaint))
                && results.passed() <= 1
        );
    }
}
