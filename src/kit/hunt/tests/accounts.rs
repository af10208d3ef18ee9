//! Whatever the programs do, the statistics account for each input, and blames nobody without proof.

use super::*;
use crate::cli::Failure;
use crate::dice::{Dice, Size};
use crate::judging::outcome::{Doubt, Outcome};
use crate::seeded::seeded;
use crate::task::Sample;
use proptest::prelude::*;
use std::cell::{Cell, RefCell};

const PACKS: &str = "t;t times;  n;  a[n];1 <= t <= 200;1 <= n <= 500;sum(n) <= 500;1 <= a <= 10^9";
const FAILURES: [Verdict; 3] = [Verdict::WrongAnswer, Verdict::RuntimeError, Verdict::TimeLimit];

/// How a reference and an attempt behave.
#[derive(Debug)]
struct Script {
    is_silent: bool,
    refuses: bool,
    /// With more numbers than this, the reference is too slow.
    reach: usize,
    /// What the attempt earns on a refused input, on a long one, and by chance.
    on_refused: Option<Verdict>,
    on_long: Option<Verdict>,
    by_chance: Option<Verdict>,
    caveat: Option<Caveat>,
}

impl Script {
    fn is_refused(&self, input: &[i64]) -> bool {
        self.refuses && input[input.len() - 1] % 3 == 2
    }

    fn answer(&self, input: &[i64]) -> (Answer, u32) {
        let answer = match self.is_refused(input) {
            true => Answer::Illegal("a promise".to_owned()),
            false => Answer::printed(if self.is_silent { Vec::new() } else { b"0".to_vec() }),
        };
        // It refuses before it starts on the slow work.
        let is_slow = input.len() > self.reach && !self.is_refused(input);
        (answer, if is_slow { 9000 } else { 1 })
    }
}

fn scripts() -> impl Strategy<Value = Script> {
    let failure = || prop::option::of(prop::sample::select(&FAILURES[..]));
    let caveat = prop::option::of(prop::sample::select(&[Caveat::Warm, Caveat::Forked][..]));
    let reference =
        (prop::bool::weighted(0.15), any::<bool>(), prop::sample::select(&[9, 60, 9999][..]));
    (reference, failure(), failure(), failure(), caveat).prop_map(
        |((is_silent, refuses, reach), on_refused, on_long, by_chance, caveat)| Script {
            is_silent,
            refuses,
            reach,
            on_refused,
            on_long,
            by_chance,
            caveat,
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn every_input_is_accounted_for(script in scripts(), has_packs: bool, jobs in 1..4_usize, seed: u64) {
        let dice = RefCell::new(Dice::new(seed, Size::FULL));
        let attempt = |input: &[i64], _| {
            let by_chance = script.by_chance.filter(|_| dice.borrow_mut().one_in(150));
            let on_refused = script.on_refused.filter(|_| script.is_refused(input));
            on_refused.or(script.on_long.filter(|_| input.len() > 40)).or(by_chance).unwrap_or(Verdict::Accepted)
        };
        let reference = |input: &[i64]| script.answer(input);
        let right: &[u8] = if script.is_silent { b"" } else { b"0" };
        let mut mock = Mock { jobs, right, reference: &reference, caveat: script.caveat, ..Mock::new(&attempt) };
        let format = if has_packs { PACKS } else { LIST };
        let (mut results, ending) = mock.search(format, 1, None);
        prop_assert!(ending.is_ok());

        let seen = |is_wanted: fn(Verdict) -> bool| mock.tried.iter().filter(|(_, verdict)| verdict.is_some_and(is_wanted)).count();
        let is_harmless = |outcome| matches!(outcome, Outcome::Passed | Outcome::Unchecked | Outcome::Illegal);
        prop_assert_eq!(results.count_where(|_| true), mock.tried.len());
        prop_assert_eq!(results.count(Outcome::Passed), seen(|verdict| verdict == Verdict::Accepted));
        // A failure that had no answer may turn out to be on an illegal input.
        let is_excused = |(input, verdict): &&(Vec<i64>, Option<Verdict>)| verdict.is_some_and(Verdict::is_failure) && script.is_refused(input);
        let excused = mock.tried.iter().filter(is_excused).count();
        prop_assert_eq!(results.count_where(|outcome| !is_harmless(outcome)), seen(Verdict::is_failure) - excused);

        let (report, conclusion) = (results.report(), results.conclusion());
        for outcome in results.examples().map(|it| it.outcome).filter(|_| !matches!(conclusion, Err(Failure::Usage(_)))) {
            let words = match outcome {
                Outcome::SlowOnce(_) | Outcome::FailedOnlyWarm => "did not repeat",
                Outcome::Doubtful(_) => "proved nothing",
                Outcome::Illegal => " illegal",
                Outcome::TooSlow => "too slow at this size",
                Outcome::Failed | Outcome::FailedOnce => " after ",
                _ => continue,
            };
            prop_assert!(report.contains(words), "{:?} {}: {}", outcome, results.count(outcome), report);
        }

        mock.shrink(format, &mut results);
        let findings = || results.wrong().into_iter().chain(results.slow());
        prop_assert!(findings().all(|finding| !script.is_refused(&numbers(&finding.case.input))));
        prop_assert_eq!(matches!(conclusion, Err(Failure::Found)), findings().count() > 0);
        prop_assert!(!script.is_silent || conclusion.is_err(), "{}", report);
    }
}

/// An attempt that earns `verdict` on its hundredth run, and on no other.
fn failing_once(verdict: Verdict) -> impl Fn(&[i64], bool) -> Verdict {
    let runs = Cell::new(0);
    move |_, _| if runs.replace(runs.get() + 1) == 99 { verdict } else { Verdict::Accepted }
}

#[test]
fn a_failure_that_does_not_repeat_counts_unless_it_shared_a_process() {
    for (caveat, is_a_failure) in
        [(None, true), (Some(Caveat::Forked), true), (Some(Caveat::Warm), false)]
    {
        let attempt = failing_once(Verdict::WrongAnswer);
        let mut mock = Mock { caveat, ..Mock::new(&attempt) };
        let results = mock.hunt(LIST, 1, None);
        let shown = results.wrong().or(summary::suspects(&results).next()).unwrap();
        assert_eq!(numbers(&shown.case.input), mock.tried[99].0, "it is not shrunk");
        assert!(results.report().contains("did not repeat"));
        assert_eq!(
            (results.conclusion().is_err(), mock.tried.len() == 100),
            (is_a_failure, is_a_failure)
        );
        assert!(is_a_failure || mock.caveat.is_none(), "it goes on fresh");
        assert!(!results.report().contains("no wrong answer"));
    }
}

#[test]
fn a_timeout_that_does_not_repeat_is_counted() {
    let results = Mock::new(&failing_once(Verdict::TimeLimit)).hunt(LIST, 5, None);
    assert!(results.conclusion().is_ok());
    assert!(results.report().ends_with("; 1 timeout did not repeat"));
}

#[test]
fn a_reference_that_wavers_is_at_fault() {
    let answers = Cell::new(0);
    let reference = |_: &[i64]| {
        answers.set(answers.get() + 1);
        (Answer::Known(if answers.get() == 100 { b"1" } else { b"0" }.to_vec()), 0)
    };
    let results =
        Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 1, None);
    assert!(
        matches!(results.conclusion(), Err(Failure::Usage(why)) if why.contains("something else"))
    );
    assert_eq!(results.count(Outcome::Doubtful(Doubt::Wavering)), 1);
}

#[test]
fn a_crash_beyond_a_reference_that_refuses_too_late_counts() {
    let breaks_a_promise = |input: &[i64]| input[1] % 2 == 0;
    let reference = |input: &[i64]| match breaks_a_promise(input) {
        true => (Answer::Illegal(String::new()), (input[0] * input[0]) as u32),
        false => (quick(input).0, (input[0] * input[0]) as u32),
    };
    let attempt = |input: &[i64], _| {
        if breaks_a_promise(input) {
            Verdict::RuntimeError
        } else {
            Verdict::Accepted
        }
    };
    let results = Mock { reference: &reference, ..Mock::new(&attempt) }.hunt(LIST, 60, None);
    assert!(
        matches!(results.conclusion(), Err(Failure::Found)) && results.count(Outcome::Illegal) > 0
    );
}

#[test]
fn a_hunt_that_checks_little_says_why() {
    let slow = |input: &[i64]| (quick(input).0, 200);
    let results =
        Mock { reference: &slow, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 1, None);
    let said = results.report();
    let start = format!("little was checked: only {} inputs. The time went ", results.passed());
    assert!(said.contains(&start) && said.contains("99% to the reference"), "{said}");
    assert!(!said.contains("--rule"), "no name is known to be slow");

    let by_the_clock = |seed| format!("1\n{}\n", 1 + seed % 3);
    let mut mock = Mock { generator: by_the_clock, ..Mock::new(&|_, _| Verdict::Accepted) };
    let said = mock.hunt(LIST, 1, Some("gen")).report();
    assert!(said.contains("only 3 different inputs") && said.contains("clock"), "{said}");

    let plenty = Mock::new(&|_, _| Verdict::Accepted).hunt(LIST, 1, None);
    assert!(!plenty.report().contains("little"));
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
    let (results, _) = Mock::new(&|_, _| Verdict::Accepted).search_in(&task, 1, None);
    assert!(results.passed() > 2900, "{}", results.passed());
}

#[test]
fn a_difference_that_the_reference_s_checks_complain_of_does_not_count() {
    let overflowing = |input: &[i64]| match input[1..].iter().sum::<i64>() > 5 {
        true => (Answer::Known(b"overflow".to_vec()), 0),
        false => quick(input),
    };
    let results = Mock { reference: &overflowing, ..Mock::new(&|_, _| Verdict::Accepted) }
        .hunt(LIST, 1, None);
    assert!(
        matches!(results.conclusion(), Err(Failure::Usage(why)) if why.ends_with("brute.cpp:3: overflow"))
    );
    assert!(!results.report().contains("no wrong answer"));

    let wrong = |input: &[i64], _| wrong_if(input == [3, 1, 2, 1]);
    assert_eq!(
        Mock { reference: &overflowing, ..Mock::new(&wrong) }.found(LIST),
        Some(vec![3, 1, 2, 1])
    );
}
