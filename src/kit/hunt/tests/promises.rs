//! The command's promises, for each kind of reference with each kind of attempt, in `judge` and in
//! `stress`.

use super::*;
use crate::cli::Failure;
use crate::dice::{Dice, Size};
use crate::task::Sample;
use std::cell::RefCell;

const LONG_LIST: &str = "n;a[n];1 <= n <= 700;1 <= a <= 10^9";
const TESTS: &str = "t;t times;  n;  a[n];1 <= t <= 100;1 <= n <= 700;sum(n) <= 700;1 <= a <= 10^9";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reference {
    Fast,
    SlowBySize,
    SlowByValue,
    /// It loops over `1 << n` masks, with this many bits.
    Wrapping(i64),
    SilentBeyond(i64),
    RefusingBeyond(i64),
    /// It runs out of stack.
    CrashingBeyond(i64),
    Promising,
    /// It is held up for a while, as by other work on the machine.
    Stalling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Attempt {
    Right,
    WrongWhenSmall,
    SlowWhenLarge,
    CrashingWhenLarge,
    Flaky,
}

use {Attempt::*, Reference::*};

/// The longest list of an input, and its greatest value.
fn measures(format: &str, input: &[i64]) -> (i64, i64) {
    let (mut rest, mut longest, mut greatest) = (&input[usize::from(format == TESTS)..], 0, 0);
    while let Some((&length, after)) = rest.split_first() {
        let (list, after) = after.split_at(length as usize);
        (rest, longest) = (after, longest.max(length));
        greatest = list.iter().fold(greatest, |most, &value| most.max(value));
    }
    (longest, greatest)
}

fn breaks_the_promise(input: &[i64]) -> bool {
    input[input.len() - 1] % 3 == 2
}

fn answer(
    reference: Reference,
    (n, value): (i64, i64),
    input: &[i64],
    run: usize,
) -> (Answer, u32) {
    let (right, known) = (quick(input).0, |text: &str| Answer::Known(text.into()));
    let ticks = |bits: i64| (2_f64.powi(bits as i32) / 1e6).min(1e6) as u32;
    match reference {
        SlowBySize => (right, ticks(n + 8)),
        SlowByValue => (right, (value / 2000) as u32),
        Wrapping(bits) if n >= bits - 1 => (known("wrapped"), ticks((n % bits) % (bits - 1))),
        Wrapping(_) => (right, ticks(n)),
        SilentBeyond(most) if n > most => (known(""), 0),
        RefusingBeyond(most) if n > most => (Answer::Refused("too long".into()), 0),
        CrashingBeyond(most) if n > most => (Answer::OutOfReach, 0),
        Promising if breaks_the_promise(input) => (Answer::Refused("a promise".into()), 0),
        Stalling if run % 50 == 2 => (right, 300),
        _ => (right, 0),
    }
}

fn run(reference: Reference, attempt: Attempt, format: &str, way: usize, seed: u64) -> Ledger {
    let (dice, runs) = (RefCell::new(Dice::new(seed, Size::FULL)), RefCell::new(0));
    let verdict = |input: &[i64], _| match (attempt, measures(format, input).0) {
        // Any attempt may fail where the statement's promise is broken.
        _ if reference == Promising && breaks_the_promise(input) => Verdict::RuntimeError,
        (WrongWhenSmall, 1 | 4) => Verdict::WrongAnswer,
        (SlowWhenLarge, 600..) => Verdict::TimeLimit,
        (CrashingWhenLarge, 600..) => Verdict::RuntimeError,
        (Flaky, _) => wrong_if(dice.borrow_mut().one_in(50)),
        _ => Verdict::Accepted,
    };
    let answers = |input: &[i64]| {
        answer(reference, measures(format, input), input, runs.replace_with(|runs| *runs + 1))
    };
    let mut task = task(format);
    let (is_a_hunt, has_samples) = (way % 2 == 0, way >= 2);
    for length in [2, 550].into_iter().filter(|_| has_samples) {
        let input = format!(
            "{}{length}\n{}\n",
            if format == TESTS { "1\n" } else { "" },
            "3 ".repeat(length)
        );
        task.samples.push(Sample {
            name: String::new(),
            input: input.into(),
            answer: Some(b"0".into()),
        });
    }
    let mut mock = Mock { seed, reference: &answers, ..Mock::new(&verdict) };
    if is_a_hunt {
        let (ledger, ending) = mock.search_in(&task, 1, None);
        assert!(ending.is_ok(), "{reference:?} is blamed for a sample");
        return ledger;
    }
    let ledger = mock.ledger(Inputs::Shapes);
    let mut examiner = Examiner::new(&task, &mut mock, ledger);
    let samples = task.samples.iter().map(|sample| (sample.input.clone(), sample.answer.clone()));
    let shapes =
        task.shapes.iter().filter_map(|shape| Some((task.generate(shape, seed).ok()??.text, None)));
    for (input, answer) in samples.chain(shapes) {
        let Ok(entry) = examiner.test("", &input, answer.map(Answer::Known)) else {
            panic!("a test failed to run")
        };
        examiner.ledger.add(entry, &Default::default());
    }
    examiner.ledger
}

#[test]
fn only_an_attempt_at_fault_is_blamed_whatever_the_reference_does() {
    let references = [
        Fast,
        SlowBySize,
        SlowByValue,
        Wrapping(32),
        Wrapping(64),
        SilentBeyond(20),
        SilentBeyond(300),
        RefusingBeyond(8),
        RefusingBeyond(20),
        RefusingBeyond(400),
        CrashingBeyond(400),
        Promising,
        Stalling,
    ];
    let attempts = [Right, WrongWhenSmall, SlowWhenLarge, CrashingWhenLarge, Flaky];
    let pairs = references.into_iter().flat_map(|reference| attempts.map(|it| (reference, it)));
    for (seed, (reference, attempt)) in (1..).zip(pairs) {
        for way in 0..4 {
            let format = if (seed as usize + way / 2) % 2 == 0 { LONG_LIST } else { TESTS };
            let ledger = run(reference, attempt, format, way, seed);
            let said = format!(
                "{reference:?}, {attempt:?}, way {way}, {format}: {:?}",
                ledger.hunt_report()
            );
            let is_found = matches!(ledger.conclusion(), Err(Failure::Found));
            match attempt {
                Right => assert!(ledger.conclusion().is_ok() && ledger.passed() > 0, "{said}"),
                // `judge` has too few tests to be sure of meeting it.
                Flaky if way % 2 == 1 => assert!(is_found || ledger.conclusion().is_ok(), "{said}"),
                _ => assert!(is_found, "{said}"),
            }
            if (reference, attempt) == (Stalling, Right) {
                assert!(ledger.unchecked() == 0 || way % 2 == 1, "{said}");
            }
        }
    }
}

#[test]
fn samples_take_none_of_the_hunt_s_time() {
    let mut task = task(LIST);
    let sample = |value| Sample {
        name: String::new(),
        input: format!("1\n{value}\n").into(),
        answer: Some(b"0".into()),
    };
    task.samples.extend((1000..3000).map(sample));
    let (ledger, _) = Mock::new(&|_, _| Verdict::Accepted).search_in(&task, 1, None);
    assert!(ledger.passed() > 2900, "{}", ledger.passed());
}

#[test]
fn a_difference_that_the_reference_s_checks_complain_of_does_not_count() {
    let overflowing = |input: &[i64]| match input[1..].iter().sum::<i64>() > 5 {
        true => (Answer::Known(b"overflow".to_vec()), 0),
        false => quick(input),
    };
    let ledger = Mock { reference: &overflowing, ..Mock::new(&|_, _| Verdict::Accepted) }
        .hunt(LIST, 1, None);
    assert!(
        matches!(ledger.conclusion(), Err(Failure::Usage(why)) if why.ends_with("brute.cpp:3: overflow"))
    );
    assert!(!ledger.hunt_report().concat().contains("no wrong answer"));

    let wrong = |input: &[i64], _| wrong_if(input == [3, 1, 2, 1]);
    assert_eq!(
        Mock { reference: &overflowing, ..Mock::new(&wrong) }.found(LIST),
        Some(vec![3, 1, 2, 1])
    );
}

#[test]
fn the_report_speaks_in_the_format_s_names() {
    let format = "q;q times;  k;  x[k];1 <= q <= 10^4;2 <= k <= 500;sum(k) <= 500;1 <= x <= 10^9";
    let longest = |input: &[i64]| measures(TESTS, input).0;
    let brute = |input: &[i64]| {
        if longest(input) > 18 {
            (Answer::Known(Vec::new()), 0)
        } else {
            quick(input)
        }
    };
    let ledger =
        Mock { reference: &brute, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(format, 3, None);
    let report = ledger.hunt_report().join("\n");
    assert!(report.contains("; checked up to q = 250, k = 18, x = 10^9\n"), "{report}");
    assert!(!report.contains("reached only"), "{report}");
    assert_eq!(ledger.legend.rule_for_small_inputs().unwrap(), "k <= 6");
}
