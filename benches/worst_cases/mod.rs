//! The inputs of both benchmarks, and which of them the command line asks for.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

#[path = "../../tests/common/pure_kit.rs"]
mod pure_kit;
pub mod release;

pub use pure_kit::*;

use dice::Size;
use format::Format;
use problems::{Problem, PROBLEMS};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, process};

/// What the solvers' benchmark measures of the library.
pub const LIBRARY_CASES: [&str; 10] = [
    "read-long",
    "read-short",
    "read-queries",
    "write",
    "multiply-add",
    "product",
    "grid",
    "matrix",
    "indices",
    "edges",
];

/// Each shape's name and a way to make its text. The first shape comes with CRLF too.
pub fn of(problem: &Problem) -> impl Iterator<Item = (String, impl Fn() -> Vec<u8> + '_)> {
    let with_lf = problem.shapes.iter().map(|shape| (shape, "", "\n"));
    with_lf.chain([(&problem.shapes[0], "-crlf", "\r\n")]).map(move |(shape, suffix, line_end)| {
        let text = move || shape.generate(1, Size::FULL).replace('\n', line_end).into_bytes();
        (format!("{}{suffix}", shape.name), text)
    })
}

/// Builds every solver, so that `target/release` is left as `--release` makes it. Gives that folder.
pub fn released_solvers() -> PathBuf {
    let names = paths_in(&root().join("src/bin")).into_iter().map(|path| stem(&path));
    release::build(names).unwrap_or_else(|error| fail(&error))
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// An input of a problem that the kit does not know.
pub struct Newcomer {
    pub problem: String,
    /// `PROBLEM/INPUT`
    pub name: String,
    pub make: Box<dyn Fn() -> Vec<u8>>,
}

/// The large shapes of each such problem, if it has a format among its samples, and else those.
pub fn newcomers() -> Vec<Newcomer> {
    let read =
        |path: &Path| fs::read(path).unwrap_or_else(|error| fail(&format!("{path:?}: {error}")));
    let mut found = Vec::new();
    for folder in paths_in(&root().join("samples")) {
        let (problem, files) = (stem(&folder), paths_in(&folder));
        if PROBLEMS.iter().any(|known| known.name == problem) {
            continue;
        }
        let ending_in =
            |end| files.iter().filter(move |it| it.extension() == Some(OsStr::new(end)));
        let mut add = |input: &str, make| {
            found.push(Newcomer {
                problem: problem.clone(),
                name: format!("{problem}/{input}"),
                make,
            })
        };
        let Some(path) = ending_in("format").next() else {
            for sample in ending_in("in") {
                let text = read(sample);
                add(&stem(sample), Box::new(move || text.clone()));
            }
            continue;
        };
        let format = Format::parse(&String::from_utf8_lossy(&text::decoded(read(path))), &[]);
        let format = Rc::new(format.unwrap_or_else(|mistake| {
            fail(&format!("{path:?}, line {}: {}", mistake.line, mistake.cause))
        }));
        for shape in format.shapes().into_iter().filter(|shape| shape.aim.is_large()) {
            let format = Rc::clone(&format);
            let make =
                move || format.generate(1, shape.aim).unwrap_or_else(|it| fail(&it.cause)).text;
            add(&shape.name, Box::new(make));
        }
    }
    found
}

/// The first word that is neither an option nor an option's value, in lower case.
pub fn filter() -> Option<String> {
    let switches = ["--bench", "--test", "--chart", "--list", "--quick", "--noplot", "--verbose"];
    let takes_value =
        |word: &str| word.starts_with("--") && !word.contains('=') && !switches.contains(&word);
    let words: Vec<_> = env::args().collect();
    let pair = words.windows(2).find(|pair| !pair[1].starts_with('-') && !takes_value(&pair[0]));
    pair.map(|pair| pair[1].to_lowercase())
}

pub fn is_wanted(name: &str) -> bool {
    filter().is_none_or(|filter| name.to_lowercase().contains(&filter))
}

/// Cargo gives the filter to both benchmarks, so it has only to match something in one.
pub fn require_a_match() {
    let mut names = Vec::from(LIBRARY_CASES.map(|case| format!("library/{case}/wizards")));
    for problem in PROBLEMS {
        for (shape, _) in of(problem) {
            let infixes = ["", "solver/", "editorial/"];
            names.extend(infixes.map(|infix| format!("{}/{infix}{shape}", problem.name)));
        }
    }
    names.extend(newcomers().into_iter().map(|newcomer| newcomer.name));
    if env::args().any(|word| word == "--bench") && !names.iter().any(|name| is_wanted(name)) {
        fail("no benchmark has that in its name; try a problem, such as 168E, or library");
    }
}

pub fn fail(message: &str) -> ! {
    eprintln!("{message}");
    process::exit(1)
}
