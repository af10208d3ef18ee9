//! `wizards list`.

use super::naming::take_plain_task;
use super::Subcommand;
use crate::cli::{terminal, Arguments, Fallible};
use crate::problems::PROBLEMS;
use crate::task::Task;

pub const COMMAND: Subcommand = Subcommand { name: "list", help: HELP, run };

const HELP: &str = r#"Usage: wizards list [PROBLEM] [--rule TEXT]...

Shows each problem's names, the range of each of its values, and its shapes. A shape is a
kind of generated input. For FILE.format, that is how the format was understood.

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
        let task = |problem| Task::of_problem(problem, &arguments);
        PROBLEMS.iter().map(task).collect::<Fallible<_>>()?
    } else {
        vec![take_plain_task(&mut arguments)?]
    };
    arguments.finish()?;
    let descriptions: Vec<_> = tasks.iter().map(describe).collect::<Fallible<_>>()?;
    terminal::print(descriptions.join("\n").as_bytes())
}

fn describe(task: &Task) -> Fallible<String> {
    let rules = task.rules()?;
    rules.must_be_possible()?;
    let mut text = task.name.clone().unwrap_or_default();
    if let Some(problem) = task.editorial {
        text += &format!(": {}\n  also named  {}", problem.title, problem.aliases.join(", "));
    }
    text += &format!("\n  limits      {}\n", rules.format.describe().join("\n              "));
    let (seconds, megabytes) = (task.time_limit.as_secs_f64(), super::testing::DEFAULT_MEGABYTES);
    text +=
        &format!("  judge       {seconds} s, {megabytes} MB, compared by {}\n", task.strictness);
    text += "  shapes, and what each attacks\n";
    for shape in &task.shapes {
        text += &format!("    {:17}{}\n", shape.name(), shape.attacks());
    }
    Ok(text)
}
