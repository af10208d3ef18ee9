//! What `judge` and `stress` share: the attempt, the answers and the way to compare them.

use super::naming::{is_format, must_be_unambiguous, take_task_if_named};
use crate::bundle::{Bundle, Trim};
use crate::checkout::OwnSource;
use crate::cli::terminal::{say, Progress};
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::compare::Strictness;
use crate::judging::examine::panel::Panel;
use crate::judging::referee::answers::Answerer;
use crate::judging::trial::checker::Checker;
use crate::judging::trial::interactor::Interactor;
use crate::judging::trial::judge::Judge;
use crate::process::{FileNames, Limits};
use crate::programs::{
    arguments_from_anywhere, is_source, Checked, Duty, Given, Order, Program, Purpose,
};
use crate::task::Task;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

pub const DEFAULT_MEGABYTES: u64 = 256;
/// A reference, a checker or a generator may take far more than an attempt.
const HELPER_BYTES: u64 = 4 << 30;
const HELPER_TIME: Duration = Duration::from_secs(30);

/// The part of the help that is about these.
macro_rules! shared_help {
    () => {
        "  --reference FILE   gives the right answers, in place of our editorial. It may rule an input
                     out by a failed assert, or by exiting with a status other than 0
  --checker FILE     for several right answers. As with testlib, it gets the input, output and
                     answer files, and exits with 0 to pass, or with 1 or 2
  --interactor FILE  for an interactive problem. It gets the same three files, writes the second
                     if it likes, talks to the attempt, and exits as a checker does
  --input-file NAME  the attempt reads this file, and not stdin
  --output-file NAME  the attempt writes this file, and not stdout
  --rule TEXT        one more rule for the inputs, such as 'n <= 8'; it may be repeated
  --tolerance E      compare numbers up to this absolute or relative error
  --exact            compare every byte, but for the CR of a CRLF
  --ignore-case      take YES and yes alike
  --time-limit S     seconds for each input (default: the judge's, or 2)
  --memory-limit MB  (default 256)
  --crlf             end the input's lines with CRLF

ATTEMPT is one of:
  FILE           in Rust, C++, C, Python, Java, Kotlin or Go; it is built for you
  -- COMMAND...  any other program, with its arguments
  nothing        our own solver's bundle
The FILE of an option is such a source file too, or a program.
"
    };
}
pub(super) use shared_help;

/// All that the command line says, before anything is built.
pub struct Setting {
    pub task: Task,
    /// It may be PROBLEM, as that was typed.
    first_word: PathBuf,
    pub attempt: Given,
    reference: Option<Given>,
    checker: Option<Given>,
    interactor: Option<Given>,
    pub file_names: FileNames,
    /// With the arguments that go before the seed.
    pub generator: Option<(Given, Vec<OsString>)>,
    pub limits: Limits,
    strictness: Strictness,
    ignores_case: bool,
    wants_crlf: bool,
}

/// The attempt's limits.
pub fn limits(arguments: &Arguments, usual_time: Duration) -> Fallible<Limits> {
    let as_megabytes = |text: &str| text.parse().ok().filter(|mb| (1..=1 << 20).contains(mb));
    let megabytes =
        arguments.value("--memory-limit", "a whole number of MB, from 1 on", as_megabytes)?;
    let memory_bytes = megabytes.unwrap_or(DEFAULT_MEGABYTES) << 20;
    let time = arguments.seconds("--time-limit")?.unwrap_or(usual_time);
    Ok(Limits { time, memory_bytes, stack_bytes: Some(memory_bytes) })
}

/// The files that stand for stdin and stdout, if the problem names any.
fn file_names(arguments: &Arguments) -> Fallible<FileNames> {
    let is_a_name =
        |text: &str| Path::new(text).file_name().filter(|name| *name == text).map(OsString::from);
    let name = |option| arguments.value(option, "the name of a file, with no folder", is_a_name);
    let (input, output) = (name("--input-file")?, name("--output-file")?);
    match (input.is_some() || output.is_some(), arguments.has("--interactor")) {
        (true, true) => Err(arguments
            .wrong("an attempt talks to an --interactor through stdin and stdout, not files")),
        (true, false) if input == output => {
            Err(arguments.wrong("the input file and the output file need different names"))
        }
        (false, true) if cfg!(windows) => {
            Err(Failure::Usage("--interactor is not supported on Windows".to_owned()))
        }
        _ => Ok(FileNames { input, output }),
    }
}

impl Setting {
    pub fn take(arguments: &mut Arguments) -> Fallible<Self> {
        let first_word = arguments.words.front().map(PathBuf::from).unwrap_or_default();
        let task = take_task_if_named(arguments)?;
        let attempt = match (arguments.words.pop_front(), arguments.command.take(), &task.solver) {
            (Some(file), None, _) => Given::source(file.into())?,
            (None, Some(command), _) if !command.is_empty() => Given::Command(command),
            (None, Some(_), _) => return Err(arguments.wrong("a command is needed after --")),
            (Some(_), Some(_), _) => {
                return Err(arguments.wrong("give a file or a command, not both"))
            }
            (None, None, Some(OwnSource { path, text, .. })) => Given::Ours(
                path.clone(),
                Bundle::of(path, text, Trim::Safely).map_err(Failure::Usage)?.text,
            ),
            (None, None, None) => return Err(arguments.wrong("an attempt is needed")),
        };
        arguments.finish()?;
        let limits = limits(arguments, task.time_limit)?;
        let as_error = |text: &str| text.parse().ok().filter(|error| (0.0..=1.0).contains(error));
        let tolerance =
            arguments.value("--tolerance", "a number from 0 to 1, such as 1e-6", as_error)?;
        let strictness = match (tolerance, arguments.has("--exact")) {
            (Some(_), true) => return Err(arguments.wrong("give --exact or --tolerance, not both")),
            (Some(tolerance), false) => Strictness::Tolerance(tolerance),
            (None, true) => Strictness::Bytes,
            (None, false) => task.strictness,
        };
        let file = match &attempt {
            Given::Source(path, _) | Given::Ours(path, _) => Some(&**path),
            Given::Command(words) => (words.len() == 1).then(|| Path::new(&words[0])),
        };
        let reference = arguments.path("--reference");
        let real = |path: Option<&Path>| path?.canonicalize().ok();
        if real(file).is_some() && real(file) == real(reference.as_deref()) {
            let why =
                "the attempt and the reference are the same file, so nothing would be checked";
            return Err(Failure::Usage(why.to_owned()));
        }
        Ok(Self {
            attempt,
            reference: reference.map(Given::source_or_program),
            checker: arguments.path("--checker").map(Given::source_or_program),
            interactor: arguments.path("--interactor").map(Given::source_or_program),
            file_names: file_names(arguments)?,
            generator: arguments.path("--generator").map(Given::with_arguments),
            limits,
            strictness,
            ignores_case: arguments.has("--ignore-case"),
            wants_crlf: arguments.has("--crlf"),
            task,
            first_word,
        })
    }

    /// With no attempt, `d` may have been meant as `d.cpp`, and in any case as `d.format`.
    pub fn must_be_unambiguous(&self) -> Fallible {
        let could_be_meant = if self.tests_our_solver() { is_source } else { is_format };
        must_be_unambiguous(&self.first_word, could_be_meant)
    }

    pub fn tests_our_solver(&self) -> bool {
        matches!(self.attempt, Given::Ours(..))
    }

    /// The user's files that the run reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let programs = [&self.attempt]
            .into_iter()
            .chain(&self.reference)
            .chain(&self.checker)
            .chain(&self.interactor);
        let programs = programs.chain(self.generator.iter().map(|(generator, _)| generator));
        let arguments =
            self.generator.iter().flat_map(|(_, arguments)| arguments).map(PathBuf::from);
        programs.flat_map(Given::files).chain(arguments).chain(self.task.files.clone()).collect()
    }

    /// ATTEMPT as it would be typed, with a space before each word.
    pub fn attempt_words(&self) -> String {
        match &self.attempt {
            Given::Ours(..) => String::new(),
            Given::Source(path, _) => format!(" {}", quoted(path)),
            Given::Command(words) => {
                words.iter().fold(" --".to_owned(), |text, word| format!("{text} {}", quoted(word)))
            }
        }
    }

    fn order(&self, given: &Given, duty: Duty, limits: Limits) -> Order {
        Order { duty, files: self.file_names.clone(), ..Order::of(given.clone(), limits) }
    }

    /// The attempt's build with checks, not yet begun.
    pub fn checked(&self) -> Arc<Checked> {
        Arc::new(Checked::new(self.order(&self.attempt, Duty::Attempt, self.limits)))
    }

    /// Builds the programs side by side. The reference gets as long as the attempt, but at least
    /// `wait`.
    pub fn build(
        &self,
        wait: Duration,
        purpose: Purpose,
        checked: Arc<Checked>,
    ) -> Fallible<Panel> {
        if let (Given::Ours(..), Some(solver)) = (&self.attempt, &self.task.solver) {
            say(&format!("no attempt was given, so this tests {}", solver.name()))?;
        }
        let with_files = |given: &Given, time| {
            let limits = Limits { time, memory_bytes: HELPER_BYTES, stack_bytes: Some(1 << 29) };
            self.order(given, Duty::Helper, limits)
        };
        let helper = |given, time| Order { files: FileNames::default(), ..with_files(given, time) };
        let helpers = [
            self.reference.as_ref().map(|it| with_files(it, self.limits.time.max(wait))),
            self.checker.as_ref().map(|it| helper(it, HELPER_TIME)),
            self.interactor.as_ref().map(|it| helper(it, HELPER_TIME.max(5 * self.limits.time))),
            self.generator.as_ref().map(|(it, _)| helper(it, HELPER_TIME)),
        ];
        let checked_reference = helpers[0].clone().map(Checked::new);
        let attempt = self.order(&self.attempt, Duty::Attempt, self.limits);
        let (attempt, [reference, checker, interactor, generator]) =
            build_side_by_side(&attempt, &helpers, purpose)?;
        let (reference, checker) = (reference?, checker?);
        let (interactor, generator) = (interactor?.map(Interactor), generator?);
        attempt.notes().iter().try_for_each(|note| say(note))?;

        let answerer = match (reference, self.task.editorial) {
            (Some(reference), _) => Answerer::Reference(Box::new(reference)),
            (None, Some(problem)) => Answerer::Editorial(problem),
            (None, None) if checker.is_some() || interactor.is_some() => Answerer::Checker,
            (None, None) => Answerer::Nowhere,
        };
        let sees_cr = attempt.source.as_ref().is_some_and(|source| source.language.sees_cr);
        let gives_crlf = self.wants_crlf || (self.task.has_crlf && sees_cr);
        let arguments = self.generator.iter().map(|(_, words)| arguments_from_anywhere(words, &[]));
        let generator = generator.into_iter().zip(arguments).next();
        let Self { strictness, ignores_case, .. } = *self;
        let checker = checker.map(Checker);
        let judge =
            Judge { attempt, checked, checker, interactor, gives_crlf, strictness, ignores_case };
        Ok(Panel {
            judge,
            generator,
            answerer,
            checked_reference,
            is_reference_suspect: false.into(),
        })
    }
}

fn build_side_by_side(
    attempt: &Order,
    helpers: &[Option<Order>; 4],
    purpose: Purpose,
) -> Fallible<(Program, [Fallible<Option<Program>>; 4])> {
    let _progress = Progress::of(&format!("building {}", attempt.given.name()));
    thread::scope(|scope| {
        let start = |order| scope.spawn(move || Program::build(order, purpose));
        let builds = helpers.each_ref().map(|order| order.as_ref().map(start));
        let attempt = Program::build(attempt, purpose).inspect_err(|_| {
            helpers.iter().flatten().for_each(|order| order.ticket.clone().call_off())
        })?;
        let finish = |build: ScopedJoinHandle<_>| build.join().expect("a build does not panic");
        Ok((attempt, builds.map(|build| build.map(finish).transpose())))
    })
}
