//! The hunt, with closures for programs and a counter for a clock.

mod accounts;
mod brutes;
mod finding;
mod slips;

use super::{shrink, Hunt, Workers};
use crate::cli::{Arguments, Fallible};
use crate::judging::answers::Answer;
use crate::judging::case::{Case, Doubt, Question, Trial};
use crate::judging::ledger::Ledger;
use crate::judging::verdict::{Judgement, Verdict};
use crate::programs::Complaint;
use crate::rules::Rules;
use crate::task::Task;
use std::collections::VecDeque;
use std::sync::Arc;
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
    generator: fn(u64) -> String,
    doubt: Option<Doubt>,
    waiting: VecDeque<Case>,
    /// Every input whose first result was taken, with the verdict.
    tried: Vec<(Vec<i64>, Option<Verdict>)>,
    clock: Duration,
    /// The longest that the reference has been waited for.
    longest_wait: Duration,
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
            generator: |_| String::new(),
            doubt,
            waiting,
            tried,
            clock,
            longest_wait,
        }
    }

    fn answer(&self, input: &[i64], wait: Duration) -> (Answer, Duration) {
        match ((self.reference)(input), wait.min(LIMIT)) {
            ((_, ticks), wait) if ticks * TICK > wait => (Answer::OutOfReach, wait),
            ((answer, ticks), _) => (answer, ticks * TICK),
        }
    }

    fn run(&mut self, case: &Case, is_second: bool) -> Trial {
        let input = numbers(&case.input);
        let verdict = (self.attempt)(&input, is_second);
        let (answer, answer_time) = match case.question {
            Question::Answered(ref answer) => (answer.clone(), Duration::ZERO),
            Question::Asked(wait) => self.answer(&input, wait),
            Question::AskedOnFailure(wait) if verdict.is_a_crash() => self.answer(&input, wait),
            _ => (Answer::Unknown, Duration::ZERO),
        };
        let verdict = if verdict.is_a_crash() || answer.known().is_some() {
            verdict
        } else {
            Verdict::Unchecked
        };
        let judgement = answer.allows_a_trial().then(|| {
            let output = if verdict == Verdict::WrongAnswer {
                b"wrong"
            } else {
                answer.known().unwrap_or_default()
            };
            Judgement::pretended(verdict, output)
        });
        let attempt_time = if verdict == Verdict::TimeLimit { LIMIT } else { TICK };
        self.clock += answer_time + attempt_time;
        self.longest_wait = self.longest_wait.max(answer_time);
        let crowded = (verdict == Verdict::TimeLimit).then_some(Doubt::Crowded);
        let doubt = self.doubt.or(crowded).filter(|_| !is_second);
        Trial {
            answer,
            judgement,
            answer_time,
            effort: answer_time,
            has_reference_read: Some(true),
            attempt_time,
            doubt,
        }
    }

    fn search(
        &mut self,
        format: &str,
        seconds: u64,
        generator: Option<&str>,
    ) -> (Ledger, Fallible) {
        let (task, duration) = (task(format), Duration::from_secs(seconds));
        let generator = generator.map(String::from);
        Hunt {
            task: &task,
            seed: self.seed,
            duration,
            generator,
            has_answers: true,
            has_checks: false,
        }
        .search(self)
    }

    fn shrink(&mut self, format: &str, ledger: &mut Ledger) {
        let shrunk =
            shrink(&task(format).rules.unwrap().format, self, ledger, Duration::from_secs(1000));
        assert!(shrunk.is_none_or(|shrunk| shrunk.ending.is_ok()));
    }

    fn hunt(&mut self, format: &str, seconds: u64, generator: Option<&str>) -> Ledger {
        let mut ledger = self.search(format, seconds, generator).0;
        self.shrink(format, &mut ledger);
        ledger
    }

    fn found(&mut self, format: &str) -> Option<Vec<i64>> {
        self.hunt(format, 10, None).wrong().map(|wrong| numbers(&wrong.input))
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

    fn rerun(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        Ok(self.run(&case, true))
    }

    fn distrust(&mut self, _: Doubt) {
        self.doubt = None;
    }

    fn check(&mut self, _: &[Arc<[u8]>], _: Duration) -> Fallible<Vec<Vec<Complaint>>> {
        unreachable!("these hunts have no build with checks")
    }

    fn wait_for_the_build(&mut self) {}

    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>> {
        self.clock += TICK;
        seeds.iter().map(|&seed| Ok((self.generator)(seed).into())).collect()
    }
}
