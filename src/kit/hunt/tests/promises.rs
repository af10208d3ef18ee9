//! A guess may add a failure or a doubt, and never removes one. So each scripted attempt is run
//! alone, and then with each reference, checker and set of tests added, in `judge` and in `stress`.

use super::*;
use crate::cli::Failure;
use crate::dice::{Dice, Size};
use crate::judging::referee::reach::{Forecast, BRIEF, PATIENT};
use crate::seeded;
use crate::task::Sample;
use proptest::prelude::*;
use std::cell::{Cell, RefCell};
use {Attempt::*, Reference::*};

const LONG_LIST: &str = "n;a[n];1 <= n <= 700;1 <= a <= 10^9";
pub const TESTS: &str =
    "t;t times;  n;  a[n];1 <= t <= 100;1 <= n <= 700;sum(n) <= 700;1 <= a <= 10^9";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reference {
    Fast,
    SlowBySize,
    SlowByValue,
    /// It loops over `1 << n` masks, with this many bits.
    Wrapping(i64),
    SilentBeyond(i64),
    RefusingBeyond(i64),
    OutOfStackBeyond(i64),
    CrashingOnTheSmallest,
    CrashingBeyond(i64),
    CrashingByChance,
    /// It refuses a third of all inputs, and is too slow to refuse a long one.
    Promising,
    /// It is held up for a while, as by other work on the machine.
    Stalling,
}

const REFERENCES: [Reference; 16] = [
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
    OutOfStackBeyond(400),
    CrashingOnTheSmallest,
    CrashingBeyond(20),
    CrashingByChance,
    Promising,
    Stalling,
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Attempt {
    Right,
    /// It earns this verdict if the longest list has from so many to so many items.
    Failing(Verdict, i64, i64),
    /// It crashes just where the promise is broken.
    Trusting,
    Flaky,
}

const ATTEMPTS: [Attempt; 9] = [
    Right,
    Failing(Verdict::WrongAnswer, 1, 4),
    Failing(Verdict::WrongAnswer, 600, 700),
    Failing(Verdict::RuntimeError, 1, 1),
    Failing(Verdict::RuntimeError, 600, 700),
    Failing(Verdict::MemoryLimit, 600, 700),
    Failing(Verdict::TimeLimit, 600, 700),
    Trusting,
    Flaky,
];

#[derive(Clone, Copy, Debug)]
struct Setup {
    attempt: Attempt,
    reference: Option<Reference>,
    check: Check,
    has_samples: bool,
    is_a_hunt: bool,
    format: &'static str,
    seed: u64,
}

/// The longest list of an input, and its greatest value.
pub fn measures(format: &str, input: &[i64]) -> (i64, i64) {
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

impl Setup {
    /// The reference's answer on its `run`, and its ticks.
    fn answer(&self, input: &[i64], run: usize) -> (Answer, u32) {
        let ((n, value), right) = (measures(self.format, input), quick(input).0);
        let (known, crash) =
            (|text: &str| Answer::Known(text.into()), Answer::Crashed(String::new()));
        let ticks = |bits: i64| (2_f64.powi(bits as i32) / 1e6).min(1e6) as u32;
        match self.reference.unwrap_or(Fast) {
            SlowBySize => (right, ticks(n + 8)),
            SlowByValue => (right, (value / 2000) as u32),
            Wrapping(bits) if n >= bits - 1 => (known("wrapped"), ticks((n % bits) % (bits - 1))),
            Wrapping(_) => (right, ticks(n)),
            SilentBeyond(most) if n > most => (known(""), 0),
            RefusingBeyond(most) if n > most => (Answer::Refused(String::new()), 0),
            OutOfStackBeyond(most) if n > most => (Answer::OutOfReach, 0),
            CrashingOnTheSmallest if n == 1 => (crash, 0),
            CrashingBeyond(most) if n > most => (crash, 0),
            CrashingByChance if run % 5 == 3 => (crash, 0),
            Promising if n > 300 => (right, 9000),
            Promising if breaks_the_promise(input) => (Answer::Refused(String::new()), 0),
            Stalling if run % 50 == 2 => (right, 300),
            _ => (right, 0),
        }
    }

    fn verdict(&self, input: &[i64]) -> Verdict {
        let n = measures(self.format, input).0;
        match self.attempt {
            Failing(verdict, least, most) if (least..=most).contains(&n) => verdict,
            Trusting if breaks_the_promise(input) && n <= 300 => Verdict::RuntimeError,
            // Its luck goes by the input, so that two runs can be compared.
            Flaky => wrong_if(Dice::new(input.iter().sum::<i64>() as u64, Size::FULL).one_in(50)),
            _ => Verdict::Accepted,
        }
    }

    fn task(&self) -> Task {
        let mut task = task(self.format);
        for length in [2, 550].into_iter().filter(|_| self.has_samples) {
            let tests = if self.format == TESTS { "1\n" } else { "" };
            let input = format!("{tests}{length}\n{}\n", "3 ".repeat(length)).into();
            task.samples.push(Sample { name: String::new(), input, answer: Some(b"0".into()) });
        }
        task
    }

    /// The ledger of the run, and the inputs on which the attempt was at fault.
    fn run(&self) -> (Ledger, Vec<Vec<i64>>) {
        let (task, runs, failing) = (self.task(), Cell::new(0), RefCell::new(Vec::new()));
        let attempt = |input: &[i64], _| {
            failing.borrow_mut().extend(self.verdict(input).is_failure().then(|| input.to_vec()));
            self.verdict(input)
        };
        let reference = |input: &[i64]| self.answer(input, runs.replace(runs.get() + 1));
        let (seed, check, has_a_reference) = (self.seed, self.check, self.reference.is_some());
        let mut mock =
            Mock { seed, check, has_a_reference, reference: &reference, ..Mock::new(&attempt) };
        if self.is_a_hunt {
            let (ledger, ending) = mock.search_in(&task, 1, None);
            assert!(ending.is_ok(), "the reference is blamed for a sample: {self:?}");
            return (ledger, failing.take());
        }
        let ledger = mock.ledger(Inputs::Shapes);
        let mut examiner = Examiner::new(&task, &mut mock, ledger);
        let answered = Question::Answered(quick(&[]).0);
        let samples = task.samples.iter().map(|sample| (sample.input.clone(), answered.clone()));
        let shapes = task.shapes.iter().filter_map(|shape| task.generate(shape, seed).ok()?);
        for (input, question) in samples.chain(shapes.map(|it| (it.text, Question::Asked(PATIENT))))
        {
            let Ok(entry) = examiner.test("", &input, question) else { panic!("{self:?}") };
            examiner.ledger.add(entry, &Default::default());
        }
        (examiner.ledger, failing.take())
    }

    /// Compares this run, which has no reference, with each one that has more to go by.
    fn assert_that_nothing_added_hides_a_failure(self) {
        let has_failed_alone = self.run().0.conclusion().is_err();
        let references = REFERENCES.map(Some).into_iter().chain([None]);
        for (turn, reference) in (self.seed as usize % 4..).zip(references) {
            let check = match (self.check, reference) {
                (Check::Comparison, Some(_)) if turn % 2 == 0 => Check::CheckerWithAnswers,
                (Check::Comparison, None) => Check::LoneChecker,
                (check, _) => check,
            };
            let more = Self {
                reference,
                check,
                has_samples: turn % 4 >= 2 || reference.is_none(),
                ..self
            };
            let (ledger, failing) = more.run();
            let (has_passed, said) =
                (ledger.conclusion().is_ok(), format!("{more:?}: {}", ledger.report()));
            let is_refused = |input: &Vec<i64>| more.answer(input, 0).0.is_a_refusal();
            if has_failed_alone && has_passed {
                assert!(!failing.is_empty() && failing.iter().all(is_refused), "{said}");
                assert!(ledger.report().contains("the attempt failed on "), "{said}");
            }
            let is_found = matches!(ledger.conclusion(), Err(Failure::Found));
            match (self.attempt, reference) {
                (Right, _) | (Trusting, Some(Promising)) => {
                    assert!(has_passed && ledger.passed() > 0, "{said}")
                }
                // `judge` may have only one such input, and get no answer to it.
                (
                    Failing(Verdict::WrongAnswer, 1, _),
                    Some(CrashingOnTheSmallest | CrashingByChance),
                ) if !self.is_a_hunt => {}
                (Failing(Verdict::WrongAnswer, 1, _), _) => assert!(is_found, "{said}"),
                (Flaky, _) if self.is_a_hunt => assert!(is_found, "{said}"),
                (Failing(Verdict::TimeLimit | Verdict::MemoryLimit, ..), _) => {
                    assert!(is_found, "{said}")
                }
                (
                    Failing(Verdict::RuntimeError, 600, _),
                    Some(CrashingBeyond(_) | CrashingByChance),
                ) => {}
                (Failing(Verdict::RuntimeError, 600, _), _) => assert!(is_found, "{said}"),
                _ => {}
            }
            if (self.attempt, reference, self.is_a_hunt) == (Right, Some(Stalling), true) {
                let forecast = ledger.reach.forecast(&ledger.legend.bounds(), BRIEF);
                assert_ne!(forecast, Forecast::Beyond, "{said}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]
    #[test]
    fn nothing_that_is_added_hides_a_failure_or_blames_a_right_attempt(seed in 0..1000_u64) {
        for (turn, attempt) in (seed as usize..).zip(ATTEMPTS) {
            for (is_a_hunt, check) in [true, false].into_iter().flat_map(|it| [(it, Check::Comparison), (it, Check::LoneChecker)]) {
                let format = if (turn % 2 == 0) == (check == Check::Comparison) { LONG_LIST } else { TESTS };
                let alone = Setup { attempt, reference: None, check, has_samples: false, is_a_hunt, format, seed };
                alone.assert_that_nothing_added_hides_a_failure();
            }
        }
    }
}

#[test]
fn an_interactor_that_needs_the_answer_is_not_heard_without_it() {
    let (has_samples, is_a_hunt, format, seed) = (false, true, LONG_LIST, 1);
    let (reference, check) = (Some(SlowBySize), Check::InteractorWithAnswers);
    let ledger =
        Setup { attempt: Right, reference, check, has_samples, is_a_hunt, format, seed }.run().0;
    assert!(ledger.conclusion().is_ok() && ledger.unchecked() > 0, "{}", ledger.report());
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
    assert!(!ledger.report().contains("no wrong answer"));

    let wrong = |input: &[i64], _| wrong_if(input == [3, 1, 2, 1]);
    assert_eq!(
        Mock { reference: &overflowing, ..Mock::new(&wrong) }.found(LIST),
        Some(vec![3, 1, 2, 1])
    );
}
