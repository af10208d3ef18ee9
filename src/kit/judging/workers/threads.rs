//! Tries cases with real programs, on several threads.

use super::pool::Pool;
use super::programs::{Programs, RealRunner};
use super::Workers;
use crate::cli::{Failure, Fallible};
use crate::judging::trial::trying::try_case;
use crate::judging::trial::{case::Case, Caveat, Trial};
use crate::programs::{Findings, Start, Worker};
use std::collections::VecDeque;
use std::thread;
use std::time::{Duration, Instant};

/// An input of more bytes is *large*. It may need all the memory that a program is allowed.
const LARGE: usize = 64 << 10;
const MOST_LARGE_AT_ONCE: usize = 2;
/// Small cases wait in line for about this long, so that no thread idles while a large one is made.
const QUEUE_TIME: Duration = Duration::from_millis(60);
const MOST_IN_LINE: usize = 64;
/// How many bytes of input may wait behind one that is slow.
const MOST_WAITING: usize = 64 << 20;
/// Checks make a program many times slower, and no run with them is waited for longer than this.
const LONGEST_CHECK: Duration = Duration::from_secs(3);

enum Job {
    Try(Case, Start),
    Generate(u64),
    /// It is left out if it has not begun by the deadline.
    Check(Case, Option<Instant>),
}

enum Done {
    Trial(Box<Trial>),
    Generated(Vec<u8>),
    Checked(Option<Findings>),
}

impl Programs {
    /// Gives `user` the means to try cases, with this many at once.
    pub fn at_work<T>(&self, jobs: usize, user: impl FnOnce(&mut dyn Workers) -> T) -> T {
        let work = |worker: &mut Worker, job| match job {
            Job::Try(case, start) => {
                try_case(&mut RealRunner { programs: self, worker, start }, &case)
                    .map(Box::new)
                    .map(Done::Trial)
            }
            Job::Generate(seed) => self.generate(worker, seed).map(Done::Generated),
            Job::Check(_, Some(deadline)) if Instant::now() > deadline => Ok(Done::Checked(None)),
            Job::Check(case, _) => {
                self.findings(worker, &case, LONGEST_CHECK).map(Some).map(Done::Checked)
            }
        };
        thread::scope(|scope| {
            let (pool, started) = (Pool::new(scope, jobs, &work), Instant::now());
            let (bytes, usual_time) = (VecDeque::new(), QUEUE_TIME);
            user(&mut Threads { programs: self, pool, jobs, started, bytes, usual_time })
        })
    }
}

struct Threads<'a> {
    programs: &'a Programs,
    pool: Pool<Job, Done>,
    jobs: usize,
    started: Instant,
    /// The size of each case in the pool.
    bytes: VecDeque<usize>,
    /// What a case has taken of late.
    usual_time: Duration,
}

impl Threads<'_> {
    fn has_room(&self, bytes: usize) -> bool {
        let unfinished = || {
            self.pool
                .are_unfinished()
                .zip(&self.bytes)
                .filter(|(is, _)| *is)
                .map(|(_, &bytes)| bytes)
        };
        let in_line = (QUEUE_TIME.as_micros() / self.usual_time.as_micros().max(1)) as usize;
        let most = if self.jobs == 1 { 1 } else { self.jobs * in_line.clamp(1, MOST_IN_LINE) };
        let are_few = |more_than: usize, most: usize| {
            bytes <= more_than || unfinished().filter(|&other| other > more_than).count() < most
        };
        // A case of middling size may be slow, so it must not wait in line on a guess.
        let fits = are_few(LARGE, MOST_LARGE_AT_ONCE) && are_few(1 << 10, 2 * self.jobs);
        fits && unfinished().count() < most
            && self.bytes.len() < 8 * most + MOST_IN_LINE
            && self.bytes.iter().sum::<usize>() < MOST_WAITING
    }

    fn trial_of(&mut self, done: Fallible<Done>) -> Fallible<Trial> {
        self.bytes.pop_front();
        let Done::Trial(trial) = done? else { unreachable!("only cases are waiting") };
        self.usual_time = (7 * self.usual_time + trial.time().min(QUEUE_TIME)) / 8;
        Ok(*trial)
    }
}

impl Workers for Threads<'_> {
    fn jobs(&self) -> usize {
        self.jobs
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn push(&mut self, case: Case) {
        while !self.has_room(case.input.len()) && self.pool.are_unfinished().any(|is| is) {
            self.pool.wait();
        }
        self.bytes.push_back(case.input.len());
        self.pool.push(Job::Try(case, Start::Quick));
    }

    fn pop(&mut self, room_for: Option<usize>) -> Option<Fallible<Trial>> {
        loop {
            if let Some(done) = self.pool.take() {
                // Another job may have slowed it, through the caches or the memory.
                let crowded = |trial: &Trial| trial.is_timeout().then_some(Caveat::Crowded);
                let doubted =
                    |trial: Trial| Trial { caveat: crowded(&trial).or(trial.caveat), ..trial };
                return Some(self.trial_of(done).map(doubted));
            } else if self.bytes.is_empty() || room_for.is_some_and(|bytes| self.has_room(bytes)) {
                return None;
            }
            self.pool.wait();
        }
    }

    fn held(&self) -> usize {
        self.bytes.len()
    }

    fn clear(&mut self) {
        self.pool.clear();
        self.bytes.clear();
    }

    fn try_alone(&mut self, case: Case) -> Fallible<Trial> {
        self.clear();
        self.pool.fall_silent();
        self.pool.push(Job::Try(case, Start::Fresh));
        let done = self.pool.wait_and_take().unwrap_or(Err(Failure::Interrupted));
        self.trial_of(done)
    }

    fn stop_warm_runs(&mut self) {
        self.programs.stop_warm_runs();
    }

    fn check(&mut self, cases: &[Case], time: Duration) -> Fallible<Vec<Findings>> {
        // The wait for the build is not the checks' own time.
        _ = self.programs.judge.checked.build();
        let deadline = Instant::now().checked_add(time);
        cases.iter().for_each(|case| self.pool.push(Job::Check(case.clone(), deadline)));
        let findings = |done| match done? {
            Done::Checked(findings) => Ok(findings),
            _ => unreachable!("no case is waiting"),
        };
        let done = std::iter::from_fn(|| self.pool.wait_and_take()).map(findings);
        let all = done.map_while(Result::transpose).collect();
        self.pool.clear();
        all
    }

    fn flaw(&mut self, texts: [&[u8]; 3]) -> Fallible<Option<String>> {
        self.programs.judge.flaw(&mut Worker::new()?, texts)
    }

    fn generate(&mut self, seeds: &[u64]) -> Vec<Fallible<Vec<u8>>> {
        seeds.iter().for_each(|&seed| self.pool.push(Job::Generate(seed)));
        let input = |done| match done? {
            Done::Generated(input) => Ok(input),
            _ => unreachable!("no case is waiting"),
        };
        std::iter::from_fn(|| self.pool.wait_and_take()).map(input).collect()
    }
}
