//! Threads that each have a worker. Their results come back in the order of the jobs.

use crate::cli::{Failure, Fallible};
use crate::process::CancellationToken;
use crate::programs::Worker;
use std::collections::VecDeque;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::mpsc::{channel, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::Scope;

pub type Work<'a, J, R> = dyn Fn(&mut Worker, J) -> Fallible<R> + Sync + 'a;

pub struct Pool<J, R> {
    jobs: Sender<(CancellationToken, J)>,
    results: Receiver<(u64, Fallible<R>)>,
    /// The token of the next job.
    token: CancellationToken,
    /// For each job that is still wanted, oldest first, its result once that has come.
    slots: VecDeque<Option<Fallible<R>>>,
    /// How many jobs have not come back, wanted or not.
    unfinished: usize,
}

impl<J: Send, R: Send> Pool<J, R> {
    pub fn new<'scope>(
        scope: &'scope Scope<'scope, '_>,
        threads: usize,
        work: &'scope Work<J, R>,
    ) -> Self
    where
        J: 'scope,
        R: 'scope,
    {
        let ((jobs, waiting), (done, results)) = (channel::<(CancellationToken, J)>(), channel());
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..threads {
            let (waiting, done) = (Arc::clone(&waiting), done.clone());
            scope.spawn(move || {
                let mut worker = Worker::new();
                while let Some((token, job)) =
                    waiting.lock().ok().and_then(|waiting| waiting.recv().ok())
                {
                    let number = token.number;
                    let result = token
                        .check()
                        .and(worker.as_mut().map_err(|failure| failure.clone()))
                        .and_then(|worker| {
                            worker.runner.token = token;
                            // Whoever waits for the result would otherwise wait for ever.
                            catch_unwind(AssertUnwindSafe(|| work(worker, job)))
                                .unwrap_or(Err(Failure::Usage("a worker has panicked".to_owned())))
                        });
                    let _ = done.send((number, result));
                }
            });
        }
        Self {
            jobs,
            results,
            token: CancellationToken::default(),
            slots: VecDeque::new(),
            unfinished: 0,
        }
    }
}

impl<J, R> Pool<J, R> {
    pub fn push(&mut self, job: J) {
        let _ = self.jobs.send((self.token.clone(), job));
        self.token.number += 1;
        self.slots.push_back(None);
        self.unfinished += 1;
    }

    /// For each job that has not been taken, oldest first, whether it is still at work or waiting.
    pub fn are_unfinished(&self) -> impl ExactSizeIterator<Item = bool> + '_ {
        self.slots.iter().map(Option::is_none)
    }

    /// The result of the oldest job, if it has come.
    pub fn take(&mut self) -> Option<Fallible<R>> {
        self.slots.front()?.as_ref()?;
        self.slots.pop_front().flatten()
    }

    /// The same once it has come. `None` if there is no job.
    pub fn wait_and_take(&mut self) -> Option<Fallible<R>> {
        while self.slots.front()?.is_none() {
            self.wait();
        }
        self.take()
    }

    /// Waits until some job comes back.
    pub fn wait(&mut self) {
        let oldest = self.token.number - self.slots.len() as u64;
        let (number, result) = self.results.recv().unwrap_or((oldest, Err(Failure::Interrupted)));
        self.unfinished -= 1;
        if let Some(place) = number.checked_sub(oldest) {
            self.slots[place as usize] = Some(result);
        }
    }

    /// Cancels every job that has not been taken.
    pub fn clear(&mut self) {
        self.token.cancel();
        self.slots.clear();
    }

    /// The same, and waits until nothing runs.
    pub fn fall_silent(&mut self) {
        self.clear();
        while self.unfinished > 0 {
            self.wait();
        }
    }
}

impl<J, R> Drop for Pool<J, R> {
    fn drop(&mut self) {
        self.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_s_panic_comes_back_as_a_failure() {
        let work = |_: &mut Worker, number: u8| Ok(6 / number);
        let results = std::thread::scope(|scope| {
            let mut pool = Pool::new(scope, 2, &work);
            [0, 3].into_iter().for_each(|number| pool.push(number));
            [(); 2].map(|()| pool.wait_and_take().unwrap().ok())
        });
        assert_eq!(results, [None, Some(2)]);
    }
}
