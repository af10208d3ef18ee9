//! Turns a program's files into one text that can stand beside `mod wizards`.
//!
//! The text stays as it is, but for what would stop working: other files are put in, and paths
//! that would miss the library get `crate::`. What cannot be carried over is refused by its line.

mod crates;
mod files;
mod paths;

use super::tokens::{tokens, Lexeme};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

const LIBRARY: &str = "wizards";

#[derive(Default)]
pub struct Gathered {
    pub text: String,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    /// The lints that the whole crate denies.
    pub denied: Vec<String>,
    pub needs_library: bool,
    /// Whether it has a `mod wizards` of its own, as a bundle does.
    holds_library: bool,
    /// The names by which any module can reach the library.
    names: Vec<String>,
    /// The words that start its paths, and may name other crates, each with its first place.
    roots: BTreeMap<String, String>,
}

/// An error is one line, which says where the cause is.
type Result<T> = std::result::Result<T, String>;

impl Gathered {
    /// `source` is the text of the main file, which is at `path`.
    pub fn gather(path: &Path, source: &str) -> Result<Self> {
        let source = plain(source);
        let mut program = Self::default();
        program.find_names(&tokens(&source));
        let folder = path.parent().unwrap_or(path).to_owned();
        program.text = program.rewritten(path, &source, folder, 0)?;
        Ok(program)
    }

    fn find_names(&mut self, tokens: &[Lexeme]) {
        let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
        let mut depth = 0;
        self.names.push(LIBRARY.to_owned());
        for at in 0..words.len() {
            match words[at..] {
                ["{", ..] => depth += 1,
                ["}", ..] => depth -= 1,
                ["mod", LIBRARY, ..] if depth == 0 => self.holds_library = true,
                ["extern", "crate", LIBRARY, "as", name, ..] if depth == 0 && name != "_" => {
                    self.names.push(name.to_owned())
                }
                _ => {}
            }
        }
    }

    /// `folder` is where the file's own modules are.
    fn rewritten(
        &mut self,
        path: &Path,
        text: &str,
        folder: PathBuf,
        depth: usize,
    ) -> Result<String> {
        self.files.push(path.to_owned());
        let scope = Braces {
            folder,
            in_inline_module: false,
            is_root: depth == 0,
            in_macro: false,
            is_test: false,
            continues_path: false,
            item_start: 0,
        };
        let tokens = tokens(text);
        let file = File {
            program: self,
            path,
            text,
            tokens,
            depth,
            scopes: vec![scope],
            edits: Vec::new(),
        };
        file.rewritten()
    }
}

/// As rustc reads it: without a byte-order mark, and with LF line ends.
fn plain(source: &str) -> String {
    source.strip_prefix('\u{FEFF}').unwrap_or(source).replace("\r\n", "\n")
}

/// What is known inside a pair of braces.
#[derive(Clone)]
struct Braces {
    /// Where the files of its modules are.
    folder: PathBuf,
    in_inline_module: bool,
    /// Whether a bare `wizards` means the crate's own module of that name here.
    is_root: bool,
    in_macro: bool,
    /// A judge never builds tests, so they are left alone.
    is_test: bool,
    /// Whether these are the braces of `use a::{...}`.
    continues_path: bool,
    /// The first token of the latest item or statement, its attributes included.
    item_start: usize,
}

struct File<'a> {
    program: &'a mut Gathered,
    path: &'a Path,
    text: &'a str,
    tokens: Vec<Lexeme<'a>>,
    depth: usize,
    scopes: Vec<Braces>,
    /// Each place in the text, with what is to stand there.
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> File<'a> {
    fn rewritten(mut self) -> Result<String> {
        for at in 0..self.tokens.len() {
            match self.word(at) {
                "{" => self.scopes.push(self.scope_opened_at(at)),
                "}" | ";" => self.end_item(at),
                _ if self.scope().is_test || self.is_test_item(at) => {}
                _ => self.visit(at)?,
            }
        }
        self.edits.sort_by_key(|(place, _)| (place.start, place.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (place, replacement) in &self.edits {
            text += &self.text[copied..place.start.max(copied)];
            text += replacement;
            copied = place.end.max(copied);
        }
        Ok(text + &self.text[copied..])
    }

    fn visit(&mut self, at: usize) -> Result<()> {
        let next = [0, 1, 2, 3].map(|ahead| self.word(at + ahead));
        match next {
            ["mod", "$", _, ";"] => Err(self.refuse(at, "a macro chooses this module's file")),
            ["mod", _, ";", _] => self.put_module_in(at),
            ["include_str" | "include_bytes", "!", "(" | "[" | "{", _] => self.put_data_in(at),
            ["include", "!", "(" | "[" | "{", _] => {
                Err(self.refuse(at, "include! cannot go in a bundle; make that file a module"))
            }
            ["env", "!", "(" | "[" | "{", _] => {
                Err(self.refuse(at, "env! reads a variable that the judge will not have"))
            }
            ["#", "!", "[", _] if self.depth == 0 && self.scopes.len() == 1 => {
                self.visit_crate_attribute(at)
            }
            [name, ..] if self.program.names.iter().any(|known| known == name) => {
                self.visit_name(at)
            }
            _ => {
                self.note_a_root(at);
                Ok(())
            }
        }
    }

    /// The token at `at`, or nothing past either end.
    fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn before(&self, at: usize, distance: usize) -> &'a str {
        self.word(at.wrapping_sub(distance))
    }

    fn scope(&self) -> &Braces {
        self.scopes.last().expect("the file's own scope stays")
    }

    /// The current item's tokens before `at`.
    fn item(&self, at: usize) -> Vec<&'a str> {
        (self.scope().item_start..at).map(|at| self.word(at)).collect()
    }

    /// Only its first few tokens are looked at, as an item may be a very long list.
    fn is_test_item(&self, at: usize) -> bool {
        let head = self.item(at.min(self.scope().item_start + 40));
        let mut attributes = head.split_inclusive(|&word| word == "]").take_while(|a| a[0] == "#");
        let is_test = attributes.any(|attribute| {
            matches!(attribute, [_, "[", "test", "]"] | [_, "[", "cfg", "(", "test", ")", "]"])
        });
        // On a field or an arm of a match, the mark does not reach to the next semicolon.
        is_test && head.iter().any(|word| ["mod", "fn", "const", "static", "use"].contains(word))
    }

    fn scope_opened_at(&self, at: usize) -> Braces {
        let mut scope = self.scope().clone();
        let item = self.item(at);
        if self.before(at, 2) == "mod" || (self.before(at, 3), self.before(at, 2)) == ("mod", "$") {
            let name = self.before(at, 1).to_owned();
            scope.folder.push(self.path_attribute(at).unwrap_or(name));
            (scope.in_inline_module, scope.is_root) = (true, false);
        }
        scope.in_macro |= item.contains(&"macro_rules");
        scope.is_test |= self.is_test_item(at);
        let is_use_list =
            item.contains(&"use") && ["use", "::", "{", ","].contains(&self.before(at, 1));
        scope.continues_path |= is_use_list && self.before(at, 1) == "::";
        if !is_use_list {
            scope.item_start = at + 1;
        }
        scope
    }

    fn end_item(&mut self, at: usize) {
        if self.word(at) == "}" && self.scopes.len() > 1 {
            let closed = self.scopes.pop();
            if closed.is_some_and(|list| list.item_start == self.scope().item_start) {
                return;
            }
        }
        self.scopes.last_mut().expect("the file's own scope stays").item_start = at + 1;
    }

    fn replace(&mut self, first: usize, last: usize, text: impl Into<String>) {
        self.edits.push((self.tokens[first].start..self.tokens[last].place().end, text.into()));
    }

    fn refuse(&self, at: usize, cause: &str) -> String {
        format!("{}: {cause}", self.place(at))
    }

    fn place(&self, at: usize) -> String {
        let line = 1 + self.text[..self.tokens[at].start].matches('\n').count();
        format!("{}:{line}", self.path.display())
    }

    /// `#![forbid(...)]` would bind the library too, and cannot be lifted there as `deny` can.
    fn visit_crate_attribute(&mut self, at: usize) -> Result<()> {
        let ends = |at: &usize| ["", "]"].contains(&self.word(*at));
        // A `cfg_attr` may hold any of these at any depth.
        for at in (at + 3..).take_while(|at| !ends(at)).collect::<Vec<_>>() {
            match (self.word(at), self.word(at + 1)) {
                ("no_std" | "no_implicit_prelude", _) => {
                    return Err(self.refuse(at, "the library needs std and its prelude"))
                }
                ("forbid" | "deny", "(") => self.deny(at),
                _ => {}
            }
        }
        Ok(())
    }

    fn deny(&mut self, at: usize) {
        self.replace(at, at, "deny");
        let list: String = (at + 2..)
            .map(|at| self.word(at))
            .take_while(|word| !["", ")", "reason"].contains(word))
            .collect();
        self.program.denied.extend(list.split_terminator(',').map(String::from));
    }
}
