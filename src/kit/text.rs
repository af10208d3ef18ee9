//! Line ends and byte-order marks, and ways to show bytes to a person.

const LONGEST_EXCERPT: usize = 48;
const STDERR_LINES: usize = 8;
const STDERR_WIDTH: usize = 200;

pub fn has_byte_order_mark(bytes: &[u8]) -> bool {
    matches!(bytes, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// The lines as the library reads them, each ended by LF.
pub fn lines_of(source: impl std::io::Read) -> wizards::Result<Vec<u8>> {
    let (mut input, mut text) = (wizards::Input::new(source), Vec::new());
    while let Some(line) = input.line()? {
        text.extend(line);
        text.push(b'\n');
    }
    Ok(text)
}

/// The same for bytes at hand. An input then reaches a program alike, however it was saved.
pub fn as_lines(bytes: &[u8]) -> Vec<u8> {
    lines_of(bytes).unwrap_or_default()
}

/// A file that an editor or PowerShell saved with a byte-order mark, as UTF-8 without one.
pub fn decoded(bytes: Vec<u8>) -> Vec<u8> {
    if has_byte_order_mark(&bytes) {
        as_lines(&bytes)
    } else {
        bytes
    }
}

pub fn with_lf(text: &[u8]) -> Vec<u8> {
    if !text.contains(&b'\r') {
        return text.to_vec();
    }
    let is_kept = |&at: &usize| !text[at..].starts_with(b"\r\n");
    (0..text.len()).filter(is_kept).map(|at| text[at]).collect()
}

pub fn with_crlf(text: &[u8]) -> Vec<u8> {
    with_lf(text).split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

/// The start of `text` in quotes, with white space and unprintable bytes made visible.
pub fn excerpt(text: &[u8]) -> String {
    let shown = &text[..start_of_character(text, LONGEST_EXCERPT)];
    format!("\"{}\"{}", visible(shown), if shown == text { "" } else { "..." })
}

pub fn visible(text: &[u8]) -> String {
    printable(text).replace(' ', "·")
}

/// Text as it is, but with escapes for invalid bytes and for characters that cannot be seen.
pub fn printable(text: &[u8]) -> String {
    let shown = |c: char| {
        // After a letter, an accent is not escaped.
        let can_be_seen = format!("a{c}").escape_debug().count() == 2 || matches!(c, '"' | '\'');
        let plain = c.to_string();
        if can_be_seen {
            plain
        } else {
            plain.as_bytes().escape_ascii().to_string()
        }
    };
    let pieces = text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(shown).chain([chunk.invalid().escape_ascii().to_string()])
    });
    pieces.collect()
}

/// The last place up to `at` where `text` can be cut without cutting a character.
pub fn start_of_character(text: &[u8], at: usize) -> usize {
    let at = at.min(text.len());
    let is_a_start = |&place: &usize| !matches!(text.get(place), Some(0x80..0xC0));
    (at.saturating_sub(3)..=at).rev().find(is_a_start).unwrap_or(at)
}

/// The last lines of a message, each after a `label`, cut to its end, and with nothing that could
/// steer a terminal.
pub fn tail(label: &str, message: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(message);
    let lines: Vec<_> = text.trim().lines().collect();
    let shown = |line: &&str| {
        let excess = line.chars().count().saturating_sub(STDERR_WIDTH);
        let end = line.chars().skip(excess).map(|c| if c.is_control() { ' ' } else { c });
        format!("{label}: {}{}", if excess > 0 { "..." } else { "" }, String::from_iter(end))
    };
    let start = lines.len().saturating_sub(STDERR_LINES);
    // Java and Go name the cause of a crash first, and Python last.
    let first = lines
        .first()
        .filter(|_| start > 0)
        .into_iter()
        .flat_map(|first| [first, &"..."].into_iter().take(start));
    first.chain(&lines[start..]).map(shown).collect()
}

pub fn is_blank(text: &[u8]) -> bool {
    text.trim_ascii().is_empty()
}

/// "1 test", "2 tests".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Where `piece` first stands in `text`.
pub fn find(text: &[u8], piece: &str) -> Option<usize> {
    text.windows(piece.len()).position(|window| window == piece.as_bytes())
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_shown_as_it_is_unless_it_cannot_be_seen() {
        let seen = "é e\u{301} да 你好 😀 \"it's\"";
        assert_eq!(super::printable(seen.as_bytes()), seen);
        let unseen = ["\t\x1b\u{9b}\u{a0}\u{202e}".as_bytes(), b"\xff\xc3"].concat();
        assert_eq!(super::printable(&unseen), r"\t\x1b\xc2\x9b\xc2\xa0\xe2\x80\xae\xff\xc3");
        assert!(super::excerpt(format!("a{}", "好".repeat(20)).as_bytes()).ends_with("好\"..."));
    }
}
