//! A second build of an attempt, with the compiler's own checks, which can name a bug's line.

use super::{complaints, Bench, Duty, Given, Program, Purpose, Start};
use crate::cli::terminal::Progress;
use crate::process::{Limits, Ticket};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::OnceLock;

pub struct Checked<'a> {
    attempt: &'a Given,
    limits: Limits,
    ticket: Ticket,
    is_begun: AtomicBool,
    program: OnceLock<Option<Program>>,
}

impl<'a> Checked<'a> {
    /// The `ticket` can call the build off.
    pub fn new(
        attempt: &'a Given,
        Limits { time, memory_bytes, stack_bytes }: Limits,
        ticket: Ticket,
    ) -> Self {
        // Checks take several times the time, the memory and the stack.
        let limits = Limits {
            time: 5 * time,
            memory_bytes: 8 * memory_bytes,
            stack_bytes: stack_bytes.map(|bytes| 4 * bytes),
        };
        Self { attempt, limits, ticket, is_begun: AtomicBool::new(false), program: OnceLock::new() }
    }

    /// Builds it, or waits for the thread that is doing so. `None` if it cannot be built.
    pub fn build(&self) -> Option<&Program> {
        self.is_begun.store(true, Relaxed);
        let has_checks =
            matches!(self.attempt, Given::Source(_, language) if !language.checks.is_empty());
        let build = || {
            Program::build(
                self.attempt,
                self.limits,
                Duty::Attempt,
                Purpose::Checking,
                self.ticket.clone(),
            )
            .ok()
        };
        self.program.get_or_init(|| has_checks.then(build).flatten()).as_ref()
    }

    pub fn wait_if_building(&self) {
        if self.is_begun.load(Relaxed) {
            self.build();
        }
    }

    /// The first thing that the checks find wrong on `input`.
    pub fn complaint(&self, input: &[u8]) -> Option<String> {
        let _progress = Progress::of("running it again, with checks");
        let program = self.build()?;
        let run = program.run(&mut Bench::new().ok()?, Start::Fresh, &[], input).ok()?;
        complaints::first(&String::from_utf8_lossy(&run.stderr), &program.source.as_ref()?.path)
    }
}
