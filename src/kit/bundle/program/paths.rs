//! Keeps each path to the library working once that is a module, and no longer a crate.

use super::{Braces, File, Result};

/// The words that may come just before a path, and are no part of it.
const KEYWORDS: [&str; 18] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
    "mut", "pub", "return", "use", "where", "while",
];

impl File<'_> {
    /// The word at `at` is `wizards`, or another name for it.
    pub(super) fn visit_name(&mut self, at: usize) -> Result<()> {
        let (name, before, after) = (self.word(at), self.before(at, 1), self.word(at + 1));
        let Braces { is_root, in_macro, continues_path, .. } = *self.scope();
        let is_bare_name_safe = is_root && !in_macro;
        let in_use = self.item(at).contains(&"use");
        let is_absolute = before == "::" && !self.ends_segment(at.wrapping_sub(2));
        let is_extern = (self.before(at, 2), before) == ("extern", "crate");
        if self.program.holds_library {
            return match is_absolute || is_extern {
                true => Err(self.refuse(at, "this is the library, but a module has its name")),
                false => Ok(()),
            };
        }
        if is_extern {
            self.visit_extern_crate(at);
            return Ok(());
        }
        let is_renaming = before == "as" && in_use;
        if is_renaming || ["mod", "struct", "enum", "union", "trait", "type"].contains(&before) {
            return Err(self.refuse(at, &format!("in a bundle the library is {name}; rename this")));
        }
        if continues_path && self.item(at).windows(3).any(|three| three == ["use", "::", "{"]) {
            return Err(self.refuse(at, "write this without the :: before the brace"));
        }
        let starts_path = is_absolute || !(continues_path || ["::", "$", "."].contains(&before));
        if !starts_path || !(after == "::" || in_use) {
            return Ok(());
        }
        self.program.needs_library = true;
        if is_absolute {
            self.replace(at - 1, at, format!("crate::{name}"));
        } else if !is_bare_name_safe {
            self.replace(at, at, format!("crate::{name}"));
        }
        if in_use && is_root && self.item_is_in_the_root() {
            self.hide_import_of_name(at);
        }
        Ok(())
    }

    /// Whether the token at `at` can come before `::` inside a path.
    pub(super) fn ends_segment(&self, at: usize) -> bool {
        let word = self.word(at);
        let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        is_name && !KEYWORDS.contains(&word) && self.before(at, 1) != "'"
    }

    /// Whether the current item is in no braces but those of its own `use` lists.
    fn item_is_in_the_root(&self) -> bool {
        self.depth == 0 && self.scopes[0].item_start == self.scope().item_start
    }

    /// The root has the module already, so `use wizards;` and `use wizards::{self}` would clash.
    fn hide_import_of_name(&mut self, at: usize) {
        let ends_leaf = |at: usize| [";", ",", "}"].contains(&self.word(at + 1));
        let mut depth = 0;
        let mut list = (at + 2..self.tokens.len()).take_while(|&at| {
            depth += i32::from(self.word(at) == "{") - i32::from(self.word(at) == "}");
            depth > 0
        });
        let is_own_self = |&own: &usize| {
            let count = |brace| (at..own).filter(|&at| self.word(at) == brace).count();
            self.word(own) == "self" && count("{") == count("}") + 1 && ends_leaf(own)
        };
        let leaf = if ends_leaf(at) { Some(at) } else { list.find(is_own_self) };
        if let Some(leaf) = leaf {
            let end = self.tokens[leaf].place().end;
            self.edits.push((end..end, " as _".to_owned()));
            self.allow_to_be_unused(at);
        }
    }

    fn visit_extern_crate(&mut self, at: usize) {
        self.program.needs_library = true;
        let is_renamed = self.word(at + 1) == "as";
        let hidden = if self.item_is_in_the_root() && !is_renamed { " as _" } else { "" };
        let import = format!("use crate::{}{hidden}", self.word(at));
        self.replace(at - 2, at, import);
        self.allow_to_be_unused(at);
    }

    /// The import that holds the token at `at` may now bring in nothing that is used.
    fn allow_to_be_unused(&mut self, at: usize) {
        let item = self.item(at);
        let attributes = item.iter().rposition(|&word| word == "]").map_or(0, |last| last + 1);
        let visibility = self.tokens[self.scope().item_start + attributes].start;
        self.edits.push((visibility..visibility, "#[allow(unused)] ".to_owned()));
    }
}
