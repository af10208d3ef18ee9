//! `wizards generate`.

use super::naming::take_plain_task;
use super::Subcommand;
use crate::cli::{terminal, Arguments, Failure, Fallible};
use crate::format::generate::Generated;
use crate::rules::DEFAULT_SEED;
use crate::task::Shape;
use crate::text::with_crlf;

pub const COMMAND: Subcommand = Subcommand { name: "generate", help: HELP, run };

const HELP: &str = "\
Usage: wizards generate PROBLEM SHAPE [--seed N] [--rule TEXT]... [--crlf]

Writes a legal input. Every problem has the shapes smallest, random and largest, and
`wizards list` names its others. SHAPE may also be the name of a sample.

  --seed N     the same seed gives the same bytes on every platform (default 1)
  --rule TEXT  one more rule, such as 'n <= 8'
  --crlf       end its lines with CRLF

Example:
  wizards generate e fibonacci --seed 7";

fn run(mut arguments: Arguments) -> Fallible {
    let task = take_plain_task(&mut arguments)?;
    let names = || task.shapes.iter().map(|shape| shape.name());
    let Some(name) = arguments.words.pop_front() else {
        let names = Vec::from_iter(names()).join(", ");
        return Err(arguments.wrong(&format!("a shape is needed: {names}")));
    };
    arguments.finish()?;
    let (name, seed) = (name.to_string_lossy(), arguments.seed()?.unwrap_or(DEFAULT_SEED));
    let shape = task.shapes.iter().find(|shape| name.eq_ignore_ascii_case(shape.name()));
    let sample_name = name.strip_prefix("sample/").unwrap_or(&name);
    let sample = task.samples.iter().find(|sample| sample.name == sample_name);
    let input = match (shape, sample) {
        (Some(shape), _) => {
            let lack = || {
                Failure::Usage(format!("shape {name} has no input within these rules; try random"))
            };
            let Generated { text, extent, was_lowered, .. } =
                task.generate(shape, seed)?.ok_or_else(lack)?;
            if let Shape::Format(shape) = shape {
                if let Some(shortfall) = extent.own_shortfall(shape.aim, was_lowered) {
                    terminal::warn(&format!("shape {name} had to lower its aim: {shortfall}"));
                }
            }
            text
        }
        (None, Some(sample)) => sample.input.clone(),
        (None, None) => return Err(Failure::unknown("shape", &name, names())),
    };
    terminal::print(&if arguments.has("--crlf") { with_crlf(&input) } else { input })
}
