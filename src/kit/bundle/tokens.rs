//! Just enough of Rust's syntax to tell code from comments and strings.

use std::ops::Range;

/// A word, a literal or a punctuation mark. `::` is one mark.
#[derive(Clone, Copy)]
pub struct Lexeme<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn place(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//") || self.text.starts_with("/*")
    }
}

/// All of `text`, comments and white space too.
pub fn pieces(text: &str) -> impl Iterator<Item = Lexeme<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        end += piece_length(&text[start..])?;
        Some(Lexeme { text: &text[start..end], start })
    })
}

/// Only the code.
pub fn tokens(text: &str) -> Vec<Lexeme<'_>> {
    pieces(text).filter(|piece| !piece.is_comment() && !piece.text.trim().is_empty()).collect()
}

/// The words that could name a module: those in a `use`, and those before `::`.
pub fn path_words(text: &str) -> Vec<&str> {
    let mut in_use = false;
    let tokens = tokens(text);
    let in_paths = tokens.windows(2).filter(|two| {
        in_use = two[0].text == "use" || (in_use && two[0].text != ";");
        in_use || two[1].text == "::"
    });
    in_paths.map(|two| two[0].text).collect()
}

/// The names of the macros that `text` defines.
pub fn defined_macros(text: &str) -> Vec<&str> {
    let tokens = tokens(text);
    let definitions = tokens.windows(3).filter(|three| three[0].text == "macro_rules");
    definitions.map(|three| three[2].text).collect()
}

/// What a string literal says, unless it has an escape other than `\\`.
pub fn string_value(literal: &str) -> Option<String> {
    let quoted = |text: &str| Some(text.strip_prefix('"')?.strip_suffix('"')?.to_owned());
    if let Some(raw) = literal.strip_prefix('r') {
        return quoted(raw.trim_matches('#'));
    }
    let text = quoted(literal)?;
    let parts: Vec<_> = text.split(r"\\").collect();
    parts.iter().all(|part| !part.contains('\\')).then(|| parts.join(r"\"))
}

fn piece_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let hashes = text[word..].bytes().take_while(|&byte| byte == b'#').count();
    let length = if text.starts_with("//") {
        text.find('\n')
    } else if text.starts_with("/*") {
        block_comment_length(text.as_bytes())
    } else if ["r", "br", "cr"].contains(&&text[..word]) && text[word + hashes..].starts_with('"') {
        let (opening, closing) = (word + hashes + 1, format!("\"{}", "#".repeat(hashes)));
        text[opening..].find(&closing).map(|at| opening + at + closing.len())
    } else if first == '"' || is_character(text) {
        quoted_length(text.as_bytes())
    } else if text.starts_with("::") {
        Some(2)
    } else {
        Some(word.max(first.len_utf8()))
    };
    Some(length.unwrap_or(text.len()))
}

/// Tells `'a'` from the lifetime `'a`.
fn is_character(text: &str) -> bool {
    text.starts_with("'\\") || (text.starts_with('\'') && text.chars().nth(2) == Some('\''))
}

fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *text.get(at)? != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn block_comment_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
