//! The hunt, with closures for programs and a counter for a clock.

mod accounts;
mod brutes;
mod finding;
mod promises;
mod slips;

use super::{shrink, Hunt};
use crate::cli::{Arguments, Fallible};
use crate::judging::calibration::reach::Reach;
use crate::judging::checks::Checks;
use crate::judging::examiner::Examiner;
use crate::judging::reference::{Answer, Resource, Response};
use crate::judging::report::{conclusion::Conclusion, summary};
use crate::judging::statistics::{Inputs, Scope, Statistics};
use crate::judging::trial::case::{Case, Question};
use crate::judging::trial::trying::{try_case, TrialRunner};
use crate::judging::trial::verdict::{Judgement, Verdict};
use crate::judging::trial::{Caveat, Trial};
use crate::judging::workers::Workers;
use crate::process::{exit_status, Run, Usage};
use crate::programs::{Complaint, Findings};
use crate::rules::Rules;
use crate::task::Task;
use std::collections::VecDeque;
use std::time::Duration;

const LIST: &str = "n;a[n];1 <= n <= 2000;1 <= a <= 10^9";
const TOO_SLOW: Answer = Answer::OutOf(Resource::Time);
const TICK: Duration = Duration::from_millis(1);
const LIMIT: Duration = Duration::from_secs(2);

/// What judges an output. A lone interactor is heard in the same way as a lone checker.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Check {
    Comparison,
    LoneChecker,
    /// It can say nothing of an output that has no answer.
    CheckerWithAnswers,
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
    caveat: Option<Caveat>,
    /// Whether the reference's checked build is run on every difference, and not only a second time.
    is_reference_suspect: bool,
    waiting: VecDeque<Case>,
    /// Every input whose first result was taken, with the verdict.
    tried: Vec<(Vec<i64>, Option<Verdict>)>,
    /// Every run of the attempt, and what the reference has said in the latest try.
    runs: Vec<SeenRun>,
    answer: Option<Answer>,
    clock: Duration,
    /// The longest that the reference has been waited for.
    longest_wait: Duration,
    /// The least time that the reference has taken to answer.
    start: Option<Duration>,
}

/// What the programs did in one try, as the mock saw it.
struct SeenRun {
    input: Vec<i64>,
    has_crashed: bool,
    output: Vec<u8>,
    answer: Option<Answer>,
}

/// What a run of `judge` or `stress` has left.
struct Results {
    statistics: Statistics,
    reach: Reach,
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
        let (caveat, waiting, tried, runs, answer, clock, longest_wait) = Default::default();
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
            caveat,
            runs,
            answer,
            is_reference_suspect: false,
            waiting,
            tried,
            clock,
            longest_wait,
            start: None,
        }
    }

    fn start(&self) -> Duration {
        self.start.unwrap_or(Duration::from_secs(1))
    }

    fn run(&mut self, case: &Case, is_second: bool) -> Fallible<Trial> {
        let first_run = self.runs.len();
        self.is_second_run = is_second;
        self.answer =
            if let Question::Answered(it) = &case.question { Some(it.clone()) } else { None };
        let trial = try_case(self, case);
        self.runs[first_run..].iter_mut().for_each(|run| run.answer = self.answer.clone());
        trial
    }

    fn examiner<'e>(&'e mut self, task: &'e Task, inputs: Inputs, seconds: u64) -> Examiner<'e> {
        let Self { has_a_reference, check, .. } = *self;
        let has_answers = has_a_reference || check != Check::Comparison;
        let scope = Scope { inputs, has_answers, has_a_reference, left_out: Vec::new() };
        Examiner::new(task, self, scope, Hunt::time_to_calibrate(Duration::from_secs(seconds)))
    }

    fn search_in(
        &mut self,
        task: &Task,
        seconds: u64,
        generator: Option<&str>,
    ) -> (Results, Fallible) {
        let inputs = if generator.is_some() { Inputs::Generator } else { Inputs::Format };
        let hunt = Hunt {
            task,
            own_tests: task.samples.len(),
            seed: self.seed,
            duration: Duration::from_secs(seconds),
            generator: generator.map(String::from),
            has_checks: false,
        };
        let (examiner, _, ending) = hunt.search(self.examiner(task, inputs, seconds));
        (Results::of(examiner), ending)
    }

    fn search(
        &mut self,
        format: &str,
        seconds: u64,
        generator: Option<&str>,
    ) -> (Results, Fallible) {
        self.search_in(&task(format), seconds, generator)
    }

    fn shrink(&mut self, format: &str, results: &mut Results) {
        let task = task(format);
        let mut examiner = self.examiner(&task, Inputs::Format, 0);
        examiner.statistics = std::mem::take(&mut results.statistics);
        let format = &task.rules.as_ref().unwrap().format;
        let shrunk = shrink(format, &mut examiner, Duration::from_secs(1000));
        assert!(shrunk.is_none_or(|shrunk| shrunk.ending.is_ok()));
        results.statistics = examiner.statistics;
    }

    fn hunt(&mut self, format: &str, seconds: u64, generator: Option<&str>) -> Results {
        let mut results = self.search(format, seconds, generator).0;
        self.shrink(format, &mut results);
        results
    }

    fn found(&mut self, format: &str) -> Option<Vec<i64>> {
        self.hunt(format, 10, None).wrong().map(|wrong| numbers(&wrong.case.input))
    }
}

fn task(format: &str) -> Task {
    let Ok(arguments) = Arguments::parse("", &[]) else { panic!("there are no arguments") };
    let rules = Rules::new(String::new(), &format.replace(';', "\n"), &arguments);
    rules.map_or(Task::default(), |rules| Task::default().with_rules(rules))
}

impl Results {
    fn of(examiner: Examiner) -> Self {
        Self { reach: examiner.reach().clone(), statistics: examiner.statistics }
    }

    fn conclusion(&self) -> Fallible {
        Conclusion::of(self).ending(self)
    }

    fn report(&self) -> String {
        let last_line = summary::last_line(self, &self.reach, &Checks::default());
        [summary::headlines(self), summary::remarks(self), vec![last_line]].concat().join("\n")
    }
}

impl std::ops::Deref for Results {
    type Target = Statistics;

    fn deref(&self) -> &Statistics {
        &self.statistics
    }
}

impl TrialRunner for Mock<'_> {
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
        let limit = wait.saturating_add(3 * self.start()).min(LIMIT);
        let time = limit.min(ticks * TICK);
        let answer = if ticks * TICK > limit { TOO_SLOW } else { answer };
        self.answer = Some(answer.clone());
        self.start = self.start.into_iter().chain(answer.known().map(|_| time)).min();
        (self.clock, self.longest_wait) = (self.clock + time, self.longest_wait.max(time));
        let effort = time.saturating_sub(2 * self.start());
        Ok(Response { answer, time, effort, has_read_input: Some(true) })
    }

    fn judge_the_attempt(&mut self, input: &[u8], answer: Option<&[u8]>) -> Fallible<Trial> {
        let own = (self.attempt)(&numbers(input), self.is_second_run);
        let output: &[u8] = if own == Verdict::WrongAnswer { b"wrong" } else { self.right };
        let has_crashed = own.is_a_crash();
        self.runs.push(SeenRun {
            input: numbers(input),
            has_crashed,
            output: output.into(),
            answer: None,
        });
        let (verdict, details) = match (self.check, answer) {
            _ if own.is_a_crash() => (own, Vec::new()),
            (Check::LoneChecker, _) => (own, vec!["it is invalid".to_owned()]),
            (_, None) => (Verdict::Unchecked, Vec::new()),
            (_, Some(answer)) => (wrong_if(output != answer), Vec::new()),
        };
        let usage =
            Usage { status: exit_status(0), time: TICK, processor_time: None, peak_bytes: None };
        let judgement = Judgement {
            run: Some(Run::new(usage, output.to_vec(), Vec::new())),
            ..Judgement::new(verdict, if verdict.is_failure() { details } else { Vec::new() })
        };
        let attempt_time = if verdict == Verdict::TimeLimit { LIMIT } else { TICK };
        self.clock += attempt_time;
        let crowded = (verdict == Verdict::TimeLimit).then_some(Caveat::Crowded);
        Ok(Trial {
            judgement: Some(judgement),
            attempt_time,
            attempt_effort: attempt_time - TICK,
            caveat: self.caveat.or(crowded).filter(|_| !self.is_second_run),
            ..Trial::default()
        })
    }

    fn check_the_reference(&mut self, input: &[u8]) -> Fallible<Findings> {
        let has_overflowed = (self.is_second_run || self.is_reference_suspect)
            && (self.reference)(&numbers(input)).0.known() == Some(b"overflow");
        self.is_reference_suspect |= has_overflowed;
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

    fn held(&self) -> usize {
        self.waiting.len()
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

    fn stop_warm_runs(&mut self) {
        self.caveat = None;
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
