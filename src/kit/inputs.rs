//! The subcommands that run no attempt: `list`, `generate`, `validate` and `editorial`.

use crate::arguments::{find_problem, Arguments};
use crate::failure::{Failure, Outcome};
use crate::problems::{dice::Size, Problem, PROBLEMS};
use crate::terminal;
use std::io::{self, Read};

/// The seed of the inputs that `judge` runs, so that `generate` gives them again.
pub const DEFAULT_SEED: u64 = 1;
/// Far more than any legal input, so that an endless one is refused too.
const MOST_INPUT: u64 = 1 << 27;

pub fn list(mut arguments: Arguments) -> Outcome {
    let problems = match arguments.word() {
        Some(name) => std::slice::from_ref(find_problem(&name.to_string_lossy())?),
        None => PROBLEMS,
    };
    arguments.finish()?;
    terminal::print(problems.iter().map(describe).collect::<Vec<_>>().join("\n").as_bytes())
}

fn describe(problem: &Problem) -> String {
    let Problem { name, title, limits, time_limit, memory_limit_mb, comparison, .. } = problem;
    let mut text = format!(
        "{name}: {title}\n  also named  {}\n  limits      {limits}\n  \
         judge       {} s, {memory_limit_mb} MB, compared by {comparison}\n  shapes, and what each attacks\n",
        problem.aliases.join(", "),
        time_limit.as_secs_f64(),
    );
    for shape in problem.shapes {
        text += &format!("    {:17}{}\n", shape.name, shape.attacks);
    }
    text
}

pub fn generate(mut arguments: Arguments) -> Outcome {
    let problem = arguments.problem()?;
    let names = || problem.shapes.iter().map(|shape| shape.name);
    let Some(name) = arguments.word() else {
        let names = names().collect::<Vec<_>>().join(", ");
        return Err(arguments.wrong(&format!("a shape is needed: {names}")));
    };
    let Some(shape) = problem.shapes.iter().find(|shape| name.eq_ignore_ascii_case(shape.name))
    else {
        return Err(Failure::unknown("shape", &name.to_string_lossy(), names()));
    };
    arguments.finish()?;
    let case = shape.generate(arguments.seed()?.unwrap_or(DEFAULT_SEED), Size::FULL);
    terminal::print((problem.write)(&case).as_bytes())
}

pub fn validate(mut arguments: Arguments) -> Outcome {
    let problem = arguments.problem()?;
    arguments.finish()?;
    let mut text = Vec::new();
    io::stdin().take(MOST_INPUT).read_to_end(&mut text)?;
    problem.validate(&text).map_err(illegal(problem))?;
    terminal::say(&format!("a legal input for {}", problem.name))
}

pub fn editorial(mut arguments: Arguments) -> Outcome {
    let problem = arguments.problem()?;
    arguments.finish()?;
    terminal::print(&problem.editorial(io::stdin().take(MOST_INPUT)).map_err(illegal(problem))?)
}

fn illegal(problem: &Problem) -> impl Fn(wizards::Error) -> Failure + '_ {
    |error| Failure::Fault(format!("{}: {error}", problem.name))
}
