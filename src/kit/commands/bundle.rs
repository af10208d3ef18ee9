//! `wizards bundle`.

use super::naming::{find_problem, is_format, must_be_unambiguous};
use super::Subcommand;
use crate::bundle::Bundle;
use crate::checkout::{editorial_path, home_of, solver_path, OwnSource};
use crate::cli::{terminal, Arguments, Failure, Fallible, Target};
use crate::problems::PROBLEMS;
use crate::programs::is_source;
use std::path::PathBuf;

pub const COMMAND: Subcommand = Subcommand { name: "bundle", help: HELP, run };

const HELP: &str = "\
Usage: wizards bundle PROBLEM|FILE.rs [--editorial] [-o FILE]

Writes one file to submit: the program and its own modules, then what it needs of the library.

  --editorial  the problem's editorial instead: a short, plain program on std alone
  -o FILE      write there, not to stdout (PowerShell's > writes UTF-16, which rustc rejects)

Example:
  wizards bundle 168E -o submit.rs";

/// Codeforces takes a little more than this.
const ROOMY_BYTES: usize = 60_000;

fn run(mut arguments: Arguments) -> Fallible {
    let Some(word) = arguments.words.pop_front() else {
        return Err(arguments.wrong("a problem or a file is needed"));
    };
    arguments.finish()?;
    let (word, wants_editorial) = (PathBuf::from(word), arguments.has("--editorial"));
    must_be_unambiguous(&word, |file| is_source(file) && !is_format(file))?;
    let is_file = word.extension().is_some_and(|end| end.eq_ignore_ascii_case("rs"));
    let added = home_of(&word).map(|home| home.join(solver_path(&word)));
    let source = match find_problem(&word.to_string_lossy()) {
        Ok(problem) if wants_editorial => OwnSource::editorial_of(problem)?,
        Ok(problem) => OwnSource::solver_of(problem)?,
        Err(_) if is_file && !wants_editorial => OwnSource::read(word)?,
        Err(_) if added.is_some() && !wants_editorial => {
            OwnSource::read(added.unwrap_or_default())?
        }
        Err(_) if is_file => return Err(arguments.wrong("--editorial needs one of our problems")),
        Err(_) if is_source(&word) => {
            let complaint = format!(
                "{} is not Rust, and only Rust needs a bundle: submit it as it is",
                word.display()
            );
            return Err(Failure::Usage(complaint));
        }
        Err(unknown) => return Err(unknown),
    };
    let bundle = Bundle::of(&source.path, &source.text).map_err(Failure::Usage)?;
    let target = arguments.path("-o").map(|path| Target::new("-o", path)).transpose()?;
    if let Some(target) = &target {
        target.must_spare(&bundle.sources)?;
        // The command carries these, so it may be run far from them.
        let names = PROBLEMS.iter().map(|problem| problem.name);
        let mut ours = names.flat_map(|name| [solver_path(name), editorial_path(name)]);
        if target.real.exists() && ours.any(|ours| target.real.ends_with(ours)) {
            return Err(target.refusal("a source of this crate"));
        }
    }
    if !is_file {
        terminal::warn(&format!("this is the bundle of {}", source.name()));
    }
    if !bundle.other_crates.is_empty() {
        let crates = bundle.other_crates.join(", ");
        terminal::warn(&format!(
            "the bundle does not hold these crates, so the judge must have them: {crates}"
        ));
    }
    let size = bundle.text.len();
    if size > ROOMY_BYTES {
        terminal::warn(&format!(
            "the bundle has {size} bytes, over {ROOMY_BYTES}; some judges take no more"
        ));
    }
    match target {
        Some(target) => target.write(bundle.text.as_bytes()),
        None => terminal::print(bundle.text.as_bytes()),
    }
}
