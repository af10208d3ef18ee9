//! Runs a program that has been built: in a fresh process, or in a warm runner.

pub mod checked;

use super::build::Program;
use super::diagnose::Cause;
use super::roles::Role;
use super::toolchains::LANGUAGES;
use super::warm;
use crate::cli::{Failure, Fallible};
use crate::process::{Feed, Launch, Limits, Run, Runner, Server, Wiring};
use crate::text::find;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Under a lower limit, the few pages that a quick start is charged for could matter.
const ROOMY_BYTES: u64 = 32 << 20;

/// One thread's means to run programs.
pub struct Worker {
    /// The warm runner of each program, by the program's folder.
    servers: HashMap<PathBuf, Option<Server>>,
    pub runner: Runner,
}

impl Worker {
    pub fn new() -> Fallible<Self> {
        Ok(Self { servers: HashMap::new(), runner: Runner::new()? })
    }
}

/// How a program is started.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// As a process of its own, which is measured exactly.
    Fresh,
    /// In the quickest way, which may be a warm runner.
    Quick,
}

impl Program {
    /// From now on every run is a fresh process.
    pub fn stop_warm_runs(&self) {
        self.built.warm.iter().for_each(warm::Warm::give_up);
    }

    pub fn has_a_faithful_runner(&self) -> bool {
        self.built.warm.as_ref().is_some_and(warm::Warm::is_as_good_as_fresh)
    }

    pub fn run(
        &self,
        worker: &mut Worker,
        start: Start,
        arguments: &[OsString],
        input: &[u8],
    ) -> Fallible<Run> {
        self.run_within(self.limits.time, worker, start, arguments, input)
    }

    /// A run that gets only so much `wait` for its work, if that is less than its limit.
    pub fn run_within(
        &self,
        wait: Duration,
        worker: &mut Worker,
        start: Start,
        arguments: &[OsString],
        input: &[u8],
    ) -> Fallible<Run> {
        // A reference may read either, and an attempt must read what the problem names.
        let is_on_stdin = self.role == Role::Helper || self.files.input.is_none();
        let feed = Feed { input, is_on_stdin, names: &self.files };
        let fresh =
            |runner: &mut Runner| self.run_fresh(wait, runner, start, arguments, Wiring::Fed(feed));
        let may_be_warm = start == Start::Quick && input.len() <= warm::MOST_INPUT;
        let Some(warm) = self.built.warm.as_ref().filter(|_| may_be_warm) else {
            return fresh(&mut worker.runner);
        };
        let server = worker.servers.entry(self.scratch.folder().to_owned()).or_default();
        if !warm.is_in_use() {
            *server = None;
            return fresh(&mut worker.runner);
        }
        let folders = &worker.runner.folders;
        folders.empty().and_then(|()| folders.feed(feed))?;
        let limits = self.limits_within(self.warm_start.added_to(wait));
        let run = warm.run(server, &worker.runner, arguments, limits);
        let run = run.map(|run| folders.collect(feed, run));
        match run.inspect(|run| self.warm_start.note(run)) {
            Some(run) if !warm.needs_an_audit(&run) => Ok(run),
            doubtful => {
                fresh(&mut worker.runner).inspect(|fresh| warm.compare(doubtful.as_ref(), fresh))
            }
        }
    }

    /// The part of a run's time that its input cost, as far as can be told.
    pub fn effort(&self, run: &Run) -> Duration {
        if run.is_warm { &self.warm_start } else { &self.fresh_start }.effort(run)
    }

    pub fn limits_within(&self, time: Duration) -> Limits {
        Limits {
            time: time.min(self.limits.time),
            memory_bytes: self.most_resident_bytes(),
            ..self.limits
        }
    }

    /// Its command, with these `arguments`.
    pub fn words(&self, arguments: &[OsString]) -> Fallible<Vec<OsString>> {
        match self.built.command.is_empty() {
            true => {
                Err(Failure::Usage("a program has too much static data to be linked".to_owned()))
            }
            false => Ok([&self.built.command, arguments].concat()),
        }
    }

    pub fn run_fresh(
        &self,
        wait: Duration,
        runner: &mut Runner,
        start: Start,
        arguments: &[OsString],
        wiring: Wiring,
    ) -> Fallible<Run> {
        let command = self.words(arguments)?;
        let limits = self.limits_within(self.fresh_start.added_to(wait));
        let launch = Launch {
            is_measured: start == Start::Fresh || limits.memory_bytes < ROOMY_BYTES,
            variables: self.built.variables,
            ..Launch::new(&command, limits)
        };
        let run = runner.run(launch, wiring)?;
        self.fresh_start.note(&run);
        self.must_have_started(&run)?;
        Ok(Run { has_timed_out: run.usage.time > limits.time, ..run })
    }

    /// A program that never began says nothing of its author.
    pub fn must_have_started(&self, run: &Run) -> Fallible {
        let starts = [&run.stdout, &run.stderr].map(|text| &text[..text.len().min(1 << 10)]);
        let says = |sign: &&str| starts.iter().any(|start| find(start, sign).is_some());
        if run.usage.status.success()
            || !LANGUAGES.iter().flat_map(|it| it.signs.never_started).any(says)
        {
            return Ok(());
        }
        let name =
            self.source.as_ref().map_or(self.built.command[0].as_ref(), |source| &*source.path);
        let said = String::from_utf8_lossy(&starts.concat()).into_owned();
        Err(Failure::Usage(format!("cannot start {}\n{}", name.display(), said.trim())))
    }
}

/// `None` if the run has succeeded. Every language is asked, as a command may be a built program.
pub fn cause_of(run: &Run) -> Option<Cause> {
    (!run.has_succeeded()).then_some(())?;
    let said = String::from_utf8_lossy(&run.stderr);
    // A shell gives these codes for a signal, and Windows gives negative ones for a crash.
    let has_exited =
        run.usage.status.code().is_some_and(|code| code >= -1 && !(129..160).contains(&code));
    let told = LANGUAGES.iter().find_map(|language| (language.signs.cause)(&said));
    told.or(Some(if has_exited { Cause::Exit } else { Cause::Other }))
}
