//! The hunt, with closures for programs and a counter for a clock.

use super::trials::{Case, Doubt, Source, Tried};
use super::*;
use crate::cli::{Arguments, Failure};
use crate::judging::verdict::{Trial, Verdict};
use crate::rules::Rules;
use std::collections::{HashSet, VecDeque};

const LIST: &str = "n;a[n];1 <= n <= 2000;1 <= a <= 10^9";
const TICK: Duration = Duration::from_millis(1);

struct Mock<'a> {
    jobs: usize,
    /// The answer, and how many ticks it takes.
    reference: &'a dyn Fn(&[i64]) -> (Answer, u32),
    /// The verdict, given whether the run is a confirmation.
    attempt: &'a dyn Fn(&[i64], bool) -> Verdict,
    generator: fn(u64) -> String,
    doubt: Option<Doubt>,
    waiting: VecDeque<Case>,
    /// Every input whose result was taken.
    tried: Vec<Vec<i64>>,
    clock: Duration,
}

fn quick(_: &[i64]) -> (Answer, u32) {
    (Answer::Known(Vec::new()), 0)
}

fn wrong_if(is_wrong: bool) -> Verdict {
    if is_wrong {
        Verdict::WrongAnswer
    } else {
        Verdict::Accepted
    }
}

fn numbers(input: &[u8]) -> Vec<i64> {
    String::from_utf8_lossy(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

impl<'a> Mock<'a> {
    fn new(attempt: &'a dyn Fn(&[i64], bool) -> Verdict) -> Self {
        let (waiting, tried, clock) = Default::default();
        Self {
            jobs: 1,
            reference: &quick,
            attempt,
            generator: |_| String::new(),
            doubt: None,
            waiting,
            tried,
            clock,
        }
    }

    fn run(&mut self, case: &Case, is_confirmation: bool) -> Tried {
        let input = numbers(&case.input);
        let (answer, answer_time) = match &case.answer {
            Source::Given(answer) => (answer.clone(), Duration::ZERO),
            Source::Asked(patience) => {
                let (answer, ticks) = (self.reference)(&input);
                (answer, (ticks * TICK).min(*patience))
            }
        };
        let verdict = match (self.attempt)(&input, is_confirmation) {
            Verdict::Accepted | Verdict::WrongAnswer if answer.known().is_none() => {
                Verdict::Unchecked
            }
            verdict => verdict,
        };
        let (trial, time) =
            (answer.allows_a_trial().then(|| Trial::new(verdict, Vec::new())), answer_time + TICK);
        self.clock += time;
        self.tried.push(input);
        Tried { answer, trial, answer_time, time, doubt: self.doubt.filter(|_| !is_confirmation) }
    }

    fn hunt(&mut self, format: &str, seconds: u64, generator: Option<&str>) -> (Record, Fallible) {
        let Ok(arguments) = Arguments::parse("", &[]) else { panic!("there are no arguments") };
        let rules = Rules::new(String::new(), &format.replace(';', "\n"), &arguments);
        let task = rules.map_or(Task::bare(), |rules| Task::bare().with_rules(rules));
        let hunt = Hunt {
            task: &task,
            seed: 1,
            duration: Duration::from_secs(seconds),
            generator: generator.map(String::from),
        };
        let (mut record, outcome) = hunt.search(self);
        if let Some((rules, wrong)) = task.rules.as_ref().zip(record.wrong.as_mut()) {
            assert!(matches!(
                shrink(&rules.format, self, wrong, 0, Duration::from_secs(1000)).ending,
                Ok(true)
            ));
        }
        (record, outcome)
    }

    fn found(&mut self, format: &str) -> Option<Vec<i64>> {
        self.hunt(format, 10, None).0.wrong.map(|wrong| numbers(&wrong.input))
    }
}

impl Trials for Mock<'_> {
    fn jobs(&self) -> usize {
        self.jobs
    }

    fn elapsed(&self) -> Duration {
        self.clock
    }

    fn push(&mut self, case: Case) {
        self.waiting.push_back(case);
    }

    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Tried>> {
        (room_for.is_none() || self.waiting.len() >= self.jobs).then_some(())?;
        let case = self.waiting.pop_front()?;
        Some(Ok(self.run(&case, false)))
    }

    fn clear(&mut self) {
        self.waiting.clear();
    }

    fn confirm(&mut self, case: Case, failed: &Tried) -> Fallible<Tried> {
        self.clear();
        let again = self.run(&case, true);
        self.doubt = self.doubt.filter(|_| again.verdict() == failed.verdict());
        Ok(again)
    }

    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>> {
        self.clock += TICK;
        seeds.iter().map(|&seed| Ok((self.generator)(seed).into())).collect()
    }
}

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
            let record = mock.hunt(LIST, 1000, generator).0;
            (record.tried, record.wrong.unwrap().input, mock.tried)
        });
        assert!(alone == together);
    }
}

#[test]
fn no_input_is_tried_twice_and_a_small_format_is_tried_whole() {
    let mut mock = Mock::new(&|_, _| Verdict::Accepted);
    let record = mock.hunt("a b;1 <= a <= 40;-5 <= b <= 4", 1000, None).0;
    assert!(record.is_exhausted);
    assert_eq!(
        (record.passed, mock.tried.len(), HashSet::<_>::from_iter(mock.tried.iter()).len()),
        (400, 400, 400)
    );
}

#[test]
fn one_slow_answer_settles_nothing() {
    let has_run = std::cell::Cell::new(false);
    let slow_once = |input: &[i64]| {
        if has_run.replace(true) {
            quick(input)
        } else {
            (Answer::OutOfReach, 2200)
        }
    };
    assert_eq!(
        Mock { reference: &slow_once, ..Mock::new(&|_, _| Verdict::WrongAnswer) }.found(LIST),
        Some(vec![1, 1])
    );
}

#[test]
fn a_reference_that_never_answers_is_of_no_use_and_is_soon_left_alone() {
    let mut mock = Mock {
        reference: &|_| (Answer::OutOfReach, 2000),
        ..Mock::new(&|_, _| Verdict::WrongAnswer)
    };
    let record = mock.hunt(LIST, 20, None).0;
    assert!(
        record.passed == 0 && record.unchecked > 1000 && record.reference.uselessness().is_some()
    );
}

#[test]
fn a_slow_reference_leaves_most_of_the_time_to_small_inputs() {
    let brute =
        |input: &[i64]| if input[0] > 15 { (Answer::OutOfReach, 2000) } else { quick(input) };
    let record =
        Mock { reference: &brute, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt(LIST, 10, None).0;
    assert!(record.passed > 7000 && record.unchecked > 0, "{}", record.passed);
    assert_eq!(record.reach.shortfall(), None);
}

#[test]
fn a_failure_that_is_not_confirmed_is_no_finding() {
    for doubt in [Doubt::Warm, Doubt::Crowded] {
        let misleads = std::cell::Cell::new(true);
        let attempt = |input: &[i64], is_confirmation: bool| {
            misleads.set(misleads.get() && !(is_confirmation && input[0] < 5));
            wrong_if(input[0] >= 5 || (misleads.get() && input[1] > 1))
        };
        assert_eq!(
            Mock { jobs: 3, doubt: Some(doubt), ..Mock::new(&attempt) }.found(LIST),
            Some(vec![5, 1, 1, 1, 1, 1])
        );
    }
}

#[test]
fn a_shrunk_input_that_is_not_confirmed_is_shrunk_again() {
    let (has_found, misleads) = (std::cell::Cell::new(false), std::cell::Cell::new(true));
    let attempt = |input: &[i64], is_confirmation: bool| {
        has_found.set(has_found.get() || input[0] >= 5);
        misleads.set(misleads.get() && !(is_confirmation && input[0] < 5));
        wrong_if(input[0] >= 5 || (has_found.get() && misleads.get()))
    };
    assert_eq!(
        Mock { doubt: Some(Doubt::Warm), ..Mock::new(&attempt) }.found(LIST),
        Some(vec![5, 1, 1, 1, 1, 1])
    );
}

#[test]
fn inputs_grow_under_a_promise_by_mutation() {
    // Each query must be a value of the list, and the bug needs several different ones.
    let keeps_it = |input: &[i64]| {
        let (list, queries) = input[1..].split_at(input[0] as usize);
        if queries[1..].iter().all(|x| list.contains(x)) {
            quick(input)
        } else {
            (Answer::Refused(String::new()), 0)
        }
    };
    let attempt = |input: &[i64], _| {
        let queries = &input[input[0] as usize + 2..];
        wrong_if(queries.len() > 8 && HashSet::<_>::from_iter(queries).len() > 4)
    };
    let format = "n;a[n];q;x[q];1 <= n, q <= 99;1 <= a <= 10^9;a is distinct;1 <= x <= 10^9";
    assert!(Mock { reference: &keeps_it, ..Mock::new(&attempt) }.found(format).is_some());
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    type Generator = fn(u64) -> String;
    let generators: [(Generator, &str); 2] = [
        (|_| "1\n5\n".into(), "gen printed the same input"),
        (|_| "\n".into(), "gen printed nothing"),
    ];
    for (generator, complaint) in generators {
        let (record, outcome) =
            Mock { generator, ..Mock::new(&|_, _| Verdict::Accepted) }.hunt("", 10, Some("gen"));
        assert!(
            matches!(outcome, Err(Failure::Usage(said)) if said.contains(complaint))
                && record.passed <= 1
        );
    }
}
