//! Drops the library's functions, macros, constants and aliases that nothing names.
//!
//! It relies on the layout that rustfmt gives the library, so it is not for users' code.

use super::tokens::tokens;
use std::collections::HashSet;

/// The words by which a text might use an item.
#[derive(Default)]
pub struct Mentions<'a> {
    /// In `.name(x)`, which cannot call a method that takes only `self`.
    with_arguments: HashSet<&'a str>,
    others: HashSet<&'a str>,
}

impl<'a> Mentions<'a> {
    fn in_text(text: &'a str) -> Self {
        let words = tokens(text).into_iter().map(|token| token.text);
        let words: Vec<_> = [""].into_iter().chain(words).chain(["", ""]).collect();
        let mut mentions = Self::default();
        for four in words.windows(4) {
            match *four {
                // A definition or a glob import is no use of the name.
                ["fn" | "mod" | "const" | "type", ..] | ["!", _, "{", _] | [_, _, "::", "*"] => {
                    false
                }
                [".", name, "(", first] if first != ")" => mentions.with_arguments.insert(name),
                _ => mentions.others.insert(four[1]),
            };
        }
        mentions
    }

    /// The same for a user's program, where `write!` may call `write_fmt` unseen.
    pub fn in_program(text: &'a str) -> Self {
        let mut mentions = Self::in_text(text);
        if mentions.others.contains("write") || mentions.others.contains("writeln") {
            mentions.with_arguments.insert("write_fmt");
        }
        mentions
    }

    /// Whether the item that `line` starts may be in use. Any other line is.
    fn may_reach(&self, line: &str) -> bool {
        if let Some(name) = line.strip_prefix("macro_rules! ") {
            return self.others.contains(name.trim_end_matches(" {"));
        }
        let definition =
            ["const ", "pub const ", "pub type "].iter().find_map(|start| line.strip_prefix(start));
        if let Some(rest) = definition.filter(|rest| !rest.starts_with("fn ")) {
            return self.others.contains(rest.split([':', '<', ' ']).next().unwrap_or(rest));
        }
        let Some((before, after)) = line.split_once("fn ") else { return true };
        let name = after.split(['(', '<']).next().unwrap_or(after);
        // A trait's functions are indented but never `pub`, and are called without being named.
        let may_be_in_a_trait = !before.is_empty() && !before.trim_start().starts_with("pub");
        let takes_arguments = !after.contains("self)");
        let is_named_by_a_macro = name.starts_with('$');
        may_be_in_a_trait
            || is_named_by_a_macro
            || self.others.contains(name)
            || (takes_arguments && self.with_arguments.contains(name))
    }
}

/// Drops items until the `program` or the rest mentions each, and the blocks that this empties.
pub fn drop_from(mut body: String, program: &Mentions) -> String {
    loop {
        let (library, mut lines, mut kept) = (Mentions::in_text(&body), body.lines(), Vec::new());
        while let Some(line) = lines.next() {
            if program.may_reach(line) || library.may_reach(line) {
                kept.push(line);
                kept.truncate(kept.len() - empty_block_at_the_end(&kept));
                continue;
            }
            while kept.last().is_some_and(|last| last.trim_start().starts_with("#[")) {
                kept.pop();
            }
            if !line.ends_with(';') {
                let indent = &line[..line.len() - line.trim_start().len()];
                lines.find(|line| matches!(line.strip_prefix(indent), Some("}" | "};" | "];")));
            }
        }
        if kept.len() == body.lines().count() {
            return body;
        }
        body = kept.join("\n") + "\n";
    }
}

/// How many of the last `lines` make a module or an `impl` that does nothing.
fn empty_block_at_the_end(lines: &[&str]) -> usize {
    let is_own_impl = |line: &str| line.starts_with("impl") && !line.contains(" for ");
    match lines {
        [.., first, "}"] if is_own_impl(first) && first.ends_with('{') => 2,
        [.., first, import, "}"] if first.starts_with("mod ") && import.starts_with("use ") => 3,
        _ => 0,
    }
}
