//! Leaves out each module, function and constant of the library whose name nothing else mentions.
//!
//! That goes by words alone, so it may keep too much, and never too little. It relies on the library's
//! layout: each item starts a line.

use super::tokens::{path_words, tokens};
use std::collections::HashSet;

const EXPORT: &str = "pub use self::";

struct Line<'a> {
    text: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The kind and the name of the item that it starts, if that could be left out on its own.
    fn item(&self) -> Option<(&'a str, &'a str)> {
        let is_kind = |word: &&str| ["fn", "mod", "const", "static", "macro_rules"].contains(word);
        let is_name = |word: &&&str| word.starts_with(char::is_alphabetic) && !is_kind(word);
        // An indented item with no `pub` may be one that a trait requires.
        let (first, is_indented) = (*self.words.first()?, self.text.starts_with('\t'));
        let may_go = first == "pub" || (!is_indented && (is_kind(&first) || first == "unsafe"));
        let kind = self.words.iter().take(6).position(is_kind).filter(|_| may_go)?;
        let name = self.words[kind..]
            .iter()
            .take(3)
            .find(is_name)
            .filter(|_| self.words[kind + 1] != "$")?;
        Some((self.words[kind], name))
    }

    fn mentions(&self, name: &str) -> bool {
        let defines_it = usize::from(self.item().is_some_and(|(_, own)| own == name));
        self.words.iter().filter(|word| **word == name).count() > defines_it
            && self.export().is_none()
    }

    /// The module and the name in it, if this is a `pub use self::` of one name.
    fn export(&self) -> Option<(&'a str, &'a str)> {
        let (module, name) = self.text.strip_prefix(EXPORT)?.strip_suffix(';')?.split_once("::")?;
        name.chars().all(|c| c.is_alphanumeric() || c == '_').then_some((module, name))
    }
}

pub fn without_unused(library: &str, program: &str) -> String {
    let line = |text| Line { text, words: tokens(text).iter().map(|token| token.text).collect() };
    let mut lines = Vec::from_iter(library.lines().map(line));
    let is_for_tests =
        |line: &Line| ["#[cfg(test)]", "#[cfg(doctest)]"].contains(&line.text.trim());
    while let Some(start) = lines.iter().position(is_for_tests) {
        lines.drain(start..start + length_of_the_item(&lines[start..]));
    }
    // These two macros call a method that the program never names.
    let called = |word| if ["write", "writeln"].contains(&word) { "write_fmt" } else { word };
    let words = HashSet::<_>::from_iter(tokens(program).iter().map(|token| called(token.text)));
    // A variable may have a module's name by chance, but a macro can make a path of any word.
    let paths = if words.contains("macro_rules") {
        words.clone()
    } else {
        HashSet::from_iter(path_words(program))
    };
    loop {
        let (count, mut start) = (lines.len(), 0);
        while let Some(line) = lines.get(start) {
            let Some((kind, name)) = line.item() else {
                start += 1;
                continue;
            };
            let (before, rest) = lines.split_at(start);
            let (item, after) = rest.split_at(length_of_the_item(rest));
            let is_in_the_library =
                |name: &str| before.iter().chain(after).any(|line| line.mentions(name));
            let is_used = |name: &str| words.contains(name) || is_in_the_library(name);
            let is_needed = match kind {
                "mod" => {
                    let names = names_in(item, &lines);
                    // A private module that has no names is there for the traits that it implements.
                    let is_nameless = names.is_empty() && line.words[0] == "mod";
                    paths.contains(name)
                        || is_in_the_library(name)
                        || is_nameless
                        || names.into_iter().any(is_used)
                }
                // A format string may name one.
                "const" | "static" => {
                    let mut others = before.iter().chain(after).map(|line| line.text);
                    program.contains(name) || others.any(|line| line.contains(name))
                }
                _ => is_used(name),
            };
            if is_needed {
                start += 1;
                continue;
            }
            let attributes =
                before.iter().rev().take_while(|line| line.text.trim().starts_with("#["));
            let (first, end) = (start - attributes.count(), start + item.len());
            // The crate may export once more what its module does.
            let exported = exports_of(name, &lines);
            lines.drain(first..end);
            lines.retain(|line| {
                line.export().is_none_or(|(_, item)| item != name && !exported.contains(&item))
            });
            start = first;
        }
        if lines.len() == count {
            return lines
                .chunk_by(|a, b| a.export().and(b.export()).is_some())
                .map(as_one)
                .collect();
        }
    }
}

/// One line, or several exports as one.
fn as_one(lines: &[Line]) -> String {
    let paths =
        lines.iter().filter_map(Line::export).map(|(module, name)| format!("{module}::{name}"));
    match lines {
        [line] => format!("{}\n", line.text),
        _ => format!("{EXPORT}{{{}}};\n", Vec::from_iter(paths).join(",")),
    }
}

/// How many of these lines the item that starts at the first one takes.
fn length_of_the_item(lines: &[Line]) -> usize {
    let mut depth = 0;
    let is_the_last = |line: &Line| {
        let count = |brackets: [&str; 3]| {
            line.words.iter().filter(|word| brackets.contains(word)).count() as isize
        };
        depth += count(["(", "[", "{"]) - count([")", "]", "}"]);
        depth == 0 && line.text.ends_with(['}', ';'])
    };
    lines.iter().position(is_the_last).map_or(lines.len(), |last| last + 1)
}

/// The names by which a private `module` is used without its own: those that are exported from it,
/// or else its methods and macros.
fn names_in<'a>(module: &[Line<'a>], library: &[Line<'a>]) -> Vec<&'a str> {
    let ["mod", name, ..] = module[0].words[..] else { return Vec::new() };
    let exported = exports_of(name, library);
    let is_visible = |line: &&Line| ["pub", "macro_rules"].contains(&line.words[0]);
    match exported.is_empty() {
        true => module.iter().filter(is_visible).filter_map(|line| Some(line.item()?.1)).collect(),
        false => exported,
    }
}

fn exports_of<'a>(module: &str, library: &[Line<'a>]) -> Vec<&'a str> {
    let exports = library.iter().filter_map(Line::export);
    exports.filter(|&(from, _)| from == module).map(|(_, item)| item).collect()
}
