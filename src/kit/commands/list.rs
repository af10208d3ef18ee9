//! `wizards list`.

use super::naming::{problem_names, take_plain_task, task_named};
use super::Subcommand;
use crate::cli::{quoted, terminal, Arguments, Failure, Fallible};
use crate::programs::Given;
use crate::task::Task;
use std::ffi::OsString;

pub const COMMAND: Subcommand = Subcommand { name: "list", help: HELP, run };

const HELP: &str = r#"Usage: wizards list [PROBLEM] [--rule TEXT]...

Shows each problem's names, its options, the range of each of its values, and its shapes. A
shape is a kind of generated input. For FILE.format, that is how the format was understood.

A format has the layout of the input, and then rules, much as a statement has them:

  T                       1 <= T <= 10^4
  T times                 2 <= n <= 2 * 10^5
    n                     sum(n) <= 2 * 10^5
    a[n]                  |a| <= 10^9
    s                     s is n of "a-z"
    n - 1 times           1 <= u, v <= n
      u v                 u v is a tree

Other rules: t is increasing, t is distinct, x y are distinct, u v is a simple graph,
p is a permutation, s is balanced, op is one of "add" "del", count(s, "S") == 1,
p <= index(p), x != 0 or y != 0. Below a line `either`, each choice starts with its own
constant.

Example:
  wizards list e"#;

fn run(mut arguments: Arguments) -> Fallible {
    let tasks = if arguments.words.is_empty() {
        let task = |name: &String| task_named(name.as_ref(), &arguments);
        problem_names().iter().map(task).collect::<Fallible<_>>()?
    } else {
        vec![take_plain_task(&mut arguments)?]
    };
    arguments.finish()?;
    let descriptions: Vec<_> = tasks.iter().map(describe).collect::<Fallible<_>>()?;
    terminal::print(descriptions.join("\n").as_bytes())
}

fn describe(task: &Task) -> Fallible<String> {
    let (mut text, options) = (task.name.clone().unwrap_or_default(), &task.options);
    if let Some(problem) = task.editorial {
        text += &format!(": {}\n  also named  {}", problem.title, problem.aliases.join(", "));
    }
    let limits = match task.rules() {
        Ok(rules) => rules.must_be_possible().map(|()| rules.format.describe())?,
        Err(Failure::Usage(lack)) => vec![lack],
        Err(failure) => return Err(failure),
    };
    let (seconds, megabytes) =
        (options.limits.time.as_secs_f64(), options.limits.memory_bytes >> 20);
    let way =
        options.checker.as_ref().map_or(options.strictness.to_string(), |_| "its checker".into());
    let case = if options.ignores_case { ", in any letter case" } else { "" };
    let file = |name: &Option<OsString>| name.as_ref().map(quoted);
    let facts = [
        ("limits", Some(limits.join("\n              "))),
        ("options", task.options_file.as_ref().map(quoted)),
        ("judge", Some(format!("{seconds} s, {megabytes} MB, compared by {way}{case}"))),
        ("reference", options.reference.as_ref().map(Given::name)),
        ("checker", options.checker.as_ref().map(Given::name)),
        ("interactor", options.interactor.as_ref().map(Given::name)),
        ("generator", options.generator.as_ref().map(|(generator, _)| generator.name())),
        ("input file", file(&options.file_names.input)),
        ("output file", file(&options.file_names.output)),
        ("shapes, and what each attacks", task.rules.as_ref().map(|_| String::new())),
    ];
    text.extend(
        facts.iter().filter_map(|(title, fact)| Some(format!("\n  {title:12}{}", fact.as_ref()?))),
    );
    text.extend(
        task.shapes.iter().map(|shape| format!("\n    {:17}{}", shape.name(), shape.attacks())),
    );
    Ok(text + "\n")
}
