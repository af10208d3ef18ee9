//! Hunts whose reference is a brute force, which is too slow for most inputs.

use super::*;
use crate::cli::Failure;
use crate::judging::outcome::Outcome;
use std::cell::Cell;

const RANGE: &str = "l r;1 <= l <= r <= 10^18";

/// A reference that takes a tick for each 2,000 `steps`.
fn taking(steps: f64) -> (Answer, u32) {
    (quick(&[]).0, (steps / 2000.0).min(1e6) as u32)
}

fn through_the_range(input: &[i64]) -> (Answer, u32) {
    taking((input[1] - input[0]) as f64)
}

#[test]
fn one_slow_answer_settles_nothing() {
    let has_run = Cell::new(false);
    let slow_once = |input: &[i64]| {
        if has_run.replace(true) {
            quick(input)
        } else {
            (TOO_SLOW, 2200)
        }
    };
    assert_eq!(
        Mock { reference: &slow_once, ..Mock::new(&|_, _| Verdict::WrongAnswer) }.found(LIST),
        Some(vec![1, 1])
    );
}

#[test]
fn a_reference_that_never_answers_is_of_no_use_and_is_soon_left_alone() {
    let mut mock =
        Mock { reference: &|_| (TOO_SLOW, 2000), ..Mock::new(&|_, _| Verdict::WrongAnswer) };
    let results = mock.hunt(LIST, 20, None);
    assert!(results.passed() == 0 && results.unchecked() > 1000);
    assert!(
        matches!(results.conclusion(), Err(Failure::Usage(why)) if why.contains("gave no answer"))
    );
}

#[test]
fn a_slow_reference_leaves_most_of_the_time_to_small_inputs() {
    let brute = |input: &[i64]| if input[0] > 15 { (TOO_SLOW, 2000) } else { quick(input) };
    let results =
        Mock { reference: &brute, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 10, None);
    assert!(results.passed() > 7000 && results.unchecked() > 0, "{}", results.passed());
    assert_eq!(results.coverage().extent.shortfall(), None);
}

#[test]
fn inputs_grow_to_the_reach_of_a_brute_force_with_few_timeouts() {
    type Steps = fn(&[i64]) -> f64;
    let brute_forces: [(&str, Steps); 4] = [
        (LIST, |input| 2_f64.powi(input[0] as i32)),
        ("n;n times;  x y;1 <= n <= 2000;1 <= x, y <= 10^9", |input| {
            (1..=input[0].min(99)).map(|n| n as f64).product()
        }),
        ("n m;n times;  a[m];1 <= n, m <= 99;1 <= a <= 9", |input| {
            2_f64.powi((input[0] * input[1]) as i32)
        }),
        ("l r;1 <= l <= r <= 10^18", |input| input[1] as f64),
    ];
    for (format, steps) in brute_forces {
        let timeouts = Cell::new(0);
        let reference = |input: &[i64]| {
            let (answer, ticks) = taking(steps(input));
            timeouts.set(timeouts.get() + usize::from(ticks > 250));
            (answer, ticks)
        };
        let mut mock = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) };
        let results = mock.hunt(format, 10, None);
        let checked =
            || mock.tried.iter().filter(|(_, verdict)| *verdict == Some(Verdict::Accepted));
        let near = checked().filter(|(input, _)| steps(input) >= 100.0).count();
        let figures = (results.passed(), near, timeouts.get());
        assert!(
            figures.0 > 2500 && 3 * near > figures.0 && 250 * figures.2 < figures.0,
            "{format}: {figures:?}"
        );
        assert!(
            results.unchecked() > 0 && results.coverage().extent.shortfall().is_none(),
            "{format}"
        );
    }
}

#[test]
fn the_hunt_goes_on_after_a_large_crash_that_has_no_answer() {
    let brute = |input: &[i64]| (quick(input).0, if input[0] > 15 { 9000 } else { 0 });
    let crashes =
        |input: &[i64], _| if input[0] > 1000 { Verdict::RuntimeError } else { Verdict::Accepted };
    let results = Mock { reference: &brute, ..Mock::new(&crashes) }.hunt(LIST, 5, None);
    assert_eq!(numbers(&results.wrong().unwrap().case.input)[0], 1001);
    assert!(results.passed() > 2500, "{}", results.passed());
}

#[test]
fn large_inputs_hardly_wait_for_a_brute_force() {
    type Steps = fn(&[i64]) -> f64;
    let brute_forces: [(&str, Steps); 3] = [
        (LIST, |input| (input[0] as f64).powi(3)),
        (RANGE, |input| input[1] as f64),
        (RANGE, |input| (input[1] - input[0]) as f64),
    ];
    for (format, steps) in brute_forces {
        let reference = |input: &[i64]| taking(steps(input));
        let mut mock = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) };
        let results = mock.hunt(format, 3, None);
        assert!(mock.longest_wait < LIMIT / 2, "{format}: {:?}", mock.longest_wait);
        assert!(
            results.unchecked() > 0 && results.passed() > 1000,
            "{format}: {}",
            results.passed()
        );
    }
}

#[test]
fn values_grow_to_the_reach_of_a_brute_force() {
    let attempt = |input: &[i64], _| wrong_if((3000..6000).contains(&(input[1] - input[0])));
    for seed in 1..=8 {
        let mut mock = Mock { seed, reference: &through_the_range, ..Mock::new(&attempt) };
        assert!(mock.search(RANGE, 3, None).0.wrong().is_some(), "seed {seed}");
    }
}

#[test]
fn one_stall_of_the_machine_keeps_no_input_out() {
    for stalled in [5, 30, 100] {
        let runs = Cell::new(0);
        let reference = |input: &[i64]| {
            (quick(input).0, if runs.replace(runs.get() + 1) == stalled { 300 } else { 0 })
        };
        let mut mock = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) };
        let results = mock.hunt(LIST, 10, None);
        let is_long_and_checked = |(input, verdict): &(Vec<i64>, _)| {
            input[0] == 2000 && *verdict == Some(Verdict::Accepted)
        };
        assert!(mock.tried.iter().any(is_long_and_checked), "run {stalled}");
        assert!(results.passed() > 7000, "run {stalled}: {}", results.passed());
    }
}

#[test]
fn near_numbers_are_shrunk_together_before_the_brute_force_times_out() {
    let attempt = |input: &[i64], _| wrong_if(input[1] >= 1000 && input[1] % 7 < 3);
    let first = |_| "19396143011947512 19396143011947514\n".to_owned();
    let mut mock = Mock { reference: &through_the_range, generator: first, ..Mock::new(&attempt) };
    let results = mock.hunt(RANGE, 1, Some("gen"));
    assert!(results.wrong().unwrap().case.input.len() <= "1 1001\n".len());
    assert!(mock.clock < Duration::from_secs(1), "{:?}", mock.clock);
}

#[test]
fn a_timeout_that_does_not_repeat_leaves_the_hunt_its_time() {
    let has_stalled = Cell::new(false);
    let attempt = |input: &[i64], _| match input[0] > 1000 && !has_stalled.replace(true) {
        true => Verdict::TimeLimit,
        false => Verdict::Accepted,
    };
    let brute = |input: &[i64]| taking(2_f64.powi(input[0] as i32));
    let results = Mock { reference: &brute, ..Mock::new(&attempt) }.hunt(LIST, 3, None);
    assert_eq!(results.count(Outcome::SlowOnce(Verdict::Unchecked)), 1);
    assert!(results.passed() > 1200, "{}", results.passed());
}

#[test]
fn a_reference_that_is_slow_on_all_but_one_input_is_still_asked() {
    let fills_a_table = |input: &[i64]| (quick(input).0, if input == [1, 1] { 0 } else { 400 });
    let attempt = |input: &[i64], _| wrong_if(input[0] > 2 && input[1] > input[2]);
    assert_eq!(
        Mock { reference: &fills_a_table, ..Mock::new(&attempt) }.found(LIST),
        Some(vec![3, 2, 1, 1])
    );
}

#[test]
fn a_few_numbers_are_tried_in_every_corner_past_the_brute_force() {
    const MOST: i64 = 1_000_000_000;
    let brute = |input: &[i64]| taking(input.iter().sum::<i64>() as f64);
    let mut mock = Mock { reference: &brute, ..Mock::new(&|_, _| Verdict::Accepted) };
    mock.hunt("a b c d;1 <= a, b, c, d <= 10^9", 3, None);
    let is_a_corner = |input: &[i64]| input.iter().all(|value| [1, MOST].contains(value));
    assert_eq!(mock.tried.iter().filter(|(input, _)| is_a_corner(input)).count(), 16);
}

#[test]
fn only_the_names_that_slow_the_reference_are_held_back() {
    type Steps = fn(&[i64]) -> f64;
    // Each has the least that one checked input must reach, in the order of the names in a size.
    let cases: [(&str, Steps, &[u64]); 5] = [
        (
            "n k;a[n];1 <= n <= 2000;1 <= k <= 10^18;1 <= a <= 10^9",
            |it| it[1] as f64,
            &[2000, 99_999, 990_000_000],
        ),
        (
            "n m;a[n];b[m];1 <= n <= 99;1 <= m <= 300;1 <= a, b <= 9",
            |it| 2_f64.powi(it[0] as i32),
            &[16, 300, 9, 9],
        ),
        ("n;1 <= n <= 10^18", |it| it[0] as f64, &[99_999]),
        (LIST, |it| (it[0] as f64).powi(3), &[50, 900_000_000]),
        ("n k;1 <= k <= n <= 10^18", |it| it[1] as f64, &[10_u64.pow(18), 99_999]),
    ];
    for (format, steps, least) in cases {
        let reference = |input: &[i64]| taking(steps(input));
        let mut mock = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) };
        let results = mock.hunt(format, 5, None);
        let (checked, report) = (&results.coverage().checked, results.report());
        assert!(
            std::iter::zip(&checked.measures, least).all(|(own, least)| own >= least),
            "{format}: {report}"
        );
        assert_eq!(results.reach.caps().len(), 1, "{format}: {report}");

        let task = task(format);
        let passes = mock.tried.iter().filter(|(_, verdict)| *verdict == Some(Verdict::Accepted));
        let mut texts =
            passes.map(|(input, _)| String::from_iter(input.iter().map(|it| format!("{it} "))));
        assert!(
            texts.any(|text| task.size_of(text.as_bytes()) == *checked),
            "no input was {checked:?}"
        );
    }
}

#[test]
fn the_report_speaks_in_the_format_s_names() {
    let format = "q;q times;  k;  x[k];1 <= q <= 10^4;2 <= k <= 500;sum(k) <= 500;1 <= x <= 10^9";
    let brute = |input: &[i64]| {
        taking(if super::promises::measures(super::promises::TESTS, input).0 > 18 {
            1e9
        } else {
            0.0
        })
    };
    let report = Mock { reference: &brute, ..Mock::new(&|_, _| Verdict::Accepted) }
        .hunt(format, 3, None)
        .report();
    assert!(
        report.contains("; checked up to q = ") && report.contains(", k = 18, x = "),
        "{report}"
    );
    assert!(
        report.ends_with("too slow beyond about k = 18") && !report.contains("reached only"),
        "{report}"
    );
}

#[test]
fn a_reference_that_is_slow_on_every_input_is_hardly_calibrated() {
    const FOUR_NUMBERS: &str = "a b c d;1 <= a, b, c, d <= 5 * 10^6";
    let runs = Cell::new(0);
    let fills_a_table =
        |input: &[i64]| (quick(input).0, 1500 + 100 * (runs.replace(runs.get() + 1) % 4));
    let wrong = |input: &[i64], _| wrong_if(input != [1; 4]);
    let mut mock = Mock { reference: &fills_a_table, ..Mock::new(&wrong) };
    assert!(mock.search(FOUR_NUMBERS, 10, None).0.wrong().is_some());
    assert!(mock.clock < Duration::from_secs(6), "{:?}", mock.clock);
    runs.set(0);

    let mut mock = Mock { reference: &fills_a_table, ..Mock::new(&|_, _| Verdict::Accepted) };
    let results = mock.hunt(FOUR_NUMBERS, 10, None);
    assert!(mock.clock < Duration::from_secs(22), "{:?}", mock.clock);
    assert!(2 * results.passed() > runs.get() as usize, "{} of {runs:?}", results.passed());
}

#[test]
fn no_loop_over_masks_is_asked_about_an_input_on_which_it_wraps() {
    type Bits = fn(&[i64]) -> i64;
    let loops: [(&str, Bits); 5] = [
        ("n;a[n];1 <= n <= 33;1 <= a <= 9", |input| input[0]),
        ("n k;1 <= n, k <= 40", |input| input[1]),
        ("n;a[2 * n];1 <= n <= 18;1 <= a <= 9", |input| 2 * input[0]),
        ("n m;n times;  a[m];1 <= n, m <= 7;1 <= a <= 9", |input| input[0] * input[1]),
        ("n m;n times;  a[m];1 <= n, m <= 99;1 <= a <= 9", |input| input[0] * input[1]),
    ];
    let at_each_speed = |it| [2e4, 4e5, 2.5e6].map(|masks_in_a_tick| (it, masks_in_a_tick));
    // Most masks of a grid may be passed over in one cycle.
    let cases = loops.into_iter().flat_map(at_each_speed).chain([(loops[4], 4e6)]);
    for ((format, bits), masks_in_a_tick) in cases {
        let reference = |input: &[i64]| match bits(input) {
            31.. => (Answer::Known(b"wrapped".into()), 0),
            bits => (quick(input).0, (2_f64.powi(bits as i32) / masks_in_a_tick) as u32),
        };
        let results = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) }
            .hunt(format, 5, None);
        assert!(results.conclusion().is_ok(), "{format}, {masks_in_a_tick}: {}", results.report());
    }
}

#[test]
fn the_report_names_what_the_reference_ran_out_of() {
    for (answer, cause) in [
        (Answer::OutOf(Resource::Stack), "the reference runs out of stack beyond about n = "),
        (Answer::OutOf(Resource::Memory), "the reference runs out of memory beyond about n = "),
        (Answer::Failed(String::new()), "the reference gave none"),
    ] {
        let reference =
            |input: &[i64]| if input[0] > 100 { (answer.clone(), 0) } else { quick(input) };
        let report = Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) }
            .hunt(LIST, 3, None)
            .report();
        assert!(report.contains(cause) && !report.contains("too slow"), "{report}");
    }
}
