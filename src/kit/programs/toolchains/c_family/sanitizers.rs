//! The checks that a C or C++ program can make as it runs, and what they print.

use super::with_headers;
use crate::programs::compile::{words, Words};
use crate::text::find;
use std::path::{Path, PathBuf};

pub fn options(source: &Path, is_cpp: bool) -> Words {
    // The debug mode of C++'s library makes each of these take linear time.
    const SLOWED: [&str; 6] =
        ["_bound", "binary_search", "equal_range", "pb_ds", "priority_queue", "_heap"];
    let is_slowed = |file: &PathBuf| {
        let text = std::fs::read(file).unwrap_or_default();
        SLOWED.iter().any(|name| find(&text, name).is_some())
    };
    let for_the_library = match is_cpp {
        true if with_headers(source).iter().any(is_slowed) => "-D_GLIBCXX_ASSERTIONS",
        true => "-D_GLIBCXX_DEBUG",
        false => "",
    };
    // A report needs only line numbers, and with -pipe the assembler works beside the compiler.
    words(&format!(
        "-pipe -g1 -O0 -fsanitize=address,undefined,float-cast-overflow {for_the_library}"
    ))
}

/// What is wrong, if a report starts at the first of these lines.
pub fn complaint(lines: &[&str]) -> Option<String> {
    if let Some((_, what)) = lines[0].split_once(": runtime error: ") {
        Some(what.to_owned())
    } else if let Some((_, what)) = lines[0].split_once("ERROR: AddressSanitizer: ") {
        match what.split(' ').next()? {
            "SEGV" => Some("access to an invalid address".to_owned()),
            kind => Some(kind.replace('-', " ")),
        }
    } else if let Some((place, condition)) = lines[0].split_once(": Assertion ") {
        // The library's own place has the whole type of a function, such as `vector::operator[]`.
        let function =
            place.split('(').next()?.rsplit([' ', ':']).next().filter(|_| place.contains("std::"));
        let function = String::from_iter(function.map(|name| format!(" in {name}")));
        Some(format!("assertion {}{function}", condition.trim_end_matches('.')))
    } else if let Some(exception) =
        lines[0].strip_prefix("terminate called after throwing an instance of ")
    {
        let reason = lines.get(1).and_then(|line| line.trim().strip_prefix("what():"));
        Some(format!(
            "uncaught {exception}{}",
            String::from_iter(reason.map(|it| format!(": {}", it.trim())))
        ))
    } else if let Some(what) = lines[0].strip_prefix("Error: ") {
        // This phrase tells the report of a C++ container from the attempt's own words.
        lines.iter().find(|line| line.starts_with("Objects involved"))?;
        let rest = lines[1..].iter().take_while(|line| !line.is_empty());
        Some(rest.fold(what.trim().to_owned(), |what, line| format!("{what} {}", line.trim())))
    } else {
        None
    }
}
