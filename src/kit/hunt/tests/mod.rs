//! The hunt, with closures for programs and a counter for a clock.

mod accounts;
mod brutes;
mod finding;
mod promises;
mod slips;

use super::{shrink, Hunt};
use crate::cli::{Arguments, Fallible};
use crate::judging::examine::ledger::{Inputs, Ledger};
use crate::judging::examine::settle::Examiner;
use crate::judging::examine::workers::Workers;
use crate::judging::trial::answer::Answer;
use crate::judging::trial::case::{Case, Doubt, Question, Trial};
use crate::judging::trial::verdict::{Judgement, Verdict};
use crate::programs::{Complaint, Findings};
use crate::rules::Rules;
use crate::task::Task;
use std::collections::VecDeque;
use std::time::Duration;

const LIST: &str = "n;a[n];1 <= n <= 2000;1 <= a <= 10^9";
const TICK: Duration = Duration::from_millis(1);
const LIMIT: Duration = Duration::from_secs(2);

struct Mock<'a> {
    jobs: usize,
    seed: u64,
    /// The answer, and how many ticks it takes.
    reference: &'a dyn Fn(&[i64]) -> (Answer, u32),
    /// The verdict, given whether the run is a second one.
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

    /// The answer, its time and its effort. As for a real program, the least time is the start.
    fn answer(&mut self, case: &Case, wait: Duration) -> (Answer, Duration, Duration) {
        let (answer, ticks) = (self.reference)(&numbers(&case.input));
        let limit = case.time_for(wait).saturating_add(3 * self.start).min(LIMIT);
        let time = limit.min(ticks * TICK);
        let answer = if ticks * TICK > limit { Answer::OutOfReach } else { answer };
        self.start = if answer.known().is_some() { self.start.min(time) } else { self.start };
        (answer, time, time.saturating_sub(2 * self.start))
    }

    fn run(&mut self, case: &Case, is_second: bool) -> Trial {
        let is_a_probe = matches!(case.question, Question::Probe(_));
        let verdict = match is_a_probe {
            true => Verdict::Unchecked,
            false => (self.attempt)(&numbers(&case.input), is_second),
        };
        let (answer, answer_time, effort) = match case.question {
            Question::Answered(ref answer) => (answer.clone(), Duration::ZERO, Duration::ZERO),
            Question::Asked(wait) | Question::Probe(wait) => self.answer(case, wait),
            Question::AskedOnFailure(wait) if verdict.is_a_crash() => self.answer(case, wait),
            _ => (Answer::Unknown, Duration::ZERO, Duration::ZERO),
        };
        // A reference that differs from a right output accuses the attempt.
        let is_contradicted = verdict == Verdict::Accepted && answer.known() != Some(self.right);
        let output: &[u8] = if verdict == Verdict::WrongAnswer { b"wrong" } else { self.right };
        let verdict = if is_contradicted { Verdict::WrongAnswer } else { verdict };
        let verdict = if verdict.is_a_crash() || answer.known().is_some() {
            verdict
        } else {
            Verdict::Unchecked
        };
        let is_checked = is_second || self.is_reference_suspect;
        let has_overflowed =
            is_checked && answer.known() == Some(b"overflow") && verdict == Verdict::WrongAnswer;
        let fault_of_the_reference = has_overflowed
            .then(|| Complaint { place: "brute.cpp:3".into(), what: "overflow".into() });
        let is_run = answer.allows_a_trial() && !is_a_probe;
        let judgement = is_run.then(|| Judgement::pretended(verdict, output));
        let attempt_time = if verdict == Verdict::TimeLimit { LIMIT } else { TICK };
        self.clock += answer_time + attempt_time;
        self.longest_wait = self.longest_wait.max(answer_time);
        let crowded = (verdict == Verdict::TimeLimit).then_some(Doubt::Crowded);
        let doubt = self.doubt.or(crowded).filter(|_| !is_second);
        Trial {
            answer,
            judgement,
            answer_time,
            effort,
            has_reference_read: Some(true),
            fault_of_the_reference,
            attempt_time,
            attempt_effort: attempt_time - TICK,
            doubt,
        }
    }

    fn ledger(&self, inputs: Inputs) -> Ledger {
        Ledger { inputs, has_answers: true, has_a_reference: true, ..Ledger::default() }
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

impl Judgement {
    fn pretended(verdict: Verdict, output: &[u8]) -> Self {
        use crate::judging::compare::Offsets;
        use crate::process::{exit_status, Run, Usage};
        let usage =
            Usage { status: exit_status(0), time: TICK, processor_time: None, peak_bytes: None };
        let run = Some(Run::new(usage, output.to_vec(), Vec::new()));
        let difference = (verdict == Verdict::WrongAnswer).then_some(Offsets {
            line: 1,
            in_output: 0,
            in_answer: 0,
        });
        Self { run, difference, ..Self::new(verdict, Vec::new()) }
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
        let trial = self.run(&case, false);
        self.tried.push((numbers(&case.input), trial.verdict()));
        Some(Ok(trial))
    }

    fn clear(&mut self) {
        self.waiting.clear();
    }

    fn try_at_once(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        Ok(self.run(&case, false))
    }

    fn try_alone(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        Ok(self.run(&case, true))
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
