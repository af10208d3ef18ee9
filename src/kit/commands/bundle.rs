//! `wizards bundle`.

use super::naming::{find_problem, is_format, must_be_unambiguous};
use super::testing::limits;
use super::Subcommand;
use crate::bundle::{Bundle, Trim};
use crate::checkout::{editorial_path, home_of, solver_path, OwnSource};
use crate::cli::{terminal, Arguments, Failure, Fallible, Target};
use crate::problems::PROBLEMS;
use crate::programs::{is_source, soundness_of, Given, Order, Program, Purpose, Soundness};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const COMMAND: Subcommand = Subcommand { name: "bundle", help: HELP, run };

const HELP: &str = "\
Usage: wizards bundle PROBLEM|FILE.rs [--editorial] [-o FILE]

Writes one file to submit: the program and its own modules, then what it needs of the library.
If rustc is installed, a bundle that does not build is refused.

  --editorial  the problem's editorial instead: a short, plain program on std alone
  -o FILE      write there, not to stdout (PowerShell's > writes UTF-16, which rustc rejects)

Example:
  wizards bundle 168E -o submit.rs";

/// CodeChef takes no more than this.
const ROOMY_BYTES: usize = 50_000;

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
    let trimmed = |trim| Bundle::of(&source.path, &source.text, trim).map_err(Failure::Usage);
    let mut bundle = trimmed(Trim::Boldly)?;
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
    if !matches!(soundness_of(&bundle.text)?, Soundness::Builds) {
        bundle = trimmed(Trim::Safely)?;
        must_build(&source, &bundle, &arguments)?;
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

fn must_build(source: &OwnSource, bundle: &Bundle, arguments: &Arguments) -> Fallible {
    let local = local_crates(&source.path);
    if let Some((name, place)) = bundle.other_crates.iter().find(|(name, _)| local.contains(name)) {
        let advice = "bring its file in with #[path = \"...\"] mod";
        return Err(Failure::Usage(format!(
            "{place}: no judge has your own crate {name}; {advice}"
        )));
    }
    let crates = Vec::from_iter(bundle.other_crates.iter().map(|(name, _)| &**name)).join(", ");
    let lacks_a_crate =
        |error: &str| ["E0432", "E0433", "E0463"].iter().any(|code| error.contains(code));
    match soundness_of(&bundle.text)? {
        Soundness::Builds => return Ok(()),
        Soundness::NoCompiler => terminal::warn("the bundle was not checked, as there is no rustc"),
        Soundness::Fails(error) if !crates.is_empty() && lacks_a_crate(&error) => {}
        Soundness::Fails(error) => {
            // The program's own files are likely to fail too, and then with their own lines.
            let (given, limits) =
                (Given::source(source.path.clone())?, limits(arguments, Duration::MAX)?);
            Program::build(&Order::of(given, limits), Purpose::Judging)?;
            return Err(Failure::Usage(format!("the bundle does not build\n{}", error.trim_end())));
        }
    }
    if !crates.is_empty() {
        terminal::warn(&format!(
            "the bundle was not checked, as it does not hold these crates, so the judge must have them: {crates}"
        ));
    }
    Ok(())
}

/// The library of the package that a file is in, and the crates that it has by their paths.
fn local_crates(file: &Path) -> Vec<String> {
    let file = std::path::absolute(file).unwrap_or_default();
    let manifest =
        file.ancestors().find_map(|folder| std::fs::read_to_string(folder.join("Cargo.toml")).ok());
    let name_in = |line: &str| match line.split_once(['=', '.'])? {
        (key, value) if key.trim() == "name" => value.split('"').nth(1).map(String::from),
        (key, value) => value.replace(' ', "").contains("path=").then(|| key.trim().to_owned()),
    };
    manifest
        .unwrap_or_default()
        .lines()
        .filter_map(name_in)
        .map(|name| name.replace('-', "_"))
        .collect()
}
