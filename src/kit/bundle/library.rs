//! The library as one module of a bundle.
//!
//! A module goes in whole or not at all. A public one goes in only if the program, or something
//! that is going in, names it.

use super::tokens::{defined_macros, path_words, pieces, tokens};
use crate::checkout;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

macro_rules! files {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../", $path, ".rs")))),*]
    };
}

const FILES: &[(&str, &str)] = files!(
    "lib" "error" "integer" "run"
    "input/mod" "input/ahead" "input/buffer" "input/decode" "input/line_ends" "input/readable"
    "input/tables"
    "output/mod" "output/columns" "output/digits" "output/pending" "output/printable"
    "output/reals"
    "modular/mod" "modular/binomials" "modular/mod32" "modular/mod64" "modular/common"
    "modular/dynamic" "modular/whole"
    "simd/mod" "simd/avx2" "simd/numbers/mod" "simd/numbers/avx2"
    "simd/lanes" "simd/letters" "simd/masks" "simd/packing"
    "kernels/mod" "kernels/euclid_glide" "kernels/grid_rows" "kernels/spell_blocks"
);

/// Modules that go in if the program has one of these words anywhere, as it may hand the word to a macro.
/// The private ones go in only then, as they only add those methods.
const WANTED_BY: [(&str, &str); 4] = [
    ("modular", "modular"),
    ("reals", "fixed fixed_lines"),
    ("columns", "fixed_lines"),
    ("tables", "grid matrix indices edges weighted_edges"),
];

/// The library that a program gets.
pub struct Library {
    /// Where its sources are, unless they are those that the command carries.
    folder: Option<PathBuf>,
}

impl Library {
    pub fn of(program: &Path) -> Self {
        Self { folder: checkout::library_for(program) }
    }

    /// The module `wizards`, with what `program` needs. `denied` are the lints that it has turned on.
    pub fn module_for(&self, program: &str, denied: &[String]) -> Result<String, String> {
        let body = self.needed_by(program)?;
        let (own_macros, mut shadowed) = (defined_macros(&body), defined_macros(program));
        shadowed.retain(|name| !own_macros.contains(name));
        let lints: String = denied.iter().map(|lint| format!(", {lint}")).collect();
        let body = folded(&squeezed(&one_level_down(&body, &shadowed)));
        Ok(format!("#[allow(warnings{lints})]\nmod wizards {{\n{body}}}\n"))
    }

    /// What `program` needs of the library, as the root of a crate.
    fn needed_by(&self, program: &str) -> Result<String, String> {
        let mut asked = path_words(program);
        let words: HashSet<_> = tokens(program).iter().map(|token| token.text).collect();
        let wanted =
            WANTED_BY.iter().filter(|(_, by)| by.split(' ').any(|word| words.contains(word)));
        asked.extend(wanted.map(|&(module, _)| module));
        let mut body = String::new();
        loop {
            let names: HashSet<_> = asked.iter().copied().chain(path_words(&body)).collect();
            let larger = self.inlined("lib", &|name| names.contains(name))?;
            if larger == body {
                return Ok(body);
            }
            body = larger;
        }
    }

    /// The whole library, as the root of a crate.
    pub fn whole(&self) -> Result<String, String> {
        self.inlined("lib", &|_| true)
    }

    /// The text of the module at `path`.
    fn source(&self, path: &str) -> Result<String, String> {
        let Some(folder) = &self.folder else {
            let file = FILES.iter().find(|(file, _)| file.trim_end_matches("/mod") == path);
            return Ok(file.expect("every module is listed").1.to_owned());
        };
        let (nested, lone) = (folder.join(path).join("mod.rs"), folder.join(format!("{path}.rs")));
        let file = if nested.exists() { nested } else { lone };
        fs::read_to_string(&file)
            .map_err(|error| format!("cannot read {}: {error}", file.display()))
    }

    /// The module at `path`, with each `mod NAME;` filled in or left out.
    fn inlined(&self, path: &str, is_named: &dyn Fn(&str) -> bool) -> Result<String, String> {
        let is_optional = |visibility: &str, name: &str| {
            visibility == "pub " || WANTED_BY.iter().any(|&(module, _)| module == name)
        };
        let mut text = String::new();
        for line in compact(&self.source(path)?).lines() {
            match line.strip_suffix(';').and_then(|declaration| declaration.split_once("mod ")) {
                Some((visibility, name)) if is_optional(visibility, name) && !is_named(name) => {}
                Some((visibility @ ("" | "pub " | "pub(crate) "), name)) => {
                    let child =
                        if path == "lib" { name.to_owned() } else { format!("{path}/{name}") };
                    let body = self.inlined(&child, is_named)?;
                    text += &format!("{visibility}mod {name} {{\n{body}}}\n");
                }
                _ => text += &format!("{line}\n"),
            }
        }
        Ok(text)
    }
}

/// Without comments and blank lines, and indented with tabs.
fn compact(source: &str) -> String {
    // These are about documentation and warnings.
    const IDLE: [&str; 4] = ["#[doc(", "#![warn(", "#[allow(", "#![cfg_attr("];
    // What follows this only has the manual's examples tested.
    let source = source.split("#[cfg(doctest)]").next().unwrap_or(source);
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

/// Drops what a judge's compiler does not need: `#[inline]`, which is for calls from another crate,
/// debug assertions, the separators in numbers, the comma that ends a list, and spaces that keep no
/// tokens apart.
fn squeezed(body: &str) -> String {
    let is_idle = |line: &str| {
        line == "#[inline]" || (line.starts_with("debug_assert") && line.ends_with(';'))
    };
    let lines: Vec<_> = body.lines().filter(|line| !is_idle(line.trim())).collect();
    let (body, mut text) = (lines.join("\n") + "\n", String::new());
    for piece in pieces(&body) {
        let after = &body[piece.place().end..];
        match piece.text {
            " " if !would_join(text.chars().next_back(), after.chars().next()) => {}
            "," if after.starts_with('\n') && after.trim_start().starts_with([')', ']', '}']) => {}
            number if number.starts_with(|c: char| c.is_ascii_digit()) => {
                text += &number.replace('_', "");
            }
            other => text += other,
        }
    }
    text
}

/// Puts each block of one line on the line that opens it.
fn folded(body: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in body.lines() {
        match &mut lines[..] {
            [.., opening, only]
                if opening.ends_with('{')
                    && line.trim().starts_with('}')
                    && !only.ends_with('{') =>
            {
                *opening += only.trim();
                *opening += line.trim();
                lines.pop();
            }
            [.., last] if runs_on(last, line.trim()) => *last += line.trim(),
            _ => lines.push(line.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

/// Whether the `next` line belongs with the `last`: an item with its attribute, or a list in
/// parentheses with its start.
fn runs_on(last: &str, next: &str) -> bool {
    let is_an_attribute = last.trim().starts_with("#[") && last.ends_with(']');
    let is_open = last.matches('(').count() > last.matches(')').count();
    is_an_attribute || (is_open && (last.ends_with(['(', ',']) || next.starts_with(')')))
}

/// Whether two characters could be read as one token.
fn would_join(left: Option<char>, right: Option<char>) -> bool {
    const PAIRS: &str = "&& || << >> <- -> => :: // /* == != <= >= += -= *= /= %= ^= &= |=";
    let (Some(left), Some(right)) = (left, right) else { return false };
    let is_word = |c: char| c.is_alphanumeric() || "_$'\"".contains(c);
    let is_pair = PAIRS.split(' ').any(|pair| pair.chars().eq([left, right]));
    (is_word(left) && is_word(right)) || is_pair || left == '.'
}
