//! What the word PROBLEM stands for: one of our six, a format, or nothing.

use crate::checkout::home_of;
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::problems::{Problem, PROBLEMS};
use crate::programs::is_source;
use crate::task::Task;
use std::fs;
use std::path::{Path, PathBuf};

/// Neither case nor punctuation matters in a problem's name.
pub fn find_problem(name: &str) -> Fallible<&'static Problem> {
    let plain = |name: &str| name.replace(['_', '-', ' ', '/'], "").to_lowercase();
    let answers = |problem: &&Problem| {
        problem.aliases.iter().chain([&problem.name]).any(|known| plain(known) == plain(name))
    };
    let unknown = || Failure::unknown("problem", name, PROBLEMS.iter().map(|problem| problem.name));
    PROBLEMS.iter().find(answers).ok_or_else(unknown)
}

/// Takes PROBLEM, where only one of our six will do.
pub fn take_problem(arguments: &mut Arguments) -> Fallible<&'static Problem> {
    let name = arguments.words.pop_front().ok_or_else(|| problem_is_needed(arguments))?;
    find_problem(&name.to_string_lossy())
}

fn problem_is_needed(arguments: &Arguments) -> Failure {
    let names: Vec<_> = PROBLEMS.iter().map(|problem| problem.name).collect();
    arguments.wrong(&format!("a problem is needed: {}", names.join(", ")))
}

pub fn is_format(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("format"))
}

/// Takes PROBLEM, unless the attempt comes first, or an option gives the inputs.
pub fn take_task_if_named(arguments: &mut Arguments) -> Fallible<Task> {
    let has_inputs = arguments.has("--tests") || arguments.has("--generator");
    let is_left_out = match arguments.words.front().map(Path::new) {
        Some(word) => {
            !is_format(word) && word.extension().is_some() && (has_inputs || is_source(word))
        }
        None => has_inputs || arguments.command.is_some(),
    };
    match (is_left_out, arguments.has("--rule")) {
        (true, true) => Err(arguments.wrong("--rule needs a problem or a format")),
        (true, false) => Ok(Task::bare()),
        (false, _) => take_task(arguments),
    }
}

/// Takes PROBLEM.
fn take_task(arguments: &mut Arguments) -> Fallible<Task> {
    let word = arguments.words.pop_front().ok_or_else(|| problem_is_needed(arguments))?;
    let word = PathBuf::from(word);
    if is_format(&word) {
        return Task::of_format(&word, &word, arguments);
    }
    // In a checkout, any problem answers to the name of its folder of samples.
    let home = home_of(&word);
    let folder = home.clone().unwrap_or_default().join("samples").join(&word);
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let format = files.map(|entry| entry.path()).find(|path| is_format(path));
    match (find_problem(&word.to_string_lossy()), format, home) {
        (Ok(problem), ..) => Task::of_problem(problem, arguments),
        (_, Some(format), _) => Task::of_format(&word, &format, arguments),
        (_, None, Some(home)) if !arguments.has("--rule") => Task::of_samples(&word, &home),
        (_, None, Some(_)) => Err(arguments.wrong("--rule needs a format among the samples")),
        (Err(unknown), None, None) => Err(unknown),
    }
}

/// Refuses a `word` that is a short name of one of our problems, and also the stem of a file of the
/// user's that `could_be_meant`.
pub fn must_be_unambiguous(word: &Path, could_be_meant: fn(&Path) -> bool) -> Fallible {
    let Some(problem) =
        find_problem(&word.to_string_lossy()).ok().filter(|it| word != Path::new(it.name))
    else {
        return Ok(());
    };
    let in_folder = |folder: &'static str| {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(move |entry| Path::new(folder).join(entry.file_name()))
    };
    let has_that_stem =
        |file: &PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(word));
    let files = in_folder("").chain(in_folder("src/bin")).filter(has_that_stem);
    let Some(file) = files.filter(|file| could_be_meant(file)).min() else { return Ok(()) };
    Err(Failure::Usage(format!(
        "{} could mean two things: write {} for your file, or {} for our problem",
        quoted(word),
        quoted(file),
        problem.name
    )))
}

/// Takes PROBLEM, where a format of the user's could be mistaken for it.
pub fn take_plain_task(arguments: &mut Arguments) -> Fallible<Task> {
    arguments.words.front().map_or(Ok(()), |word| must_be_unambiguous(word.as_ref(), is_format))?;
    take_task(arguments)
}
