//! The library as one module of a bundle.
//!
//! A public module, or a function outside traits, goes in only if the program or something that
//! is going in names it.

use super::tokens::{defined_macros, path_words, pieces, tokens};
use std::collections::HashSet;

macro_rules! files {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../", $path, ".rs")))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "lib" "error" "integer" "run"
    "input/mod" "input/ahead" "input/buffer" "input/decode" "input/line_ends" "input/readable"
    "output/mod" "output/digits" "output/printable" "output/reals"
    "modular/mod" "modular/binomials" "modular/mod32" "modular/mod64" "modular/common"
    "simd/mod" "simd/avx2" "simd/decimals" "simd/lanes" "simd/letters" "simd/numbers/mod" "simd/numbers/avx2"
    "simd/masks" "simd/packing"
    "kernels/mod" "kernels/grid_rows" "kernels/spell_blocks"
);

/// The module `wizards`, with what `program` needs. `denied` are the lints that it has turned on.
pub fn module_for(program: &str, denied: &[String]) -> String {
    let body = needed_by(program);
    let (own_macros, mut shadowed) = (defined_macros(&body), defined_macros(program));
    shadowed.retain(|name| !own_macros.contains(name));
    let lints: String = denied.iter().map(|lint| format!(", {lint}")).collect();
    let body = without_spare_spaces(&one_level_down(&body, &shadowed));
    format!("#[allow(warnings{lints})]\nmod wizards {{\n{body}}}\n")
}

/// What `program` needs of the library, as the root of a crate.
fn needed_by(program: &str) -> String {
    let words: Vec<_> = tokens(program).iter().map(|token| token.text).collect();
    // A macro may take the name `modular` on its own, and `write!` calls `write_fmt` unseen.
    let mut asked = path_words(program);
    asked.extend(words.iter().find(|&&word| word == "modular"));
    let mut calls = Calls::in_text(program);
    if words.iter().any(|word| ["write", "writeln"].contains(word)) {
        calls.with_arguments.insert("write_fmt");
    }
    let mut body = String::new();
    loop {
        let names: HashSet<_> = asked.iter().copied().chain(path_words(&body)).collect();
        let larger = without_uncalled(inlined("lib", &|name| names.contains(name)), &calls);
        if larger == body {
            return body;
        }
        body = larger;
    }
}

/// The names by which a text might call a function.
#[derive(Default)]
struct Calls<'a> {
    /// In `.name(x)`, which cannot call a method that takes only `self`.
    with_arguments: HashSet<&'a str>,
    others: HashSet<&'a str>,
}

impl<'a> Calls<'a> {
    fn in_text(text: &'a str) -> Self {
        let words = tokens(text).into_iter().map(|token| token.text);
        let words: Vec<_> = [""].into_iter().chain(words).chain(["", ""]).collect();
        let mut calls = Self::default();
        for four in words.windows(4) {
            match *four {
                ["fn" | "mod", ..] | ["!", _, "{", _] | [_, _, "::", "*"] => false,
                [".", name, "(", first] if first != ")" => calls.with_arguments.insert(name),
                _ => calls.others.insert(four[1]),
            };
        }
        calls
    }

    /// Whether the function or macro that `line` starts may be called. One that is private and inside a
    /// block may belong to a trait, whose functions are called without being named.
    fn may_reach(&self, line: &str) -> bool {
        if let Some(name) = line.strip_prefix("macro_rules! ") {
            return self.others.contains(name.trim_end_matches(" {"));
        }
        let Some((before, after)) = line.split_once("fn ") else { return true };
        let name = after.split(['(', '<']).next().unwrap_or(after);
        let may_be_a_trait_s = !before.is_empty() && !before.trim_start().starts_with("pub");
        let takes_arguments = !after.contains("self)");
        let is_named_by_a_macro = name.starts_with('$');
        may_be_a_trait_s
            || is_named_by_a_macro
            || self.others.contains(name)
            || (takes_arguments && self.with_arguments.contains(name))
    }
}

/// Drops functions until each is called by the `program` or by the rest, and the blocks
/// that this leaves empty.
fn without_uncalled(mut body: String, program: &Calls) -> String {
    loop {
        let (library, mut lines, mut kept) = (Calls::in_text(&body), body.lines(), Vec::new());
        while let Some(line) = lines.next() {
            if program.may_reach(line) || library.may_reach(line) {
                kept.push(line);
                kept.truncate(kept.len() - empty_block_at_the_end(&kept));
                continue;
            }
            while kept.last().is_some_and(|last| last.trim_start().starts_with("#[")) {
                kept.pop();
            }
            let indent = &line[..line.len() - line.trim_start().len()];
            lines.find(|line| line.strip_prefix(indent) == Some("}"));
        }
        if kept.len() == body.lines().count() {
            return body;
        }
        body = kept.join("\n") + "\n";
    }
}

/// How many of the last `lines` make a module or an `impl` that does nothing.
fn empty_block_at_the_end(lines: &[&str]) -> usize {
    match lines {
        [.., first, "}"]
            if first.starts_with("impl") && first.ends_with('{') && !first.contains(" for ") =>
        {
            2
        }
        [.., first, "use super::*;", "}"] if first.starts_with("mod ") => 3,
        _ => 0,
    }
}

/// The whole library, as the root of a crate.
pub fn whole() -> String {
    inlined("lib", &|_| true)
}

/// The module at `path`, with each `mod NAME;` filled in or left out.
fn inlined(path: &str, is_named: &dyn Fn(&str) -> bool) -> String {
    let file = FILES.iter().find(|(file, _)| file.trim_end_matches("/mod") == path);
    let mut text = String::new();
    for line in compact(file.expect("every module is listed").1).lines() {
        match line.strip_suffix(';').and_then(|declaration| declaration.split_once("mod ")) {
            Some(("pub ", name)) if !is_named(name) => {}
            Some((visibility @ ("" | "pub " | "pub(crate) "), name)) => {
                let child = if path == "lib" { name.to_owned() } else { format!("{path}/{name}") };
                text += &format!("{visibility}mod {name} {{\n{}}}\n", inlined(&child, is_named));
            }
            _ => text += &format!("{line}\n"),
        }
    }
    text
}

/// Without comments, blank lines and attributes about documentation or warnings, and indented with tabs.
fn compact(source: &str) -> String {
    const IDLE: [&str; 4] = ["#[doc(", "#![warn(", "#[allow(", "#![cfg_attr("];
    let code: String =
        pieces(source).filter(|piece| !piece.is_comment()).map(|piece| piece.text).collect();
    let mut text = String::new();
    for line in code.lines() {
        if !line.trim().is_empty() && !IDLE.iter().any(|idle| line.trim().starts_with(idle)) {
            let depth = (line.len() - line.trim_start().len()) / 4;
            text += &format!("{}{}\n", "\t".repeat(depth), line.trim());
        }
    }
    text
}

/// Makes the library's paths start at `crate::wizards`, so that its private items stay so too.
/// Where the program's own macros have `shadowed` those of std, it says that it means std's.
fn one_level_down(body: &str, shadowed: &[&str]) -> String {
    let mut text = String::new();
    for piece in pieces(body) {
        let (before, after) = (&body[..piece.start], &body[piece.place().end..]);
        match piece.text {
            "crate" if before.ends_with("pub(") => text += "in crate::wizards",
            "crate" => text += "crate::wizards",
            name if after.starts_with('!') && shadowed.contains(&name) => {
                text += &format!("std::{name}")
            }
            other => text += other,
        }
    }
    text
}

/// Keeps only the spaces without which two tokens could run together.
fn without_spare_spaces(body: &str) -> String {
    const PAIRS: &str = "&& || << >> <- -> => :: // /* == != <= >= += -= *= /= %= ^= &= |=";
    let is_word = |c: char| c.is_alphanumeric() || "_$'\"".contains(c);
    let is_needed = |(last, next): (char, char)| {
        let would_join = PAIRS.split(' ').any(|pair| pair.chars().eq([last, next]));
        (is_word(last) && is_word(next)) || would_join || last == '.'
    };
    let mut text = String::new();
    for piece in pieces(body) {
        let neighbours = text.chars().next_back().zip(body[piece.place().end..].chars().next());
        if piece.text != " " || neighbours.is_some_and(is_needed) {
            text += piece.text;
        }
    }
    text
}
