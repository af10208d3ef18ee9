//! Notices the crates that a program uses, as a bundle cannot carry them.

use super::{File, Gathered};
use crate::bundle::tokens::tokens;

/// What a path may start with and be no other crate. A `use std::*` brings in the later ones.
const KNOWN: &str =
    "std core alloc crate self super wizards clippy rustfmt bool char str f32 f64 i8 \
    i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize array cell cmp collections convert env fmt fs \
    hash hint io iter mem ops process ptr rc slice sync thread time modular";

impl File<'_> {
    /// Notes the word at `at`, if it starts a path as the name of a crate would.
    pub(super) fn note_a_root(&mut self, at: usize) {
        let (name, before) = (self.word(at), self.before(at, 1));
        let is_absolute =
            before == "::" && !self.ends_segment(at.wrapping_sub(2)) && self.before(at, 2) != ">";
        let is_first =
            is_absolute || !(self.scope().continues_path || ["::", ".", "$"].contains(&before));
        let starts_a_path = is_first && self.word(at + 1) == "::" && self.word(at + 2) != "<";
        let is_imported = before == "use" || (self.before(at, 2), before) == ("extern", "crate");
        let is_a_name = name.starts_with(char::is_lowercase) && self.ends_segment(at);
        if is_a_name
            && (starts_a_path || is_imported)
            && !KNOWN.split(' ').any(|known| known == name)
        {
            let place = self.place(at);
            self.program.roots.entry(name.to_owned()).or_insert(place);
        }
    }
}

impl Gathered {
    /// The roots of paths that the program has neither declared nor imported from elsewhere.
    pub fn other_crates(&self) -> Vec<(String, String)> {
        let words = Vec::from_iter(tokens(&self.text).iter().map(|token| token.text));
        let defines = |name: &str, words: &[&str]| match *words {
            ["mod" | "type" | "as", own, ..]
            | ["::" | "{" | ",", own, ";" | "," | "}", ..]
            | ["::" | "{" | ",", own, "::", "{", "self", ..] => own == name,
            _ => false,
        };
        let is_own = |name: &String| (0..words.len()).any(|at| defines(name, &words[at..]));
        self.roots.clone().into_iter().filter(|(name, _)| !is_own(name)).collect()
    }
}
