//! What becomes of each line of 168B.

use super::super::picture::{heading, plain, row_number, Ink, Picture};
use super::editorial::{is_amplifying, kept, lines, solve};
use crate::text::visible;

const MOST_LINES: usize = 30;
const LONGEST: usize = 30;

/// With its spaces visible. A long indent is counted, so that what follows it can be seen.
fn shown(line: &[u8], longest: usize) -> String {
    let indent = line.iter().take_while(|&&c| c == b' ').count();
    let (front, rest) = if indent > 12 {
        (format!("·×{indent} "), &line[indent..])
    } else {
        (String::new(), line)
    };
    let text = front + &visible(&rest[..rest.len().min(longest + 1)]);
    match text.char_indices().nth(longest - 1) {
        _ if text.is_empty() => "(empty)".to_owned(),
        Some((end, _)) if text.chars().count() > longest => format!("{}…", &text[..end]),
        _ => text,
    }
}

pub fn draw(input: &[u8], chosen: Option<usize>, picture: &mut Picture) {
    let (spell, answer) = (lines(input), solve(input));
    let window = picture.window("lines", spell.len(), chosen, MOST_LINES);
    picture.say(
        "A line is amplifying if its first character other than a space is #. It stays as it is.",
    );
    picture.say("Each run of other lines becomes one line, without spaces.");
    picture.note("· is a space, ·×20 is twenty of them, and … is the rest of a long line.");

    let mut rows = vec![heading(["line", "text", "kind", "gives", "to line"])];
    // For each line so far, the line of the answer that it goes to.
    let (mut targets, mut is_open) = (Vec::new(), false);
    for (place, line) in spell.iter().enumerate().take(window.end) {
        let (amplifying, latest) = (is_amplifying(line), targets.last().copied().unwrap_or(0));
        targets.push(latest + usize::from(amplifying || !is_open));
        let kind = match (amplifying, is_open) {
            (true, _) => ("amplifying".to_owned(), Ink::Good),
            (false, false) => plain("starts a run"),
            (false, true) => plain("joins it"),
        };
        is_open = !amplifying;
        if place >= window.start {
            let [text, gives] = [line, &kept(line)[..]].map(|text| plain(shown(text, LONGEST)));
            rows.push(vec![row_number(place, chosen), text, kind, gives, plain(targets[place])]);
        }
    }
    picture.table("rlllr", &rows);

    let (answer, first) = (lines(&answer), targets.get(window.start).copied().unwrap_or(1));
    let last = targets.last().copied().unwrap_or(0);
    let part = if last + 1 - first < answer.len() {
        format!(", lines {first} to {last} of {}", answer.len())
    } else {
        String::new()
    };
    picture.title(format!("Answer{part}:"));
    answer[first - 1..last].iter().for_each(|line| picture.say(format!("  {}", shown(line, 90))));
}
