//! The inputs of both benchmarks, and which of them the command line asks for.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

#[path = "../../tests/common/problems.rs"]
pub mod problems;
pub mod release;

use problems::{ask, root, solvers, Problem, THE_SIX};
use std::sync::LazyLock;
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

/// The six, and then those that were added. One that cannot be read stops only its own benchmark.
pub static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    let added = solvers().into_iter().filter(|name| !THE_SIX.contains(&&**name));
    let described = |name: String| {
        let problem = Problem::with_samples(&name, &root().join("samples").join(&name));
        problem.inspect_err(|why| if is_wanted(&name) { fail(why) } else { eprint!("{why}") }).ok()
    };
    THE_SIX.map(String::from).into_iter().chain(added).filter_map(described).collect()
});

/// An input to time. It is made only if it is wanted.
pub struct WorstCase<'a> {
    pub name: String,
    pub make: Box<dyn Fn() -> Vec<u8> + 'a>,
}

/// A problem's shapes, or its samples if it has none. The first shape of the six comes with CRLF too.
pub fn of(problem: &Problem) -> Vec<WorstCase<'_>> {
    let shape = |name: &str, option: Option<&'static str>| {
        let words = ["generate", &problem.name, name].into_iter().chain(option).map(String::from);
        let (words, name) =
            (Vec::from_iter(words), format!("{name}{}", option.map_or("", |_| "-crlf")));
        WorstCase { name, make: Box::new(move || ask(&words).unwrap_or_else(|why| fail(&why))) }
    };
    let mut cases = Vec::from_iter(problem.shapes.iter().map(|name| shape(name, None)));
    if problem.has_an_editorial {
        cases.push(shape(&problem.shapes[0], Some("--crlf")));
    } else if cases.is_empty() {
        cases.extend(problem.samples.iter().map(|sample| WorstCase {
            name: sample.input.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            make: Box::new(|| fs::read(&sample.input).unwrap_or_else(|why| fail(&why.to_string()))),
        }));
    }
    cases
}

/// Builds every solver, so that `target/release` is left as `--release` makes it.
pub fn released_solvers() -> release::Built {
    release::build(solvers()).unwrap_or_else(|error| fail(&error))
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
    for problem in PROBLEMS.iter() {
        for WorstCase { name: shape, .. } in of(problem) {
            let infixes = ["", "solver/", "editorial/"];
            names.extend(infixes.map(|infix| format!("{}/{infix}{shape}", problem.name)));
        }
    }
    if env::args().any(|word| word == "--bench") && !names.iter().any(|name| is_wanted(name)) {
        fail("no benchmark has that in its name; try a problem, such as 168E, or library");
    }
}

pub fn fail(message: &str) -> ! {
    eprintln!("{message}");
    process::exit(1)
}
