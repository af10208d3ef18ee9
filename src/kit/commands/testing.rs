//! What `judge` and `stress` share: the attempt, the answers and the way to compare them.

use super::naming::{must_be_unambiguous, take_task_if_named};
use crate::bundle::Bundle;
use crate::checkout::{is_format, OwnSource};
use crate::cli::terminal::{say, say_any, Progress};
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::judging::reference::Reference;
use crate::judging::statistics::{Inputs, Scope};
use crate::judging::trial::checker::Checker;
use crate::judging::trial::interactor::Interactor;
use crate::judging::trial::judge::Judge;
use crate::judging::workers::programs::Programs;
use crate::options::Options;
use crate::process::{arguments_from_anywhere, FileNames, Limits};
use crate::programs::{is_source, BuildMode, BuildRequest, Checked, Given, Program, Role};
use crate::task::Task;
use crate::test_files::{folder::TestFiles, Found, Seeker};
use crate::text::{as_lines, counted};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

/// A reference, a checker or a generator may take far more than an attempt.
const HELPER_BYTES: u64 = 4 << 30;
const HELPER_TIME: Duration = Duration::from_secs(30);
/// However long the attempt may take, no brute force is waited for longer than this.
const MOST_PATIENCE: Duration = Duration::from_secs(10);

/// The part of the help that is about these.
macro_rules! shared_help {
    () => {
        "  --reference FILE   gives the right answers, in place of our editorial. To rule an input
                     out, it fails with the words \"illegal input\" on stderr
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
  --time-limit S     seconds for each input (default: the problem's, or 2)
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
    wants_crlf: bool,
}

impl Setting {
    pub fn take(arguments: &mut Arguments) -> Fallible<Self> {
        let first_word = arguments.words.front().map(PathBuf::from).unwrap_or_default();
        let mut task = take_task_if_named(arguments)?;
        let attempt = match (arguments.words.pop_front(), arguments.command.take(), &task.solver) {
            (Some(file), None, _) => Given::source(file.into())?,
            (None, Some(command), _) if !command.is_empty() => Given::Command(command),
            (None, Some(_), _) => return Err(arguments.wrong("a command is needed after --")),
            (Some(_), Some(_), _) => {
                return Err(arguments.wrong("give a file or a command, not both"))
            }
            (None, None, Some(OwnSource { path, text, .. })) => {
                Given::Ours(path.clone(), Bundle::of(path, text).map_err(Failure::Usage)?.text)
            }
            (None, None, None) => return Err(arguments.wrong("an attempt is needed")),
        };
        arguments.finish()?;
        task.options.overrule(arguments, None)?;
        let real = |program: &Given| program.file()?.canonicalize().ok();
        if real(&attempt).is_some()
            && real(&attempt) == task.options.reference.as_ref().and_then(real)
        {
            let why =
                "the attempt and the reference are the same file, so nothing would be checked";
            return Err(Failure::Usage(why.to_owned()));
        } else if cfg!(windows) && task.options.interactor.is_some() {
            return Err(Failure::Usage("--interactor is not supported on Windows".to_owned()));
        }
        Ok(Self { attempt, wants_crlf: arguments.has("--crlf"), task, first_word })
    }

    /// With no attempt, `d` may have been meant as `d.cpp`, and in any case as `d.format`.
    pub fn must_be_unambiguous(&self) -> Fallible {
        let could_be_meant = if self.tests_our_solver() { is_source } else { is_format };
        must_be_unambiguous(&self.first_word, could_be_meant)
    }

    pub fn tests_our_solver(&self) -> bool {
        matches!(self.attempt, Given::Ours(..))
    }

    /// The user's own tests, and what the last line is to say of those that are left out. Our solver
    /// has only its samples, unless `--tests` names others.
    pub fn tests(&self, arguments: &Arguments) -> Fallible<(Found, Vec<String>)> {
        let Self { task, attempt, .. } = self;
        let place = arguments.path("--tests");
        let mut found = match (&place, attempt) {
            (Some(place), _) => Found::at(place)?,
            (None, Given::Ours(..)) => Found::default(),
            (None, _) => Found::around(&Seeker {
                source: if let Given::Source(path, _) = attempt { Some(path) } else { None },
                problem: task.name.as_ref().and(self.first_word.file_stem()),
                samples: task.folder.as_deref(),
                input_file: task.options.file_names.input.as_deref(),
            })?,
        };
        let count = found.tests.len();
        if let Some(rules) = task.rules.as_ref().filter(|rules| rules.are_narrowed()) {
            let read = |test: &TestFiles| std::fs::read(&test.input).map(|input| as_lines(&input));
            found.tests.retain(|test| !read(test).is_ok_and(|input| rules.rule_out(&input)));
        }
        let ruled_out =
            count - found.tests.len() + if place.is_none() { task.ruled_out } else { 0 };
        let by_rule =
            (ruled_out > 0).then(|| format!("a --rule left out {}", counted(ruled_out, "test")));
        let left_out = found.left_out().into_iter().chain(by_rule).collect();
        Ok((found, left_out))
    }

    pub fn scope(&self, inputs: Inputs, left_out: Vec<String>) -> Scope {
        let options = &self.task.options;
        let has_answers = self.task.editorial.is_some() || options.judges().count() > 0;
        Scope { inputs, has_answers, has_a_reference: options.reference.is_some(), left_out }
    }

    /// The user's files that the run reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let options = &self.task.options;
        let generator = options.generator.iter().map(|(generator, _)| generator);
        let programs = [&self.attempt].into_iter().chain(options.judges()).chain(generator);
        let arguments = options.generator.iter().flat_map(|(_, words)| words).map(PathBuf::from);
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

    fn request(&self, given: &Given, role: Role, limits: Limits) -> BuildRequest {
        BuildRequest {
            role,
            files: self.task.options.file_names.clone(),
            ..BuildRequest::of(given.clone(), limits)
        }
    }

    /// The attempt's build with checks, not yet begun.
    pub fn checked(&self) -> Arc<Checked> {
        Arc::new(Checked::new(self.request(&self.attempt, Role::Attempt, self.task.options.limits)))
    }

    /// Builds the programs side by side. An input may cost the reference as long as the attempt,
    /// but at least `wait`.
    pub fn build(
        &self,
        wait: Duration,
        mode: BuildMode,
        checked: Arc<Checked>,
    ) -> Fallible<Programs> {
        if let (Given::Ours(..), Some(solver)) = (&self.attempt, &self.task.solver) {
            say(&format!("no attempt was given, so this tests {}", solver.name()))?;
        }
        let Task { options, options_file, folder, editorial, rules, .. } = &self.task;
        let &Options { limits, strictness, ignores_case, .. } = options;

        let with_files = |given: &Given, time| {
            let limits = Limits { time, memory_bytes: HELPER_BYTES, stack_bytes: Some(1 << 29) };
            self.request(given, Role::Helper, limits)
        };
        let helper =
            |given, time| BuildRequest { files: FileNames::default(), ..with_files(given, time) };
        let patience = limits.time.clamp(wait, MOST_PATIENCE);
        let helpers = [
            options.reference.as_ref().map(|it| with_files(it, patience + HELPER_TIME)),
            options.checker.as_ref().map(|it| helper(it, HELPER_TIME)),
            options.interactor.as_ref().map(|it| helper(it, HELPER_TIME.max(5 * limits.time))),
            options.generator.as_ref().map(|(it, _)| helper(it, HELPER_TIME)),
        ];
        let checked_reference =
            options.reference.as_ref().map(|it| Checked::new(with_files(it, patience)));
        let attempt = self.request(&self.attempt, Role::Attempt, limits);
        let (attempt, [reference, checker, interactor, generator]) =
            build_side_by_side(&attempt, &helpers, mode)?;
        let (reference, checker) = (reference?, checker?);
        let (interactor, generator) = (interactor?.map(Interactor), generator?);
        say_any(
            self.task
                .options_to_mention()
                .map(|file| format!("using the options in {}", quoted(file))),
        )?;
        attempt.notes().iter().try_for_each(|note| say(note))?;

        let reference = match (reference, *editorial) {
            (Some(program), _) => Reference::Program { program: Box::new(program), patience },
            (None, Some(problem)) => {
                let is_format_its_own =
                    rules.as_ref().is_some_and(|it| it.are_from(problem.files.format));
                Reference::Editorial { problem, is_format_its_own }
            }
            (None, None) if checker.is_some() || interactor.is_some() => Reference::Checker,
            (None, None) => Reference::Nowhere,
        };
        let sees_cr = attempt.source.as_ref().is_some_and(|source| source.language.sees_cr);
        let gives_crlf =
            self.wants_crlf || (editorial.is_some_and(|problem| problem.has_crlf) && sees_cr);
        let arguments =
            options.generator.iter().map(|(_, words)| arguments_from_anywhere(words, &[]));
        let generator = generator.into_iter().zip(arguments).next();
        // An added problem's tests all read its options, so that is where a missing one belongs.
        let usual_file = folder.as_ref().map(|folder| folder.join("options"));
        let place_for_options = options_file.clone().or(usual_file).filter(|_| editorial.is_none());
        let checker = checker.map(Checker);
        let judge = Judge {
            attempt,
            checked,
            checker,
            interactor,
            gives_crlf,
            strictness,
            ignores_case,
            place_for_options,
        };
        Ok(Programs {
            judge,
            generator,
            reference,
            checked_reference,
            is_reference_suspect: false.into(),
        })
    }
}

fn build_side_by_side(
    attempt: &BuildRequest,
    helpers: &[Option<BuildRequest>; 4],
    mode: BuildMode,
) -> Fallible<(Program, [Fallible<Option<Program>>; 4])> {
    let _progress = Progress::of(&format!("building {}", attempt.given.name()));
    thread::scope(|scope| {
        let start = |request| scope.spawn(move || Program::build(request, mode));
        let builds = helpers.each_ref().map(|request| request.as_ref().map(start));
        let attempt = Program::build(attempt, mode).inspect_err(|_| {
            helpers.iter().flatten().for_each(|request| request.token.clone().cancel())
        })?;
        let finish = |build: ScopedJoinHandle<_>| build.join().expect("a build does not panic");
        Ok((attempt, builds.map(|build| build.map(finish).transpose())))
    })
}
