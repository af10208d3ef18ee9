//! The hunt, with closures for programs and a counter for a clock.

mod accounts;
mod brutes;
mod finding;
mod promises;
mod slips;

use super::{shrink, Hunt};
use crate::cli::{Arguments, Fallible};
use crate::compare::Offsets;
use crate::judging::examine::case::{Case, Doubt, Question, Trial};
use crate::judging::examine::ledger::{Inputs, Ledger};
use crate::judging::examine::settle::Examiner;
use crate::judging::examine::trying::{try_case, Programs};
use crate::judging::examine::workers::Workers;
use crate::judging::referee::answers::{Answer, Response};
use crate::judging::report::{conclusion::Conclusion, summary};
use crate::judging::trial::checker::NO_ANSWER;
use crate::judging::trial::verdict::{Judgement, Verdict};
use crate::process::{exit_status, Run, Usage};
use crate::programs::{Complaint, Findings};
use crate::rules::Rules;
use crate::task::Task;
use std::collections::VecDeque;
use std::time::Duration;

const LIST: &str = "n;a[n];1 <= n <= 2000;1 <= a <= 10^9";
const TICK: Duration = Duration::from_millis(1);
const LIMIT: Duration = Duration::from_secs(2);

/// What judges an output. A lone interactor is heard in the same way as a lone checker.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Check {
    Comparison,
    LoneChecker,
    /// These object to everything if their answer file is empty. Only the first is seen to.
    CheckerWithAnswers,
    InteractorWithAnswers,
}

struct Mock<'a> {
    check: Check,
    has_a_reference: bool,
    is_second_run: bool,
    jobs: usize,
    seed: u64,
    /// The answer, and how many ticks it takes.
    reference: &'a dyn Fn(&[i64]) -> (Answer, u32),
    /// The verdict beside the right answer, given whether the run is a second one.
    attempt: &'a dyn Fn(&[i64], bool) -> Verdict,
    /// What the attempt prints when it is right.
    right: &'a [u8],
    generator: fn(u64) -> String,
    doubt: Option<Doubt>,
    /// Whether the reference's checked build is run on every difference, and not only a second time.
    is_reference_suspect: bool,
    waiting: VecDeque<Case>,
    /// Every input whose first result was taken, with the verdict.
    tried: Vec<(Vec<i64>, Option<Verdict>)>,
    clock: Duration,
    /// The longest that the reference has been waited for.
    longest_wait: Duration,
    /// The least time that the reference has taken to answer.
    start: Duration,
}

fn quick(_: &[i64]) -> (Answer, u32) {
    (Answer::Known(b"0".to_vec()), 0)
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
        let (doubt, waiting, tried, clock, longest_wait) = Default::default();
        Self {
            check: Check::Comparison,
            has_a_reference: true,
            is_second_run: false,
            jobs: 1,
            seed: 1,
            reference: &quick,
            attempt,
            right: b"0",
            generator: |_| String::new(),
            doubt,
            is_reference_suspect: false,
            waiting,
            tried,
            clock,
            longest_wait,
            start: Duration::from_secs(1),
        }
    }

    fn run(&mut self, case: &Case, is_second: bool) -> Fallible<Trial> {
        self.is_second_run = is_second;
        try_case(self, case)
    }

    fn ledger(&self, inputs: Inputs) -> Ledger {
        let has_answers = self.has_a_reference || self.check != Check::Comparison;
        Ledger { inputs, has_answers, has_a_reference: self.has_a_reference, ..Ledger::default() }
    }

    fn search_in(
        &mut self,
        task: &Task,
        seconds: u64,
        generator: Option<&str>,
    ) -> (Ledger, Fallible) {
        let inputs = if generator.is_some() { Inputs::Generator } else { Inputs::Format };
        let hunt = Hunt {
            task,
            own_tests: task.samples.len(),
            seed: self.seed,
            duration: Duration::from_secs(seconds),
            generator: generator.map(String::from),
            has_checks: false,
        };
        let ledger = self.ledger(inputs);
        let (examiner, ending) = hunt.search(Examiner::new(task, self, ledger));
        (examiner.ledger, ending)
    }

    fn search(
        &mut self,
        format: &str,
        seconds: u64,
        generator: Option<&str>,
    ) -> (Ledger, Fallible) {
        self.search_in(&task(format), seconds, generator)
    }

    fn shrink(&mut self, format: &str, ledger: &mut Ledger) {
        let task = task(format);
        let mut examiner = Examiner::new(&task, self, std::mem::take(ledger));
        let format = &task.rules.as_ref().unwrap().format;
        let shrunk = shrink(format, &mut examiner, Duration::from_secs(1000));
        assert!(shrunk.is_none_or(|shrunk| shrunk.ending.is_ok()));
        *ledger = examiner.ledger;
    }

    fn hunt(&mut self, format: &str, seconds: u64, generator: Option<&str>) -> Ledger {
        let mut ledger = self.search(format, seconds, generator).0;
        self.shrink(format, &mut ledger);
        ledger
    }

    fn found(&mut self, format: &str) -> Option<Vec<i64>> {
        self.hunt(format, 10, None).wrong().map(|wrong| numbers(&wrong.case.input))
    }
}

fn task(format: &str) -> Task {
    let Ok(arguments) = Arguments::parse("", &[]) else { panic!("there are no arguments") };
    let rules = Rules::new(String::new(), &format.replace(';', "\n"), &arguments);
    rules.map_or(Task::bare(), |rules| Task::bare().with_rules(rules))
}

impl Ledger {
    fn conclusion(&self) -> Fallible {
        Conclusion::of(self).ending(self)
    }

    fn report(&self) -> String {
        let lines =
            [summary::headlines(self), summary::remarks(self), vec![summary::last_line(self)]];
        lines.concat().join("\n")
    }
}

impl Programs for Mock<'_> {
    /// As for a real program, the least time is the start.
    fn ask_the_reference(&mut self, input: &[u8], wait: Duration) -> Fallible<Response> {
        if !self.has_a_reference {
            return Ok(if self.check == Check::Comparison {
                Answer::Unknown
            } else {
                Answer::Missing
            }
            .into());
        }
        let (answer, ticks) = (self.reference)(&numbers(input));
        let limit = wait.saturating_add(3 * self.start).min(LIMIT);
        let time = limit.min(ticks * TICK);
        let answer = if ticks * TICK > limit { Answer::OutOfReach } else { answer };
        self.start = if answer.known().is_some() { self.start.min(time) } else { self.start };
        (self.clock, self.longest_wait) = (self.clock + time, self.longest_wait.max(time));
        let effort = time.saturating_sub(2 * self.start);
        Ok(Response { answer, time, effort, has_read_input: Some(true) })
    }

    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial> {
        let own = (self.attempt)(&numbers(input), self.is_second_run);
        let output: &[u8] = if own == Verdict::WrongAnswer { b"wrong" } else { self.right };
        let (verdict, details) = match (self.check, answer) {
            _ if own.is_a_crash() => (own, Vec::new()),
            (Check::LoneChecker, _) => (own, vec!["it is invalid".to_owned()]),
            (Check::Comparison, None) => (Verdict::Unchecked, Vec::new()),
            (Check::CheckerWithAnswers, None) => {
                (Verdict::HelperFailed, vec![NO_ANSWER.to_owned()])
            }
            (Check::InteractorWithAnswers, None) => {
                (Verdict::WrongAnswer, vec!["no answer".to_owned()])
            }
            (_, Some(answer)) => (wrong_if(output != answer), Vec::new()),
        };
        let differs = verdict == Verdict::WrongAnswer && self.check == Check::Comparison;
        let usage =
            Usage { status: exit_status(0), time: TICK, processor_time: None, peak_bytes: None };
        let judgement = Judgement {
            run: Some(Run::new(usage, output.to_vec(), Vec::new())),
            difference: differs.then_some(Offsets {
                line: 1,
                in_output: 0,
                in_answer: 0,
                cut: None,
            }),
            ..Judgement::new(verdict, if verdict.is_failure() { details } else { Vec::new() })
        };
        let attempt_time = if verdict == Verdict::TimeLimit { LIMIT } else { TICK };
        self.clock += attempt_time;
        let crowded = (verdict == Verdict::TimeLimit).then_some(Doubt::Crowded);
        Ok(Trial {
            judgement: Some(judgement),
            attempt_time,
            attempt_effort: attempt_time - TICK,
            doubt: self.doubt.or(crowded).filter(|_| !self.is_second_run),
            ..Trial::default()
        })
    }

    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings> {
        let has_overflowed = (self.is_second_run || self.is_reference_suspect)
            && (self.reference)(&numbers(input)).0.known() == Some(b"overflow");
        let overflow = || Complaint { place: "brute.cpp:3".into(), what: "overflow".into() };
        Ok(Findings { complaints: Vec::from_iter(has_overflowed.then(overflow)), lapse: None })
    }
}

impl Workers for Mock<'_> {
    fn jobs(&self) -> usize {
        self.jobs
    }

    fn elapsed(&self) -> Duration {
        self.clock
    }

    fn push(&mut self, case: Case) {
        self.waiting.push_back(case);
    }

    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Trial>> {
        (room_for.is_none() || self.waiting.len() >= self.jobs).then_some(())?;
        let case = self.waiting.pop_front()?;
        let trial = self.run(&case, false).ok()?;
        self.tried.push((numbers(&case.input), trial.verdict()));
        Some(Ok(trial))
    }

    fn clear(&mut self) {
        self.waiting.clear();
    }

    fn try_at_once(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        self.run(&case, false)
    }

    fn try_alone(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        self.run(&case, true)
    }

    fn distrust(&mut self, doubt: Doubt) {
        self.is_reference_suspect |= doubt == Doubt::Reference;
        self.doubt = None;
    }

    fn check(&mut self, _: &[Case], _: Duration) -> Fallible<Vec<Findings>> {
        unreachable!("these hunts have no build with checks")
    }

    fn flaw(&mut self, [_, given, right]: [&[u8]; 3]) -> Fallible<Option<String>> {
        Ok((given != right).then(String::new))
    }

    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>> {
        self.clock += TICK;
        seeds.iter().map(|&seed| Ok((self.generator)(seed).into())).collect()
    }
}
