//! What the crate's tests and benchmarks ask of the built command, so that they need not compile it
//! again. These two are in no help, and may change in any release.

use super::naming::{take_problem, take_task};
use super::Subcommand;
use crate::cli::{terminal, Arguments, Failure, Fallible};
use crate::compare::Strictness;
use crate::dice::Size;
use crate::task::Shape;
use crate::test_files::folder::{tests_in, Contents};
use std::path::PathBuf;

pub const COMMANDS: [Subcommand; 2] = [
    Subcommand {
        name: "--describe",
        help: "Usage: wizards --describe PROBLEM [--tests DIR]",
        run: describe,
    },
    Subcommand { name: "--shapes", help: "Usage: wizards --shapes PROBLEM", run: shapes },
];

/// Prints a line for each fact, with tabs between its fields.
fn describe(mut arguments: Arguments) -> Fallible {
    let task = take_task(&mut arguments)?;
    let options = &task.options;
    let comparison = match options.strictness {
        Strictness::Tolerance(tolerance) => tolerance.to_string(),
        exact => exact.to_string(),
    };
    let mut facts = vec![format!("compare\t{comparison}")];
    facts.push(format!("time-limit\t{}", options.limits.time.as_secs_f64()));
    let has_inputs = task.rules.is_some() || options.generator.is_some();
    let marks = [
        ("editorial", task.editorial.is_some()),
        ("ignore-case", options.ignores_case),
        ("helpers", options.judges().count() > 0),
        ("interactor", options.interactor.is_some()),
        ("hunt", options.reference.is_some() && has_inputs),
    ];
    facts.extend(marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| mark.to_string()));
    let files =
        [("input-file", &options.file_names.input), ("output-file", &options.file_names.output)];
    facts.extend(
        files
            .iter()
            .filter_map(|(role, name)| Some(format!("{role}\t{}", name.as_ref()?.display()))),
    );
    let timed = |shape: &&Shape| {
        matches!(shape, Shape::Own(_)) || (task.editorial.is_none() && shape.is_large())
    };
    facts.extend(task.shapes.iter().filter(timed).map(|shape| format!("shape\t{}", shape.name())));
    if let Some(folder) = arguments.path("--tests").or(task.folder).filter(|it| it.is_dir()) {
        let Contents { tests, strays } =
            tests_in(&folder).map_err(Failure::cannot("read", &folder))?;
        let field = |path: &PathBuf| format!("\t{}", path.display());
        facts.extend(
            tests.iter().map(|test| format!("test{}", String::from_iter(test.paths().map(field)))),
        );
        facts.extend(strays.iter().map(|stray| format!("stray{}", field(stray))));
    }
    terminal::say(&facts.join("\n"))
}

/// For each line `SHAPE SIZE SEED` of stdin, prints that input and then a zero byte.
fn shapes(mut arguments: Arguments) -> Fallible {
    let problem = take_problem(&mut arguments)?;
    let input_for = |request: &str| {
        let [name, size, seed] = Vec::from_iter(request.split(' '))[..] else { return None };
        let size = size.parse().ok().filter(|size| (1..=Size::FULL.0).contains(size))?;
        let shape = problem.shapes.iter().find(|shape| shape.name == name)?;
        Some(shape.generate(seed.parse().ok()?, Size(size)) + "\0")
    };
    std::io::stdin().lines().try_for_each(|request| {
        let input =
            input_for(&request?).ok_or_else(|| arguments.wrong("there is no such input"))?;
        terminal::print(input.as_bytes())
    })
}
