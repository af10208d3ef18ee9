//! Whatever the programs do, the ledger accounts for each input, and blames nobody without proof.

use super::*;
use crate::cli::Failure;
use crate::dice::{Dice, Size};
use crate::judging::examine::outcome::Outcome;
use crate::seeded;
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
    doubt: Option<Doubt>,
}

impl Script {
    fn is_refused(&self, input: &[i64]) -> bool {
        self.refuses && input[input.len() - 1] % 3 == 2
    }

    fn answer(&self, input: &[i64]) -> (Answer, u32) {
        let answer = match self.is_refused(input) {
            true => Answer::Refused("a promise".to_owned()),
            false => Answer::Known(if self.is_silent { Vec::new() } else { b"0".to_vec() }),
        };
        // It refuses before it starts on the slow work.
        let is_slow = input.len() > self.reach && !self.is_refused(input);
        (answer, if is_slow { 9000 } else { 1 })
    }
}

fn scripts() -> impl Strategy<Value = Script> {
    let failure = || prop::option::of(prop::sample::select(&FAILURES[..]));
    let doubt = prop::option::of(prop::sample::select(&[Doubt::Warm, Doubt::Forked][..]));
    let reference =
        (prop::bool::weighted(0.15), any::<bool>(), prop::sample::select(&[9, 60, 9999][..]));
    (reference, failure(), failure(), failure(), doubt).prop_map(
        |((is_silent, refuses, reach), on_refused, on_long, by_chance, doubt)| Script {
            is_silent,
            refuses,
            reach,
            on_refused,
            on_long,
            by_chance,
            doubt,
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
        let mut mock = Mock { jobs, right, reference: &reference, doubt: script.doubt, ..Mock::new(&attempt) };
        let format = if has_packs { PACKS } else { LIST };
        let (mut ledger, ending) = mock.search(format, 1, None);
        prop_assert!(ending.is_ok());

        let seen = |is_wanted: fn(Verdict) -> bool| mock.tried.iter().filter(|(_, verdict)| verdict.is_some_and(is_wanted)).count();
        let harmless = [Outcome::Passed, Outcome::Unchecked, Outcome::Refused];
        prop_assert_eq!(ledger.count_where(|_| true), mock.tried.len());
        prop_assert_eq!(ledger.count(Outcome::Passed), seen(|verdict| verdict == Verdict::Accepted));
        prop_assert_eq!(ledger.count_where(|outcome| !harmless.contains(&outcome)), seen(Verdict::is_failure));

        let (report, conclusion) = (ledger.report(), ledger.conclusion());
        for (outcome, tally) in ledger.tallies.iter().filter(|_| !matches!(conclusion, Err(Failure::Usage(_)))) {
            let words = match outcome {
                Outcome::SlowOnce(_) | Outcome::Doubtful(_) => "did not repeat",
                Outcome::Refused => "the reference refused",
                Outcome::Excused => "the attempt failed on ",
                Outcome::TooSlow => "too slow at this size",
                Outcome::Failed | Outcome::FailedOnce => " after ",
                _ => continue,
            };
            prop_assert!(report.contains(words), "{:?} {}: {}", outcome, tally.count, report);
        }

        mock.shrink(format, &mut ledger);
        let findings = || ledger.wrong().into_iter().chain(ledger.slow());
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
    for (doubt, is_a_failure) in
        [(None, true), (Some(Doubt::Forked), true), (Some(Doubt::Warm), false)]
    {
        let attempt = failing_once(Verdict::WrongAnswer);
        let mut mock = Mock { doubt, ..Mock::new(&attempt) };
        let ledger = mock.hunt(LIST, 1, None);
        let shown = ledger.wrong().or(summary::suspects(&ledger).next()).unwrap();
        assert_eq!(numbers(&shown.case.input), mock.tried[99].0, "it is not shrunk");
        assert!(ledger.report().contains("did not repeat"));
        assert_eq!(
            (ledger.conclusion().is_err(), mock.tried.len() == 100),
            (is_a_failure, is_a_failure)
        );
        assert!(is_a_failure || mock.doubt.is_none(), "it goes on fresh");
        assert!(!ledger.report().contains("no wrong answer"));
    }
}

#[test]
fn a_timeout_that_does_not_repeat_is_counted() {
    let ledger = Mock::new(&failing_once(Verdict::TimeLimit)).hunt(LIST, 5, None);
    assert!(ledger.conclusion().is_ok());
    assert!(ledger.report().ends_with("; 1 timeout did not repeat"));
}

#[test]
fn a_reference_that_wavers_is_at_fault() {
    let answers = Cell::new(0);
    let reference = |_: &[i64]| {
        answers.set(answers.get() + 1);
        (Answer::Known(if answers.get() == 100 { b"1" } else { b"0" }.to_vec()), 0)
    };
    let ledger =
        Mock { reference: &reference, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 1, None);
    assert!(
        matches!(ledger.conclusion(), Err(Failure::Usage(why)) if why.contains("something else"))
    );
    assert_eq!(ledger.count(Outcome::Doubtful(Doubt::Helper)), 1);
}

#[test]
fn a_crash_beyond_a_reference_that_refuses_too_late_counts() {
    let breaks_a_promise = |input: &[i64]| input[1] % 2 == 0;
    let reference = |input: &[i64]| match breaks_a_promise(input) {
        true => (Answer::Refused(String::new()), (input[0] * input[0]) as u32),
        false => (quick(input).0, (input[0] * input[0]) as u32),
    };
    let attempt = |input: &[i64], _| {
        if breaks_a_promise(input) {
            Verdict::RuntimeError
        } else {
            Verdict::Accepted
        }
    };
    let ledger = Mock { reference: &reference, ..Mock::new(&attempt) }.hunt(LIST, 60, None);
    assert!(
        matches!(ledger.conclusion(), Err(Failure::Found)) && ledger.count(Outcome::Excused) > 0
    );
}

#[test]
fn a_hunt_that_checks_little_says_why() {
    let slow = |input: &[i64]| (quick(input).0, 200);
    let ledger =
        Mock { reference: &slow, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 1, None);
    let said = ledger.report();
    let start = format!("little was checked: only {} inputs. The time went ", ledger.passed());
    assert!(said.contains(&start) && said.contains("98% to the reference"), "{said}");
    assert!(!said.contains("--rule"), "no name is known to be slow");

    let by_the_clock = |seed| format!("1\n{}\n", 1 + seed % 3);
    let mut mock = Mock { generator: by_the_clock, ..Mock::new(&|_, _| Verdict::Accepted) };
    let said = mock.hunt(LIST, 1, Some("gen")).report();
    assert!(said.contains("only 3 different inputs") && said.contains("clock"), "{said}");

    let plenty = Mock::new(&|_, _| Verdict::Accepted).hunt(LIST, 1, None);
    assert!(!plenty.report().contains("little"));
}
