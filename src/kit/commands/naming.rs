//! What the word PROBLEM stands for: one of our six, one that was added, a format, or nothing.

use crate::checkout::{is_format, paths_in, solvers_here, Home};
use crate::cli::{quoted, Arguments, Failure, Fallible};
use crate::problems::{Problem, PROBLEMS};
use crate::programs::is_source;
use crate::task::Task;
use std::path::{Path, PathBuf};

/// The six, and then those that were added to the checkout that the user is in.
pub fn problem_names() -> Vec<String> {
    let mut names = Vec::from_iter(PROBLEMS.iter().map(|problem| problem.name.to_owned()));
    let added = Vec::from_iter(solvers_here().into_iter().filter(|name| !names.contains(name)));
    names.extend(added);
    names
}

/// Neither case nor punctuation matters in the name of one of the six. Its other names give way to
/// a problem that was added with a folder.
pub fn one_of_the_six(word: &Path) -> Option<&'static Problem> {
    let plain = |name: &str| name.replace(['_', '-', ' ', '/'], "").to_lowercase();
    let answers = |problem: &&Problem| {
        let mut names = problem.aliases.iter().chain([&problem.name]);
        names.any(|known| plain(known) == plain(&word.to_string_lossy()))
    };
    let is_taken = || Home::of(word).is_some_and(|home| home.folder().is_dir());
    PROBLEMS
        .iter()
        .find(answers)
        .filter(|it| plain(it.name) == plain(&word.to_string_lossy()) || !is_taken())
}

/// Why a `word` will not do, where only one of the six would.
pub fn not_one_of_the_six(word: &Path) -> Failure {
    let names = problem_names();
    match Home::of(word) {
        Some(_) => Failure::Usage(format!(
            "{} has no editorial and no explanation; only the six problems that came with the crate do",
            quoted(word)
        )),
        None => Failure::unknown("problem", &word.to_string_lossy(), names.iter().map(|it| &**it)),
    }
}

/// Takes PROBLEM, where only one of the six will do.
pub fn take_problem(arguments: &mut Arguments) -> Fallible<&'static Problem> {
    let word = take_word(arguments)?;
    one_of_the_six(&word).ok_or_else(|| not_one_of_the_six(&word))
}

fn take_word(arguments: &mut Arguments) -> Fallible<PathBuf> {
    let word = arguments.words.pop_front().map(PathBuf::from);
    word.ok_or_else(|| {
        arguments.wrong(&format!("a problem is needed: {}", problem_names().join(", ")))
    })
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
        (true, false) => Ok(Task::default()),
        (false, _) => take_task(arguments),
    }
}

/// Takes PROBLEM.
pub fn take_task(arguments: &mut Arguments) -> Fallible<Task> {
    task_named(&take_word(arguments)?, arguments)
}

pub fn task_named(word: &Path, arguments: &Arguments) -> Fallible<Task> {
    if is_format(word) {
        return Task::of_files(word, Home::around(word), Some(word.to_owned()), arguments);
    } else if let Some(problem) = one_of_the_six(word) {
        return Task::of_problem(problem, arguments);
    }
    // A folder with a format is a problem even before it has a solver.
    let here = Home::around(&Path::new("samples").join(word).join("options"));
    let home = Home::of(word).or(here.filter(|home| home.format().is_some()));
    let home = home.ok_or_else(|| not_one_of_the_six(word))?;
    let format = home.format();
    Task::of_files(word, Some(home), format, arguments)
}

/// Refuses a `word` that is a short name of one of our problems, and also the stem of a file of the
/// user's that `could_be_meant`.
pub fn must_be_unambiguous(word: &Path, could_be_meant: fn(&Path) -> bool) -> Fallible {
    let Some(problem) = one_of_the_six(word).filter(|it| word != Path::new(it.name)) else {
        return Ok(());
    };
    let has_that_stem =
        |file: &PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(word));
    let files = paths_in("".as_ref()).chain(paths_in("src/bin".as_ref())).filter(has_that_stem);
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
