//! Makes the library's text short, and keeps the names of its items.

use super::tokens::{pieces, string_value};

/// Without blank lines or comments, and indented with tabs.
pub fn compact(source: &str) -> String {
    // These are about documentation and warnings.
    const IDLE: [&str; 5] = ["#[doc(", "#![warn(", "#[allow(", "#![allow(", "#![cfg_attr("];
    let source = source.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let code = pieces(&source).filter(|piece| !piece.is_comment());
    let code = String::from_iter(code.map(|piece| on_one_line(piece.text)));
    let mut text = String::new();
    for line in code.lines() {
        if !line.trim().is_empty() && !IDLE.iter().any(|idle| line.trim().starts_with(idle)) {
            let depth = (line.len() - line.trim_start().len()).div_ceil(4);
            text += &format!("{}{}\n", "\t".repeat(depth), line.trim());
        }
    }
    text
}

/// A string of several lines gets escapes for their ends, so that no change of layout can touch it.
fn on_one_line(piece: &str) -> String {
    let (is_of_bytes, literal) = (piece.starts_with('b'), piece.trim_start_matches('b'));
    if piece == "\n" || !piece.contains('\n') {
        return piece.to_owned();
    } else if let Some(text) = string_value(literal).filter(|_| literal.starts_with('r')) {
        return format!("{}{text:?}", if is_of_bytes { "b" } else { "" });
    }
    let mut lines = piece.split('\n');
    let mut text = lines.next().unwrap_or_default().to_owned();
    let mut is_skipping = false;
    for line in lines {
        // After a backslash, a string goes on at the next character that is no white space.
        let is_escaped = (text.len() - text.trim_end_matches('\\').len()) % 2 == 1;
        text.truncate(text.len() - usize::from(is_escaped));
        is_skipping |= is_escaped;
        text += &if is_skipping { line.trim_start().to_owned() } else { format!("\\n{line}") };
        is_skipping &= line.trim().is_empty();
    }
    text
}

/// Makes the library's paths start at `crate::wizards`, so that its private items stay so too.
/// Where the program's own macros have `shadowed` those of std, it says that it means std's.
pub fn one_level_down(body: &str, shadowed: &[&str]) -> String {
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
/// debug assertions, the separators in numbers, the comma that ends a list, spaces that keep no tokens
/// apart, and the long names of macros' parameters.
pub fn squeezed(body: &str) -> String {
    let is_idle = |line: &str| {
        line == "#[inline]" || (line.starts_with("debug_assert") && line.ends_with(';'))
    };
    let lines: Vec<_> = body.lines().filter(|line| !is_idle(line.trim())).collect();
    let (body, mut text) = (lines.join("\n") + "\n", String::new());
    let mut parameters = Vec::new();
    for piece in pieces(&body) {
        let after = &body[piece.place().end..];
        match piece.text {
            " " if !would_join(text.chars().next_back(), after.chars().next()) => {}
            "," if after.starts_with('\n') && after.trim_start().starts_with([')', ']', '}']) => {}
            name if text.ends_with('$')
                && name.starts_with(char::is_alphabetic)
                && name != "crate" =>
            {
                parameters.extend((!parameters.contains(&name)).then_some(name));
                let place = parameters.iter().position(|&known| known == name).unwrap_or(0);
                text += &('a'..='z').nth(place).map_or(format!("a{place}"), String::from);
            }
            number if number.starts_with(|c: char| c.is_ascii_digit()) => {
                text += &number.replace('_', "");
            }
            other => text += other,
        }
    }
    text
}

/// Puts a block on the line that opens it, if it has only one line or they all fit there.
pub fn folded(body: &str) -> String {
    const WIDTH: usize = 160;
    let mut lines: Vec<String> = Vec::new();
    for line in body.lines() {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let inside =
            lines.iter().rev().take_while(|it| it.starts_with(&"\t".repeat(indent + 1))).count();
        let opening = lines.len().saturating_sub(inside + 1);
        let joined =
            lines[opening..].iter().map(|it| it.trim()).chain([text]).fold(String::new(), run_on);
        let is_closing = inside > 0 && text.starts_with(['}', ']', ')']);
        if is_closing && (inside == 1 || joined.len() <= WIDTH) {
            lines.truncate(opening);
            lines.push(format!("{}{joined}", &line[..indent]));
        } else if let Some(last) = lines.last_mut().filter(|last| runs_on(last, text)) {
            *last = run_on(std::mem::take(last), text);
        } else {
            lines.push(line.to_owned());
        }
    }
    lines.join("\n") + "\n"
}

/// With a line for each module, and no other layout.
pub fn packed(body: &str) -> String {
    let add =
        |text: String, line: &str| match line.starts_with("mod ") || line.starts_with("pub mod ") {
            true => text + "\n" + line,
            false => run_on(text, line.trim()),
        };
    body.lines().fold(String::new(), add) + "\n"
}

/// The two on one line.
fn run_on(last: String, next: &str) -> String {
    let gap = if would_join(last.chars().next_back(), next.chars().next()) { " " } else { "" };
    last + gap + next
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
