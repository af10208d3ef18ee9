//! Just enough of Rust's syntax to tell code from comments and strings, and to remove tests.

use std::ops::Range;

/// Where each word, literal and punctuation mark is. Comments and white space are skipped.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    pieces(text).filter(|piece| {
        let piece = &text[piece.clone()];
        !piece.starts_with("//") && !piece.starts_with("/*") && !piece.trim().is_empty()
    })
}

/// The words that could name a module: those in a `use`, and those before `::`.
pub fn path_words(text: &str) -> Vec<&str> {
    let words: Vec<_> = tokens(text).map(|place| &text[place]).chain(["", ""]).collect();
    let mut in_use = false;
    let paths = words.windows(3).filter(|next| {
        in_use = next[0] == "use" || in_use && next[0] != ";";
        in_use || next[1..] == [":", ":"]
    });
    paths.map(|next| next[0]).collect()
}

/// `text` with LF line ends, and without a byte-order mark, test items or doc examples.
pub fn without_tests(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    without_examples(&without_test_items(&text))
}

fn pieces(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        end += piece_length(&text[start..])?;
        Some(start..end)
    })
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
    } else if first == '"' || text.starts_with("'\\") || first == '\'' && is_character(text) {
        quoted_length(text.as_bytes())
    } else {
        Some(word.max(first.len_utf8()))
    };
    Some(length.unwrap_or(text.len()))
}

/// Tells `'a'` from the lifetime `'a`.
fn is_character(text: &str) -> bool {
    text.chars().nth(2) == Some('\'')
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

/// Removes each item marked `#[cfg(test)]` or `#[test]`, with the attributes and docs before it.
fn without_test_items(text: &str) -> String {
    const MARKS: [&[&str]; 2] =
        [&["#", "[", "cfg", "(", "test", ")", "]"], &["#", "[", "test", "]"]];
    const ITEMS: [&str; 9] =
        ["mod", "fn", "use", "impl", "struct", "enum", "trait", "const", "static"];
    let places: Vec<_> = tokens(text).collect();
    let words: Vec<_> = places.iter().map(|place| &text[place.clone()]).collect();
    let (mut kept, mut copied, mut at) = (String::new(), 0, 0);
    while at < words.len() {
        let (mut end, mut is_test) = (at, false);
        while words[end..].starts_with(&["#", "["]) {
            is_test |= MARKS.iter().any(|mark| words[end..].starts_with(mark));
            end += length_until(&words[end..], &["]"]);
        }
        // A marked field or statement stays: the compiler drops it anyway.
        let keyword = words[end..].iter().find(|word| !["pub", "(", "crate", ")"].contains(word));
        if let Some(&keyword) = keyword.filter(|keyword| is_test && ITEMS.contains(keyword)) {
            let has_value = ["use", "const", "static"].contains(&keyword)
                && !words[end..].iter().take(3).any(|&word| word == "fn");
            end += length_until(&words[end..], if has_value { &[";"] } else { &[";", "}"] });
            let mut before = text[copied..places[at].start].trim_end();
            while let Some((code, _)) =
                before.rsplit_once('\n').filter(|(_, last)| last.trim().starts_with("///"))
            {
                before = code.trim_end();
            }
            kept += before;
            copied = places[end - 1].end;
        }
        at = end.max(at + 1);
    }
    kept + &text[copied..]
}

/// How many words there are up to the first of `ends` that is outside all brackets.
fn length_until(words: &[&str], ends: &[&str]) -> usize {
    let mut depth = 0;
    let last = words.iter().position(|word| {
        match *word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        depth == 0 && ends.contains(word)
    });
    last.map_or(words.len(), |last| last + 1)
}

/// Removes fenced code from doc comments, and the blank line before it. `text` fences stay.
fn without_examples(text: &str) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    // Where the open fence starts, and whether it holds code.
    let mut fence: Option<(usize, bool)> = None;
    let mut blank_line = None;
    for piece in pieces(text) {
        let line = &text[piece.clone()];
        let Some(doc) = line.strip_prefix("///").or(line.strip_prefix("//!")).map(str::trim) else {
            continue;
        };
        let start = text[..piece.start].trim_end_matches(' ').len();
        if let Some(language) = doc.strip_prefix("```") {
            match fence.take() {
                None => fence = Some((blank_line.unwrap_or(start), language != "text")),
                Some((opening, true)) => {
                    kept += &text[copied..opening];
                    copied = (piece.end + 1).min(text.len());
                }
                Some((_, false)) => {}
            }
        }
        // A blank line belongs to a fence only if the fence comes next.
        let next = text[piece.end..].trim_start().get(3..).unwrap_or_default();
        blank_line =
            (doc.is_empty() && next.trim_start_matches(' ').starts_with("```")).then_some(start);
    }
    kept + &text[copied..]
}
