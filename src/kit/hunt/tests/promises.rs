//! A guess may add a failure or a doubt, and never removes one. So each scripted attempt is run with
//! each reference, checker and set of tests, in `judge` and in `stress`, with a format and without.

use super::*;
use crate::cli::Failure;
use crate::dice::{Dice, Size};
use crate::judging::calibration::reach::Forecast;
use crate::judging::reference::{BRIEF, PATIENT};
use crate::seeded::seeded;
use crate::task::Sample;
use proptest::prelude::*;
use std::cell::Cell;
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
    /// It has a guard such as `assert n <= 20`, or says that a longer list is illegal.
    FailingBeyond(i64),
    RefusingBeyond(i64),
    OutOfStackBeyond(i64),
    CrashingOnTheSmallest,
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
    FailingBeyond(8),
    RefusingBeyond(20),
    FailingBeyond(400),
    OutOfStackBeyond(400),
    CrashingOnTheSmallest,
    FailingBeyond(20),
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
    /// Without one, `judge` is given files and `stress` a generator.
    has_a_format: bool,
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
            (|text: &str| Answer::printed(text.into()), Answer::Failed(String::new()));
        let ticks = |bits: i64| (2_f64.powi(bits as i32) / 1e6).min(1e6) as u32;
        match self.reference.unwrap_or(Fast) {
            SlowBySize => (right, ticks(n + 8)),
            SlowByValue => (right, (value / 2000) as u32),
            Wrapping(bits) if n >= bits - 1 => (known("wrapped"), ticks((n % bits) % (bits - 1))),
            Wrapping(_) => (right, ticks(n)),
            SilentBeyond(most) if n > most => (known(""), 0),
            RefusingBeyond(most) if n > most => (Answer::Illegal(String::new()), 0),
            OutOfStackBeyond(most) if n > most => (Answer::OutOf(Resource::Stack), 0),
            CrashingOnTheSmallest if n == 1 => (crash, 0),
            FailingBeyond(most) if n > most => (crash, 0),
            CrashingByChance if run % 5 == 3 => (crash, 0),
            Promising if n > 300 => (right, 9000),
            Promising if breaks_the_promise(input) => (Answer::Illegal(String::new()), 0),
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
        let mut task = if self.has_a_format { task(self.format) } else { Task::default() };
        for length in [2, 550].into_iter().filter(|_| self.has_samples) {
            let tests = if self.format == TESTS { "1\n" } else { "" };
            let input = format!("{tests}{length}\n{}\n", "3 ".repeat(length)).into();
            task.samples.push(Sample { name: String::new(), input, answer: Some(b"0".into()) });
        }
        task
    }

    /// What the run has left, how it ends, and every run of the attempt.
    fn run(&self) -> (Results, Fallible, Vec<SeenRun>) {
        let (task, runs) = (self.task(), Cell::new(0));
        let attempt = |input: &[i64], _| self.verdict(input);
        let reference = |input: &[i64]| self.answer(input, runs.replace(runs.get() + 1));
        let (seed, check, has_a_reference) = (self.seed, self.check, self.reference.is_some());
        let generator: fn(u64) -> String =
            if self.format == TESTS { |seed| format!("1\n{}", list(seed)) } else { list };
        let mut mock = Mock {
            seed,
            check,
            has_a_reference,
            generator,
            reference: &reference,
            ..Mock::new(&attempt)
        };
        let (results, ending) = match self.is_a_hunt {
            true => mock.search_in(&task, 1, (!self.has_a_format).then_some("gen")),
            false => (self.judge(&task, &mut mock), Ok(())),
        };
        let ending = ending.and(results.conclusion());
        (results, ending, mock.runs)
    }

    fn judge(&self, task: &Task, mock: &mut Mock) -> Results {
        let (kind, inputs): (_, Vec<_>) = if self.has_a_format {
            let shapes =
                task.shapes.iter().filter_map(|shape| task.generate(shape, self.seed).ok()?);
            (Inputs::Shapes, shapes.map(|made| made.text).collect())
        } else {
            (Inputs::Files, (0..16).map(|seed| (mock.generator)(seed).into()).collect())
        };
        let mut examiner = mock.examiner(task, kind, 10);
        let answered = Question::Answered(quick(&[]).0);
        let samples = task.samples.iter().map(|sample| (sample.input.clone(), answered.clone()));
        for (input, question) in
            samples.chain(inputs.into_iter().map(|it| (it, Question::Asked(PATIENT))))
        {
            let Ok(result) = examiner.test("", &input, question) else { panic!("{self:?}") };
            examiner.statistics.add(result, &Default::default());
        }
        Results::of(examiner)
    }

    /// The rule itself: exit code 0 means that nothing was seen to go wrong.
    fn assert_that_a_pass_saw_no_failure(&self, runs: &[SeenRun], said: &str) {
        for SeenRun { input, has_crashed, output, answer } in runs {
            let is_wrong = match answer.as_ref().and_then(Answer::known) {
                _ if self.check == Check::LoneChecker => output == b"wrong",
                answer => answer.is_some_and(|answer| answer != output),
            };
            let is_excused = matches!(self.answer(input, 0).0, Answer::Illegal(_));
            assert!(!(is_wrong || *has_crashed) || is_excused, "{said}");
        }
    }

    /// Compares this run, which has no reference, with each one that has more to go by.
    fn assert_that_nothing_added_hides_a_failure(self) {
        let has_failed_alone = self.run().1.is_err();
        let references = REFERENCES.map(Some).into_iter().chain([None]);
        for (turn, reference) in (self.seed as usize % 4..).zip(references) {
            let check = match (self.check, reference) {
                (Check::Comparison, Some(_)) if turn % 2 == 0 => Check::CheckerWithAnswers,
                (Check::Comparison, None) => Check::LoneChecker,
                (check, _) => check,
            };
            let has_samples = turn % 4 >= 2 || reference.is_none();
            let more = Self { reference, check, has_samples, ..self };
            let (results, ending, runs) = more.run();
            let said = format!("{more:?}: {}", results.report());
            if ending.is_ok() {
                more.assert_that_a_pass_saw_no_failure(&runs, &said);
                // With no format, a slow reference may leave a hunt time for too few inputs.
                let has_tried_as_much = self.has_a_format || !self.is_a_hunt;
                let is_excused = results.report().contains(" illegal");
                assert!(!(has_failed_alone && has_tried_as_much) || is_excused, "{said}");
            }
            if self.has_a_format {
                more.assert_the_expected_ending(&results, ending, &said);
            }
        }
    }

    /// With a format, calibration spares a right attempt, and every kind of input is tried.
    fn assert_the_expected_ending(&self, results: &Results, ending: Fallible, said: &str) {
        let is_found = matches!(ending, Err(Failure::Found));
        let is_in_doubt = matches!(ending, Err(Failure::Usage(_)));
        match (self.attempt, self.reference) {
            // Its silence is an answer, which a checker that needs none does not look at.
            (_, Some(SilentBeyond(_))) if self.check != Check::LoneChecker => {
                assert!(ending.is_err(), "{said}")
            }
            (_, Some(SilentBeyond(_))) if is_in_doubt && self.attempt != Right => {}
            (_, Some(SilentBeyond(_))) if self.has_samples && self.is_a_hunt => {
                assert!(ending.is_err(), "{said}")
            }
            // It calls one of the user's samples illegal.
            (_, Some(RefusingBeyond(_))) if self.has_samples && self.is_a_hunt => {
                assert!(ending.is_err(), "{said}")
            }
            (Right, _) | (Trusting, Some(Promising)) => {
                assert!(ending.is_ok() && results.passed() > 0, "{said}")
            }
            // `judge` may have only one such input, and get no answer to it.
            (
                Failing(Verdict::WrongAnswer, 1, _),
                Some(CrashingOnTheSmallest | CrashingByChance),
            ) if !self.is_a_hunt => {}
            (Failing(Verdict::WrongAnswer, 1, _), _) => assert!(is_found, "{said}"),
            (Flaky, _) if self.is_a_hunt => assert!(is_found, "{said}"),
            (Failing(verdict, 600, _), reference) if verdict.is_a_crash() => match reference {
                Some(RefusingBeyond(_)) => assert!(ending.is_ok(), "{said}"),
                Some(FailingBeyond(_)) => assert!(is_in_doubt, "{said}"),
                Some(CrashingByChance) => assert!(ending.is_err(), "{said}"),
                _ => assert!(is_found, "{said}"),
            },
            _ => {}
        }
        if (self.attempt, self.reference, self.is_a_hunt) == (Right, Some(Stalling), true) {
            let forecast = results.reach.forecast(&results.dimensions().bounds(), BRIEF);
            assert!(!matches!(forecast, Forecast::Beyond(_)), "{said}");
        }
    }
}

/// A list whose length may be tiny, just past a guard, or at the limit.
fn list(seed: u64) -> String {
    let mut dice = Dice::new(seed, Size::FULL);
    let length = [1, 2, 4, 9, 21, 40, 350, 650][seed as usize % 8];
    let values = (0..length).map(|_| format!(" {}", dice.uniform(1..=9)));
    format!("{length}\n{}\n", String::from_iter(values).trim_start())
}

fn assert_the_promises(seed: u64, has_a_format: bool) {
    let checks = [Check::Comparison, Check::LoneChecker];
    for (turn, attempt) in (seed as usize..).zip(ATTEMPTS) {
        for (is_a_hunt, check) in
            [true, false].into_iter().flat_map(|it| checks.map(|check| (it, check)))
        {
            let format =
                if (turn % 2 == 0) == (check == Check::Comparison) { LONG_LIST } else { TESTS };
            let (reference, has_samples) = (None, false);
            let alone = Setup {
                attempt,
                reference,
                check,
                has_samples,
                is_a_hunt,
                has_a_format,
                format,
                seed,
            };
            alone.assert_that_nothing_added_hides_a_failure();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]
    #[test]
    fn with_a_format_nothing_hides_a_failure_or_blames_a_right_attempt(seed in 0..1000_u64) {
        assert_the_promises(seed, true);
    }

    #[test]
    fn without_a_format_nothing_hides_a_failure(seed in 0..1000_u64) {
        assert_the_promises(seed, false);
    }
}
