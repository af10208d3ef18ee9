//! `wizards explain`.

use super::naming::take_problem;
use super::{tidy_stdin, Subcommand};
use crate::cli::{terminal, Arguments, Fallible};
use crate::problems::{picture::Picture, Problem};

pub const COMMAND: Subcommand = Subcommand { name: "explain", help: HELP, run };

const HELP: &str = "\
Usage: wizards explain PROBLEM [--case N]

Reads an input from stdin, and draws the editorial's reasoning on it, ending with the answer.
It shows the first few cases, and says what it leaves out.

  --case N  show that grid, line, bus or game, counted from 1

Example:
  echo 1 7 2 | wizards explain e";

fn run(mut arguments: Arguments) -> Fallible {
    let problem = take_problem(&mut arguments)?;
    arguments.finish()?;
    let from_zero = |text: &str| text.parse::<usize>().ok()?.checked_sub(1);
    let case = arguments.value("--case", "a number from 1 on", from_zero)?;
    let input = tidy_stdin(problem)?;
    let (noun, count) = (problem.case_noun, (problem.count_cases)(&input));
    if let Some(case) = case.filter(|&case| case >= count) {
        let complaint = format!("there is no {noun} {}: the input has {count}", case + 1);
        return Err(arguments.wrong(&complaint));
    }
    show(problem, &input, case)
}

pub fn show(problem: &Problem, input: &[u8], case: Option<usize>) -> Fallible {
    let mut picture = Picture::new(terminal::has_colour());
    (problem.explain)(input, case, &mut picture);
    terminal::say(&picture.lines.join("\n"))
}
