//! The inputs of both benchmarks, and which of them the command line asks for.

mod kit;
pub use kit::*;

use dice::Size;
use format::Format;
use problems::{Problem, PROBLEMS};
use std::path::Path;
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

/// The problems that the kit does not know, but that have a format among their samples.
pub fn newcomers() -> Vec<(String, Format)> {
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let mut found = Vec::new();
    for folder in list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples")) {
        let name = folder.file_name().to_string_lossy().into_owned();
        let mut files = list(&folder.path()).map(|file| file.path());
        let path = files.find(|path| path.extension().is_some_and(|end| end == "format"));
        if let Some(path) = path.filter(|_| PROBLEMS.iter().all(|known| known.name != name)) {
            let bytes = fs::read(&path).unwrap_or_else(|error| fail(&format!("{path:?}: {error}")));
            match Format::parse(&String::from_utf8_lossy(&text::decoded(bytes)), &[]) {
                Ok(format) => found.push((name, format)),
                Err(mistake) => {
                    fail(&format!("{path:?}, line {}: {}", mistake.line, mistake.cause))
                }
            }
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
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
    for (name, format) in newcomers() {
        let largest = format.shapes().into_iter().filter(|shape| shape.aim.is_large());
        names.extend(largest.map(|shape| format!("{name}/{}", shape.name)));
    }
    if env::args().any(|word| word == "--bench") && !names.iter().any(|name| is_wanted(name)) {
        fail("no benchmark has that in its name; try a problem, such as 168E, or library");
    }
}

pub fn fail(message: &str) -> ! {
    eprintln!("{message}");
    process::exit(1)
}
