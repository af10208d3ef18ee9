//! Makes the library's text short, and keeps its names and its layout.

use super::tokens::pieces;
use super::unused::MARK;

/// Without blank lines or any comment but a mark, and indented with tabs.
pub fn compact(source: &str) -> String {
    // These are about documentation and warnings.
    const IDLE: [&str; 5] = ["#[doc(", "#![warn(", "#[allow(", "#![allow(", "#![cfg_attr("];
    // What follows this only has the manual's examples tested.
    let source = source.split("#[cfg(doctest)]").next().unwrap_or(source);
    let code: String = pieces(source)
        .filter(|piece| !piece.is_comment() || piece.text.starts_with(MARK))
        .map(|piece| piece.text)
        .collect();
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
/// debug assertions, the separators in numbers, the comma that ends a list, and spaces that keep no
/// tokens apart.
pub fn squeezed(body: &str) -> String {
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

/// Puts a block on the line that opens it, if it has only one line or they all fit there.
pub fn folded(body: &str) -> String {
    const WIDTH: usize = 120;
    let mut lines: Vec<String> = Vec::new();
    for line in body.lines() {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        let inside =
            lines.iter().rev().take_while(|it| it.starts_with(&"\t".repeat(indent + 1))).count();
        let opening = lines.len().saturating_sub(inside + 1);
        let joined = String::from_iter(lines[opening..].iter().map(|it| it.trim())) + text;
        let is_closing = inside > 0 && text.starts_with(['}', ']', ')']);
        if is_closing && (inside == 1 || joined.len() <= WIDTH) {
            lines.truncate(opening);
            lines.push(format!("{}{joined}", &line[..indent]));
        } else if let Some(last) = lines.last_mut().filter(|last| runs_on(last, text)) {
            *last += text;
        } else {
            lines.push(line.to_owned());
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
