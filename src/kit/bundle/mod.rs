//! `wizards bundle`: a solver, followed by the library modules that it needs, as one file.
//!
//! The library is inlined, not rewritten. A private module goes wherever its parent goes, and a
//! public one only if the solver, or a module that is going, names it.

mod source;

use crate::arguments::{find_problem, Arguments};
use crate::failure::{Failure, Outcome};
use crate::terminal;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

const MOST_BYTES: usize = 60_000;

macro_rules! library {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!("../../", $path, ".rs")))),*]
    };
}

#[rustfmt::skip]
const LIBRARY: &[(&str, &str)] = library!(
    "lib", "error", "integer", "modular", "process",
    "input", "input/bit_rows", "input/blocks", "input/buffer", "input/decode", "input/pairs",
    "output", "output/choices", "output/decimals", "output/packed",
    "simd", "simd/avx2", "simd/lanes", "simd/letters", "simd/packing", "simd/parsing",
    "simd/portable", "simd/printing"
);

pub fn run(mut arguments: Arguments) -> Outcome {
    let name = arguments.word().ok_or_else(|| arguments.wrong("a problem or a file is needed"))?;
    arguments.finish()?;
    let target = arguments.path("-o");
    let in_checkout = Path::new("src/bin").join(&name).with_extension("rs");
    let solver = match (PathBuf::from(&name), find_problem(&name.to_string_lossy())) {
        (path, _) if path.extension().is_some_and(|end| end == "rs") => read(&path, &target)?,
        (_, Ok(problem)) => problem.solver.to_owned(),
        _ if in_checkout.is_file() => read(&in_checkout, &target)?,
        (_, Err(unknown)) => return Err(unknown),
    };
    let bundle = with_library(&source::without_tests(&solver));
    if bundle.len() > MOST_BYTES {
        let size = bundle.len();
        return Err(Failure::Fault(format!("the bundle has {size} bytes, over {MOST_BYTES}")));
    }
    match target {
        Some(path) => fs::write(&path, bundle).map_err(Failure::cannot("write", &path)),
        None => terminal::print(bundle.as_bytes()),
    }
}

fn read(path: &Path, target: &Option<PathBuf>) -> Outcome<String> {
    let text = fs::read_to_string(path).map_err(Failure::cannot("read", path))?;
    if target.as_ref().is_some_and(|target| target.canonicalize().ok() == path.canonicalize().ok())
    {
        return Err(Failure::Usage(format!("-o would overwrite the source, {}", path.display())));
    }
    Ok(text)
}

/// Whether `solver` names the library and does not hold it already.
pub fn needs_library(solver: &str) -> bool {
    let tokens: Vec<_> = source::tokens(solver).map(|token| &solver[token]).collect();
    let holds_it = tokens.windows(2).any(|two| two == ["mod", "wizards"]);
    source::path_words(solver).contains(&"wizards") && !holds_it
}

/// `solver`, with its lines where they were, and then the library if it needs that.
pub fn with_library(solver: &str) -> String {
    if !needs_library(solver) {
        return solver.to_owned();
    }
    let files: BTreeMap<_, _> =
        LIBRARY.iter().map(|&(path, text)| (path, source::without_tests(text))).collect();
    let mut library = String::new();
    loop {
        let names = [solver, &library].into_iter().flat_map(source::path_words).collect();
        let larger = inline("lib", &files, &names);
        if larger == library {
            let attribute = "#[allow(dead_code, unused_imports)]";
            return format!("{}\n\n{attribute}\nmod wizards {{\n{library}}}\n", solver.trim_end());
        }
        library = larger;
    }
}

/// The file at `path`, with each `mod NAME;` filled in or left out.
fn inline(path: &str, files: &BTreeMap<&str, String>, names: &HashSet<&str>) -> String {
    let (mut text, mut attributes) = (String::new(), String::new());
    for line in files[path].split_inclusive('\n') {
        if line.starts_with("#[") {
            attributes += line;
            continue;
        }
        let attributes = std::mem::take(&mut attributes);
        let declaration = line.strip_suffix(";\n").unwrap_or_default();
        match declaration.split_once("mod ") {
            Some(("pub ", name)) if !names.contains(name) => {}
            Some(("pub " | "", name)) => {
                let child = if path == "lib" { name.to_owned() } else { format!("{path}/{name}") };
                let body = inline(&child, files, names);
                text += &format!("\n{attributes}{declaration} {{\n{body}}} // mod {name}\n");
            }
            _ => text += &(attributes + line),
        }
    }
    text.replace("\n\n\n", "\n\n")
}
