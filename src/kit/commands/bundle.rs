//! `wizards bundle`.

use super::naming::{must_be_unambiguous, not_one_of_the_six, one_of_the_six};
use super::Subcommand;
use crate::bundle::{Bundle, ROOMY_BYTES};
use crate::checkout::{editorial_path, is_format, solver_path, Home, OwnSource};
use crate::cli::{terminal, Arguments, Failure, Fallible, Target};
use crate::options::Options;
use crate::problems::PROBLEMS;
use crate::process::Runner;
use crate::programs::{
    compile_check, is_source, BuildMode, BuildRequest, CompileCheck, Given, Package, Program,
    USUAL_EDITION,
};
use std::path::PathBuf;

pub const COMMAND: Subcommand = Subcommand { name: "bundle", help: HELP, run };

const HELP: &str = "\
Usage: wizards bundle PROBLEM|FILE.rs [--editorial] [-o FILE]

Writes one file to submit: the program and its own modules, then what it needs of the library.
If rustc is installed, a bundle that does not build is refused.

  --editorial  the problem's editorial instead: a short, plain program on std alone
  -o FILE      write there, not to stdout (PowerShell's > writes UTF-16, which rustc rejects)

Example:
  wizards bundle 168E -o submit.rs";

fn run(mut arguments: Arguments) -> Fallible {
    let Some(word) = arguments.words.pop_front() else {
        return Err(arguments.wrong("a problem or a file is needed"));
    };
    arguments.finish()?;
    let (word, wants_editorial) = (PathBuf::from(word), arguments.has("--editorial"));
    must_be_unambiguous(&word, |file| is_source(file) && !is_format(file))?;
    let is_file = word.extension().is_some_and(|end| end.eq_ignore_ascii_case("rs"));
    let source = match (one_of_the_six(&word), Home::of(&word).and_then(|home| home.solver())) {
        (Some(problem), _) if wants_editorial => OwnSource::editorial_of(problem)?,
        (Some(problem), _) => OwnSource::solver_of(problem)?,
        _ if is_file && wants_editorial => {
            return Err(arguments.wrong("--editorial needs one of our problems"))
        }
        _ if is_file => OwnSource::read(word)?,
        (_, Some(added)) if !wants_editorial => OwnSource::read(added)?,
        _ if is_source(&word) => {
            let advice = "is not Rust, and only Rust needs a bundle: submit it as it is";
            return Err(Failure::Usage(format!("{} {advice}", word.display())));
        }
        _ => return Err(not_one_of_the_six(&word)),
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
    must_build(&source, &bundle)?;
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

/// Refuses a bundle that no judge could build, and says what a judge needs for any other.
fn must_build(source: &OwnSource, bundle: &Bundle) -> Fallible {
    let runner = &mut Runner::for_tools()?;
    let package = source.is_on_disk.then(|| Package::around(&source.path, runner)).flatten();
    let mut edition = package.as_ref().map(|package| package.edition.clone());
    match compile_check(&bundle.text, package.as_ref(), runner)? {
        CompileCheck::Builds(own) => edition = Some(own),
        CompileCheck::NoCompiler => {
            terminal::warn("the bundle was not checked, as there is no rustc")
        }
        CompileCheck::Fails(error) => {
            must_lack_only_crates(source, bundle, package.as_ref(), &error)?
        }
    }
    if let Some(edition) = edition.filter(|edition| edition != USUAL_EDITION) {
        terminal::warn(&format!("the program is in edition {edition}, so submit it as that"));
    }
    Ok(())
}

/// The bundle has failed with this `error`. That is the judge's affair only if it lacks published crates.
fn must_lack_only_crates(
    source: &OwnSource,
    bundle: &Bundle,
    package: Option<&Package>,
    error: &str,
) -> Fallible {
    // A crate that only a debug build uses is not missed. After a failed `use x::*`, rustc names no other.
    let is_missed = |(name, _): &&(String, String)| {
        error.contains(&format!("`{name}`")) || error.contains("*;")
    };
    let missed = Vec::from_iter(bundle.other_crates.iter().filter(is_missed));
    let is_own = |(name, _): &&&(String, String)| package.is_some_and(|it| it.is_own_crate(name));
    if let Some((name, place)) = missed.iter().find(is_own) {
        let advice = "bring its file in with #[path = \"...\"] mod";
        return Err(Failure::Usage(format!(
            "{place}: no judge has your own crate {name}; {advice}"
        )));
    } else if missed.is_empty()
        || !["E0432", "E0433", "E0463"].iter().any(|code| error.contains(code))
    {
        // The program's own files are likely to fail too, and then with their own lines.
        let given = Given::source(source.path.clone())?;
        Program::build(&BuildRequest::of(given, Options::default().limits), BuildMode::Judging)?;
        return Err(Failure::Usage(format!("the bundle does not build\n{}", error.trim_end())));
    }
    let crates = Vec::from_iter(missed.iter().map(|(name, _)| &**name)).join(", ");
    terminal::warn(&format!(
        "the bundle was not checked, as it does not hold these crates, so the judge must have them: {crates}"
    ));
    Ok(())
}
